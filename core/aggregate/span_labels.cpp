#include "aggregate/span_labels.h"

#include "base/numbers.h"
#include "base/sort.h"

namespace flamelet {
namespace {

// A request's latency band, among the requests with its root operation. Otherwise "slowest" would just be the heaviest
// endpoint.
std::string_view bandOf(int64_t latency, std::span<const int64_t> sorted) {
  const size_t count = sorted.size();
  if (count < 3) return "typical";
  if (latency >= sorted[count - ((count + 19) / 20)] && latency > sorted[(count - 1) / 2]) return "slowest";
  if (latency > sorted[count - 1 - (count / 4)]) return "slow";
  return latency < sorted[count / 4] ? "fast" : "typical";
}

} // namespace

SpanLabels::SpanLabels(const SpanForest* forest, ProfileBuilder* builder, OperationNames* operations)
    : traces_(forest->traces), builder_(builder), roots_(forest->spansByTrace.size(), kNone<LabelId>),
      bands_(roots_.size(), kNone<LabelId>), keys_(traces_->strings.size(), kNone<StringId>),
      ofResource_(traces_->resources.service.size()) {
  ofKind_.fill(kNone<LabelId>);
  ofError_.fill(kNone<LabelId>);
  if (traces_->files.size() > 1) {
    for (const Traces::File& file : traces_->files) ofFile_.push_back(label(kFileKey, file.name));
  }
  Column<TraceId, std::optional<int64_t>> latencies(roots_.size());
  // The two sides of a comparison are ranked apart.
  Column<LabelId, std::array<std::vector<int64_t>, 2>> ofRoot;
  Column<TraceId, uint8_t> sides(roots_.size());
  for (const TraceId trace : roots_.ids()) {
    if (forest->spansByTrace[indexOf(trace)].empty()) continue;
    const SpanId root = summaryOf(*forest, trace, Clocks::AsRecorded).root;
    roots_[trace] = label(
        "trace.root", concat(traces_->strings[serviceOf(*traces_, root)], ": ", (*operations)[operations->of(root)]));
    ofRoot.resize(builder_->labelCount());
    const std::optional<int64_t> latency = latencies[trace] = durationOf(*traces_, root);
    sides[trace] = fileOf(*traces_, root) < traces_->baseFiles ? 0 : 1;
    if (latency) ofRoot[roots_[trace]][sides[trace]].push_back(*latency);
  }
  for (auto& both : ofRoot) {
    for (std::vector<int64_t>& sorted : both) sortStably(sorted);
  }
  for (const TraceId trace : roots_.ids()) {
    if (const std::optional<int64_t> latency = latencies[trace])
      bands_[trace] = label(kTraceLatencyKey, bandOf(*latency, ofRoot[roots_[trace]][sides[trace]]));
  }
}

LabelId SpanLabels::label(std::string_view key, std::string_view value, std::string_view unit) {
  return builder_->label({.key = builder_->string(key),
                          .value = builder_->string(value),
                          .unit = builder_->string(unit),
                          .isNumber = !unit.empty()});
}

LabelId SpanLabels::attribute(const Detail& detail) {
  StringId& key = keys_[detail.key];
  if (key == kNone<StringId>) key = builder_->string(traces_->strings[detail.key]);
  return builder_->label({.key = key, .value = builder_->string(detail.text)});
}

void SpanLabels::beginTrace(const TraceSummary& trace) {
  ofManyTraces_ = {roots_[trace.id], label("trace.error", trace.errors > 0 ? "true" : "false"), bands_[trace.id]};
  ofThisTrace_ = {label(kTraceIdKey, spellingOf(*traces_, trace.id))};
  isMostOfFile_ = trace.spans > traces_->spans.key.size() / 2;
  if (trace.durationNs)
    ofThisTrace_.push_back(label(kTraceDurationKey, std::to_string(*trace.durationNs), "nanoseconds"));
}

// Label sets share their prefixes, so listing the most common labels first saves memory.
void SpanLabels::listLabels(SpanId span, bool isBackground) {
  listed_.clear();
  ++listing_;
  const auto list = [&](LabelId one) {
    if (one == kNone<LabelId>) return;
    if (indexOf(one) >= lastListing_.size()) lastListing_.resize(2 * builder_->labelCount());
    if (std::exchange(lastListing_[one], listing_) != listing_) listed_.push_back(one);
  };
  const ResourceId resource = traces_->spans.resource[span];
  if (ofResource_[resource].empty()) {
    ofResource_[resource].push_back(label("service.name", traces_->strings[serviceOf(*traces_, span)]));
    traces_->resources.details.each(resource, [&](const Detail& detail) {
      if (!detail.text.empty()) ofResource_[resource].push_back(attribute(detail));
    });
  }
  std::ranges::for_each(ofResource_[resource], list);
  if (!ofFile_.empty()) list(ofFile_[fileOf(*traces_, span)]);
  std::ranges::for_each(ofManyTraces_, list);
  if (isMostOfFile_) std::ranges::for_each(ofThisTrace_, list);

  const uint8_t isError = traces_->spans.isError[span];
  if (ofError_[isError] == kNone<LabelId>) ofError_[isError] = label("span.error", isError != 0 ? "true" : "false");
  list(ofError_[isError]);
  const auto kind = static_cast<size_t>(traces_->spans.kind[span]);
  if (kind != 0 && ofKind_[kind] == kNone<LabelId>) ofKind_[kind] = label("span.kind", kSpanKindNames[kind]);
  list(ofKind_[kind]);
  if (isBackground) list(label(kBackgroundKey, "true"));
  traces_->spans.details.each(span, [&](const Detail& detail) {
    if (detail.kind == DetailKind::Attribute && !detail.text.empty()) list(attribute(detail));
  });
  std::ranges::for_each(ofThisTrace_, list);
}

LabelSetId SpanLabels::of(SpanId span, bool isBackground) {
  listLabels(span, isBackground);
  return builder_->labelSetInOrder(listed_);
}

// The span's own attribute comes after its resource's, and wins.
std::string_view SpanLabels::valueOf(SpanId span, std::string_view key) {
  listLabels(span, false);
  for (const LabelId one : listed_ | std::views::reverse) {
    if (builder_->text(builder_->labelAt(one).key) == key) return builder_->text(builder_->labelAt(one).value);
  }
  return "";
}

} // namespace flamelet
