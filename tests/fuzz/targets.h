#pragma once

#include "read/detection.h"
#include "session/questions.h"
#include "snapshot/snapshot.h"

#include <array>
#include <numeric>
#include <set>
#include <stdexcept>

// What is done with one input, by libFuzzer and by the tests that replay what it found. A fault is a sanitizer's
// report, or a std::logic_error.
namespace flamelet::fuzz {

inline void expect(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

// The product's patterns are compiled by its shell, and tested there.
inline Result<Matcher> literalPattern(const Pattern& pattern) {
  return [source = std::string(pattern.source)](std::string_view text) { return text.contains(source); };
}

// A snapshot of all that a reader makes of the bytes when they come in two parts, or else its error.
inline std::string readInTwo(std::string_view bytes, size_t firstSize, std::string* format = nullptr) try {
  const PatternCompiler patterns = literalPattern;
  Warnings warnings;
  std::string name;
  const auto reader =
      openReader(bytes.substr(0, kHeadSize), {.warnings = &warnings, .patterns = &patterns, .format = &name});
  InputBuffer input;
  input.append(bytes.substr(0, firstSize));
  input.drop(reader->consume(input.bytes(), false));
  input.append(bytes.substr(firstSize));
  reader->consume(input.bytes(), true);
  const Content content = reader->finish();
  if (format != nullptr) *format = name;
  // Bad UTF-8 is noticed a batch at a time, so the order of the warnings may differ.
  std::set<std::string> lines;
  for (const Warning& warning : warnings.list()) lines.insert(concat(warning.code, ' ', warning.count));
  return std::accumulate(lines.begin(), lines.end(), writeSnapshot(content, {}, {}).value_or(""));
} catch (const BadInput&) {
  return "refused";
}

inline Result<void> feed(auto& target, std::string_view bytes) {
  std::ranges::copy(bytes, target.inbox(bytes.size()).begin());
  return target.feed(bytes.size());
}

inline std::unique_ptr<Session> opened(std::string_view bytes, std::string_view attachment = "") {
  auto session = std::make_unique<Session>(literalPattern);
  for (const std::string_view file : {bytes, attachment}) {
    session->beginFile("input");
    if (!feed(*session, file) || !session->endFile()) return nullptr;
    if (attachment.empty()) break;
  }
  return session->open() ? std::move(session) : nullptr;
}

inline void lookAt(Session& session, std::string_view state) {
  const Result<ViewState> parsed = parseViewState(state);
  if (!parsed || !session.screen().apply(*parsed)) return;
  Screen& screen = *session.screen().get();
  const Viewport viewport{.pixels = 100, .rows = 20};
  screen.pane().picture(viewport);
  screen.pane().pick(viewport, 0.5, 1);
  screen.pane().walk(Direction::Next);
  screen.pane().walk(Direction::Hottest);
  screen.pane().hit(1);
  screen.findings();
  std::ignore = ask(session, "timeline", "[]");
  std::ignore = ask(session, "labels", R"([""])");
  std::ignore = ask(session, "series", "[]");
  std::ignore = ask(session, "source", "[[]]");
  std::ignore = ask(session, "examples", R"([""])");
  for (const TableKind kind :
       {TableKind::Functions, TableKind::Tree, TableKind::Waterfall, TableKind::Traces, TableKind::Services})
    screen.table(kind, 0, 3);
}

// What was read can be shown, and its snapshot has the same numbers.
inline void useAll(Session& session) {
  lookAt(session, R"({"view":"time","search":"a"})");
  lookAt(session, R"({"view":"waterfall","search":"a=\"b\"","squeezeGaps":true})");
  lookAt(session, R"({"view":"flame","collapseChains":true})");
  const Result<Exported> snapshot = session.exportAs(ExportKind::Snapshot, "{}", {});
  expect(snapshot.has_value(), "what is open can be saved");
  const std::unique_ptr<Session> again = opened(snapshot->bytes);
  expect(again != nullptr, "a snapshot opens");
  expect(again->runCommand("top", "{}", {}).value_or("") == session.runCommand("top", "{}", {}).value_or(""),
         "a snapshot has the same numbers");
}

// These say whether the input was of their kind, and so is worth building on.
inline bool tryReader(std::string_view format, std::string_view bytes) {
  std::string found;
  const std::string whole = readInTwo(bytes, 0, &found);
  if (!found.empty() && !found.starts_with(format)) return false;
  expect(readInTwo(bytes, bytes.size() / 2) == whole, "the result does not depend on the chunks");
  if (const std::unique_ptr<Session> session = found.empty() ? nullptr : opened(bytes)) useAll(*session);
  return true;
}

inline bool trySnapshot(std::string_view bytes) {
  if (!startsAsSnapshot(bytes)) return false;
  if (const std::unique_ptr<Session> session = opened(bytes)) useAll(*session);
  return true;
}

// Feeds a binary as a host that can seek does. `fed` receives how many bytes that took.
inline Result<Document> readByRanges(std::string_view bytes, size_t* fed = nullptr) {
  Loader loader("input", literalPattern);
  size_t count = 0;
  for (std::optional<ByteRange> range = ByteRange{.size = 4}; range;) {
    const std::string_view part = bytes.substr(std::min<uint64_t>(range->offset, bytes.size()), range->size);
    count += part.size();
    const Result<std::optional<ByteRange>> next = feed(loader, part).and_then([&] { return loader.seek(); });
    if (!next) return std::unexpected(next.error());
    range = *next;
  }
  if (fed != nullptr) *fed = count;
  return loader.finish();
}

inline std::string showSymbols(const Result<Document>& document) {
  std::string text;
  if (!document || !document->content.symbols) return "refused";
  for (const SymbolTable& table : *document->content.symbols) {
    for (const SymbolTable::Symbol& symbol : table.symbols)
      text += concat(symbol.start, ' ', symbol.end, ' ', table.textAt(symbol.name), '\n');
  }
  return text;
}

// Addresses in a binary called `input`, with no build id: some in a range where it is loaded, and some in none.
inline constexpr std::string_view kUnnamed =
    R"({"meta":{"interval":1,"version":24},"libs":[{"name":"input","path":"input","start":4096,"end":8192,"offset":0},)"
    R"({"name":"app","path":"app","start":65536,"end":300000000,"offset":4096}],"threads":[{"name":"a","stringTable":)"
    R"(["0x1274","0x12a4","0x1115c","0x10001144"],"frameTable":{"schema":{"location":0},"data":[[0],[1],[2],[3]]},)"
    R"("stackTable":{"schema":{"prefix":0,"frame":1},"data":[[null,0],[0,1],[1,2],[2,3]]},)"
    R"("samples":{"schema":{"stack":0,"time":1},"data":[[1,1],[3,2]]}}]})";

inline bool trySymbols(std::string_view format, std::string_view attachment) {
  Loader loader("input", literalPattern);
  const Result<Document> whole = feed(loader, attachment).and_then([&] { return loader.finish(); });
  if (whole ? whole->format != format : format == "elf" && !attachment.starts_with("\177ELF")) return false;
  if (format == "elf")
    expect(showSymbols(readByRanges(attachment)) == showSymbols(whole), "ranges give what the whole file does");
  if (!whole) return true;
  const std::unique_ptr<Session> session = opened(kUnnamed, attachment);
  expect(session != nullptr, "a profile opens with any symbols that were read");
  useAll(*session);
  return true;
}

inline constexpr std::array<std::string_view, 2> kSubjects = {
    "app 7 [0] 1.0: 10 cpu-clock:\n\t1 a (/x)\n\t2 main (/x)\n\napp 8 [1] 1.5: 30 cpu-clock:\n\t3 b (/x)\n\t2 main "
    "(/x)\n",
    R"([{"traceId":"a","id":"1","name":"get","timestamp":1700000000000000,"duration":9,"tags":{"size":"12"}},)"
    R"({"traceId":"a","id":"2","parentId":"1","name":"sql","timestamp":1700000000000001,"duration":3,"tags":{"error":""}}])"};

inline bool trySelector(std::string_view text) {
  for (const std::string_view subject : kSubjects) {
    const std::unique_ptr<Session> session = opened(subject);
    std::ignore = ask(*session, "checkSelector", concat('[', toJson(text), ']'));
    lookAt(*session, jsonObject([&](JsonWriter& json) { json.field("selector", text); }));
  }
  return true;
}

inline bool tryViewState(std::string_view text) {
  if (!parseViewState(text)) return true;
  for (const std::string_view subject : kSubjects) {
    const std::unique_ptr<Session> session = opened(subject);
    lookAt(*session, text);
    std::ignore = session->exportAs(ExportKind::Svg, text, {});
    std::ignore = session->exportAs(ExportKind::Snapshot, text, {.redact = true});
  }
  return true;
}

// A target is a folder of tests/fuzz/inputs. That of a reader has its format's name, or that and `.` and more.
inline bool runTarget(std::string_view target, std::string_view bytes) {
  if (target == "snapshot") return trySnapshot(bytes);
  if (target == "elf" || target == "samply-symbols") return trySymbols(target, bytes);
  if (target == "selector") return trySelector(bytes);
  if (target == "view-state") return tryViewState(bytes);
  return tryReader(target.substr(0, target.find('.')), bytes);
}

} // namespace flamelet::fuzz
