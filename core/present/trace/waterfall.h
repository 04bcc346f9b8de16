#pragma once

#include "present/common/graph_source.h"
#include "present/trace/trace_axis.h"
#include "trace/trace_analysis.h"

namespace flamelet {

// A trace, or the subtree of one span, as a tree of rows with a bar each. It starts open.
class Waterfall {
public:
  struct Options {
    const TraceAxis* axis = nullptr;
    bool showsCriticalPath = false;
    StringId litService = kNone<StringId>;
    const Column<NodeId, uint8_t>* isMatch = nullptr; // empty if there is no search
  };

  // The analysis must outlive the waterfall.
  Waterfall(TraceAnalysis* analysis, NodeId top) : analysis_(analysis), top_(top) {}

  // A span that is newly selected is always among the rows.
  TablePage page(const TableQuery& query, const Options& options);
  void toggle(NodeId node);
  void openAll(bool areOpen);

private:
  void list(NodeId selected);
  struct Shown;

  TablePage::Row treeRowFor(NodeId node) const;
  TablePage::Row rowFor(NodeId node, const Options& options, Shown shown) const;
  void markWhatIsBelow(NodeId node, const Options& options, TablePage::Row& row) const;
  std::vector<std::array<double, 2>> criticalPartsOf(NodeId node, Shown shown) const;

  TraceAnalysis* analysis_;
  NodeId top_;
  Column<NodeId, uint8_t> isClosed_;
  Column<NodeId, uint32_t> depths_;
  Column<NodeId, uint32_t> childCounts_;
  std::vector<NodeId> rows_;
  NodeId revealed_ = kNone<NodeId>;
};

// What a waterfall's and a span list's rows have in common.
TablePage::Row spanRow(const TraceAnalysis& analysis, NodeId node);

} // namespace flamelet
