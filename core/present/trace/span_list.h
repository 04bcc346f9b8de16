#pragma once

#include "present/common/graph_source.h"
#include "trace/trace_analysis.h"

namespace flamelet {

// A trace's services, each of which opens to its spans.
class SpanList {
public:
  // The analysis must outlive the list.
  explicit SpanList(TraceAnalysis* analysis) : analysis_(analysis) {}

  // With a search, it has only the spans that match, and their services start open.
  TablePage page(const TableQuery& query, const Column<NodeId, uint8_t>& isMatch);
  void toggle(std::string_view service);
  void openAll(bool areOpen);
  void forgetOrder() { orderedBy_.reset(); }

private:
  struct Group {
    ServiceTime service;
    std::vector<NodeId> spans;
  };
  struct Line {
    uint32_t group = 0;
    NodeId span = kNone<NodeId>; // none for the service's own row
  };

  void order(const Sort& sort, const Column<NodeId, uint8_t>& isMatch);
  ServiceTime asService(NodeId span) const;
  TablePage::Row rowFor(Line line) const;

  TraceAnalysis* analysis_;
  std::vector<Group> groups_;
  std::optional<Sort> orderedBy_;
  Column<StringId, uint8_t> isOpen_;
  bool wasFiltered_ = false;
  std::vector<Line> lines_;
  NodeId revealed_ = kNone<NodeId>;
};

} // namespace flamelet
