#include "findings/trace_findings.h"

#include "base/utf8.h"
#include "text/quantities.h"
#include "trace/serial_calls.h"

namespace flamelet {
namespace {

class TraceExaminer {
public:
  explicit TraceExaminer(TraceAnalysis* analysis) : analysis_(analysis), tree_(&analysis->tree()) {}

  std::vector<Finding> examine() && {
    checkSkew();
    checkParents();
    findDeepestError();
    if (analysis_->whole() == 0) return std::move(findings_);
    findBusiest();
    findBusiestService();
    findSerialCalls();
    findGaps();
    findBackground();
    return std::move(findings_);
  }

private:
  static constexpr double kLeastShare = 0.05;

  auto nodes() const { return parentsFirst(tree_->parent); }
  std::string nameOf(NodeId node) const { return shortened(analysis_->nameOf(node), 120); }
  std::string timeAndShare(double ns) const {
    return concat(quantityText(ns, "ns"), ", ", percentText(ns / analysis_->whole()));
  }
  void add(NodeId node, Finding finding) {
    finding.span = analysis_->idOf(node);
    findings_.push_back(std::move(finding));
  }

  void checkSkew() {
    const uint32_t count = analysis_->summary().skewed;
    if (count == 0) return;
    const auto earlyBy = [&](NodeId node) {
      const SpanId span = tree_->span[node];
      const auto& starts = analysis_->traces().spans.startNs;
      return isSkewed(analysis_->forest(), span) ? starts[analysis_->forest().parent[span]] - starts[span] : 0;
    };
    const NodeId worst = std::ranges::max(nodes(), {}, earlyBy);
    const bool isCorrected = analysis_->clocks() == Clocks::Corrected;
    add(worst, {.kind = "skew",
                .title = concat("Clock skew: ", nameOf(worst), isCorrected ? " started " : " starts ",
                                durationText(earlyBy(worst)), " before its parent"),
                .detail = concat("The clocks of two services disagree",
                                 count > 1 ? concat(", for ", countText(count, "span")) : "", "."),
                .advice = isCorrected ? "Times are shown corrected, which is an estimate."
                                      : "Correct the skew before you trust these times, and synchronise the hosts."});
  }

  void checkParents() {
    const auto lacksParent = [&](NodeId node) { return isOrphan(analysis_->forest(), tree_->span[node]); };
    const auto count = static_cast<uint64_t>(std::ranges::count_if(nodes(), lacksParent));
    if (count == 0) return;
    const NodeId first = std::ranges::max(nodes(), {}, lacksParent);
    add(first, {.kind = "missing-parent",
                .title = count == 1 ? concat("The parent of ", nameOf(first), " is missing")
                                    : concat(countText(count, "span"), " have no parent here, first ", nameOf(first)),
                .detail = "Part of the trace was dropped, not sampled, or is in another file.",
                .advice = "Open all of its files together."});
  }

  std::string_view messageOf(SpanId span) const {
    std::string_view message;
    analysis_->traces().spans.details.each(span, [&](const Detail& detail) {
      const bool isMessage =
          detail.kind == DetailKind::StatusMessage || analysis_->traces().strings[detail.key] == "exception.message";
      if (isMessage && message.empty()) message = trim(detail.text);
    });
    return message;
  }

  // Errors spread upwards, so the deepest is nearest the cause.
  void findDeepestError() {
    const uint32_t count = analysis_->summary().errors;
    if (count == 0) return;
    Column<NodeId, uint32_t> depths(1);
    for (const NodeId node : nodes()) depths.add(depths[tree_->parent[node]] + 1);
    const NodeId deepest =
        std::ranges::max(nodes(), {}, [&](NodeId node) { return tree_->isError(node) ? depths[node] : 0; });
    const std::string_view message = messageOf(tree_->span[deepest]);
    add(deepest, {.kind = "error",
                  .title = concat(nameOf(deepest), " failed"),
                  .detail = concat(
                      message.empty() ? "" : concat("“", shortened(message.substr(0, message.find('\n')), 200), "”"),
                      count == 1 ? ""
                                 : concat(message.empty() ? "" : " ", "It is the deepest of ",
                                          countText(count, "error"), "."))});
  }

  void findBusiest() {
    const ExecutionTime& execution = analysis_->execution();
    const auto workOf = [&](NodeId node) { return execution.ns[node] - static_cast<double>(execution.gapNs[node]); };
    const NodeId busiest = std::ranges::max(nodes(), {}, workOf);
    if (workOf(busiest) <= 0) return;
    const auto& critical = analysis_->critical().ns;
    const bool hasChildren = indexOf(tree_->end[busiest]) > indexOf(busiest) + 1;
    if (workOf(busiest) >= kLeastShare * analysis_->whole())
      add(busiest, {.kind = "top-span",
                    .title = concat(nameOf(busiest), " holds the most time: ", timeAndShare(workOf(busiest))),
                    .detail = concat(hasChildren ? "That is its own time, which no child covers. " : "",
                                     critical[busiest] == 0
                                         ? "It is not on the critical path."
                                         : concat("The request waited ", durationText(critical[busiest]), " for it."),
                                     static_cast<double>(critical[busiest]) > 1.1 * workOf(busiest)
                                         ? " It holds less, since spans that run at once share the time."
                                         : ""),
                    .share = workOf(busiest) / analysis_->whole()});
    const NodeId awaited = std::ranges::max(nodes(), {}, [&](NodeId node) { return critical[node]; });
    if (critical[awaited] - critical[busiest] > critical[busiest] &&
        static_cast<double>(critical[awaited]) >=
            kLeastShare * static_cast<double>(tree_->times[tree_->longestRoot].length())) {
      add(awaited,
          {.kind = "critical",
           .title = concat("The request waited longest for ", nameOf(awaited), ": ", durationText(critical[awaited])),
           .detail = "It has the largest part of the critical path.",
           .share = static_cast<double>(critical[awaited]) / analysis_->whole()});
    }
  }

