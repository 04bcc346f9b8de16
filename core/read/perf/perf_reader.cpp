#include "read/perf/perf_reader.h"

#include "base/text.h"
#include "read/common/line_reader.h"
#include "read/common/sample_log.h"
#include "read/perf/perf_frames.h"
#include "read/perf/perf_times.h"

namespace flamelet::perf {
namespace {

constexpr std::string_view kOffCpuEvent = "offcpu-time";

bool countsNanoseconds(std::string_view event) {
  return startsWithAny(event, {"cpu-clock", "task-clock", kOffCpuEvent});
}

bool isComment(std::string_view line) {
  if (line != "#" && !line.starts_with("# ")) return false;
  const std::optional<Header> header = parseHeader(line);
  return !header || !header->isCertain || header->command.size() > 15;
}

// A frame with less indentation than perf gives it, and not the header of a command such as `dd`.
bool isFrameUnderSpaces(std::string_view line) {
  const std::optional<FrameLine> frame = line.starts_with(' ') ? parseFrame(line) : std::nullopt;
  return frame && frame->module && !hasPaddedFrame(line) && !parseHeader(line).value_or(Header{}).hasTime;
}

// The fields that say where a sample is from. As a key, each is a line, and a last one marks samples with periods.
constexpr std::array kSourceFields = {&Header::event, &Header::command, &Header::pid, &Header::tid, &Header::cpu};

void writeKey(const Header& header, PlainVector<char>& key) {
  key.resize(0, 0);
  for (const auto field : kSourceFields) {
    for (const char byte : header.*field) key.push_back(byte);
    key.push_back('\n');
  }
  if (header.period) key.push_back('p');
}

Header headerOfKey(std::string_view key) {
  Header header;
  for (const auto field : kSourceFields) {
    header.*field = key.substr(0, key.find('\n'));
    key.remove_prefix((header.*field).size() + 1);
  }
  if (!key.empty()) header.period = 0;
  return header;
}

class ScriptReader final : public LineReader {
public:
  ScriptReader(const ReadContext& context, bool isBare) : log_(context.warnings), isBare_(isBare) {}

  Content finish() override {
    endRecord();
    if (!held_.empty() && !isComment(held_)) skip(held_);
    if (log_.size() == 0) throw BadInput("This is the output of perf script, but it has no whole sample.");
    log_.warnings().add("skipped-lines",
                        concat("Lines that are neither a sample nor a frame were skipped, first ", firstSkipped(), "."),
                        skipped());
    if (log_.builder().stacks().size() == 1) {
      log_.warnings().add("no-stacks", "No sample has a stack, so there are only counts. Record with perf record -g, "
                                       "and keep the fields ip and sym in perf script.");
    }
    Column<SampleId, Series> series;
    for (const uint32_t source : sourceOfSample_) series.add(sources_[source].series);
    if (log_.times().size() == log_.size()) settleTimes(log_, series, periodMetrics());
    const Event& first = events_.front();
    const size_t defaultMetric = first.periods.value_or(first.samples);
    return std::move(log_).finish(defaultMetric);
  }

  bool startsRecord(std::string_view line, bool followsBlankLine) const override {
    if (isBare_) return false;
    return followsBlankLine || (!line.starts_with('\t') && parseHeader(line).value_or(Header{}).hasTime);
  }

  bool sendPart(Transfer& out) override {
    endRecord();
    const bool hasTimes = log_.times().size() == log_.size();
    const bool isHeldLost = !held_.empty() && !isComment(held_);
    if (!standsAlone() || isUnended() || skipped() > 0 || isHeldLost || !(hasTimes || log_.times().empty()))
      return false;
    PlainVector<Sample> samples;
    for (const SampleId sample : sourceOfSample_.ids()) {
      const Source& source = sources_[sourceOfSample_[sample]];
      samples.push_back({.source = sourceOfSample_[sample]});
      if (hasTimes) samples.back().timeNs = log_.times()[sample].from;
      if (const std::optional<size_t> periods = events_[source.series.event].periods; periods && source.hasPeriods)
        samples.back().period = log_.metrics()[*periods].values[sample];
    }
    Profile part = std::move(log_.builder()).finish({}, 0, {});
    uint64_t lines = lineNumber();
    out(part, samples, sourceKeys_, lines, hasModules_);
    return true;
  }

