#include "base/utf8.h"
#include "snapshot/columns.h"
#include "snapshot/snapshot.h"

#include <snapshot_generated.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace flamelet {
namespace snapshot {
namespace {

template <class Element> std::span<const Element> spanOf(const flatbuffers::Vector<Element>* vector) {
  return vector == nullptr ? std::span<const Element>() : std::span(vector->data(), vector->size());
}

template <class Table> void eachOf(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables, const auto& visit) {
  for (flatbuffers::uoffset_t index = 0; tables != nullptr && index < tables->size(); ++index)
    visit(*tables->Get(index));
}

// FlatBuffers' verifier has checked that every offset stays in the file. This checks the model's invariants.
class Reader {
public:
  Result<Document> read(const schema::Snapshot& snapshot) {
    Document document{.format = "snapshot",
                      .header = SnapshotHeader{.name = text(snapshot.name()),
                                               .title = text(snapshot.title()),
                                               .note = text(snapshot.note()),
                                               .viewState = text(snapshot.view_state()),
                                               .isRedacted = snapshot.is_redacted(),
                                               .sides = text(snapshot.sides())}};
    eachOf(snapshot.warnings(), [&](const schema::Warning& warning) {
      document.warnings.add(text(warning.code()), text(warning.message()), warning.count());
    });
    require(snapshot.strings() != nullptr && (snapshot.profile() != nullptr || snapshot.traces() != nullptr));
    // Each model owns its strings, so a snapshot with both has them read twice.
    if (isSound("header") && snapshot.profile() != nullptr && readStrings(*snapshot.strings()))
      document.content.profile = std::make_unique<Profile>(readProfile(*snapshot.profile()));
    if (isSound("header") && snapshot.traces() != nullptr && readStrings(*snapshot.strings()))
      document.content.traces = std::make_unique<Traces>(readTraces(*snapshot.traces()));
    if (isDamaged_)
      return badInput(concat("The snapshot is damaged: something is out of range in its ", damagedPart_, "."));
    return document;
  }

private:
  using enum Coding;

  void require(bool holds) { isDamaged_ |= !holds; }

  // Returns false once there is damage, and records the first damaged part for the message.
  bool isSound(std::string_view part) {
    if (isDamaged_ && damagedPart_.empty()) damagedPart_ = part;
    return !isDamaged_;
  }

  ColumnReader column(const flatbuffers::Vector<uint8_t>* bytes, Coding coding) {
    return {spanOf(bytes), coding, &isDamaged_};
  }

  ColumnReader optionalColumn(const flatbuffers::Vector<uint8_t>* bytes, Coding coding) {
    return {spanOf(bytes), coding, &isDamaged_, bytes == nullptr};
  }

  // Reads a whole column of values below `limit`. If `rows` is set, the column must have that many.
  template <class Id, class Value>
  void fill(Column<Id, Value>& values, const flatbuffers::Vector<uint8_t>* bytes, Coding coding, size_t limit,
            std::optional<size_t> rows) {
    for (ColumnReader reader = column(bytes, coding); reader.hasMore();)
      values.add(static_cast<Value>(reader.nextBelow(limit)));
    require(values.size() == rows.value_or(values.size()));
  }

  std::string text(const flatbuffers::String* stored) {
    std::string text = stored == nullptr ? "" : stored->str();
    require(isValidUtf8(text));
    return text;
  }

  StringId string(ColumnReader& reader) { return idAt<StringId>(reader.nextBelow(strings_.size())); }

  // Starts a model. Returns false if the strings are damaged.
  bool readStrings(const schema::Strings& stored) {
    strings_ = {};
    fileNames_ = {};
    const std::span<const uint8_t> bytes = spanOf(stored.bytes());
    std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (ColumnReader lengths = column(stored.lengths(), Plain); lengths.hasMore();) {
      const std::string_view one = rest.substr(0, lengths.nextBelow(std::min<size_t>(rest.size() + 1, 1U << 29U)));
      const size_t expected = strings_.size();
      require(isValidUtf8(one) && indexOf(strings_.intern(one)) == expected);
      rest.remove_prefix(one.size());
    }
    require(rest.empty());
    return isSound("strings");
  }

