#include "base/hash_index.h"
#include "snapshot/columns.h"
#include "snapshot/snapshot.h"

#include <snapshot_generated.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <tuple>

namespace flamelet {
namespace snapshot {
namespace {

using flatbuffers::Offset;
using Bytes = Offset<flatbuffers::Vector<uint8_t>>;

// A reader of version 1 would show estimated paths as exact, and would call a file with both models damaged.
uint32_t versionFor(const Content& content) {
  if (!content.profile) return 1;
  return content.traces || std::ranges::any_of(content.profile->metrics, &Metric::isTreeEstimated) ? 2 : 1;
}

class Writer {
public:
  Writer(RedactionPolicy* policy, const SourceExcerpts* source) : policy_(policy), source_(source) {}

  Result<std::string> write(const Content& content, const Warnings& warnings, const SnapshotHeader& header) {
    const auto* const profile = content.profile.get();
    const auto* const traces = content.traces.get();
    const Offset<schema::Profile> ofProfile = profile == nullptr ? 0 : writeProfile(*profile, traces);
    const Offset<schema::Traces> ofTraces = traces == nullptr ? 0 : writeTraces(*traces);
    std::vector<Offset<schema::Warning>> list;
    for (const auto& [code, message, count] : warnings.list()) {
      list.push_back(schema::CreateWarning(
          builder_, text(code), text(policy_ == nullptr ? message : concat("Details left out: ", code, ".")), count));
    }
    const Offset<schema::Strings> strings = writeStrings();
    if (isTooLarge_) return badRequest("A snapshot is limited to 2 GB, and this would be larger.");
    schema::FinishSnapshotBuffer(
        builder_, schema::CreateSnapshot(builder_, versionFor(content), text(header.name), text(header.title),
                                         text(header.note), text(header.viewState), builder_.CreateVector(list),
                                         strings, ofProfile, ofTraces, header.isRedacted, text(header.sides)));
    return std::string(reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize());
  }

private:
  Offset<flatbuffers::String> text(std::string_view text) { return builder_.CreateString(text.data(), text.size()); }

  Bytes bytes(const std::vector<uint8_t>& bytes) {
    constexpr uint64_t kLargest = 2'000'000'000;
    isTooLarge_ |= uint64_t{builder_.GetSize()} + bytes.size() > kLargest;
    return isTooLarge_ ? 0 : builder_.CreateVector(bytes);
  }

  template <class Rows, class ValueOf = std::identity> Bytes column(Coding coding, Rows&& rows, ValueOf valueOf = {}) {
    ColumnWriter writer(coding);
    for (const auto& row : rows) writer.add(static_cast<uint64_t>(std::invoke(valueOf, row)));
    return bytes(writer.bytes());
  }

  // Leaves the column out if every row is 0.
  template <class Rows, class ValueOf> Bytes optionalColumn(Coding coding, const Rows& rows, ValueOf valueOf) {
    const bool isZero = std::ranges::all_of(rows, [&](const auto& row) { return std::invoke(valueOf, row) == 0; });
    return isZero ? 0 : column(coding, rows, valueOf);
  }

  // Stores only the strings that a column refers to, so that no redacted string stays in the file.
  Bytes texts(auto&& rows, const auto& textOf) {
    return column(Coding::Fresh, rows, [&](const auto& row) { return strings_.intern(textOf(row)); });
  }

  Offset<schema::Strings> writeStrings() {
    const auto stored = idRange<StringId>(1, strings_.size());
    std::vector<uint8_t> all;
    for (const StringId id : stored) all.insert(all.end(), strings_[id].begin(), strings_[id].end());
    const Bytes lengths = column(Coding::Plain, stored, [&](StringId id) { return strings_[id].size(); });
    return schema::CreateStrings(builder_, lengths, bytes(all));
  }

  std::string recordingName(std::string_view name) const {
    return policy_ == nullptr ? std::string(name) : policy_->recordingName(name);
  }

