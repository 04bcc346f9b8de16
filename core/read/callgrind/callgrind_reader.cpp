#include "read/callgrind/callgrind_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "read/common/call_graph.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"

namespace flamelet::callgrind {
namespace {

// A number in a position or a cost, in decimal or as `0x1f`.
std::optional<uint64_t> numberIn(std::string_view word) {
  return word.starts_with("0x") ? parseHex(word) : parseUnsigned(word);
}

// `(7) name` gives a name a number, and `(7)` uses it.
class NameTable {
public:
  std::optional<StringId> read(std::string_view text, ProfileBuilder& builder) {
    const size_t close = text.find(')');
    const std::optional<uint64_t> number = text.starts_with('(') && close != std::string_view::npos
                                               ? parseUnsigned(text.substr(1, close - 1))
                                               : std::nullopt;
    if (!number) return builder.string(text);
    const uint32_t index = numbers_.intern(*number);
    names_.resize(numbers_.size());
    if (const std::string_view name = trimStart(text.substr(close + 1)); !name.empty())
      names_[index] = builder.string(name);
    return names_[index];
  }

private:
  Interner<uint32_t, uint64_t> numbers_;
  std::vector<std::optional<StringId>> names_;
};

class CallgrindReader final : public LineReader {
public:
  explicit CallgrindReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    if (events_.empty()) throw BadInput("The callgrind file is cut short, or has no \"events:\" line.");
    Warnings& warnings = log_.warnings();
    warnings.add("skipped-lines",
                 concat("Lines that are not in callgrind's format were skipped, first ", firstSkipped(), '.'),
                 skipped());
    checkTotals();
    if (!calls_.empty()) addCallCounts();
    // Valgrind's counts are exact, so what callers do not account for ran with no caller. Xdebug's only nearly add up,
    // but it writes a block for each call, and so one more for a destructor or a shutdown function.
    for (const VertexId vertex : frames_.ids()) {
      if (!isXdebug_ || uncalledBlocks_[vertex] > 0) graph_.allowAsRoot(vertex);
    }
    graph_.addSamples();
    return std::move(log_).finish(0);
  }

private:
  struct Place {
    StringId object{};
    StringId file{};
    StringId name{};

    bool operator==(const Place&) const = default;
    uint64_t hash() const { return hashWords(object, pairOf(file, name)); }
  };

  struct Event {
    size_t metric = 0;
    double factor = 1;
  };

  void readLine(std::string_view line) override {
    if (line.empty() || line.starts_with('#')) return;
    if (isDigit(line.front()) || line.find_first_of("+-*") == 0) return readCosts(line);
    const size_t mark = line.find_first_of("=:");
    if (mark == std::string_view::npos) return skip(line);
    const std::string_view value = trimStart(line.substr(mark + 1));
    const bool isKnown =
        line[mark] == '=' ? readSpecification(line.substr(0, mark), value) : readHeader(line.substr(0, mark), value);
    if (!isKnown) skip(line);
  }

  bool readHeader(std::string_view key, std::string_view value) {
    if (key == "events") readEvents(value);
    if (key == "positions") readPositions(value);
    if (key == "creator") isValgrind_ = value.starts_with("callgrind");
    // `sysTime : sysTime (elapsed ns)`
    if (key == "event" && value.starts_with("sysTime"))
      systemTimeUnit_ = withoutSuffix(value.substr(value.rfind(' ') + 1), ")");
    if (key == "creator") isXdebug_ = value.starts_with("xdebug");
    if (key == "creator" || key == "desc") expectsTotals_ |= startsWithAny(value, {"xdebug", "callgrind", "I1 cache"});
    if (key == "cmd" && log_.recording().comments.empty())
      log_.recording().comments.push_back(repairedUtf8(value, log_.warnings()));
    // callgrind has a summary in its header, and ends with totals. The others end with a summary.
    if (key == "totals" || (key == "summary" && hasCosts_)) {
      statedTotal_ += parseDecimal(takeWord(value)).value_or(0);
      hasTotals_ = true;
      hasCosts_ = false;
    }
    return isOneOf(key, {"version", "creator", "pid", "thread", "part", "cmd", "desc", "event", "events", "positions",
                         "summary", "totals"});
  }

  void readEvents(std::string_view names) {
    constexpr size_t kMostEvents = 100;
    events_.clear();
    while (!names.empty()) events_.push_back(eventNamed(takeWord(names)));
    if (std::max(events_.size(), log_.metrics().size()) > kMostEvents)
      throw BadInput(concat("The callgrind file has more than the limit of ", kMostEvents, " events."));
  }

