#include "read/pprof/pprof_resolver.h"

#include "base/text.h"
#include "model/profile_builder.h"
#include "model/sample_spans.h"
#include "read/common/metric_kinds.h"
#include "read/pprof/pprof_drop_rule.h"

#include <algorithm>
#include <ranges>

namespace flamelet::pprof {
namespace {

[[noreturn]] void damaged(std::string_view cause) {
  throw BadInput(concat("The pprof data is damaged or cut short: ", cause, "."));
}

// Finds rows by the ids that the file gave them, which may be sparse, or addresses.
class KeyIndex {
public:
  KeyIndex(std::string_view noun, const std::ranges::range auto& rows) : noun_(noun) {
    // Most writers number rows from 1, and then no index is needed.
    if (std::ranges::all_of(rows, [&](const auto& row) { return row.key == ++countInOrder_; })) return;
    countInOrder_ = 0;
    keys_.reserve(rows.size());
    for (const auto& row : rows) {
      if (row.key == 0) damaged(concat("a ", noun, " has the id 0"));
      const size_t before = keys_.size();
      if (indexOf(keys_.intern(row.key)) < before) damaged(concat("two ", noun, "s have the id ", row.key));
    }
  }

  std::optional<size_t> find(Key key) const {
    if (key - 1 < countInOrder_) return key - 1;
    const Row row = keys_.find(key);
    return row == kNone<Row> ? std::nullopt : std::optional<size_t>(indexOf(row));
  }

  size_t at(Key key) const {
    const std::optional<size_t> row = find(key);
    if (!row) damaged(concat(noun_, ' ', key, " is used but not defined"));
    return *row;
  }

private:
  enum class Row : uint32_t {};
  std::string_view noun_;
  Interner<Row, Key> keys_;
  size_t countInOrder_ = 0;
};

class Resolver {
public:
  Resolver(Message message, const ReadContext& context)
      : message_(std::move(message)), context_(context), builder_(context.warnings),
        stringIds_(message_.strings.size(), kNone<StringId>) {}

  Profile resolve() && {
    if (message_.strings.empty()) damaged("it has no string table");
    if (!message_.strings[0].empty()) damaged("its string table does not start with the empty string");
    builder_.reserve(message_.strings.size(), message_.functions.size(), message_.lines.size());
    const Recording recording = readRecording();
    std::vector<Metric> metrics = readMetrics();
    inferMetricKinds(metrics, recording);
    readLocations();
    addSamples(buildStacks(), buildLabelSets());
    Profile profile =
        std::move(builder_).finish(std::move(metrics), defaultMetric(), Column<RecordingId, Recording>(1, recording));
    profile.stacks = {.parent = std::move(stackParents_), .frame = std::move(stackFrames_)};
    profile.areStacksDistinct = steps_.size() == message_.locations.size() && profile.frames.size() == steps_.size();
    linkSamplesToSpans(profile);
    return profile;
  }

private:
  struct Step {
    FrameId frame;
    bool isDropped;
  };

  // Where a path from the root ends up under the drop rule. Matches above the first ordinary frame are ignored.
  struct Walk {
    StackId stack = kRoot<StackId>;
    bool sawOrdinaryFrame = false;
    bool isCut = false;
  };

  StringId string(StringIndex index) {
    if (index >= stringIds_.size())
      damaged(concat("string ", index, " is used, but the table has ", stringIds_.size()));
    StringId& id = stringIds_[index];
    if (id == kNone<StringId>) id = builder_.string(message_.strings[index]);
    return id;
  }

  std::string_view text(StringIndex index) { return builder_.text(string(index)); }

  Recording readRecording() {
    const auto unlessZero = [](int64_t value) { return value == 0 ? std::nullopt : std::optional(value); };
    Recording recording{.startNs = unlessZero(message_.timeNs),
                        .durationNs = unlessZero(message_.durationNs),
                        .period = unlessZero(message_.period),
                        .periodType = std::string(text(message_.periodType.type)),
                        .periodUnit = std::string(text(message_.periodType.unit))};
    // The first mapping is the main program.
    if (!message_.mappings.empty()) recording.buildId = text(message_.mappings.front().buildId);
    for (const StringIndex comment : message_.comments) recording.comments.emplace_back(text(comment));
    distrustAbsurdTimes(recording, *context_.warnings);
    return recording;
  }

