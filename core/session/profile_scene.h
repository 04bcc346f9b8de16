#pragma once

#include "layout/tree_layout.h"
#include "query/function_table.h"
#include "session/package_colors.h"
#include "session/scene.h"

#include <memory>

namespace flamelet {

// The flame graph and function table of one metric.
class ProfileScene final : public Scene {
public:
  // Both outlive the scene.
  ProfileScene(const Profile* profile, const Metric* metric);

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return tree_.parent; }
  Layout& layout(Order order) override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) const override;

  Look lookOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, Depth depth) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override;

  std::optional<Hits> search(const Matcher& matches) override;
  TablePage table(const TableQuery& query) override;

private:
  const std::vector<FunctionRow>& functions();
  const FunctionRow* rowOf(GroupId group);
  void listFunctions(const Sort& sort);
  std::string_view nameOf(NodeId node) const;
  Figure figure(double value) const { return figureOf(value, metric_->unit, overview_.whole); }
  void describeFrames(NodeId node, Depth depth, Card& card) const;

  const Profile* profile_;
  const Metric* metric_;
  Grouping grouping_;
  CallTree tree_;
  Overview overview_;
  PackageColors colors_;

  // Each is worked out when it is first needed.
  std::unique_ptr<TreeLayout> layout_;
  Order order_ = Order::LeftHeavy;
  std::optional<std::vector<FunctionRow>> functions_;
  Column<GroupId, uint8_t> isMatch_; // empty while there is no search
  std::vector<FunctionRow> listed_;
  std::optional<Sort> listedBy_;
};

} // namespace flamelet