  void findBusiestService() {
    if (analysis_->services().size() < 2) return;
    const auto workIn = [](const ServiceTime& service) { return service.executionNs - service.gapNs; };
    const ServiceTime service = std::ranges::max(analysis_->services(), {}, workIn);
    if (workIn(service) < kLeastShare * analysis_->whole()) return;
    // The list of services counts gaps, so it may have another figure, or another service first.
    const ServiceTime listedFirst = std::ranges::max(analysis_->services(), {}, &ServiceTime::executionNs);
    const auto nameOfService = [&](const ServiceTime& one) {
      return std::string(analysis_->traces().strings[one.name]);
    };
    const std::string name = nameOfService(service);
    const std::string gaps =
        listedFirst.gapNs < 0.01 * analysis_->whole() && listedFirst.name == service.name
            ? ""
            : concat(" That leaves out gaps, which are not work. With them, ", nameOfService(listedFirst), " has ",
                     timeAndShare(listedFirst.executionNs), '.');
    findings_.push_back(
        {.kind = "top-service",
         .title = concat("Of the services, ", name, " does the most work: ", timeAndShare(workIn(service))),
         .detail = concat("It has ", countText(service.spans, "span"), '.', gaps),
         .share = workIn(service) / analysis_->whole(),
         .service = name});
  }

  void findSerialCalls() {
    constexpr uint32_t kLeastCalls = 5;
    for (const SerialCalls& calls : serialCallsIn(*tree_, kLeastCalls) | std::views::take(3)) {
      const double share = static_cast<double>(calls.ns) / analysis_->whole();
      if (share < 0.02) return;
      add(calls.first, {.kind = "n-plus-one",
                        .title = concat(analysis_->traces().strings[tree_->service(calls.first)], ": ",
                                        shortened(calls.operation, 120), " is called ", countText(calls.count, "time"),
                                        " in a row (N+1)"),
                        .detail = concat("Under ", nameOf(tree_->parent[calls.first]), ", for ",
                                         timeAndShare(static_cast<double>(calls.ns)), "."),
                        .advice = "Fetch them in one call, or side by side.",
                        .share = share});
    }
  }

  void findGaps() {
    const ExecutionTime& execution = analysis_->execution();
    const NodeId widest = std::ranges::max(nodes(), {}, [&](NodeId node) { return execution.gapNs[node]; });
    if (const auto gap = static_cast<double>(execution.gapNs[widest]); gap >= kLeastShare * analysis_->whole()) {
      add(widest, {.kind = "gap",
                   .title = concat("A gap after ", nameOf(widest), ": ", timeAndShare(gap)),
                   .detail = "No span runs between its end and the start of a child. That counts as its execution "
                             "time, but is not work.",
                   .advice = "Look for a queue, a timer, or code that has no spans.",
                   .share = gap / analysis_->whole()});
    }
    if (const auto idle = static_cast<double>(execution.idleNs); idle >= kLeastShare * analysis_->whole()) {
      findings_.push_back({.kind = "idle",
                           .title = concat("Nothing runs for ", timeAndShare(idle)),
                           .detail = "The next span has no parent that had begun, so that time belongs to no service.",
                           .share = idle / analysis_->whole()});
    }
  }

  void findBackground() {
    const auto& late = analysis_->execution().backgroundNs;
    const NodeId root = tree_->longestRoot;
    const auto after = static_cast<double>(tree_->times[kRoot<NodeId>].to - tree_->times[root].to);
    if (after < kLeastShare * analysis_->whole()) return;
    const auto workOf = [&](NodeId node) {
      return late[node] - static_cast<double>(analysis_->execution().gapNs[node]);
    };
    const NodeId latest = std::ranges::max(nodes(), {}, workOf);
    if (workOf(latest) <= 0) return;
    add(latest, {.kind = "background",
                 .title = concat("Background work after the root has ended: ", timeAndShare(after)),
                 .detail = concat("The request took ", durationText(tree_->times[root].length()),
                                  ". The most work after it is in ", nameOf(latest), "."),
                 .share = after / analysis_->whole()});
  }

  TraceAnalysis* analysis_;
  const SpanTree* tree_;
  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> findingsOfTrace(TraceAnalysis& analysis) { return TraceExaminer(&analysis).examine(); }

} // namespace flamelet
