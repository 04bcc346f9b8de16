#include "present/trace/examples.h"

#include "present/trace/service_table.h"
#include "present/trace/sorting.h"
#include "text/quantities.h"

namespace flamelet {

std::vector<ExampleSpan> exampleSpans(const SpanForest& forest, const AggregatedTraces& aggregated,
                                      const QueryResult& result, const std::function<bool(StackId)>& isBehind,
                                      bool isBrief) {
  const Traces& traces = *forest.traces;
  const Profile& profile = aggregated.profile;
  std::vector<std::pair<std::string, SpanId>> examples;
  const auto addSide = [&](const SampleFlags& isChosen, std::string_view suffix) {
    std::vector<SpanId> spans;
    for (const SampleId sample : isChosen.ids()) {
      const StackId stack = result.stacks.ofSample[sample];
      if (isChosen[sample] == 0 || stack == kNone<StackId> || !aggregated.countsSpan(sample) || !isBehind(stack))
        continue;
      // A span that was merged into its caller is not an example of that caller.
      if (result.grouping.groupOfFrame[profile.stacks.frame[profile.samples.stack[sample]]] ==
          result.stacks.group[stack])
        spans.push_back(aggregated.span[sample]);
    }
    if (spans.empty()) return;
    sortRows(spans, {}, [&](SpanId span) {
      return SortKey{.number = static_cast<double>(durationOf(traces, span).value_or(-1))};
    });
    const auto add = [&](std::string_view label, SpanId span) {
      if (std::ranges::find(examples, span, &std::pair<std::string, SpanId>::second) == examples.end())
        examples.emplace_back(concat(label, suffix), span);
    };
    if (isBrief && !suffix.empty()) return add("Median", spans[spans.size() / 2]);
    add(spans.size() == 1 ? "The only one" : "Slowest", spans.front());
    add("Median", spans[spans.size() / 2]);
    if (!isBrief) add("Fastest", spans.back());
    const auto failed = std::ranges::find(spans, 1, [&](SpanId span) { return traces.spans.isError[span]; });
    if (failed != spans.end()) add("Failed", *failed);
  };
  addSide(result.isChosen, "");
  addSide(result.isInBase, " in the base");
  std::vector<ExampleSpan> replies;
  for (auto& [label, span] : examples) {
    const std::optional<int64_t> duration = durationOf(traces, span);
    replies.push_back({.label = std::move(label),
                       .duration = duration ? durationText(*duration) : "no times",
                       .isError = traces.spans.isError[span] != 0,
                       .link = linkTo(forest, span)});
  }
  return replies;
}

} // namespace flamelet
