#include "read/otlp/otlp_reader.h"

#include "base/text.h"
#include "read/common/json_account.h"
#include "read/otlp/otlp_span.h"
#include "read/otlp/otlp_values.h"
#include "json/json_splitter.h"

namespace flamelet::otlp {
namespace {

class OtlpReader final : public Reader, private JsonHandler {
public:
  explicit OtlpReader(const ReadContext& context)
      : warnings_(context.warnings), builder_(context.warnings), parser_(context.warnings), account_(context),
        formats_(context.jsonFormats) {}

  size_t consume(std::string_view bytes, bool isEnd) override { return splitter_.consume(bytes, isEnd); }

  Content finish() override {
    account_.settle(builder_.spanCount(), splitter_.cutShortAt(), *warnings_);
    return std::move(builder_).finish();
  }

private:
  // Wrappers, requests and ResourceSpans are all `Outer`, since a file may start at any of them.
  enum class Layer : uint8_t { Outer, Scopes, OldScopes, Scope };
  enum class Target : uint8_t { Resource, Scope, Spans };

  struct Entered {
    Layer layer = Layer::Outer;
    size_t firstSpan = 0;
    bool isForeign = false; // true until the object has an OTLP key
    bool hasScopes = false;
    bool hasOldSpans = false;
    ResourceId resource{};
    StringId scope{};
    ObjectKeys foreignKeys;
  };

  Plan plan(std::string_view key, char opening) override {
    if (entered_.empty()) return enter(Layer::Outer, opening);
    switch (entered_.back().layer) {
    case Layer::Outer: return key.empty() ? enter(Layer::Outer, opening) : planOuterMember(key, opening);
    case Layer::Scopes:
    case Layer::OldScopes: return enter(Layer::Scope, opening);
    case Layer::Scope: break;
    }
    if (key == "spans" && opening == '[') return take(Target::Spans, Plan::Elements);
    const bool isScope = isOneOf(key, {"scope", "instrumentationLibrary", "instrumentation_library"});
    return isScope ? take(Target::Scope, Plan::Whole) : Plan::Skip;
  }

  Plan planOuterMember(std::string_view key, char opening) {
    Entered& outer = entered_.back();
    if (key == "resource" && opening == '{') return take(Target::Resource, Plan::Whole);
    const bool isScopes = isOneOf(key, {"scopeSpans", "scope_spans"});
    const bool isOldScopes = isOneOf(key, {"instrumentationLibrarySpans", "instrumentation_library_spans"});
    const bool isRequest = isOneOf(key, {"resourceSpans", "resource_spans", "batches"});
    if (!isScopes && !isOldScopes && !isRequest && !wrapperKeyOf(key)) {
      formats_->addKey(outer.foreignKeys, key, opening);
      return Plan::Skip;
    }
    outer.isForeign = false;
    outer.hasScopes |= isScopes || isOldScopes;
    // Senders may repeat their spans under the old and the new key. Then only the new one is read.
    if (isOldScopes) return builder_.spanCount() > outer.firstSpan ? Plan::Skip : enter(Layer::OldScopes, opening);
    return enter(isScopes ? Layer::Scopes : Layer::Outer, opening);
  }

  Plan enter(Layer layer, char opening) {
    entered_.push_back(
        {.layer = layer, .firstSpan = builder_.spanCount(), .isForeign = layer == Layer::Outer && opening == '{'});
    return Plan::Enter;
  }

  Plan take(Target target, Plan plan) {
    target_ = target;
    return plan;
  }

  void leave() override {
    const Entered left = std::move(entered_.back());
    entered_.pop_back();
    if (left.layer == Layer::Scope) builder_.setScopeSince(left.firstSpan, left.scope);
    if (left.layer == Layer::OldScopes) entered_.back().hasOldSpans = true;
    if (left.hasScopes) builder_.setResourceSince(left.firstSpan, left.resource);
    // An OTLP resource without spans needs no warning, but another format's span may have a `resource` key too.
    const ObjectKeys& keys = left.foreignKeys;
    const bool isIdleResource =
        left.resource != ResourceId{} && keys.count == (keys.first.starts_with("schema") ? 1U : 0U);
    if (left.isForeign && !isIdleResource) account_.skip(keys);
  }

  void passScalar(std::string_view key, std::string_view /*token*/) override {
    if (entered_.back().isForeign) formats_->addKey(entered_.back().foreignKeys, key, kScalarOpening);
  }

  void read(std::string_view array) override {
    switch (target_) {
    case Target::Resource: return readResource(array);
    case Target::Scope: return readScope(array);
    case Target::Spans:
      dropSpansUnderOldName();
      return parser_.eachObject(array, "span", [&](json::object span) { readSpan(span, builder_, *warnings_); });
    }
  }

  void dropSpansUnderOldName() {
    const auto outer = entered_.end() - 3; // below it are the list of scopes and the scope
    if (!std::exchange(outer->hasOldSpans, false)) return;
    builder_.dropSince(outer->firstSpan);
    for (auto inner = outer; inner != entered_.end(); ++inner) inner->firstSpan = outer->firstSpan;
  }

  // JSON Lines repeat their resource on every line; the same text is the same resource.
  void readResource(std::string_view array) {
    const StringId text = resourceTexts_.intern(array);
    if (indexOf(text) == resourceOfText_.size()) {
      std::string service;
      const auto add = [&](std::string_view key, std::string_view value) {
        if (key == "service.name") service = value;
        builder_.addResourceAttribute(key, value);
      };
      parser_.eachObject(array, "resource", [&](json::object resource) {
        eachMember(resource, [&](std::string_view member, json::value list) {
          if (member != "attributes") return;
          if (isOfType(list, json::json_type::object)) return eachShownField(list, add);
          eachAttribute(list, add);
        });
      });
      resourceOfText_.add(builder_.addResource(service));
    }
    entered_.back().resource = resourceOfText_[text];
  }

  void readScope(std::string_view array) {
    parser_.eachObject(array, "scope", [&](json::object scope) {
      eachMember(scope, [&](std::string_view key, json::value value) {
        if (key == "name") entered_.back().scope = builder_.string(scalarText(value));
      });
    });
  }

  Warnings* warnings_;
  TracesBuilder builder_;
  JsonBatchParser parser_;
  JsonSplitter splitter_{this, warnings_};
  std::vector<Entered> entered_;
  Target target_ = Target::Spans;
  StringPool resourceTexts_;
  Column<StringId, ResourceId> resourceOfText_{1};
  JsonAccount account_;
  const JsonFormats* formats_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<OtlpReader>(context); }

} // namespace flamelet::otlp
