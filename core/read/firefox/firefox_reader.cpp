#include "read/firefox/firefox_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/firefox/firefox_samples.h"

#include <cmath>

namespace flamelet::firefox {
namespace {

// In the order of TableKind.
constexpr std::initializer_list<std::string_view> kTableKeys = {"samples",       "jsAllocations", "nativeAllocations",
                                                                "stackTable",    "frameTable",    "funcTable",
                                                                "resourceTable", "sources"};
constexpr size_t kMostColumns = 32;

bool isWantedColumn(std::string_view key) {
  return isOneOf(key, {"stack",    "time",        "timeDeltas",   "weight",     "duration",     "threadCPUDelta",
                       "frame",    "prefix",      "prefixOffset", "func",       "address",      "line",
                       "column",   "inlineDepth", "category",     "lib",        "name",         "isJS",
                       "resource", "fileName",    "source",       "lineNumber", "columnNumber", "filename"});
}

double cellOf(json::value value) {
  if (!value.is_scalar()) return NAN;
  const std::string_view text = scalarText(value);
  return text == "true" ? 1 : parseQuantity(text).value_or(NAN);
}

Library libraryOf(json::value object) {
  Library library;
  eachShownField(object, [&](std::string_view key, std::string_view text) {
    if (key == "name") library.name = text;
    if (key == "path") library.path = text;
    if (key == "breakpadId") library.breakpadId = text;
    if (key == "codeId") library.codeId = text;
    if (key == "start") library.start = parseUnsigned(withoutZeroFraction(text)).value_or(0);
    if (key == "end") library.end = parseUnsigned(withoutZeroFraction(text)).value_or(0);
    if (key == "offset") library.offset = parseUnsigned(withoutZeroFraction(text)).value_or(0);
  });
  return library;
}

class FirefoxReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    if (!hasThreads_) throw NoRecording("This looks like the Firefox Profiler's JSON, but it has no \"threads\".");
    log.warnings().add("skipped-markers", "Markers, which are events and no samples, were left out.", markers_);
    if (log.metrics().empty()) log.countMetric();
    // Idle threads are sampled too, so where CPU time is known it says more.
    const size_t defaultMetric = log.firstMetricOf({"cpu"});
    return std::move(log).finishSinceEpoch(defaultMetric);
  }

private:
  enum class Level : uint8_t { Process, Meta, Threads, Thread, Shared, Table, Schema, Markers };
  enum class List : uint8_t { Column, Rows, Strings, Libraries, Categories, Markers };

  Plan plan(std::string_view key, char opening) override {
    const bool isList = opening == '[';
    switch (levels_.empty() ? Level::Process : levels_.back()) {
    case Level::Process: return planInProcess(key, isList);
    case Level::Meta:
      if (key == "categories" && isList) return elements(List::Categories);
      return key == "sampleUnits" ? enter(Level::Meta) : Plan::Skip;
    case Level::Threads:
      if (isList) return Plan::Skip;
      process().threads.emplace_back();
      return enter(Level::Thread);
    case Level::Thread:
      libraries_ = &process().threads.back().libraries;
      if (key == "libs" && isList) return elements(List::Libraries);
      return key == "markers" ? enter(Level::Markers) : planInTables(key, isList, process().threads.back().tables);
    case Level::Shared: return planInTables(key, isList, process().shared);
    case Level::Table: return planInTable(key, isList);
    case Level::Markers: return key == "data" && isList ? elements(List::Markers) : Plan::Skip;
    case Level::Schema: break;
    }
    return Plan::Skip;
  }

  // Any wrapper counts as a process, which has no threads. `processes` has a whole profile for each child.
  Plan planInProcess(std::string_view key, bool isList) {
    if (key.empty() || key == "processes" || wrapperKeyOf(key)) {
      processes_.emplace_back();
      return enter(Level::Process);
    }
    libraries_ = &process().libraries;
    hasThreads_ |= key == "threads";
    if (isList && key == "threads") return enter(Level::Threads);
    if (isList) return key == "libs" ? elements(List::Libraries) : Plan::Skip;
    if (key == "meta") return enter(Level::Meta);
    return key == "shared" ? enter(Level::Shared) : Plan::Skip;
  }