  Offset<schema::Metric> writeMetric(const Metric& metric) {
    const bool isWhole = std::ranges::all_of(
        metric.values, [](double value) { return value == std::trunc(value) && std::abs(value) < 9e18; });
    const Bytes whole =
        isWhole ? column(Coding::Signed, metric.values, [](double value) { return static_cast<int64_t>(value); }) : 0;
    const auto values = isWhole ? 0 : builder_.CreateVector(&*metric.values.begin(), metric.values.size());
    return schema::CreateMetric(builder_, text(metric.name), text(metric.unit), static_cast<uint8_t>(metric.kind),
                                metric.valuePerSample, metric.isUnitAssumed, whole, values, metric.isTreeEstimated);
  }

  Offset<schema::Recording> writeRecording(const Recording& recording) {
    std::vector<Offset<flatbuffers::String>> comments;
    for (const std::string& comment : recording.comments) {
      if (policy_ == nullptr) comments.push_back(text(comment));
    }
    return schema::CreateRecording(builder_, text(recordingName(recording.name)), recording.startNs,
                                   recording.durationNs, recording.period, text(recording.periodUnit),
                                   text(recording.buildId), builder_.CreateVector(comments),
                                   recording.periodType.empty() ? 0 : text(recording.periodType));
  }

  // A build id identifies a private binary, and a range gives away the layout of its address space.
  Offset<schema::Mappings> writeMappings(const Profile& profile) {
    if (profile.mappings.empty()) return 0;
    const auto number = [&](uint64_t Mapping::* member) {
      return column(Coding::Plain, profile.mappings,
                    [&](const Mapping& mapping) { return policy_ == nullptr ? mapping.*member : 0; });
    };
    const std::array columns = {
        texts(profile.mappings,
              [&](const Mapping& mapping) {
                const std::string_view path = profile.strings[mapping.path];
                return policy_ == nullptr ? std::string(path) : policy_->sourceFile(path);
              }),
        texts(profile.mappings,
              [&](const Mapping& mapping) { return policy_ == nullptr ? profile.strings[mapping.buildId] : ""; }),
        number(&Mapping::start), number(&Mapping::limit), number(&Mapping::fileOffset)};
    return std::apply([&](auto... each) { return schema::CreateMappings(builder_, each...); }, columns);
  }

  Offset<schema::Excerpts> writeExcerpts(const Profile& profile) {
    const std::vector<SourceExcerpt>& excerpts = source_ == nullptr ? profile.excerpts : source_->list;
    const StringPool& strings = source_ == nullptr ? profile.strings : source_->strings;
    if (excerpts.empty() || policy_ != nullptr) return 0;
    const auto textColumn = [&](StringId SourceExcerpt::* member) {
      return texts(excerpts, [&](const SourceExcerpt& one) { return strings[one.*member]; });
    };
    const std::array columns = {
        column(Coding::Delta, excerpts, &SourceExcerpt::recording), textColumn(&SourceExcerpt::file),
        column(Coding::Plain, excerpts, &SourceExcerpt::firstLine), textColumn(&SourceExcerpt::text)};
    return std::apply([&](auto... each) { return schema::CreateExcerpts(builder_, each...); }, columns);
  }

  // Redacted spans keep their ids, so a link to one of them gives nothing more away.
  Bytes writeSampleSpans(const Profile& profile, const Traces* traces) {
    Interner<uint32_t, SpanKey> shared;
    if (policy_ != nullptr && traces != nullptr) {
      for (const SpanKey key : traces->spans.key) shared.intern(key);
    }
    return optionalColumn(Coding::Plain, profile.samples.span, [&](SpanKey key) {
      return policy_ == nullptr || shared.find(key) != kNone<uint32_t> ? key : 0;
    });
  }

  // The fields that readers of the first release do not know. They take any address in `frame_address` to mean that
  // there is no symbol, and any `frame_column` to mean grouping by place, so other frames have columns of their own.
  auto writeOptionalFields(const Profile& profile, const Traces* traces) {
    using enum Coding;
    return std::tuple{
        optionalColumn(Plain, profile.functions, &Function::line),
        optionalColumn(Plain, profile.functions, &Function::column),
        optionalColumn(Plain, profile.frames, [](const Frame& frame) { return frame.isToldApart ? 0 : frame.column; }),
        optionalColumn(
            Delta, profile.frames,
            [&](const Frame& frame) { return frame.isAddressOnly || policy_ != nullptr ? 0 : frame.address; }),
        optionalColumn(
            Plain, profile.frames,
            [](const Frame& frame) { return frame.mapping == kNone<MappingId> ? 0 : indexOf(frame.mapping) + 1; }),
        writeSampleSpans(profile, traces),
        writeMappings(profile),
        writeExcerpts(profile),
        profile.lineages.empty() ? 0 : column(Plain, profile.lineages),
        optionalColumn(Plain, profile.frames, &Frame::runningLine)};
  }

