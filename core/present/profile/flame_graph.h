#pragma once

#include "layout/tree_layout.h"
#include "present/common/outline.h"
#include "present/profile/function_list.h"
#include "query/inverted_tree.h"
#include "query/node_frames.h"

namespace flamelet {

enum class PaneRole : uint8_t { Whole, InTime, Callers, Callees, BaseSide, NewSide };

// The heading of a pane that shares the screen with another.
inline std::string_view titleOf(PaneRole role) {
  return std::array{"", "", "Callers", "Callees", "Base", "New"}[static_cast<size_t>(role)];
}

// Which graph of a query's result a pane draws.
struct PaneSpec {
  PaneRole role = PaneRole::Whole;
  GroupId function{}; // whose callers or callees
  bool isInverted = false;
  bool colorsBySelf = false;

  bool operator==(const PaneSpec&) const = default;
};

// One flame graph of a query's result, with its function table and call tree.
class FlameGraph final : public GraphSource {
public:
  // The presenter must outlive the graph.
  FlameGraph(ProfilePresenter* presenter, PaneSpec spec);

  const Overview& overview() const override { return overview_; }
  NodeId parentOf(NodeId node) const override { return nodes().parent[node]; }
  Layout& layout(Order order) override;

  void apply(const ViewState& state) override;
  void describe(PaneInfo& info) const override;
  NodeId hottest() override;
  NodeId headOfChain(NodeId node) const override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  BoxStyle styleOf(std::span<const NodeId> run) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, CardDetail detail) override;
  Card cardOfMerged(std::span<const NodeId> run) const override;
  Caption captionOfBox(NodeId node) override;
  Card tooltipOfBox(NodeId node) override;
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override;

  std::optional<Hits> search(const Search& search) override;
  std::string shareOf(const Hits& hits) const override;
  bool showsHit(const Box& box, const Hits& hits) override;
  NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) override;

  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind /*kind*/, const Path& path) override { outline_.toggle(nodeAt(path)); }

  // Maps each of the query's stacks to its node. Null for an inverted graph or a sandwich.
  const Column<StackId, NodeId>* nodeOfStack() const {
    return inverted_ || stacks_ == &ownStacks_ ? nullptr : &upright_->nodeOfStack;
  }
  const CallNodes& nodes() const { return inverted_ ? inverted_->nodes() : *upright_; }

private:
  bool isOneSide() const { return spec_.role == PaneRole::BaseSide || spec_.role == PaneRole::NewSide; }
  Figure figureOnSide(double value) const;
  void addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix = "") const;
  void buildOwnTree();
  TreeSource source();
  BaseAndNew judgedAt(NodeId node) const;
  void describeFrames(NodeId node, CardDetail detail, Card& card);
  TablePage outlinePage(const TableQuery& query);

  // These, and the overrides that are about chains, are in flame_graph_chains.cpp.
  bool canCollapse() const { return !inverted_ && stacks_ != &ownStacks_; }
  bool isDeep();
  ChainRole roleInChain(NodeId node) const { return chains_ ? chains_->role[node] : ChainRole::None; }
  std::vector<NodeId> framesOfChain(NodeId head);
  // The frame that a collapsed chain shows because it is selected or a hit; kNone if none is.
  NodeId soughtInChain(NodeId head);

  ProfilePresenter* presenter_;
  PaneSpec spec_;
  StackTree ownStacks_; // these two are unused when the role is Whole
  CallTree ownTree_;
  const StackTree* stacks_;
  const CallTree* upright_;
  const SampleValues* values_;
  std::unique_ptr<NodeFrames> frames_; // made for the first card
  std::unique_ptr<InvertedTree> inverted_;
  Overview overview_;
  FunctionList functions_;
  Outline outline_;
  std::unique_ptr<TreeLayout> layout_;
  Order order_ = Order::LeftHeavy;
  GroupFlags isMatch_;
  std::optional<bool> isDeep_;
  std::unique_ptr<Chains> chains_; // null unless they are collapsed
  std::vector<Path> expandedChains_;
  GroupId selectedGroup_ = kNone<GroupId>;
};

} // namespace flamelet