  bool addPart(Transfer& in) override {
    if (!standsAlone() || !held_.empty() || (record_ && !record_->hasOnlyFrame)) return false;
    endRecord();
    Profile part;
    PlainVector<Sample> samples;
    StringPool keys;
    uint64_t lines = 0;
    bool hasModules = false;
    in(part, samples, keys, lines, hasModules);
    const Column<StackId, StackId> stacks = log_.builder().copyStacks(part);
    PlainVector<uint32_t> sources;
    for (const StringId key : idRange<StringId>(1, keys.size())) sources.push_back(sourceOf(headerOfKey(keys[key])));
    for (const SampleId id : part.samples.stack.ids()) {
      Sample sample = samples[indexOf(id)];
      sample.source = sources[sample.source];
      addSample(sample, stacks[part.samples.stack[id]]);
    }
    countLines(lines);
    hasModules_ |= hasModules;
    return true;
  }

private:
  // A frame's mapping depends on the mmap events before it.
  bool standsAlone() const { return !isBare_ && !frames_.hasMappings() && log_.size() > 0; }

  struct Event {
    size_t samples = 0; // both are indexes of metrics
    std::optional<size_t> periods;
  };

  struct Sample {
    uint32_t source = 0;
    std::optional<int64_t> timeNs;
    std::optional<double> period;
  };

  struct Record {
    Sample sample;
    bool isJava = false;
    bool hasOnlyFrame = false; // the stack has only the header's frame, which a call graph replaces
    bool hasTabs = false;
  };

  // What the samples of one event on one thread and CPU have in common.
  struct Source {
    Series series;
    LabelSetId labels{};
    bool hasPeriods = false;
  };

  void readLine(std::string_view line) override {
    const bool isInCallGraph = record_ && !record_->hasOnlyFrame && line.starts_with('\t') && !isUnended();
    if (isInCallGraph && frames_.appendIfKnown(line, record_->isJava, stack_)) {
      record_->hasTabs = true;
      return;
    }
    const size_t depth = stack_.size();
    const std::optional<FrameLine> frame = isInCallGraph ? parseFrame(line) : std::nullopt;
    if (!frame) return readOtherLine(line);
    const bool isJava = record_->isJava;
    readFrame(*frame, true);
    if (stack_.size() == depth + 1) frames_.remember(line, isJava, stack_.back());
  }

  [[gnu::noinline]] void readOtherLine(std::string_view line) {
    const bool hasTab = isBare_ ? isIndentedAsFrame(line) : line.starts_with('\t');
    if (!record_) settleHeldLine(hasTab ? parseFrame(line).has_value() : isBare_ && isFrameUnderSpaces(line));
    if (line.empty()) return endRecord();
    if (isComment(line)) return hold(line);
    // Once a record's frames have started with a tab, no other line is one of them.
    const bool mayBeFrame = record_ && (hasTab || (!record_->hasOnlyFrame && !record_->hasTabs));
    const std::optional<FrameLine> frame = mayBeFrame ? parseFrame(line) : std::nullopt;
    if (frame && hasTab) return readFrame(*frame, true);
    const std::optional<Header> header = isBare_ ? std::nullopt : parseHeader(line);
    const bool hasTime = header && header->hasTime;
    if (!hasTime && record_ && record_->hasTabs && isTrailer(line)) return endRecord();
    // A command such as `dd` or `cc` is hexadecimal too.
    if (frame && !hasTime && (!header || frame->module)) return readFrame(*frame, false);
    if (header) return readHeader(*header, line);
    if (isBare_ && hasPaddedFrame(line)) return readHeader(parseBareHeader(line), line);
    if (isBare_ && !record_ && !hasTab) return hold(line);
    if (const auto placed = stack_.empty() ? std::nullopt : frames_.atSourceLine(stack_.back(), line)) {
      stack_.back() = *placed;
      return;
    }
    if (isUnended() && record_ && log_.size() > 0 && isSpace(line.front())) return dropCutRecord();
    skip(line);
  }

  // For a line that is a header only if a frame follows it: a bare one, or that of a thread called `# hash`.
  void hold(std::string_view line) {
    endRecord();
    held_ = line;
  }

  void settleHeldLine(bool isFrameNext) {
    if (held_.empty() && !(isBare_ && isFrameNext)) return;
    const std::string line = std::exchange(held_, "");
    const std::optional<Header> header = isBare_ ? parseBareHeader(line) : parseHeader(line);
    if (isFrameNext && header) return readHeader(*header, line);
    if (!isComment(line)) skip(line, lineNumber() - 1);
  }

