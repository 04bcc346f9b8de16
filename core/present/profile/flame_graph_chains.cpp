// The part of FlameGraph that collapses chains of pass-through frames, and describes their boxes.
#include "base/text.h"
#include "base/utf8.h"
#include "present/profile/flame_graph.h"
#include "text/quantities.h"

namespace flamelet {

// True if a frame of 5% or more has callees beyond the rows that a laptop's screen holds.
bool FlameGraph::isDeep() {
  constexpr uint32_t kRowsOnScreen = 26;
  if (!isDeep_) {
    // Both sides of a comparison decide together, so that their graphs look alike.
    TreeLayout full(sourceFor(&presenter_->result().tree, kRowsOnScreen), &presenter_->result().grouping.names,
                    Order::LeftHeavy);
    isDeep_ = !full.boxesIn({.pixels = 20, .firstRow = kRowsOnScreen, .rows = 1}).empty();
  }
  return *isDeep_;
}

void FlameGraph::apply(const ViewState& state) {
  const bool collapses = canCollapse() && (state.collapsesChains ? *state.collapsesChains : isDeep());
  selectedGroup_ = collapses ? presenter_->result().grouping.find(state.selection.name()) : kNone<GroupId>;
  if (collapses == (chains_ != nullptr) && (!collapses || state.expandedChains == expandedChains_)) return;
  expandedChains_ = state.expandedChains;
  std::vector<NodeId> expanded;
  expanded.reserve(expandedChains_.size());
  for (const Path& path : expandedChains_) expanded.push_back(nodeAt(path));
  layout_.reset();
  chains_ = collapses ? std::make_unique<Chains>(collapseChains(*upright_, expanded)) : nullptr;
}

void FlameGraph::describe(PaneInfo& info) const {
  if (canCollapse()) info.collapsesChains = chains_ != nullptr;
}

NodeId FlameGraph::headOfChain(NodeId node) const {
  while (roleInChain(node) == ChainRole::Tucked || roleInChain(node) == ChainRole::Expanded) node = parentOf(node);
  return roleInChain(node) == ChainRole::None ? kNone<NodeId> : node;
}

std::vector<NodeId> FlameGraph::framesOfChain(NodeId head) {
  const auto isTucked = [&](NodeId node) { return roleInChain(node) == ChainRole::Tucked; };
  for (std::vector<NodeId> frames = {head};;) {
    const std::span<const NodeId> children = layout(order_).childrenOf(frames.back());
    const auto next = std::ranges::find_if(children, isTucked);
    if (next == children.end()) return frames;
    frames.push_back(*next);
  }
}

NodeId FlameGraph::soughtInChain(NodeId head) {
  NodeId sought = kNone<NodeId>;
  if ((selectedGroup_ == GroupId::Empty || selectedGroup_ == kNone<GroupId>) && isMatch_.empty()) return sought;
  for (const NodeId node : framesOfChain(head)) {
    const GroupId group = upright_->group[node];
    if (group == selectedGroup_) return node;
    if (sought == kNone<NodeId> && !isMatch_.empty() && isMatch_[group] != 0) sought = node;
  }
  return sought;
}

Caption FlameGraph::captionOfBox(NodeId node) {
  constexpr size_t kMostNames = 12;
  if (roleInChain(node) != ChainRole::Head) return captionOf(node);
  const std::vector<NodeId> frames = framesOfChain(node);
  const auto briefAt = [&](NodeId frame) { return presenter_->briefOf(upright_->group[frame]); };
  const NodeId sought = soughtInChain(node);
  Caption caption = captionOf(sought == kNone<NodeId> ? frames.back() : sought);
  if (!upright_->isDiff()) caption.note = figureOnSide(upright_->total[node]).text;
  const std::string count = countText(frames.size(), "frame") + ": ";
  if (sought != kNone<NodeId>) {
    caption.name =
        concat(count, sought == node ? "" : "… › ", caption.briefName, sought == frames.back() ? "" : " › …");
    caption.briefName = caption.name;
    return caption;
  }
  caption.briefName = concat(count, briefAt(node), " › … › ", caption.briefName);
  caption.name = frames.size() > kMostNames ? caption.briefName : count + briefAt(node);
  for (size_t index = 1; index < frames.size() && frames.size() <= kMostNames; ++index)
    caption.name += " › " + briefAt(frames[index]);
  return caption;
}

Card FlameGraph::tooltipOfBox(NodeId node) {
  constexpr size_t kAtEachEnd = 7;
  constexpr size_t kLongestName = 70;
  Card card = cardOf(node, CardDetail::Tooltip);
  if (roleInChain(node) != ChainRole::Head) return card;
  const std::vector<NodeId> frames = framesOfChain(node);
  FunctionRow costs = costsAt(*upright_, node);
  for (const NodeId frame : std::span(frames).subspan(1)) costs.self += upright_->self[frame];
  card.measures.clear();
  addMeasures(card, costs);
  Section names{.title = "Each calls the next"};
  for (size_t index = 0; index < frames.size(); ++index) {
    const std::string_view name = presenter_->nameOf(upright_->group[frames[index]]);
    if (index < kAtEachEnd || frames.size() - index <= kAtEachEnd) {
      names.entries.push_back(
          {.text = name.size() > kLongestName
                       ? shortened(presenter_->briefOf(upright_->group[frames[index]]), kLongestName)
                       : std::string(name)});
    } else if (index == kAtEachEnd) {
      names.entries.push_back({.text = concat("… ", frames.size() - (2 * kAtEachEnd), " more")});
    }
  }
  return {.title = concat("A chain of ", countText(frames.size(), "frame")),
          .color = card.color,
          .measures = std::move(card.measures),
          .sections = {std::move(names)}};
}

} // namespace flamelet
