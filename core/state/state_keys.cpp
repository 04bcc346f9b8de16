// The view-state key table. Reading, writing, redaction and the shell's types and defaults all come from it.
#include "base/text.h"
#include "state/view_state.h"

namespace flamelet {
namespace {

struct RedactionContext {
  StateRedaction* text;
  std::string_view groupKey;
};

// The redaction rules. Each edits a copy of a key's value.
struct Keep {
  void operator()(const auto& /*value*/, RedactionContext /*context*/) const {}
};

struct KeepIfLabelIsKept {
  void operator()(std::string& key, RedactionContext context) const {
    if (!context.text->keepsLabel(key)) key.clear();
  }
};

struct RenameValues {
  void operator()(std::string& selector, RedactionContext context) const {
    selector = context.text->selector(selector);
  }
  void operator()(std::vector<std::string>& files, RedactionContext context) const {
    for (std::string& file : files) file = context.text->recordingName(file);
  }
  void operator()(std::optional<Comparison>& comparison, RedactionContext context) const {
    if (!comparison) return;
    for (Side* const side : {&comparison->base, &comparison->next}) {
      (*this)(side->files, context);
      (*this)(side->selector, context);
    }
  }
};

struct RenameFrames {
  void operator()(std::string& name, RedactionContext context) const {
    if (!name.empty()) name = context.text->frameName(name, context.groupKey);
  }
  void operator()(Zoom& zoom, RedactionContext context) const { (*this)(zoom.frame, context); }
  void operator()(Selection& selection, RedactionContext context) const {
    (*this)(selection.frame, context);
    (*this)(selection.function, context);
  }
  void operator()(Transform& transform, RedactionContext context) const {
    (*this)(transform.frame, context);
    (*this)(transform.function, context);
    transform.pattern.clear(); // it may quote anything
  }
  template <class Value> void operator()(std::optional<Value>& maybe, RedactionContext context) const {
    if (maybe) (*this)(*maybe, context);
  }
  template <class Value> void operator()(std::vector<Value>& list, RedactionContext context) const {
    for (Value& value : list) (*this)(value, context);
  }
};

struct KeyTraits {
  std::string_view name;
  Effect effect = Effect::Query;
  Scope scope = Scope::Document;
  bool isFilter = false;        // it hides or highlights data, so an unfiltered export resets it
  bool isNullByDefault = false; // for a member that is not a std::optional
  std::string_view doc;
};

struct StateKey {
  KeyTraits traits;
  Result<void> (*read)(const JsonTree&, ViewState&);
  void (*write)(JsonWriter&, const ViewState&, bool isNullByDefault);
  void (*reset)(ViewState&);
  std::string (*spell)(TypeCatalog&);
  void (*copyRedacted)(const ViewState& from, ViewState& to, RedactionContext);
};

template <auto... Members> auto& memberOf(auto& state) { return (state.*....*Members); }

// `Members` lead from a ViewState to the key's value. Without a rule, redaction drops the key.
template <auto... Members, class Rule = std::nullptr_t> constexpr StateKey stateKey(KeyTraits traits, Rule = nullptr) {
  using Value = std::remove_cvref_t<decltype(memberOf<Members...>(std::declval<ViewState&>()))>;
  return {.traits = traits,
          .read = [](const JsonTree& json, ViewState& state) { return readJson(json, memberOf<Members...>(state)); },
          .write =
              [](JsonWriter& json, const ViewState& state, bool isNullByDefault) {
                const Value& value = memberOf<Members...>(state);
                isNullByDefault&& value == Value{} ? json.value(std::nullopt) : json.value(value);
              },
          .reset =
              [](ViewState& state) {
                ViewState defaults;
                memberOf<Members...>(state) = std::move(memberOf<Members...>(defaults));
              },
          .spell = ifDescribed(+[](TypeCatalog& catalog) { return catalog.spell<Value>(); }),
          .copyRedacted =
              []([[maybe_unused]] const ViewState& from, [[maybe_unused]] ViewState& to,
                 [[maybe_unused]] RedactionContext context) {
                if constexpr (!std::is_null_pointer_v<Rule>)
                  Rule{}(memberOf<Members...>(to) = memberOf<Members...>(from), context);
              }};
}

constexpr auto kInQuery = &ViewState::query;

constexpr std::array kStateKeys = {
    stateKey<&ViewState::version>({.name = "version", .effect = Effect::Display}, Keep{}),
    stateKey<kInQuery, &Query::metric>({.name = "metric", .doc = "Null is the file's default metric."}, Keep{}),
    stateKey<&ViewState::trace>({.name = "trace", .doc = "The id of the trace to show. Null is the longest."}, Keep{}),
    stateKey<kInQuery, &Query::unit>({.name = "unit", .doc = "The unit of a file that does not state one."}, Keep{}),
    stateKey<kInQuery, &Query::by>({.name = "by", .doc = "Which frames count as one function."}, Keep{}),
    stateKey<kInQuery, &Query::selector>(
        {.name = "selector", .isFilter = true, .doc = "Keeps the samples whose labels match."}, RenameValues{}),
    stateKey<kInQuery, &Query::range>({.name = "range", .isFilter = true, .doc = "Keeps the samples in a time range."},
                                      Keep{}),
    stateKey<kInQuery, &Query::transforms>({.name = "transforms", .isFilter = true, .doc = "Applied in order."},
                                           RenameFrames{}),
    stateKey<kInQuery, &Query::groupByLabel>(
        {.name = "groupByLabel", .isNullByDefault = true, .doc = "A label whose values become root frames."},
        KeepIfLabelIsKept{}),
    stateKey<kInQuery, &Query::comparison>({.name = "compare"}, RenameValues{}),
    stateKey<&ViewState::view>({.name = "view"}, Keep{}),
    stateKey<&ViewState::isInverted>({.name = "inverted", .doc = "Draws leaves as roots."}, Keep{}),
    stateKey<&ViewState::order>({.name = "order", .effect = Effect::Display}, Keep{}),
    stateKey<&ViewState::orientation>({.name = "orientation", .effect = Effect::Display}, Keep{}),
    stateKey<&ViewState::zoom>({.name = "zoom", .effect = Effect::Display, .isFilter = true, .isNullByDefault = true},
                               RenameFrames{}),
    stateKey<&ViewState::search>(
        {.name = "search", .effect = Effect::Search, .isFilter = true, .doc = "Text, or /regex/."}),
    stateKey<&ViewState::selection>({.name = "selection", .effect = Effect::Selection, .isNullByDefault = true},
                                    RenameFrames{}),
    stateKey<&ViewState::sort>({.name = "sort",
                                .effect = Effect::Display,
                                .scope = Scope::Table,
                                .isNullByDefault = true,
                                .doc = "Null is the table's default order."},
                               Keep{}),
    stateKey<&ViewState::correctsSkew>(
        {.name = "correctSkew", .doc = "Moves spans that start before their parent in another service."}, Keep{}),
    stateKey<&ViewState::showsCriticalPath>({.name = "criticalPath", .effect = Effect::Display}, Keep{}),
    stateKey<&ViewState::focusSpan>({.name = "focusSpan",
                                     .scope = Scope::Trace,
                                     .isFilter = true,
                                     .doc = "The id of a span. Only its subtree is drawn."},
                                    Keep{}),
    stateKey<&ViewState::service>({.name = "service",
                                   .effect = Effect::Display,
                                   .scope = Scope::Trace,
                                   .doc = "The service whose spans are highlighted."},
                                  Keep{}),
    stateKey<&ViewState::split>({.name = "split",
                                 .isNullByDefault = true,
                                 .doc = "A label whose value is added to the name of each aggregated span."},
                                KeepIfLabelIsKept{}),
    stateKey<&ViewState::drill>(
        {.name = "drill", .doc = "In the table of services: a service, and then one of its operations."},
        RenameFrames{}),
    stateKey<kInQuery, &Query::own>(
        {.name = "own", .doc = "Search patterns. If there are any, own code is what matches one, and nothing else."}),
    stateKey<&ViewState::coloring>({.name = "color", .doc = "What colours a frame, outside a diff."}, Keep{}),
    stateKey<kInQuery, &Query::span>(
        {.name = "span", .isFilter = true, .doc = "The id of a span. Keeps the samples that were taken in it."},
        Keep{}),
    stateKey<kInQuery, &Query::files>(
        {.name = "files", .isFilter = true, .doc = "Names of recordings. If there are any, keeps only their samples."},
        RenameValues{}),
    stateKey<&ViewState::stackBy>({.name = "stackBy",
                                   .isNullByDefault = true,
                                   .doc = "A label that divides the bars of a series. Null is by function."},
                                  KeepIfLabelIsKept{}),
    stateKey<&ViewState::collapsesChains>(
        {.name = "collapseChains",
         .effect = Effect::Display,
         .doc = "Draws each chain of pass-through frames as one box. Null does so if the graph is deep."},
        Keep{}),
    stateKey<&ViewState::expandedChains>({.name = "expandedChains",
                                          .effect = Effect::Display,
                                          .doc = "The first frame of each chain that is drawn in full all the same."},
                                         RenameFrames{}),
    stateKey<&ViewState::squeezesGaps>({.name = "squeezeGaps",
                                        .effect = Effect::Display,
                                        .doc = "Shortens the stretches of a trace in which nothing happens."},
                                       Keep{}),
};

} // namespace

Result<void> readJson(const JsonTree& json, ViewState& state) {
  if (json.type != JsonTree::Type::Object) return badRequest("The view state is not a JSON object.");
  for (const JsonTree& member : json.children) {
    for (const StateKey& key : kStateKeys) {
      if (key.traits.name != member.key) continue;
      if (Result<void> read = key.read(member, state); !read) return read;
    }
  }
  // Pasted text often brings a space along, which nobody means to search for.
  state.search = std::string(trim(state.search));
  return {};
}

Result<ViewState> parseViewState(std::string_view text) {
  ViewState state;
  return readJson(parseJson(text).value_or(JsonTree{.type = JsonTree::Type::String}), state).transform([&] {
    return std::move(state);
  });
}

void writeJson(JsonWriter& json, const ViewState& state) {
  json.object([&] {
    for (const StateKey& key : kStateKeys) key.write(json.key(key.traits.name), state, key.traits.isNullByDefault);
  });
}

void resetScope(ViewState& state, Scope scope) {
  for (const StateKey& key : kStateKeys) {
    if (key.traits.scope == scope) key.reset(state);
  }
}

ViewState redactedState(const ViewState& state, StateRedaction& redaction) {
  ViewState redacted;
  for (const StateKey& key : kStateKeys)
    key.copyRedacted(state, redacted, {.text = &redaction, .groupKey = state.query.groupByLabel});
  return redacted;
}

std::vector<StateKeyDescription> describeStateKeys(TypeCatalog& catalog) {
  std::vector<StateKeyDescription> keys;
  keys.reserve(kStateKeys.size());
  for (const StateKey& key : kStateKeys) {
    const auto& [name, effect, scope, isFilter, isNullByDefault, doc] = key.traits;
    keys.push_back({.name = name,
                    .type = key.spell(catalog) + (isNullByDefault ? "?" : ""),
                    .effect = effect,
                    .scope = scope,
                    .isFilter = isFilter,
                    .doc = doc});
  }
  return keys;
}

} // namespace flamelet
