#include "read/xctrace/xctrace_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/markup_reader.h"
#include "read/common/sample_log.h"

namespace flamelet::xctrace {
namespace {

enum class Kind : uint8_t {
  Time,
  Weight,
  Cycles,
  Thread,
  Process,
  State,
  Backtrace,
  TaggedBacktrace,
  Frame,
  Binary,
  Source,
  Path,
  Other
};

// In the order of Kind.
constexpr auto kElementNames =
    std::to_array<std::string_view>({"sample-time", "weight", "cycle-weight", "thread", "process", "thread-state",
                                     "backtrace", "tagged-backtrace", "frame", "binary", "source", "path"});

// What an element stands for: a number, or the id of a string, a stack, a frame or a mapping, as its kind has it.
struct Meaning {
  Kind kind = Kind::Other;
  uint32_t line = 0; // a source's
  uint64_t value = 0;
};

// Any element appears once with an `id`, and afterwards as an empty one with that as its `ref`.
class ExportReader final : public MarkupReader {
public:
  explicit ExportReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    if (log_.size() == 0 && !isWhole_) throw BadInput("The xctrace export is cut short, before any whole sample.");
    if (log_.size() == 0) {
      throw BadInput(
          "This xctrace export has no samples. Export the table of the Time Profiler: xctrace export --input "
          "FILE.trace --xpath '//table[@schema=\"time-profile\"]'");
    }
    if (!isWhole_)
      log_.warnings().add("truncated", "The xctrace export is cut short. The whole samples before that were read.");
    return std::move(log_).finish(0);
  }

private:
  struct Element {
    Meaning meaning;
    std::optional<uint64_t> id;
    StringId name{}; // a frame's
    uint64_t address = 0;
  };

  // The latest element of each kind in the row.
  using Row = std::array<std::optional<Meaning>, kElementNames.size()>;

  std::optional<Meaning>& latest(Kind kind) { return row_[static_cast<size_t>(kind)]; }
  template <class Id> Id latestId(Kind kind, Id otherwise) {
    return latest(kind).transform([](const Meaning& one) { return static_cast<Id>(one.value); }).value_or(otherwise);
  }
  StringId stringIn(std::string_view markup) { return log_.builder().string(withoutEntities(markup)); }

  void readTag(const Tag& tag) override {
    if (tag.name == "trace-query-result") isWhole_ = tag.closes;
    if (tag.name == "row" && tag.opens) row_ = {};
    if (tag.name == "row" && tag.closes) addSample();
    const auto kind = static_cast<Kind>(std::ranges::find(kElementNames, tag.name) - kElementNames.begin());
    if (kind == Kind::Other) return;
    if (tag.opens) open(kind, tag);
    if (tag.closes && !open_.empty() && open_.back().meaning.kind == kind) close(tag);
  }

  void open(Kind kind, const Tag& tag) {
    Element element{.meaning = {.kind = kind}, .id = parseUnsigned(tag.attribute("id"))};
    if (kind == Kind::Thread || kind == Kind::Process || kind == Kind::State)
      element.meaning.value = indexOf(stringIn(tag.attribute("fmt")));
    if (kind == Kind::Source)
      element.meaning.line = static_cast<uint32_t>(parseUnsigned(tag.attribute("line")).value_or(0));
    if (kind == Kind::Binary) element.meaning.value = indexOf(mappingOf(tag));
    if (kind == Kind::Backtrace) leafFirst_.resize(0, {});
    if (kind == Kind::Frame) {
      element.name = stringIn(tag.attribute("name"));
      element.address = parseHex(tag.attribute("addr")).value_or(0);
      latest(Kind::Binary) = latest(Kind::Source) = latest(Kind::Path) = std::nullopt;
    }
    open_.push_back(element);
  }

  MappingId mappingOf(const Tag& tag) {
    if (!tag.attribute("ref").empty()) return kNone<MappingId>;
    return log_.builder().mapping({.path = stringIn(tag.attribute(tag.attribute("path").empty() ? "name" : "path")),
                                   .buildId = stringIn(tag.attribute("UUID")),
                                   .start = parseHex(tag.attribute("load-addr")).value_or(0)});
  }

