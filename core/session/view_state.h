#pragma once

#include "base/result.h"
#include "layout/tree_layout.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// Names a frame in a way that survives a reload: the names from the root down, or a span's id alone.
using Path = std::vector<std::string>;

struct Window {
  double from = 0;
  double to = 1;
};

struct Sort {
  std::string column; // empty for the table's own order
  bool isDescending = true;

  bool operator==(const Sort&) const = default;
};

// The parts of the view state that the core acts on; docs/architecture.md has the JSON form.
struct ViewState {
  std::optional<std::string> metric;
  std::optional<std::string> trace;
  Order order = Order::LeftHeavy;
  std::string search;
  Sort sort;
  std::optional<Path> zoomFrame;
  Window zoomWindow;
  std::optional<Path> selectedFrame;
  std::optional<std::string> selectedFunction;
};

// Missing and unknown keys are fine; a wrong value or a newer version is an error.
Result<ViewState> parseViewState(std::string_view text);

} // namespace flamelet