  void readFunctions(const schema::Profile& stored, Profile& profile) {
    ColumnReader files = column(stored.function_file(), Fresh);
    ColumnReader lines = optionalColumn(stored.function_line(), Plain);
    ColumnReader columns = optionalColumn(stored.function_column(), Plain);
    for (ColumnReader names = column(stored.function_name(), Fresh); names.hasMore();) {
      const StringId name = string(names);
      require(name != StringId::Empty);
      profile.functions.add({.name = name,
                             .file = string(files),
                             .line = static_cast<uint32_t>(lines.next()),
                             .column = static_cast<uint32_t>(columns.next())});
    }
  }

  void readMappings(const schema::Mappings& stored, Profile& profile) {
    ColumnReader buildIds = column(stored.build_id(), Fresh);
    ColumnReader starts = column(stored.start(), Plain);
    ColumnReader limits = column(stored.limit(), Plain);
    ColumnReader offsets = column(stored.file_offset(), Plain);
    for (ColumnReader paths = column(stored.path(), Fresh); paths.hasMore();)
      profile.mappings.add({.path = string(paths),
                            .buildId = string(buildIds),
                            .start = starts.next(),
                            .limit = limits.next(),
                            .fileOffset = offsets.next()});
  }

  void readFrames(const schema::Profile& stored, Profile& profile) {
    ColumnReader lines = column(stored.frame_line(), Plain);
    ColumnReader shownAddresses = column(stored.frame_address(), Delta);
    ColumnReader kinds = column(stored.frame_kind(), Plain);
    ColumnReader groupingColumns = optionalColumn(stored.frame_column(), Plain);
    ColumnReader otherColumns = optionalColumn(stored.frame_other_column(), Plain);
    ColumnReader otherAddresses = optionalColumn(stored.frame_other_address(), Delta);
    ColumnReader mappings = optionalColumn(stored.frame_mapping(), Plain);
    ColumnReader runningLines = optionalColumn(stored.frame_running_line(), Plain);
    for (ColumnReader functions = column(stored.frame_function(), Fresh); functions.hasMore();) {
      const uint32_t groupingColumn = groupingColumns.nextBelow(UINT32_MAX);
      const auto otherColumn = static_cast<uint32_t>(otherColumns.next());
      const uint64_t shownAddress = shownAddresses.next();
      const uint64_t otherAddress = otherAddresses.next();
      const uint32_t mapping = mappings.nextBelow(profile.mappings.size() + 1);
      profile.frames.add({.function = idAt<FunctionId>(functions.nextBelow(profile.functions.size())),
                          .line = static_cast<uint32_t>(lines.next()),
                          .column = groupingColumn > 0 ? groupingColumn - 1 : otherColumn,
                          .runningLine = static_cast<uint32_t>(runningLines.next()),
                          .mapping = mapping > 0 ? idAt<MappingId>(mapping - 1) : kNone<MappingId>,
                          .address = shownAddress != 0 ? shownAddress : otherAddress,
                          .kind = static_cast<FrameKind>(kinds.nextBelow(static_cast<size_t>(FrameKind::Background))),
                          .isToldApart = groupingColumn > 0,
                          .isAddressOnly = shownAddress != 0});
    }
  }

  void readExcerpts(const schema::Excerpts& stored, Profile& profile) {
    ColumnReader files = column(stored.file(), Fresh);
    ColumnReader firstLines = column(stored.first_line(), Plain);
    ColumnReader texts = column(stored.text(), Fresh);
    for (ColumnReader recordings = column(stored.recording(), Delta); recordings.hasMore();) {
      profile.excerpts.push_back({.recording = idAt<RecordingId>(recordings.nextBelow(profile.recordings.size())),
                                  .file = string(files),
                                  .firstLine = firstLines.nextBelow(UINT32_MAX),
                                  .text = string(texts)});
      require(profile.excerpts.back().firstLine > 0);
    }
  }

