#include "traceview/examples.h"

#include "traceview/service_table.h"
#include "traceview/sorting.h"
#include "write/quantities.h"

namespace flamelet {

std::string exampleSpans(const SpanForest& forest, const Folded& folded, const Analysis& analysis,
                         const std::function<bool(StackId)>& isBehind) {
  const Traces& traces = *forest.traces;
  const Profile& profile = folded.profile;
  std::vector<std::pair<std::string, SpanId>> examples;
  const auto addSide = [&](const SampleFlags& isChosen, std::string_view suffix) {
    std::vector<SpanId> spans;
    for (const SampleId sample : isChosen.ids()) {
      const StackId stack = analysis.stacks.ofSample[sample];
      if (isChosen[sample] == 0 || stack == kNone<StackId> || !folded.countsSpan(sample) || !isBehind(stack)) continue;
      // A span that was merged into its caller is not an example of that caller.
      if (analysis.grouping.groupOfFrame[profile.stacks.frame[profile.samples.stack[sample]]] ==
          analysis.stacks.group[stack])
        spans.push_back(folded.span[sample]);
    }
    if (spans.empty()) return;
    sortRows(spans, {}, [&](SpanId span) {
      return SortKey{.number = static_cast<double>(durationOf(traces, span).value_or(-1))};
    });
    const auto add = [&](std::string_view label, SpanId span) {
      if (std::ranges::find(examples, span, &std::pair<std::string, SpanId>::second) == examples.end())
        examples.emplace_back(concat(label, suffix), span);
    };
    add(spans.size() == 1 ? "The only one" : "Slowest", spans.front());
    add("Median", spans[spans.size() / 2]);
    add("Fastest", spans.back());
    const auto failed = std::ranges::find(spans, 1, [&](SpanId span) { return traces.spans.isError[span]; });
    if (failed != spans.end()) add("Failed", *failed);
  };
  addSide(analysis.isChosen, "");
  addSide(analysis.isInBase, " in the base");
  JsonWriter json;
  json.objects(examples, [&](const std::pair<std::string, SpanId>& example) {
    const std::optional<int64_t> duration = durationOf(traces, example.second);
    json.field("label", example.first);
    json.field("duration", duration ? durationText(*duration) : "no times");
    json.field("isError", traces.spans.isError[example.second] != 0);
    json.field("link", linkTo(forest, example.second));
  });
  return std::move(json).take();
}

} // namespace flamelet
