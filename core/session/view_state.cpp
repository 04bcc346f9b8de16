#include "session/view_state.h"

#include "base/text.h"
#include "read/json_batch.h"

namespace flamelet {
namespace {

constexpr int64_t kVersion = 1;

std::string textOf(json::value value) { return std::string(value.get_string(true).value()); }

Path pathOf(json::value value) {
  Path path;
  for (auto name : value.get_array()) path.push_back(textOf(name.value()));
  return path;
}

std::string choiceOf(std::string_view key, json::value value, std::initializer_list<std::string_view> choices) {
  std::string chosen = textOf(value);
  if (isOneOf(chosen, choices)) return chosen;
  std::string list;
  for (const std::string_view choice : choices) list += concat(list.empty() ? "" : ", ", choice);
  throw std::invalid_argument(concat('"', key, "\" cannot be ", excerpt(chosen), ". It can be: ", list, "."));
}

void readZoom(json::value zoom, ViewState& state) {
  eachMember(zoom.get_object(), [&](std::string_view key, json::value value) {
    if (key == "frame") state.zoomFrame = pathOf(value);
    if (key == "from") state.zoomWindow.from = value.get_double();
    if (key == "to") state.zoomWindow.to = value.get_double();
  });
  const auto [from, to] = state.zoomWindow;
  if (from < 0 || from >= to || to > 1) throw std::invalid_argument("\"zoom\" needs 0 <= from < to <= 1.");
}

void readSelection(json::value selection, ViewState& state) {
  eachMember(selection.get_object(), [&](std::string_view key, json::value value) {
    if (key == "frame") state.selectedFrame = pathOf(value);
    if (key == "function") state.selectedFunction = textOf(value);
  });
}

void readSort(json::value sort, ViewState& state) {
  eachMember(sort.get_object(), [&](std::string_view key, json::value value) {
    if (key == "column") state.sort.column = textOf(value);
    if (key == "descending") state.sort.isDescending = value.get_bool();
  });
}

void readMember(std::string_view key, json::value value, ViewState& state) try {
  if (key == "version" && value.get_int64().value() > kVersion) {
    throw std::invalid_argument("The view was saved by a newer version of Flamelet.");
  }
  if (key == "metric") state.metric = textOf(value);
  if (key == "trace") state.trace = textOf(value);
  if (key == "by") choiceOf(key, value, {"raw"});
  if (key == "order" && choiceOf(key, value, {"left-heavy", "alphabetical"}) == "alphabetical")
    state.order = Order::Alphabetical;
  if (key == "search") state.search = textOf(value);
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
  eachMember(document.get_object(), [&](std::string_view key, json::value value) { readMember(key, value, state); });
  return state;
} catch (const simdjson::simdjson_error&) {
  return badRequest("The view state is not a JSON object.");
} catch (const std::invalid_argument& fault) {
  return badRequest(fault.what());
}

} // namespace flamelet