  Plan planInTables(std::string_view key, bool isList, Tables& tables) {
    strings_ = &tables.strings;
    if (isList && isOneOf(key, {"stringTable", "stringArray"})) return elements(List::Strings);
    const auto* const kind = std::ranges::find(kTableKeys, key);
    if (kind == kTableKeys.end()) return Plan::Skip;
    if (isList)
      throw BadInput("This Firefox profile is from before 2015, and is not read. Open it in the Firefox Profiler, and "
                     "save it again.");
    table_ = &tables.byKind[kind - kTableKeys.begin()];
    *table_ = {};
    rows_ = 0;
    return enter(Level::Table);
  }

  Plan planInTable(std::string_view key, bool isList) {
    if (!isList) return key == "schema" ? enter(Level::Schema) : Plan::Skip;
    if (key == "data") return elements(List::Rows);
    if (!isWantedColumn(key) || table_->columns.size() >= kMostColumns) return Plan::Skip;
    table_->columns.push_back({.name = std::string(key)});
    return elements(List::Column);
  }

  Plan enter(Level level) {
    levels_.push_back(level);
    return Plan::Enter;
  }

  Plan elements(List list) {
    list_ = list;
    return Plan::Elements;
  }

  Process& process() { return processes_.back(); }

  void leave() override {
    if (levels_.takeLast() != Level::Process) return;
    if (!splitter.cutShortAt()) addSamples(process(), log);
    processes_.pop_back();
  }

  void passScalar(std::string_view key, std::string_view token) override {
    const std::string text = textOfToken(token);
    const Level level = levels_.back();
    if (level == Level::Meta) {
      if (key == "startTime") process().startMs = numberOf(key, text);
      if (key == "interval" && numberOf(key, text) >= 1e-6) process().intervalMs = numberOf(key, text);
      if (const double newest = key == "version" ? 36 : 70;
          isOneOf(key, {"version", "preprocessedProfileVersion"}) && parseDecimal(text) > newest)
        log.warnings().add("newer-version",
                           concat("This Firefox profile's ", key, " is ", text,
                                  ", which is newer than any that is known, so parts of it may be misread."));
      if (key == "product") process().product = text;
      if (key == "threadCPUDelta") process().cpuUnit = text;
    } else if (level == Level::Thread) {
      Thread& thread = process().threads.back();
      if (key == "name") thread.name = text;
      if (key == "tid") thread.tid = withoutZeroFraction(text);
      if (key == "pid") thread.pid = withoutZeroFraction(text);
      if (key == "processName") thread.processName = text;
    } else if (level == Level::Threads) {
      log.warnings().add("skipped-processes", "Child processes that an old Firefox stored as text were skipped. Open "
                                              "the file in the Firefox Profiler, and save it again.");
    } else if (level == Level::Table && key == "weightType") {
      table_->weightType = text;
    } else if (level == Level::Schema) {
      const uint64_t position = parseUnsigned(withoutZeroFraction(text)).value_or(kMostColumns);
      if (position < kMostColumns) columnAt(static_cast<size_t>(position)).name = key;
    }
  }

  Table::Cells& columnAt(size_t position) {
    if (position >= table_->columns.size()) table_->columns.resize(position + 1);
    return table_->columns[position];
  }

  void read(std::string_view array) override {
    parser.eachValue(array, "row", [&](json::value value) {
      switch (list_) {
      case List::Column: return table_->columns.back().numbers.push_back(cellOf(value));
      case List::Rows: return readRow(value);
      case List::Strings: return strings_->push_back(log.builder().string(scalarText(value)));
      case List::Libraries: return libraries_->push_back(libraryOf(value));
      case List::Categories:
        process().categories.emplace_back();
        return eachShownField(value, [&](std::string_view key, std::string_view text) {
          if (key == "name") process().categories.back() = text;
        });
      case List::Markers: ++markers_;
      }
    });
  }

  // A row may stop short, and the rest of it is then null.
  void readRow(json::value row) {
    size_t position = 0;
    for (auto cell : row.get_array()) {
      if (position == kMostColumns) break;
      PlainVector<double>& numbers = columnAt(position++).numbers;
      numbers.resize(rows_, NAN);
      numbers.push_back(cellOf(cell.value()));
    }
    ++rows_;
  }

  PlainVector<Level> levels_;
  std::vector<Process> processes_; // those that are open, from the outermost
  uint64_t markers_ = 0;
  bool hasThreads_ = false;

  // Where the elements of the current list go.
  List list_ = List::Column;
  Table* table_ = nullptr;
  size_t rows_ = 0;
  std::vector<StringId>* strings_ = nullptr;
  std::vector<Library>* libraries_ = nullptr;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<FirefoxReader>(context); }

} // namespace flamelet::firefox