  // Xdebug's events are `Time_(10ns)` and `Memory_(bytes)`, and before version 3 `Time`, in microseconds, and `Memory`.
  Event eventNamed(std::string_view name) {
    const auto event = [&](std::string_view metric, std::string_view unit, double factor = 1) {
      return Event{.metric = log_.metric(metric, unit, MetricKind::Measured), .factor = factor};
    };
    if (name == "Time_(10ns)") return event("time", "nanoseconds", 10);
    if (name == "Time_(µs)" || (name == "Time" && isXdebug_)) return event("time", "nanoseconds", 1000);
    if (name == "Memory_(bytes)" || (name == "Memory" && isXdebug_)) return event("memory", "bytes");
    if (name == "sysTime" || name == "sysCpuTime") return event(name, systemTimeUnit_);
    return event(name, scaleOf(name).dimension == Dimension::Other ? "count" : name);
  }

  void readPositions(std::string_view names) {
    lineColumn_ = SIZE_MAX;
    for (positionCount_ = 0; !names.empty(); ++positionCount_) {
      if (takeWord(names) == "line") lineColumn_ = positionCount_;
    }
  }

  bool readSpecification(std::string_view key, std::string_view value) {
    if (key == "ob") {
      place_.object = nameIn(objects_, value);
    } else if (key == "fl") {
      place_.file = sourceFile_ = nameIn(files_, value);
    } else if (key == "fi" || key == "fe") {
      sourceFile_ = nameIn(files_, value);
    } else if (key == "fn") {
      place_.name = nameIn(functions_, value);
      sourceFile_ = place_.file;
      current_ = vertexAt(place_);
      ++uncalledBlocks_[current_];
    } else if (key == "cob") {
      calleeObject_ = nameIn(objects_, value);
    } else if (key == "cfi" || key == "cfl") {
      calleeFile_ = nameIn(files_, value);
    } else if (key == "cfn") {
      calleeName_ = nameIn(functions_, value);
    } else if (key == "calls") {
      callCount_ = static_cast<double>(parseUnsigned(takeWord(value)).value_or(0));
    } else if (key == "jfi" || key == "jfn") {
      nameIn(key == "jfi" ? files_ : functions_, value); // a jump's target may be the first use of a name
    } else {
      return key == "jump" || key == "jcnd";
    }
    return true;
  }

  StringId nameIn(NameTable& table, std::string_view text) {
    const std::optional<StringId> name = table.read(text, log_.builder());
    if (!name)
      throw BadInput(concat("The callgrind file is damaged: line ", lineNumber(), " uses the name ", excerpt(text),
                            ", which is not defined."));
    return *name;
  }

  VertexId vertexAt(const Place& place) {
    const VertexId vertex = places_.intern(place);
    if (indexOf(vertex) < frames_.size()) return vertex;
    graph_.addVertex();
    uncalledBlocks_.add(0);
    frames_.add(frameAt(place));
    return vertex;
  }

  // `f'2` is f within a call of itself, and with --separate-callers `f'g'main` is f under those. Rust's `&'a` stays.
  std::string_view withoutContext(std::string_view name) const {
    for (size_t tick = name.find('\'', 1); tick != std::string_view::npos; tick = name.find('\'', tick + 1)) {
      const bool isContext = isValgrind_ && !std::string_view("&< ").contains(name[tick - 1]);
      if (isContext || parseUnsigned(name.substr(tick + 1))) return name.substr(0, tick);
    }
    return name;
  }

  FrameId frameAt(const Place& place) {
    ProfileBuilder& builder = log_.builder();
    const auto known = [&](StringId path) {
      return isOneOf(builder.text(path), {"???", "php:internal"}) ? StringId::Empty : path;
    };
    Frame frame;
    if (known(place.object) != StringId::Empty) frame.mapping = builder.mapping({.path = place.object});
    const std::string_view name = withoutContext(builder.text(place.name));
    frame.address = name.starts_with("0x") ? parseHex(name).value_or(0) : 0;
    if (frame.address != 0 || name == "???") return builder.unsymbolizedFrame(frame);
    frame.function = builder.function({.name = builder.string(name), .file = known(place.file)});
    return builder.frame(frame);
  }

  // Returns false if a position is malformed.
  bool takePositions(std::string_view& line) {
    for (size_t column = 0; column < positionCount_; ++column) {
      const std::string_view word = takeWord(line);
      const bool isRelative = word.find_first_of("+-*") == 0;
      const std::optional<uint64_t> number = word == "*" ? 0 : numberIn(word.substr(isRelative ? 1 : 0));
      if (!number) return false;
      if (column == lineColumn_) line_ = (isRelative ? line_ : 0) + (word.starts_with('-') ? 0 - *number : *number);
    }
    return true;
  }