  std::vector<Metric> readMetrics() {
    const size_t types = message_.sampleTypes.size();
    if (types == 0) damaged("it names no sample type");
    if (message_.samplePaths.empty()) message_.values.resize(types);
    if (message_.values.size() != types) {
      damaged(concat("its samples have ", message_.values.size(), " values for ", types, " sample types"));
    }
    std::vector<Metric> metrics;
    metrics.reserve(types);
    for (size_t type = 0; type < types; ++type) {
      metrics.push_back({.name = std::string(text(message_.sampleTypes[type].type)),
                         .unit = std::string(text(message_.sampleTypes[type].unit)),
                         .values = std::move(message_.values[type])});
    }
    return metrics;
  }

  size_t defaultMetric() const {
    const auto& types = message_.sampleTypes;
    const StringIndex wanted = message_.defaultSampleType;
    if (wanted == 0 || wanted >= message_.strings.size()) return types.size() - 1;
    const auto isWanted = [&](const ValueType& type) {
      return message_.strings[type.type] == message_.strings[wanted];
    };
    return std::min<size_t>(std::ranges::find_if(types, isWanted) - types.begin(), types.size() - 1);
  }

  // Keeps the file's order, so that the main binary stays first.
  std::vector<MappingId> readMappings() {
    // No number depends on these strings, so a bad index is not a reason to refuse the file.
    const auto stringOrEmpty = [&](StringIndex index) { return string(index < stringIds_.size() ? index : 0); };
    std::vector<MappingId> ids;
    ids.reserve(message_.mappings.size());
    for (const MappingEntry& entry : message_.mappings) {
      ids.push_back(builder_.mapping({.path = stringOrEmpty(entry.file),
                                      .buildId = stringOrEmpty(entry.buildId),
                                      .start = entry.start,
                                      .limit = entry.limit,
                                      .fileOffset = entry.fileOffset}));
    }
    return ids;
  }

  void readLocations() {
    const std::vector<MappingId> mappingIds = readMappings();
    std::vector<FrameKind> kinds(mappingIds.size());
    std::ranges::transform(mappingIds, kinds.begin(), [&](MappingId binary) { return builder_.kindIn(binary); });
    const KeyIndex mappings("mapping", message_.mappings);
    const KeyIndex functions("function", message_.functions);
    const DropRule rule(text(message_.dropFrames), text(message_.keepFrames), context_);
    std::vector<bool> isDropped;
    isDropped.reserve(message_.functions.size());
    for (FunctionEntry& symbol : message_.functions) {
      if (text(symbol.name).empty()) symbol.name = symbol.systemName;
      isDropped.push_back(rule.drops(text(symbol.name)));
    }

    for (const Location& location : message_.locations) {
      firstSteps_.push_back(steps_.size());
      const std::optional<size_t> mapping = mappings.find(location.mapping);
      const MappingId binary = mapping ? mappingIds[*mapping] : kNone<MappingId>;
      const Frame place{
          .mapping = binary, .address = location.address, .kind = mapping ? kinds[*mapping] : FrameKind::Plain};
      const auto lines = std::span(message_.lines).subspan(location.firstLine, location.lineCount);
      if (lines.empty()) steps_.push_back({.frame = builder_.unsymbolizedFrame(place), .isDropped = false});
      for (const Line& line : lines | std::views::reverse) {
        const size_t row = functions.at(line.function);
        const FunctionEntry& symbol = message_.functions[row];
        const bool isInlined = &line != &lines.back();
        const FrameId frame =
            text(symbol.name).empty() ? builder_.unsymbolizedFrame(place) : symbolized(place, symbol, line, isInlined);
        steps_.push_back({.frame = frame, .isDropped = isDropped[row]});
      }
    }
    firstSteps_.push_back(steps_.size());
  }

  static uint32_t placeOrUnknown(int64_t number) {
    return std::in_range<uint32_t>(number) ? static_cast<uint32_t>(number) : 0;
  }

