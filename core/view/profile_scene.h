#pragma once

#include "layout/tree_layout.h"
#include "query/inverted_tree.h"
#include "query/node_frames.h"
#include "view/function_list.h"
#include "view/outline.h"

namespace flamelet {

enum class Part : uint8_t { Whole, InTime, Callers, Callees, BaseSide, NewSide };

// Which picture of a study to draw.
struct Framing {
  Part part = Part::Whole;
  GroupId function{}; // whose callers or callees
  bool isInverted = false;
  bool colorsBySelf = false;

  bool operator==(const Framing&) const = default;
};

// One flame graph of a study, with the study's tables.
class ProfileScene final : public Scene {
public:
  // The study outlives the scene.
  ProfileScene(Study* study, Framing framing);

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return nodes().parent; }
  Layout& layout(Order order) override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  Look lookOf(std::span<const NodeId> run) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, Depth depth) override;
  Card cardOfMerged(std::span<const NodeId> run) const override;
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override;

  std::optional<Hits> search(const Search& search) override;
  bool showsHit(const Box& box, const Hits& hits) const override;
  NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) override;

  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind /*kind*/, size_t row) override { outline_.toggle(row); }

  // For each stack of the study, its node; null where the picture is not of those stacks as they are.
  const Column<StackId, NodeId>* nodeOfStack() const {
    return inverted_ || stacks_ == &ownStacks_ ? nullptr : &upright_->nodeOfStack;
  }
  const CallNodes& nodes() const { return inverted_ ? inverted_->nodes() : *upright_; }

private:
  void buildOwnTree();
  TreeSource source();
  Pair judgedAt(NodeId node) const;
  void describeFrames(NodeId node, Depth depth, Card& card);
  TablePage outlinePage(const TableQuery& query);

  Study* study_;
  Framing framing_;
  StackTree ownStacks_; // these two are used for all parts but the whole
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
};

} // namespace flamelet
