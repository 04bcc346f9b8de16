#include "state/view_state.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/json_values.h"

namespace flamelet {
namespace {

constexpr double kVersion = 1;

// Each list is in the order of its enum.
using namespace std::string_view_literals;
constexpr std::array kGroupings = {"raw"sv, "function"sv, "line"sv, "file"sv, "package"sv};
constexpr std::array kModes = {"flame"sv,     "sandwich"sv, "table"sv, "tree"sv,   "labels"sv,  "time"sv,
                               "waterfall"sv, "spans"sv,    "map"sv,   "traces"sv, "services"sv};
constexpr std::array kOrders = {"left-heavy"sv, "alphabetical"sv};
constexpr std::array kTransforms = {
    "focus"sv, "focus-subtree"sv, "merge"sv, "keep"sv, "drop"sv, "hide-standard-library"sv, "collapse-recursion"sv};

// simdjson's own getters are all inline, and that for a double brings a table of 10 KB.
std::string_view textOfType(json::value value, json::json_type type) {
  if (!isOfType(value, type)) throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  return scalarText(value);
}

std::string stringIn(json::value value) { return std::string(textOfType(value, json::json_type::string)); }
bool flagIn(json::value value) { return textOfType(value, json::json_type::boolean) == "true"; }
double numberIn(json::value value) { return parseDecimal(textOfType(value, json::json_type::number)).value_or(0); }

std::vector<std::string> stringsIn(json::value value) {
  std::vector<std::string> strings;
  eachItem(value, [&](json::value element) { strings.push_back(stringIn(element)); });
  return strings;
}

template <class Choice>
Choice choiceIn(std::string_view key, json::value value, std::span<const std::string_view> choices) {
  const std::string chosen = stringIn(value);
  if (const auto found = std::ranges::find(choices, chosen); found != choices.end())
    return static_cast<Choice>(found - choices.begin());
  std::string list;
  for (const std::string_view choice : choices) list += concat(list.empty() ? "" : ", ", choice);
  throw std::invalid_argument(concat('"', key, "\" cannot be ", excerpt(chosen), ". It can be: ", list, "."));
}

void readZoom(json::value zoom, ViewState& state) {
  eachField(zoom, [&](std::string_view key, json::value value) {
    if (key == "frame") state.zoomFrame = stringsIn(value);
    if (key == "from") state.zoomWindow.from = numberIn(value);
    if (key == "to") state.zoomWindow.to = numberIn(value);
  });
  const auto [from, to] = state.zoomWindow;
  if (from < 0 || from >= to || to > 1) throw std::invalid_argument("\"zoom\" needs 0 <= from < to <= 1.");
}

void readSelection(json::value selection, ViewState& state) {
  eachField(selection, [&](std::string_view key, json::value value) {
    if (key == "frame") state.selectedFrame = stringsIn(value);
    if (key == "function") state.selectedFunction = stringIn(value);
  });
}

void readSort(json::value sort, ViewState& state) {
  eachField(sort, [&](std::string_view key, json::value value) {
    if (key == "column") state.sort.column = stringIn(value);
    if (key == "descending") state.sort.isDescending = flagIn(value);
  });
}

Transform readTransform(json::value object) {
  Transform transform;
  eachField(object, [&](std::string_view key, json::value value) {
    if (key == "kind") transform.kind = choiceIn<TransformKind>(key, value, kTransforms);
    if (key == "function") transform.function = stringIn(value);
    if (key == "pattern") transform.pattern = stringIn(value);
    if (key == "frame") transform.path = stringsIn(value);
  });
  if (transform.kind == TransformKind::Focus && transform.function.empty())
    throw std::invalid_argument(R"(The transform "focus" needs a "function".)");
  return transform;
}

TimeRange readRange(json::value object) {
  TimeRange range;
  bool isValid = isOfType(object, json::json_type::object);
  if (isValid) {
    eachField(object, [&](std::string_view key, json::value value) {
      isValid &= isOneOf(key, {"from", "to"});
      (key == "from" ? range.from : range.to) = numberIn(value);
    });
  }
  if (!isValid || range.from < 0 || range.from >= range.to)
    throw std::invalid_argument("A range is { from, to }, and needs 0 <= from < to.");
  return range;
}

Side readSide(json::value object) {
  Side side;
  eachField(object, [&](std::string_view key, json::value value) {
    if (key == "files") side.files = stringsIn(value);
    if (key == "metric") side.metric = stringIn(value);
    if (key == "selector") side.selector = stringIn(value);
    if (key == "range") side.range = readRange(value);
  });
  return side;
}

void readComparison(json::value object, ViewState& state) {
  Comparison& comparison = state.query.comparison.emplace();
  eachField(object, [&](std::string_view key, json::value value) {
    if (key == "base") comparison.base = readSide(value);
    if (key == "new") comparison.next = readSide(value);
    if (key == "scale") comparison.scale = choiceIn<ScaleKind>(key, value, kScaleNames);
    if (key == "display") state.isSideBySide = choiceIn<bool>(key, value, std::array{"diff"sv, "side-by-side"sv});
    if (key == "color") state.colorsBySelf = choiceIn<bool>(key, value, std::array{"total"sv, "self"sv});
  });
}

void readQueryMember(std::string_view key, json::value value, Query& query) {
  if (key == "metric") query.metric = stringIn(value);
  if (key == "unit") query.unit = stringIn(value);
  if (key == "by") query.by = choiceIn<GroupBy>(key, value, kGroupings);
  if (key == "selector") query.selector = stringIn(value);
  if (key == "range") query.range = readRange(value);
  if (key == "groupByLabel") query.groupByLabel = stringIn(value);
  if (key != "transforms") return;
  eachItem(value, [&](json::value element) { query.transforms.push_back(readTransform(element)); });
}

void readSpanMember(std::string_view key, json::value value, ViewState& state) {
  if (key == "trace") state.trace = stringIn(value);
  if (key == "correctSkew") state.clocks = flagIn(value) ? Clocks::Corrected : Clocks::AsRecorded;
  if (key == "criticalPath") state.showsCriticalPath = flagIn(value);
  if (key == "focusSpan") state.focusSpan = stringIn(value);
  if (key == "service") state.service = stringIn(value);
  if (key == "split") state.split = stringIn(value);
  if (key == "drill") state.drill = stringsIn(value);
}

void readMember(std::string_view key, json::value value, ViewState& state) try {
  if (key == "version" && numberIn(value) > kVersion)
    throw std::invalid_argument("The view was saved by a newer version of Flamelet.");
  readQueryMember(key, value, state.query);
  readSpanMember(key, value, state);
  if (key == "compare") readComparison(value, state);
  if (key == "view") state.mode = choiceIn<Mode>(key, value, kModes);
  if (key == "inverted") state.isInverted = flagIn(value);
  if (key == "order") state.order = choiceIn<Order>(key, value, kOrders);
  if (key == "orientation") state.growsUp = choiceIn<bool>(key, value, std::array{"icicle"sv, "flame"sv});
  if (key == "search") state.search = stringIn(value);
  if (key == "sort") readSort(value, state);
  if (key == "zoom") readZoom(value, state);
  if (key == "selection") readSelection(value, state);
} catch (const simdjson::simdjson_error&) {
  throw std::invalid_argument(concat("The view state's ", excerpt(key), " has the wrong type."));
}

} // namespace

Result<ViewState> parseViewState(std::string_view text) try {
  json::parser parser;
  const simdjson::padded_string padded(text);
  json::document document = parser.iterate(padded);
  ViewState state;
  eachField(document.get_object().value(),
            [&](std::string_view key, json::value value) { readMember(key, value, state); });
  return state;
} catch (const simdjson::simdjson_error&) {
  return badRequest("The view state is not a JSON object.");
} catch (const std::invalid_argument& fault) {
  return badRequest(fault.what());
}

} // namespace flamelet
