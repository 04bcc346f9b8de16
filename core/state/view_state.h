#pragma once

#include "base/result.h"
#include "layout/tree_layout.h"
#include "query/analysis.h"
#include "trace/span_tree.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// For spans, those from `Time` on need no flame graph of them all. A profile has `Time` if it has a chronology.
enum class Mode : uint8_t { Flame, Sandwich, Table, Tree, Labels, Time, Waterfall, Spans, Map, Traces, Services };

struct Window {
  double from = 0;
  double to = 1;
};

struct Sort {
  std::string column; // empty for the table's own order
  bool isDescending = true;

  bool operator==(const Sort&) const = default;
};

// The parts of the view state that the core acts on; docs/viewer.md has the JSON form.
struct ViewState {
  Query query;
  std::optional<std::string> trace;
  Mode mode = Mode::Flame;
  bool isInverted = false;
  bool growsUp = false;
  bool isSideBySide = false;
  bool colorsBySelf = false;
  Order order = Order::LeftHeavy;
  std::string search;
  Sort sort;
  std::optional<Path> zoomFrame;
  Window zoomWindow;
  std::optional<Path> selectedFrame;
  std::optional<std::string> selectedFunction;

  // For spans.
  Clocks clocks = Clocks::AsRecorded;
  bool showsCriticalPath = false;
  std::optional<std::string> focusSpan;
  std::optional<std::string> service;
  std::string split;
  Path drill; // in the table of services: a service, and then one of its operations

  // The function that is selected, or that of the frame; empty if there is none.
  std::string selectedName() const {
    return selectedFrame && !selectedFrame->empty() ? selectedFrame->back() : selectedFunction.value_or("");
  }
};

// Missing and unknown keys are fine; a wrong value or a newer version is an error.
Result<ViewState> parseViewState(std::string_view text);

} // namespace flamelet