  Offset<schema::Profile> writeProfile(const Profile& profile, const Traces* traces) {
    using enum Coding;
    const StringPool& strings = profile.strings;
    const auto redacted = [&](StringId text, std::string (RedactionPolicy::*replace)(std::string_view)) {
      return policy_ == nullptr ? std::string(strings[text]) : (policy_->*replace)(strings[text]);
    };
    const auto belowRoot = std::views::drop(1);
    const std::array columns = {
        texts(
            profile.functions,
            [&](const Function& function) { return redacted(function.nameInFile(), &RedactionPolicy::functionName); }),
        texts(profile.functions,
              [&](const Function& function) { return redacted(function.file, &RedactionPolicy::sourceFile); }),
        column(Fresh, profile.frames, &Frame::function),
        column(Plain, profile.frames, &Frame::line),
        column(Delta, profile.frames, [](const Frame& frame) { return frame.isAddressOnly ? frame.address : 0; }),
        column(Plain, profile.frames, &Frame::kind),
        texts(profile.labels, [&](const Label& label) { return strings[label.key]; }),
        texts(profile.labels,
              [&](const Label& label) {
                return policy_ == nullptr ? std::string(strings[label.value])
                                          : policy_->labelValue(strings[label.key], strings[label.value]);
              }),
        texts(profile.labels, [&](const Label& label) { return strings[label.unit]; }),
        column(Plain, profile.labels, [&](const Label& label) { return label.isNumber && policy_ == nullptr; }),
        column(Back, profile.stacks.parent | belowRoot),
        column(Fresh, profile.stacks.frame | belowRoot),
        column(Back, profile.labelSets.parent | belowRoot),
        column(Fresh, profile.labelSets.label | belowRoot),
        column(Delta, profile.samples.stack),
        column(Fresh, profile.samples.stack.ids(), [&](SampleId sample) { return profile.samples.labels[sample]; }),
        column(Delta, profile.samples.stack.ids(), [&](SampleId sample) { return profile.samples.recording[sample]; })};
    std::vector<Offset<schema::Metric>> metrics;
    metrics.reserve(profile.metrics.size());
    for (const Metric& metric : profile.metrics) metrics.push_back(writeMetric(metric));
    std::vector<Offset<schema::Recording>> recordings;
    for (const Recording& recording : profile.recordings) recordings.push_back(writeRecording(recording));
    const Bytes frameColumns = column(
        Plain, profile.frames, [](const Frame& frame) { return frame.isToldApart ? uint64_t{frame.column} + 1 : 0; });
    const Bytes starts = column(Delta, profile.samples.time, &Interval::from);
    const Bytes lengths = column(Plain, profile.samples.time, &Interval::length);
    const std::tuple middle{builder_.CreateVector(metrics),
                            static_cast<uint32_t>(profile.defaultMetric),
                            builder_.CreateVector(recordings),
                            frameColumns,
                            static_cast<uint8_t>(profile.chronology),
                            starts,
                            lengths};
    return std::apply([&](auto... each) { return schema::CreateProfile(builder_, each...); },
                      std::tuple_cat(columns, middle, writeOptionalFields(profile, traces)));
  }

