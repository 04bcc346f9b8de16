#include "../fuzz/targets.h"
#include "files.h"
#include "support.h"

#include <filesystem>

namespace flamelet::fuzz {
namespace {

// Each target's folder has seeds, which are valid, and what the fuzzer has found.
void eachInput(std::string_view prefix, const std::function<void(const std::string&, const std::string&)>& visit) {
  size_t count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(FUZZ_INPUTS)) {
    if (!entry.is_regular_file() || !entry.path().filename().string().starts_with(prefix)) continue;
    INFO(entry.path().string());
    visit(entry.path().parent_path().filename().string(), contentsOf(entry.path()));
    ++count;
  }
  CHECK(count > 0);
}

bool isReader(std::string_view target) {
  return !isOneOf(target, {"snapshot", "selector", "view-state", "elf", "samply-symbols"});
}

TEST_CASE("the fuzzers' seeds and findings do no harm") {
  eachInput("", [](const std::string& target, const std::string& bytes) { CHECK_NOTHROW(runTarget(target, bytes)); });
}

TEST_CASE("every reader gives the same result wherever its input is split") {
  eachInput("seed", [](const std::string& target, const std::string& bytes) {
    if (!isReader(target)) return;
    std::string format;
    const std::string whole = readInTwo(bytes, 0, &format);
    REQUIRE(format.starts_with(target.substr(0, target.find('.'))));
    size_t firstDifference = 1;
    while (firstDifference <= bytes.size() && readInTwo(bytes, firstDifference) == whole) ++firstDifference;
    CHECK(firstDifference == bytes.size() + 1);
  });
}

// A list of lines or of values can end after any of them, and a folded line after any digit of its weight.
bool couldBeWhole(std::string_view target, std::string_view cut, std::string_view lost) {
  if (trim(lost).empty()) return true;
  if (target == "folded" || target == "perf-script") return true;
  if (target == "stack-text") return isDigit(trimEnd(cut).back()) || cut.ends_with('\n');
  // Go's dump has no mark at its end. A JVM's has one, before its deadlocks.
  if (target == "thread-dump.go") return !cut.starts_with("goroutine profile");
  if (target == "thread-dump.jvm") return cut.contains("JNI global ref");
  if (target == "signoz.csv") return cut.ends_with(',') || cut.ends_with('\n');
  if (target == "flamegraph-html") return cut.contains("</script>");
  if (target == "otlp.protobuf") return lost.front() == '\n' || lost.front() == '\0';
  if (target == "trace-event" && cut.starts_with('['))
    return trimEnd(cut).ends_with('}') || trimEnd(cut).ends_with("},");
  return trimEnd(cut).ends_with('}') && trimStart(lost).starts_with('{');
}

TEST_CASE("a file that is cut short gives an error or a warning wherever that can be seen") {
  eachInput("seed", [](const std::string& target, const std::string& bytes) {
    if (!isReader(target) && target != "snapshot") return;
    for (size_t size = 1; size < bytes.size(); ++size) {
      const std::string_view cut = std::string_view(bytes).substr(0, size);
      if (couldBeWhole(target, cut, bytes.substr(size))) continue;
      const Result<Document> document = tryLoad(cut);
      if (!document || showWarnings(document->warnings).contains("truncated")) continue;
      // What is left of a header may be too little to tell the format by.
      if (showWarnings(document->warnings).contains("doubtful-format")) continue;
      // Trailing padding and optional fields may go unmissed, but then nothing that was read may differ.
      INFO(size);
      CHECK(orFail(sessionOf(cut)->runCommand("top", "{}", {})) ==
            orFail(sessionOf(bytes)->runCommand("top", "{}", {})));
    }
  });
}

} // namespace
} // namespace flamelet::fuzz
