#pragma once

#include "base/result.h"
#include "layout/tree_layout.h"
#include "query/analysis.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

enum class Mode : uint8_t { Flame, Sandwich, Table, Tree, Labels };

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
  bool isSideBySide = false;
  bool colorsBySelf = false;
  Order order = Order::LeftHeavy;
  std::string search;
  Sort sort;
  std::optional<Path> zoomFrame;
  Window zoomWindow;
  std::optional<Path> selectedFrame;
  std::optional<std::string> selectedFunction;

  // The function that is selected, or that of the frame; empty if there is none.
  std::string selectedName() const {
    return selectedFrame && !selectedFrame->empty() ? selectedFrame->back() : selectedFunction.value_or("");
  }
};

// Missing and unknown keys are fine; a wrong value or a newer version is an error.
Result<ViewState> parseViewState(std::string_view text);

} // namespace flamelet