  template <class Owner>
  Offset<schema::Details> writeDetails(const Traces& traces, const DetailLog<Owner>& log, size_t owners) {
    ColumnWriter kinds(Coding::Plain);
    ColumnWriter keys(Coding::Fresh);
    ColumnWriter values(Coding::Fresh);
    const Bytes counts = column(Coding::Plain, idRange<Owner>(0, owners), [&](Owner owner) {
      size_t count = 0;
      if (policy_ != nullptr) return count;
      log.each(owner, [&](const Detail& detail) {
        kinds.add(static_cast<uint64_t>(detail.kind));
        keys.add(indexOf(strings_.intern(traces.strings[detail.key])));
        values.add(indexOf(strings_.intern(detail.text)));
        ++count;
      });
      return count;
    });
    const std::array rest = {bytes(kinds.bytes()), bytes(keys.bytes()), bytes(values.bytes())};
    return schema::CreateDetails(builder_, counts, rest[0], rest[1], rest[2]);
  }

  // Stores a parent as a distance in rows, which is usually small, where its id would be eight random bytes.
  std::array<Bytes, 2> writeParents(const Traces& traces) {
    const auto& spans = traces.spans;
    HashIndex<SpanId> index;
    const auto holds = [&](TraceId trace, SpanKey key) {
      return [&spans, trace, key](SpanId span) { return spans.key[span] == key && spans.trace[span] == trace; };
    };
    for (const SpanId span : spans.key.ids())
      index.findOrAdd(hashWords(spans.trace[span], spans.key[span]), holds(spans.trace[span], spans.key[span]),
                      [span] { return span; });
    ColumnWriter others(Coding::Plain);
    const Bytes distances = column(Coding::Signed, spans.key.ids(), [&](SpanId span) {
      const SpanKey key = spans.parentKey[span];
      const SpanId parent = index.find(hashWords(spans.trace[span], key), holds(spans.trace[span], key));
      if (parent != kNone<SpanId> && parent != span) return int64_t{indexOf(parent)} - indexOf(span);
      others.add(key);
      return int64_t{0};
    });
    return {distances, bytes(others.bytes())};
  }

  Offset<schema::Traces> writeTraces(const Traces& traces) {
    using enum Coding;
    const auto& spans = traces.spans;
    const auto stored = [&](StringId text) { return text == kNone<StringId> ? "" : traces.strings[text]; };
    std::vector<uint64_t> traceKeys;
    for (const auto& [high, low] : traces.traces.key) traceKeys.insert(traceKeys.end(), {high, low});
    std::vector<Offset<schema::File>> files;
    files.reserve(traces.files.size());
    for (const auto& [name, first] : traces.files)
      files.push_back(schema::CreateFile(builder_, text(recordingName(name)), indexOf(first)));
    const auto [parents, otherParents] = writeParents(traces);
    const std::tuple fields{
        builder_.CreateVector(traceKeys),
        texts(traces.traces.spelling, stored),
        texts(traces.resources.service, stored),
        writeDetails(traces, traces.resources.details, traces.resources.service.size()),
        column(Delta, spans.trace),
        builder_.CreateVector(&*spans.key.begin(), spans.key.size()),
        texts(spans.spelling, stored),
        parents,
        otherParents,
        texts(spans.name, stored),
        column(Delta, spans.resource),
        texts(spans.scope, stored),
        column(Delta, spans.startNs),
        column(Plain, spans.key.ids(), [&](SpanId span) { return spans.endNs[span] - spans.startNs[span]; }),
        column(Plain, spans.kind),
        column(Plain, spans.key.ids(),
               [&](SpanId span) {
                 return spans.isError[span] + (2 * spans.isShared[span]) +
                        (spans.spelling[span] == kNone<StringId> ? 4 : 0);
               }),
        writeDetails(traces, spans.details, spans.key.size()),
        builder_.CreateVector(files)};
    return std::apply([&](auto... each) { return schema::CreateTraces(builder_, each..., traces.baseFiles); }, fields);
  }

  RedactionPolicy* policy_;
  const SourceExcerpts* source_;
  flatbuffers::FlatBufferBuilder builder_;
  StringPool strings_;
  bool isTooLarge_ = false;
};

} // namespace
} // namespace snapshot

Result<std::string> writeSnapshot(const Content& content, const Warnings& warnings, const SnapshotHeader& header,
                                  RedactionPolicy* policy, const SourceExcerpts* source) {
  return snapshot::Writer(policy, source).write(content, warnings, header);
}

} // namespace flamelet