  void close(const Tag& tag) {
    const Element element = open_.takeLast();
    const std::optional<uint64_t> ref = parseUnsigned(tag.attribute("ref"));
    const Meaning meaning = ref ? referredTo(*ref, element.meaning.kind) : completed(element, trim(tag.textBefore));
    if (element.id) {
      const uint32_t index = ids_.intern(*element.id);
      meanings_.resize(ids_.size(), {});
      meanings_[index] = meaning;
    }
    latest(meaning.kind) = meaning;
    if (meaning.kind == Kind::Frame) leafFirst_.push_back(static_cast<FrameId>(meaning.value));
  }

  Meaning referredTo(uint64_t id, Kind kind) const {
    const uint32_t index = ids_.find(id);
    if (index == kNone<uint32_t> || meanings_[index].kind != kind)
      throw BadInput(concat("The xctrace export is damaged: the ", kElementNames[static_cast<size_t>(kind)],
                            " with the id ", id, " is used but not defined."));
    return meanings_[index];
  }

  Meaning completed(const Element& element, std::string_view text) {
    Meaning meaning = element.meaning;
    if (meaning.kind <= Kind::Cycles) {
      const std::optional<uint64_t> number = parseUnsigned(text);
      if (!number) throw BadInput(concat("The xctrace export is damaged: ", excerpt(text), " is no time or weight."));
      meaning.value = std::min<uint64_t>(*number, kLatestNs);
    }
    if (meaning.kind == Kind::Path) meaning.value = indexOf(stringIn(text));
    if (meaning.kind == Kind::Source) meaning.value = indexOf(latestId(Kind::Path, StringId::Empty));
    if (meaning.kind == Kind::Frame) meaning.value = indexOf(frameOf(element));
    if (meaning.kind == Kind::Backtrace) meaning.value = indexOf(log_.builder().stackOfLeafFirst(leafFirst_));
    if (meaning.kind == Kind::TaggedBacktrace) meaning.value = indexOf(latestId(Kind::Backtrace, kRoot<StackId>));
    return meaning;
  }

  FrameId frameOf(const Element& element) {
    ProfileBuilder& builder = log_.builder();
    Frame frame{.line = latest(Kind::Source).value_or(Meaning{}).line,
                .mapping = latestId(Kind::Binary, kNone<MappingId>),
                .address = element.address};
    const std::string_view name = builder.text(element.name);
    if (name.empty() || name.starts_with("0x")) return builder.unsymbolizedFrame(frame);
    frame.function = builder.function({.name = element.name, .file = latestId(Kind::Source, StringId::Empty)});
    return builder.frame(frame);
  }

  void addSample() {
    const auto numberOf = [&](Kind kind) { return latestId<int64_t>(kind, 0); };
    const auto textOf = [&](Kind kind) { return log_.builder().text(latestId(kind, StringId::Empty)); };
    if (!latest(Kind::Weight) && !latest(Kind::Cycles))
      return log_.warnings().add("skipped-rows", "Rows with no weight, which are no samples, were skipped.");
    const StackId stack = latestId(Kind::TaggedBacktrace, latestId(Kind::Backtrace, kRoot<StackId>));
    if (stack == kRoot<StackId>)
      log_.warnings().add("no-stack", "Some samples have no frames. They count only in the total.");
    const Interval time{.from = numberOf(Kind::Time), .to = numberOf(Kind::Time) + numberOf(Kind::Weight)};
    // A thread is described as `main  0x8480c1 (app, pid: 7)`, and a process as `app (7)`.
    const auto nameOf = [&](Kind kind) { return textOf(kind).substr(0, textOf(kind).rfind(" (")); };
    log_.addSample(
        stack,
        log_.labels(
            {{"process", nameOf(Kind::Process)}, {"thread", nameOf(Kind::Thread)}, {"state", textOf(Kind::State)}}),
        latest(Kind::Time) ? std::optional(time) : std::nullopt);
    const size_t weight = latest(Kind::Weight) ? log_.metric("time", "nanoseconds", MetricKind::Sampled)
                                               : log_.metric("cycles", "count", MetricKind::Sampled);
    log_.setValue(weight, static_cast<double>(numberOf(latest(Kind::Weight) ? Kind::Weight : Kind::Cycles)));
    log_.setValue(log_.countMetric(), 1);
    row_ = {};
  }

  SampleLog log_;
  Interner<uint32_t, uint64_t> ids_;
  PlainVector<Meaning> meanings_;
  PlainVector<Element> open_;
  Row row_;
  PlainVector<FrameId> leafFirst_;
  bool isWhole_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<ExportReader>(context); }

} // namespace flamelet::xctrace
