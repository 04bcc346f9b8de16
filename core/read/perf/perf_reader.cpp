#include "read/perf/perf_reader.h"

#include "base/buckets.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/common/line_reader.h"
#include "read/common/sample_log.h"
#include "read/perf/perf_frames.h"

namespace flamelet::perf {
namespace {

bool countsNanoseconds(std::string_view event) { return startsWithAny(event, {"cpu-clock", "task-clock"}); }

class ScriptReader final : public LineReader {
public:
  explicit ScriptReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    endRecord();
    if (log_.size() == 0) throw BadInput("This is the output of perf script, but it has no whole sample.");
    log_.warnings().add("skipped-lines",
                        concat("Lines that are neither a sample nor a frame were skipped, first ", firstSkipped(), "."),
                        skipped());
    if (log_.times().size() == log_.size()) giveLengths();
    const Event& first = events_.front();
    const size_t defaultMetric = first.periods.value_or(first.samples);
    return std::move(log_).finish(defaultMetric);
  }

private:
  struct Event {
    size_t samples = 0; // both are indexes of metrics
    std::optional<size_t> periods;
  };

  struct Record {
    uint32_t source = 0;
    std::optional<int64_t> timeNs;
    std::optional<uint64_t> period;
    bool isJava = false;
    bool hasOnlyFrame = false; // the stack has only the header's frame, which a call graph replaces
  };

  // What the samples of one event on one thread and CPU have in common.
  struct Source {
    uint32_t event = 0;
    uint32_t series = 0; // identifies the event and thread, whatever the CPU
    LabelSetId labels{};
  };

  void readLine(std::string_view line) override {
    if (line.empty()) return endRecord();
    if (line.starts_with("# ") || line == "#") return;
    const bool isUnderHeader = record_ && (!record_->hasOnlyFrame || line.starts_with('\t'));
    const std::optional<FrameLine> frame = isUnderHeader ? parseFrame(line) : std::nullopt;
    // A command such as `dd` or `cc` is hexadecimal too.
    const bool isSurelyFrame = frame && line.starts_with('\t');
    const std::optional<Header> header = isSurelyFrame ? std::nullopt : parseHeader(line);
    if (frame && (!header || (!header->timeNs && (frame->module || header->event.empty())))) return readFrame(*frame);
    if (header && (header->isCertain() || (!record_ && !hasCertainHeaders_))) return readHeader(*header, line);
    if (const auto placed = stack_.empty() ? std::nullopt : frames_.atSourceLine(stack_.back(), line)) {
      stack_.back() = *placed;
      return;
    }
    if (isUnended() && record_ && log_.size() > 0 && isSpace(line.front())) return dropCutRecord();
    skip(line);
  }

  void readFrame(const FrameLine& frame) {
    if (isUnended() && hasModules_ && !frame.module) return dropCutRecord();
    if (!record_) return;
    hasModules_ |= frame.module.has_value();
    if (std::exchange(record_->hasOnlyFrame, false)) stack_.clear();
    frames_.append(frame, record_->isJava, stack_);
  }

  void readHeader(const Header& header, std::string_view line) {
    endRecord();
    if (header.event.starts_with("PERF_RECORD_") || header.rest.starts_with("PERF_RECORD_")) {
      const std::optional<MmapLine> event = parseMmap(line);
      return event ? frames_.addMapping(*event) : skip(line);
    }
    const std::optional<FrameLine> only = frameAtEnd(header.rest);
    if (isUnended() && hasModules_ && !(only && only->module)) return dropCutRecord();
    hasCertainHeaders_ |= header.isCertain();
    record_ = {.source = sourceOf(header),
               .timeNs = header.timeNs,
               .period = header.period,
               .isJava = header.command.starts_with("java"),
               .hasOnlyFrame = only.has_value()};
    if (!only) return;
    hasModules_ |= only->module.has_value();
    frames_.append(*only, record_->isJava, stack_);
  }

  void dropCutRecord() {
    log_.warnings().add("truncated",
                        concat("The file is cut short in line ", lineNumber(), ", so its last sample was left out."));
    record_.reset();
    stack_.clear();
  }

  uint32_t sourceOf(const Header& header) {
    const std::string series = concat(header.event, '\n', header.command, '\n', header.pid, '\n', header.tid);
    const uint32_t source = indexOf(sourceKeys_.intern(concat(series, '\n', header.cpu, header.period ? "p" : ""))) - 1;
    if (source < sources_.size()) return source;
    const std::string thread = header.tid.empty() ? "" : concat(header.command, ' ', header.tid);
    sources_.push_back(
        {.event = eventOf(header),
         .series = indexOf(seriesKeys_.intern(series)),
         .labels = log_.labels(
             {{"process", header.command}, {"pid", header.pid}, {"thread", trimStart(thread)}, {"cpu", header.cpu}})});
    return source;
  }