  void readFrame(const FrameLine& frame, bool hasTab) {
    if (isUnended() && hasModules_ && !frame.module) return dropCutRecord();
    if (!record_) return;
    hasModules_ |= frame.module.has_value();
    record_->hasTabs = hasTab;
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
    record_ = {.sample = {.source = sourceOf(header), .timeNs = header.timeNs, .period = header.period},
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
    writeKey(header, key_);
    const uint32_t source = indexOf(sourceKeys_.intern({key_.begin(), key_.size()})) - 1;
    if (source < sources_.size()) return source;
    const std::string series = concat(header.event, '\n', header.command, '\n', header.pid, '\n', header.tid);
    const std::string thread = header.tid.empty() ? "" : concat(header.command, ' ', header.tid);
    sources_.push_back(
        {.series = {.event = eventOf(header), .id = indexOf(seriesKeys_.intern(series))},
         .labels = log_.labels(
             {{"process", header.command}, {"pid", header.pid}, {"thread", trimStart(thread)}, {"cpu", header.cpu}}),
         .hasPeriods = header.period.has_value()});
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
      events_[index].periods =
          log_.metric(name.empty() ? "period" : name, countsNanoseconds(name) ? "nanoseconds" : "count",
                      name.starts_with(kOffCpuEvent) ? MetricKind::Unknown : MetricKind::Sampled);
    }
    return index;
  }

  void endRecord() {
    if (!record_) return;
    const Sample sample = record_->sample;
    record_.reset();
    StackId stack = kRoot<StackId>;
    for (; !stack_.empty(); stack_.pop_back()) stack = log_.builder().stacks().child(stack, stack_.back());
    addSample(sample, stack);
  }

  void addSample(const Sample& sample, StackId stack) {
    const Source& source = sources_[sample.source];
    const Event& event = events_[source.series.event];
    log_.addSample(stack, source.labels, sample.timeNs.transform([](int64_t time) { return Interval{time, time}; }));
    log_.setValue(event.samples, 1);
    if (sample.period && event.periods) log_.setValue(*event.periods, *sample.period);
    sourceOfSample_.add(sample.source);
  }

  // For each event, the metric of its periods if those are times.
  std::vector<std::optional<size_t>> periodMetrics() {
    std::vector<std::optional<size_t>> metrics(events_.size());
    std::ranges::transform(events_, metrics.begin(), [&](const Event& event) {
      return event.periods && log_.metrics()[*event.periods].unit != "count" ? event.periods : std::nullopt;
    });
    return metrics;
  }

  SampleLog log_;
  bool isBare_; // headers have too few fields to be recognised by themselves
  Frames frames_{&log_.builder()};
  StringPool eventKeys_;
  StringPool seriesKeys_;
  StringPool sourceKeys_;
  PlainVector<char> key_;
  std::vector<Event> events_;
  std::vector<Source> sources_;
  Column<SampleId, uint32_t> sourceOfSample_;
  std::optional<Record> record_;
  std::vector<FrameId> stack_; // the leaf first
  bool hasModules_ = false;
  std::string held_;
};

} // namespace

// Looks for a header followed by a frame, or a header with both a time and an event. Other text has neither.
bool matches(std::string_view head) {
  std::optional<Header> header;
  while (!head.empty()) {
    const std::string_view line = takeLine(head);
    const std::optional<FrameLine> frame = header ? parseFrame(line) : std::nullopt;
    if (frame && (line.starts_with('\t') || frame->module)) return true;
    header = parseHeader(line);
    if (!header || line.starts_with('#')) continue;
    if (header->hasTime && hasPaddedFrame(line)) return true;
    if (!header->tid.empty() &&
        ((header->hasTime && !header->event.empty()) || (header->rest.ends_with(')') && frameAtEnd(header->rest))))
      return true;
    if (!header->tid.empty() && hasPaddedFrame(line)) return true;
  }
  return false;
}

// With no header to go by, most lines must be frames. A few headers may still parse, if a thread has an odd name.
bool matchesBare(std::string_view head) {
  int lead = 0;
  int bareHeaders = 0;
  int fullHeaders = 0;
  std::optional<std::string_view> above; // the line before
  for (bool isInRecord = false; !head.empty();) {
    const std::string_view line = takeLine(head);
    const std::optional<FrameLine> frame = parseFrame(line);
    const bool isWhole = frame && (frame->module || hasPaddedFrame(line));
    const bool isInGraph = (isWhole && isIndentedAsFrame(line)) || isFrameUnderSpaces(line);
    const bool isFlat = !isInGraph && hasPaddedFrame(line);
    if (isFlat || (isInGraph && above && !isInRecord)) {
      const std::optional<Header> header = parseHeader(isFlat ? line : *above);
      if (header && header->isCertain) return false;
      ++(header ? fullHeaders : bareHeaders);
    }
    if (!line.empty() && !line.starts_with('#')) lead += isInGraph || isFlat ? 2 : -1;
    isInRecord = isInGraph || (isInRecord && !line.empty());
    above = line;
  }
  return lead > 0 && bareHeaders * 10 > fullHeaders;
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<ScriptReader>(context, false);
}

std::unique_ptr<Reader> makeBareReader(const ReadContext& context) {
  return std::make_unique<ScriptReader>(context, true);
}

} // namespace flamelet::perf
