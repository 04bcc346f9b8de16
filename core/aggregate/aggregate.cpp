#include "aggregate/aggregate.h"

#include "aggregate/span_labels.h"
#include "trace/critical_path.h"
#include "trace/execution_time.h"

namespace flamelet {
namespace {

class Aggregator {
public:
  Aggregator(const SpanForest* forest, AggregateOptions options)
      : forest_(forest), traces_(forest->traces), aggregated_{.options = std::move(options)}, operations_(traces_),
        labels_(forest, &builder_, &operations_) {}

  AggregatedTraces run() && {
    for (Metric& metric : metrics_) metric.values.reserve(forest_->parent.size());
    for (const TraceId trace : traces_->traces.key.ids()) {
      if (!forest_->spansByTrace[indexOf(trace)].empty())
        addTrace(spanTree(*forest_, trace, aggregated_.options.clocks));
    }
    Column<RecordingId, Recording> recordings;
    for (const Traces::File& file : traces_->files) recordings.add({.name = file.name});
    aggregated_.profile = std::move(builder_).finish(std::move(metrics_), 0, std::move(recordings));
    aggregated_.profile.samples.trace = std::move(traceOfSample_);
    aggregated_.profile.rootOfTrace = labels_.roots();
    return std::move(aggregated_);
  }

private:
  void addTrace(const SpanTree& tree) {
    const ExecutionTime execution = executionTimeOf(tree);
    const CriticalPath critical = criticalPathOf(tree);
    const int64_t rootEnd = tree.isTimed(tree.longestRoot) ? tree.times[tree.longestRoot].to : INT64_MAX;
    const bool hasLabels = aggregated_.options.hasLabels;
    if (hasLabels) labels_.beginTrace(tree.summary);
    Column<NodeId, StackId> stacks(1, kRoot<StackId>);
    for (const NodeId node : parentsFirst(tree.parent)) {
      const SpanId span = tree.span[node];
      const FunctionId function = functionOf(span);
      const auto addPart = [&](bool isBackground, const std::array<double, 4>& values) {
        const StackId stack = builder_.stacks().child(stacks[tree.parent[node]], frameOf(function, isBackground));
        builder_.addSample(stack, hasLabels ? labels_.of(span, isBackground) : kRoot<LabelSetId>,
                           idAt<RecordingId>(fileOf(*traces_, span)));
        for (size_t metric = 0; metric < values.size(); ++metric) metrics_[metric].values.add(values[metric]);
        traceOfSample_.add(tree.summary.id);
        aggregated_.span.add(span);
        return stack;
      };
      const bool isAllLate = tree.times[node].from >= rootEnd && tree.times[node].to > rootEnd;
      const double late = isAllLate ? 0 : execution.backgroundNs[node];
      stacks.add(addPart(isAllLate, {execution.ns[node] - late, static_cast<double>(critical.ns[node]), 1,
                                     tree.isError(node) ? 1.0 : 0.0}));
      if (late > 0) addPart(true, {late, 0, 0, 0});
    }
  }

  FrameId frameOf(FunctionId function, bool isBackground) {
    if (isBackground) return builder_.frame({.function = function, .kind = FrameKind::Background});
    if (indexOf(function) >= frames_.size()) frames_.resize(indexOf(function) + 1, kNone<FrameId>);
    if (frames_[function] == kNone<FrameId>) frames_[function] = builder_.frame({.function = function});
    return frames_[function];
  }

  FunctionId functionOf(SpanId span) {
    const AggregateOptions& options = aggregated_.options;
    const StringId service = serviceOf(*traces_, span);
    const StringId operation = options.keepsNames ? traces_->spans.name[span] : operations_.of(span);
    const auto named = [&](std::string_view suffix) {
      const std::string_view name = options.keepsNames ? traces_->strings[operation] : operations_[operation];
      return builder_.function({.name = builder_.string(concat(traces_->strings[service], ": ", name, suffix)),
                                .file = builder_.string(traces_->strings[service])});
    };
    if (const std::string_view value = options.split.empty() ? "" : labels_.valueOf(span, options.split);
        !value.empty())
      return named(concat(" [", options.split, '=', value, ']'));
    const uint32_t place = known_.intern(pairOf(service, operation));
    if (place == functions_.size()) functions_.push_back(named(""));
    return functions_[place];
  }

  const SpanForest* forest_;
  const Traces* traces_;
  AggregatedTraces aggregated_;
  Warnings warnings_; // discarded: the text is already valid, and rounding above 2^53 ns does not matter
  ProfileBuilder builder_{&warnings_};
  OperationNames operations_;
  SpanLabels labels_;
  std::vector<Metric> metrics_ = spanMetrics();
  Column<SampleId, TraceId> traceOfSample_;
  Interner<uint32_t, uint64_t> known_;
  std::vector<FunctionId> functions_;
  Column<FunctionId, FrameId> frames_;
};

} // namespace

std::vector<Metric> spanMetrics() {
  return {{.name = "execution", .unit = "nanoseconds", .kind = MetricKind::Measured},
          {.name = "critical", .unit = "nanoseconds", .kind = MetricKind::Measured},
          {.name = "spans", .unit = "count", .kind = MetricKind::Measured},
          {.name = "errors", .unit = "count", .kind = MetricKind::Measured}};
}

AggregatedTraces aggregate(const SpanForest& forest, AggregateOptions options) {
  return Aggregator(&forest, std::move(options)).run();
}

} // namespace flamelet
