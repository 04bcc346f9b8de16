#pragma once

#include "layout/navigation.h"
#include "view/picture.h"

#include <memory>

namespace flamelet {

// A scene as a view state has it: zoomed, searched, sorted, with something selected. Replies are JSON.
class View {
public:
  explicit View(std::unique_ptr<Scene> scene) : scene_(std::move(scene)) {}

  const Overview& overview() const { return scene_->overview(); }

  // Writes the fields of the scene as the state has it.
  void apply(ViewState state, const PatternCompiler& patterns, JsonWriter& json);

  Picture picture(const Viewport& viewport);
  std::string pick(const Viewport& viewport, double x, uint32_t row);
  std::string walk(Direction direction);
  // The index wraps around in both directions.
  std::string hit(int32_t index);
  TableQuery queryFor(TableKind kind, size_t first, size_t count) const;
  Scene& scene() { return *scene_; }
  NodeId selected() const { return selected_; }

  Layout& layout() { return scene_->layout(state_.order); }
  Window window() const { return window_; }
  bool isSearching() const { return hits_.has_value(); }
  // With the marks of the search.
  Look lookOf(const Box& box) { return lookOfBox(*scene_, box, hits_); }

private:
  void search(const PatternCompiler& patterns);
  NodeId nearestNode(Path path);

  void writeTarget(JsonWriter& json, NodeId node);
  void writeZoom(JsonWriter& json);
  void writeSelection(JsonWriter& json);
  void writeSearch(JsonWriter& json) const;
  void writeWords(JsonWriter& json, const std::vector<Box>& boxes, const Viewport& viewport) const;

  std::unique_ptr<Scene> scene_;
  ViewState state_;
  Window window_;
  std::optional<Hits> hits_;
  std::string searchFault_;
  NodeId selected_ = kNone<NodeId>;
  std::optional<uint32_t> selectedGroup_;
};

} // namespace flamelet