  FrameId symbolized(Frame frame, const FunctionEntry& symbol, const Line& line, bool isInlined) {
    frame.function = builder_.function(
        {.name = string(symbol.name), .file = string(symbol.file), .line = placeOrUnknown(symbol.startLine)});
    frame.line = placeOrUnknown(line.number);
    frame.column = placeOrUnknown(line.column);
    if (isInlined) frame.kind = FrameKind::Inlined;
    return builder_.frame(frame);
  }

  // Paths are already distinct, so stacks are not interned. The call tree joins any that are equal.
  Column<PathId, Walk> buildStacks() {
    const KeyIndex locations("location", message_.locations);
    Column<PathId, PathId> pathParents;
    Column<PathId, ShortKey> pathKeys;
    std::exchange(message_.paths, {}).moveInto(pathParents, pathKeys);
    Column<PathId, Walk> walks(pathParents.size());
    stackParents_.reserve(pathParents.size());
    stackFrames_.reserve(pathParents.size());
    for (const PathId path : parentsFirst(pathParents)) {
      const ShortKey key = pathKeys[path];
      const size_t location = locations.at(key < kFirstLongKey ? key : message_.longKeys[key - kFirstLongKey]);
      Walk walk = walks[pathParents[path]];
      for (size_t step = firstSteps_[location]; step < firstSteps_[location + 1] && !walk.isCut; ++step) {
        walk.isCut = steps_[step].isDropped && walk.sawOrdinaryFrame;
        walk.sawOrdinaryFrame |= !steps_[step].isDropped;
        if (walk.isCut) break;
        stackFrames_.add(steps_[step].frame);
        walk.stack = stackParents_.add(walk.stack);
      }
      walks[path] = walk;
    }
    return walks;
  }

  // As in pprof, a label without text, number or unit is dropped.
  LabelId labelOf(const Tag& tag) {
    const StringId key = string(tag.key);
    if (tag.text != 0) return builder_.label({.key = key, .value = string(tag.text)});
    if (tag.number == 0 && tag.unit == 0) return kNone<LabelId>;
    const bool isSize = tag.unit == 0 && isOneOf(builder_.text(key), {"bytes", "request", "alignment"});
    return builder_.label({.key = key,
                           .value = builder_.string(std::to_string(tag.number)),
                           .unit = isSize ? builder_.string("bytes") : string(tag.unit),
                           .isNumber = true});
  }

  Column<TagListId, LabelSetId> buildLabelSets() {
    Column<TagId, LabelId> labels;
    for (const Tag& tag : message_.tags.values()) labels.add(labelOf(tag));
    const auto& lists = message_.tagLists;
    Column<TagListId, LabelSetId> sets(lists.size(), kNone<LabelSetId>);
    for (const TagListId list : message_.sampleTags) {
      if (sets[list] != kNone<LabelSetId>) continue;
      std::vector<LabelId> members;
      for (TagListId at = list; at != kRoot<TagListId>; at = lists.parents()[at])
        members.push_back(labels[lists.keys()[at]]);
      std::erase(members, kNone<LabelId>);
      sets[list] = builder_.labelSet(std::move(members));
    }
    return sets;
  }

  void addSamples(const Column<PathId, Walk>& walks, const Column<TagListId, LabelSetId>& labelSets) {
    uint64_t cut = 0;
    for (const SampleId sample : message_.samplePaths.ids()) {
      const Walk& walk = walks[message_.samplePaths[sample]];
      builder_.addSample(walk.stack, labelSets[message_.sampleTags[sample]]);
      cut += walk.isCut ? 1 : 0;
    }
    context_.warnings->add("dropped-frames",
                           "Stacks were cut where the profile's drop_frames asks; their callers keep the value.", cut);
  }

  Message message_;
  ReadContext context_;
  ProfileBuilder builder_;
  Column<StackId, StackId> stackParents_{1};
  Column<StackId, FrameId> stackFrames_{1};
  std::vector<StringId> stringIds_;
  PlainVector<Step> steps_;        // the frames of all locations, each from its outermost
  PlainVector<size_t> firstSteps_; // the index of each location's first step, and then the end
};

} // namespace

Profile resolve(Message message, const ReadContext& context) { return Resolver(std::move(message), context).resolve(); }

} // namespace flamelet::pprof
