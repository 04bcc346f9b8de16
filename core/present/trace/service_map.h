#pragma once

#include "present/common/view_models.h"
#include "trace/trace_analysis.h"

namespace flamelet {

// How a span relates to the spans that the search finds, from weakest to strongest.
enum class Tie : uint8_t { None, Downstream, Upstream, Match };
JSON_CHOICES(Tie, "", "downstream", "upstream", "match")

struct ServiceNode {
  std::string name;
  uint8_t color = kNeutralColor;
  std::string type;
  std::string spans;
  std::string errors; // empty if there are none
  Figure execution;
  Tie tie = Tie::None; // the strongest among its spans

  JSON_FIELDS(Service, name, color, type, spans, errors, execution, tie)
};

struct ServiceEdge {
  std::string caller;
  std::string callee;
  std::string count;
  std::string errors;
  bool isLit = false;

  JSON_FIELDS(ServiceCalls, caller, callee, count, errors, isLit)
};

struct ServiceMap {
  std::vector<ServiceNode> services; // by execution time, largest first
  std::vector<ServiceEdge> calls;
  std::optional<Figure> idle;

  JSON_FIELDS(ServiceMap, services, calls, idle)
};

// A trace's services and the calls between them. `isMatch` is empty if there is no search.
ServiceMap serviceMapOf(TraceAnalysis& analysis, const Column<NodeId, uint8_t>& isMatch);

} // namespace flamelet