  void readLabels(const schema::Profile& stored, Profile& profile) {
    ColumnReader values = column(stored.label_value(), Fresh);
    ColumnReader units = column(stored.label_unit(), Fresh);
    ColumnReader areNumbers = column(stored.label_is_number(), Plain);
    for (ColumnReader keys = column(stored.label_key(), Fresh); keys.hasMore();)
      profile.labels.add({.key = string(keys),
                          .value = string(values),
                          .unit = string(units),
                          .isNumber = areNumbers.nextBelow(2) != 0});
  }

  template <class Id, class Key>
  void readTree(Column<Id, Id>& parents, Column<Id, Key>& keys, const flatbuffers::Vector<uint8_t>* storedParents,
                const flatbuffers::Vector<uint8_t>* storedKeys, size_t keyCount) {
    parents.add({});
    keys.add({});
    for (ColumnReader reader = column(storedParents, Back); reader.hasMore();)
      parents.add(idAt<Id>(reader.nextBelow(parents.size())));
    fill(keys, storedKeys, Fresh, keyCount, parents.size());
  }

  Metric readMetric(const schema::Metric& stored, size_t samples) {
    Metric metric{.name = text(stored.name()),
                  .unit = text(stored.unit()),
                  .valuePerSample = stored.value_per_sample(),
                  .isUnitAssumed = stored.is_unit_assumed(),
                  .isTreeEstimated = stored.is_tree_estimated()};
    for (ColumnReader whole = column(stored.whole_values(), Signed); whole.hasMore();)
      metric.values.add(static_cast<double>(static_cast<int64_t>(whole.next())));
    for (flatbuffers::uoffset_t index = 0; stored.values() != nullptr && index < stored.values()->size(); ++index)
      require(std::isfinite(metric.values[metric.values.add(unaligned<double>(*stored.values(), index))]));
    require(metric.values.size() == samples && stored.kind() <= static_cast<uint8_t>(MetricKind::Measured));
    metric.kind = static_cast<MetricKind>(stored.kind());
    require(std::isfinite(metric.valuePerSample) &&
            (metric.kind == MetricKind::Sampled ? metric.valuePerSample > 0 : metric.valuePerSample == 0));
    return metric;
  }

  // The verifier checks a vector's length for alignment, and not its elements.
  template <class Value> static Value unaligned(const flatbuffers::Vector<Value>& vector, size_t index) {
    Value value{};
    std::memcpy(&value, vector.Data() + (index * sizeof value), sizeof value);
    return value;
  }

  Recording readRecording(const schema::Recording& stored) {
    const auto positive = [&](std::optional<int64_t> value) {
      require(value.value_or(1) > 0);
      return value;
    };
    Recording recording{.name = fileName(stored.name()),
                        .startNs = positive(stored.start_ns()),
                        .durationNs = positive(stored.duration_ns()),
                        .period = positive(stored.period()),
                        .periodType = text(stored.period_type()),
                        .periodUnit = text(stored.period_unit()),
                        .buildId = text(stored.build_id())};
    eachOf(stored.comments(),
           [&](const flatbuffers::String& comment) { recording.comments.push_back(text(&comment)); });
    return recording;
  }

  std::string fileName(const flatbuffers::String* stored) {
    std::string name = text(stored);
    const size_t expected = fileNames_.size();
    require(indexOf(fileNames_.intern(name)) == expected);
    return name;
  }

  void readTimes(const schema::Profile& stored, Profile& profile) {
    constexpr uint64_t kLatest = 7'000'000'000'000'000'000;
    ColumnReader lengths = column(stored.sample_length(), Plain);
    for (ColumnReader starts = column(stored.sample_start(), Delta); starts.hasMore();) {
      const uint64_t start = starts.next();
      const uint64_t length = lengths.next();
      require(start <= kLatest && length <= kLatest - start);
      profile.samples.time.add({.from = static_cast<int64_t>(start), .to = static_cast<int64_t>(start + length)});
    }
    require(stored.chronology() <= static_cast<uint8_t>(Chronology::Clock));
    profile.chronology = static_cast<Chronology>(stored.chronology());
    require(profile.samples.time.size() ==
            (profile.chronology == Chronology::Clock ? profile.samples.stack.size() : 0));
  }

