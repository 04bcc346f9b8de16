#pragma once

#include "trace/trace_study.h"
#include "view/scene.h"

namespace flamelet {

// A trace's services, each of which opens to its spans.
class SpanList {
public:
  // The study outlives this.
  explicit SpanList(TraceStudy* study) : study_(study) {}

  // With a search, it has only the spans that match, and their services start open.
  TablePage page(const TableQuery& query, const Column<NodeId, uint8_t>& isMatch);
  void toggle(size_t row);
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

  TraceStudy* study_;
  std::vector<Group> groups_;
  std::optional<Sort> orderedBy_;
  Column<StringId, uint8_t> isOpen_;
  bool wasFiltered_ = false;
  std::vector<Line> lines_;
  NodeId revealed_ = kNone<NodeId>;
};

} // namespace flamelet