  void readCosts(std::string_view whole) {
    std::string_view line = whole;
    const std::optional<double> callCount = std::exchange(callCount_, std::nullopt);
    if (current_ == kNone<VertexId> || events_.empty() || !takePositions(line)) return skip(whole);
    costs_.clear();
    while (!line.empty()) {
      const std::string_view word = takeWord(line);
      const std::optional<uint64_t> cost = word == "." ? 0 : numberIn(withoutPrefix(word, "-"));
      if (!cost || costs_.size() == events_.size()) return skip(whole);
      costs_.push_back(static_cast<double>(*cost) * (word.starts_with('-') ? -1 : 1));
    }
    Frame frame = log_.builder().frameAt(frames_[current_]);
    // The line of inlined code is in another file.
    const bool isInOwnFile =
        sourceFile_ == place_.file && log_.builder().functionAt(frame.function).file == place_.file;
    frame.line = isInOwnFile && line_ <= UINT32_MAX ? static_cast<uint32_t>(line_) : 0;
    Outlet outlet{.from = current_, .frame = log_.builder().frame(frame)};
    if (callCount) {
      outlet.callee = vertexAt({.object = std::exchange(calleeObject_, std::nullopt).value_or(place_.object),
                                .file = std::exchange(calleeFile_, std::nullopt).value_or(sourceFile_),
                                .name = calleeName_});
    }
    const OutletId id = graph_.outlet(outlet);
    for (size_t event = 0; event < costs_.size(); ++event)
      graph_.add(id, events_[event].metric, costs_[event] * events_[event].factor);
    if (callCount) {
      uncalledBlocks_[outlet.callee] -= *callCount;
      calls_.resize(std::max<size_t>(calls_.size(), indexOf(id) + 1));
      calls_[id] = {.callee = outlet.callee, .count = calls_[id].count + *callCount};
    } else if (!costs_.empty()) {
      total_ += costs_.front();
    }
    hasCosts_ = true;
  }

  void addCallCounts() {
    const size_t metric = log_.metric("calls", "count", MetricKind::Measured);
    graph_.takeCallsAsProportions(metric);
    for (const OutletId id : calls_.ids()) {
      const auto [callee, count] = calls_[id];
      if (count == 0) continue;
      graph_.add(id, metric, count);
      graph_.add(graph_.outlet({.from = callee, .frame = frames_[callee]}), metric, count);
    }
  }

  void checkTotals() {
    // Xdebug 2 has its summary before the costs of its last function.
    if (expectsTotals_ && (!hasTotals_ || (hasCosts_ && !isXdebug_))) {
      log_.warnings().add("truncated", "The callgrind file seems cut short: it does not end with its totals. Functions "
                                       "may be missing, and then their callers' totals are too low.");
    } else if (hasTotals_ && !isXdebug_ && statedTotal_ != total_) {
      // Xdebug's summary is the script's whole run, which is a little more than its functions'.
      log_.warnings().add("wrong-total", concat("The file gives its total as ", exactText(statedTotal_),
                                                ", but its costs add up to ", exactText(total_), '.'));
    }
  }

  struct Calls {
    VertexId callee{};
    double count = 0;
  };

  SampleLog log_;
  CallGraph graph_{&log_};
  NameTable objects_;
  NameTable files_;
  NameTable functions_;
  Interner<VertexId, Place> places_;
  Column<VertexId, FrameId> frames_;
  Column<OutletId, Calls> calls_;
  Column<VertexId, double> uncalledBlocks_; // how many more blocks of costs a function has than calls

  // From the header.
  std::vector<Event> events_;
  size_t positionCount_ = 1;
  size_t lineColumn_ = 0;
  bool isXdebug_ = false;
  bool isValgrind_ = false;
  std::string systemTimeUnit_ = "ms";
  bool expectsTotals_ = false;

  // What the next line of costs belongs to.
  Place place_;
  VertexId current_ = kNone<VertexId>;
  StringId sourceFile_{};
  uint64_t line_ = 0;
  std::optional<StringId> calleeObject_;
  std::optional<StringId> calleeFile_;
  StringId calleeName_{};
  std::optional<double> callCount_;
  std::vector<double> costs_;

  // Of the first event.
  double total_ = 0;
  double statedTotal_ = 0;
  bool hasCosts_ = false; // since the last totals
  bool hasTotals_ = false;
};

} // namespace

bool matches(std::string_view head) {
  return hasLineStarting(head, "events: ") && (hasLineStarting(head, "fn=") || hasLineStarting(head, "creator: "));
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<CallgrindReader>(context); }

} // namespace flamelet::callgrind