  Profile readProfile(const schema::Profile& stored) {
    Profile profile;
    readFunctions(stored, profile);
    if (stored.mappings() != nullptr) readMappings(*stored.mappings(), profile);
    readFrames(stored, profile);
    if (stored.frame_lineage() != nullptr)
      fill(profile.lineages, stored.frame_lineage(), Plain, UINT32_MAX, profile.frames.size());
    readTree(profile.stacks.parent, profile.stacks.frame, stored.stack_parent(), stored.stack_frame(),
             profile.frames.size());
    isSound("stacks");
    readLabels(stored, profile);
    readTree(profile.labelSets.parent, profile.labelSets.label, stored.label_set_parent(), stored.label_set_label(),
             profile.labels.size());
    isSound("labels");
    eachOf(stored.recordings(),
           [&](const schema::Recording& recording) { profile.recordings.add(readRecording(recording)); });
    require(!profile.recordings.empty());
    isSound("recordings");
    if (stored.excerpts() != nullptr) readExcerpts(*stored.excerpts(), profile);
    isSound("source text");
    auto& samples = profile.samples;
    fill(samples.stack, stored.sample_stack(), Delta, profile.stacks.parent.size(), std::nullopt);
    fill(samples.labels.stored(), stored.sample_label_set(), Fresh, profile.labelSets.parent.size(),
         samples.stack.size());
    fill(samples.recording.stored(), stored.sample_recording(), Delta, profile.recordings.size(), samples.stack.size());
    readTimes(stored, profile);
    for (ColumnReader spans = column(stored.sample_span(), Plain); spans.hasMore();) samples.span.add(spans.next());
    require(samples.span.empty() || samples.span.size() == samples.stack.size());
    isSound("samples");
    StringPool names;
    eachOf(stored.metrics(), [&](const schema::Metric& metric) {
      profile.metrics.push_back(readMetric(metric, samples.stack.size()));
      require(indexOf(names.intern(profile.metrics.back().name)) == profile.metrics.size());
    });
    profile.defaultMetric = stored.default_metric();
    require(profile.defaultMetric < profile.metrics.size());
    isSound("metrics");
    profile.strings = std::move(strings_);
    return profile;
  }

  template <class Owner> void readDetails(const schema::Details* stored, DetailLog<Owner>& log, size_t owners) {
    if (stored == nullptr) return require(false);
    ColumnReader counts = column(stored->count(), Plain);
    ColumnReader kinds = column(stored->kind(), Plain);
    ColumnReader keys = column(stored->key(), Fresh);
    ColumnReader texts = column(stored->text(), Fresh);
    for (size_t owner = 0; owner < owners; ++owner) {
      for (uint64_t count = counts.next(); count > 0 && !isDamaged_; --count)
        log.add({.kind = static_cast<DetailKind>(kinds.nextBelow(static_cast<size_t>(DetailKind::Link) + 1)),
                 .key = string(keys),
                 .text = strings_[string(texts)]});
      log.closeOwner();
    }
  }