  uint32_t eventOf(const Header& header) {
    const std::string_view name = header.event;
    const uint32_t index = indexOf(eventKeys_.intern(concat(name, '\n'))) - 1;
    if (index == events_.size()) {
      events_.push_back(
          {.samples = log_.metric(name.empty() ? "samples" : concat(name, " samples"), "count", MetricKind::Sampled)});
      if (name.starts_with("cpu_atom/"))
        log_.warnings().add("hybrid-cpu",
                            "This hybrid CPU's core types are separate metrics, so no one metric has all the samples. "
                            "Record with -e cpu-clock to see them together.");
    }
    if (header.period) {
      events_[index].periods = log_.metric(name.empty() ? "period" : name,
                                           countsNanoseconds(name) ? "nanoseconds" : "count", MetricKind::Sampled);
    }
    return index;
  }

  void endRecord() {
    if (!record_) return;
    const Record record = *record_;
    record_.reset();
    StackId stack = kRoot<StackId>;
    for (; !stack_.empty(); stack_.pop_back()) stack = log_.builder().stacks().child(stack, stack_.back());
    const Source& source = sources_[record.source];
    const Event& event = events_[source.event];
    log_.addSample(stack, source.labels, record.timeNs.transform([](int64_t time) { return Interval{time, time}; }));
    log_.setValue(event.samples, 1);
    if (record.period && event.periods) log_.setValue(*event.periods, static_cast<double>(*record.period));
    sourceOfSample_.add(record.source);
  }

  // perf gives a sample only an instant. It lasts until its thread's next, unless that is so late that the thread
  // must have been off the CPU between them; then it lasts as long as its event's samples usually do.
  void giveLengths() {
    Column<SampleId, Interval>& times = log_.times();
    const auto sourceFor = [&](SampleId sample) -> const Source& { return sources_[sourceOfSample_[sample]]; };
    Buckets<SampleId> series(seriesKeys_.size(), times.ids(),
                             [&](SampleId sample) { return sourceFor(sample).series; });
    std::vector<std::vector<int64_t>> gaps(events_.size());
    for (size_t index = 0; index < series.size(); ++index) {
      const std::span<SampleId> samples = series[index];
      sortStably(samples, {}, [&](SampleId sample) { return times[sample].from; });
      for (size_t next = 1; next < samples.size(); ++next) {
        Interval& time = times[samples[next - 1]];
        time.to = times[samples[next]].from;
        gaps[sourceFor(samples[next]).event].push_back(time.length());
      }
    }
    for (std::vector<int64_t>& lengths : gaps) sortStably(lengths);
    for (const SampleId sample : times.ids()) {
      const uint32_t event = sourceFor(sample).event;
      const int64_t usual = periodInNanoseconds(events_[event], sample)
                                .value_or(gaps[event].empty() ? 0 : gaps[event][(gaps[event].size() - 1) / 2]);
      Interval& time = times[sample];
      if (time.length() == 0 || time.length() > usual + (usual / 2)) time.to = time.from + usual;
    }
  }

  std::optional<int64_t> periodInNanoseconds(const Event& event, SampleId sample) {
    if (!event.periods) return std::nullopt;
    const Metric& metric = log_.metrics()[*event.periods];
    if (metric.unit == "count" || indexOf(sample) >= metric.values.size()) return std::nullopt;
    return wholeNanoseconds(metric.values[sample]);
  }

  SampleLog log_;
  Frames frames_{&log_.builder()};
  StringPool eventKeys_;
  StringPool seriesKeys_;
  StringPool sourceKeys_;
  std::vector<Event> events_;
  std::vector<Source> sources_;
  Column<SampleId, uint32_t> sourceOfSample_;
  std::optional<Record> record_;
  std::vector<FrameId> stack_; // the leaf first
  bool hasModules_ = false;
  bool hasCertainHeaders_ = false;
};

} // namespace

// Looks for a header followed by a frame, or a header with both a time and an event. Other text has neither.
bool matches(std::string_view head) {
  std::optional<Header> header;
  while (!head.empty()) {
    const std::string_view line = takeLine(head);
    if (line.starts_with('#')) continue;
    const std::optional<FrameLine> frame = header ? parseFrame(line) : std::nullopt;
    if (frame && (line.starts_with('\t') || (frame->module && (header->isCertain() || isSpace(line.front())))))
      return true;
    header = parseHeader(line);
    if (!header || header->tid.empty() || !header->isCertain()) continue;
    if ((header->timeNs && !header->event.empty()) || (header->rest.ends_with(')') && frameAtEnd(header->rest)))
      return true;
  }
  return false;
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<ScriptReader>(context); }

} // namespace flamelet::perf