  void readSpans(const schema::Traces& stored, Traces& traces) {
    auto& spans = traces.spans;
    const size_t count = stored.span_key() == nullptr ? 0 : stored.span_key()->size();
    for (size_t index = 0; index < count; ++index) spans.key.add(unaligned(*stored.span_key(), index));
    fill(spans.trace, stored.span_trace(), Delta, traces.traces.key.size(), count);
    fill(spans.spelling, stored.span_spelling(), Fresh, strings_.size(), count);
    fill(spans.name, stored.span_name(), Fresh, strings_.size(), count);
    fill(spans.resource, stored.span_resource(), Delta, traces.resources.service.size(), count);
    fill(spans.scope, stored.span_scope(), Fresh, strings_.size(), count);
    fill(spans.kind, stored.span_kind(), Plain, kSpanKindNames.size(), count);
    require(count > 0);
    ColumnReader parents = column(stored.span_parent(), Signed);
    ColumnReader otherParents = column(stored.other_parent_key(), Plain);
    ColumnReader starts = column(stored.span_start(), Delta);
    ColumnReader durations = column(stored.span_duration(), Plain);
    ColumnReader flagsOf = column(stored.span_flags(), Plain);
    for (size_t index = 0; index < count && !isDamaged_; ++index) {
      const uint64_t parent = index + parents.next();
      const uint64_t start = starts.next();
      const uint64_t duration = durations.next();
      const uint32_t flags = flagsOf.nextBelow(8);
      require(parent < count && start <= INT64_MAX && duration <= INT64_MAX - start &&
              (start != kNoTime || duration == 0));
      if (isDamaged_) break;
      spans.parentKey.add(parent == index ? otherParents.next() : spans.key[idAt<SpanId>(parent)]);
      spans.startNs.add(static_cast<int64_t>(start));
      spans.endNs.add(static_cast<int64_t>(start + duration));
      spans.isError.add(flags & 1U);
      spans.isShared.add((flags >> 1U) & 1U);
      if ((flags & 4U) != 0) spans.spelling[idAt<SpanId>(index)] = kNone<StringId>;
    }
  }

  Traces readTraces(const schema::Traces& stored) {
    Traces traces;
    const size_t halves = stored.trace_key() == nullptr ? 0 : stored.trace_key()->size();
    for (size_t index = 1; index < halves; index += 2)
      traces.traces.key.add(
          {.high = unaligned(*stored.trace_key(), index - 1), .low = unaligned(*stored.trace_key(), index)});
    fill(traces.traces.spelling, stored.trace_spelling(), Fresh, strings_.size(), traces.traces.key.size());
    isSound("traces");
    fill(traces.resources.service, stored.resource_service(), Fresh, strings_.size(), std::nullopt);
    require(std::ranges::find(traces.resources.service, StringId::Empty) == traces.resources.service.end());
    readDetails(stored.resource_details(), traces.resources.details, traces.resources.service.size());
    isSound("resources");
    readSpans(stored, traces);
    isSound("spans");
    readDetails(stored.span_details(), traces.spans.details, traces.spans.key.size());
    isSound("attributes");
    eachOf(stored.files(), [&](const schema::File& file) {
      require(traces.files.empty() ? file.first_span() == 0
                                   : file.first_span() >= indexOf(traces.files.back().firstSpan) &&
                                         file.first_span() <= traces.spans.key.size());
      traces.files.push_back({.name = fileName(file.name()), .firstSpan = idAt<SpanId>(file.first_span())});
    });
    traces.baseFiles = stored.base_files();
    require(traces.baseFiles < traces.files.size());
    isSound("files");
    traces.strings = std::move(strings_);
    return traces;
  }

  StringPool strings_;
  StringPool fileNames_;
  bool isDamaged_ = false;
  std::string_view damagedPart_;
};

} // namespace
} // namespace snapshot

bool startsAsSnapshot(std::string_view head) {
  // The offset before the identifier is small, so text that happens to have those letters there is not taken for it.
  return head.size() >= 8 && head.substr(4, 4) == schema::SnapshotIdentifier() && head[3] == '\0';
}

Result<Document> readSnapshot(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const uint8_t*>(bytes.data());
  const auto damaged = [] { return badInput("The snapshot is damaged or cut short."); };
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE)
    return badInput("A snapshot is limited to 2 GB, and this is larger.");
  if (!flatbuffers::Verifier(data, bytes.size()).VerifyBuffer<schema::Header>(schema::SnapshotIdentifier()))
    return damaged();
  const uint32_t version = flatbuffers::GetRoot<schema::Header>(data)->version();
  if (version > kSnapshotVersion) {
    return badInput(concat("This is a snapshot of format version ", version,
                           ", from a newer Flamelet. This one reads up to version ", kSnapshotVersion, "; update it."));
  }
  flatbuffers::Verifier verifier(data, bytes.size());
  if (version == 0 || !schema::VerifySnapshotBuffer(verifier)) return damaged();
  return snapshot::Reader().read(*schema::GetSnapshot(data));
}

} // namespace flamelet
