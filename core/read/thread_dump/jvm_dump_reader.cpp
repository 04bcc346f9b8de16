#include "base/numbers.h"
#include "base/text.h"
#include "read/common/head_tests.h"
#include "read/common/source_place.h"
#include "read/thread_dump/dump_reader.h"
#include "read/thread_dump/thread_dump_readers.h"

#include <map>

namespace flamelet::thread_dump {
namespace {

constexpr std::string_view kDumpTitle = "Full thread dump ";
constexpr std::string_view kStateTitle = "java.lang.Thread.State: ";

// `"main" #1 prio=5 …`, or from Thread.dump_to_file `#1 "main" RUNNABLE …`.
std::optional<std::string_view> threadNameIn(std::string_view line) {
  line = line.substr(0, line.find(" owned by \""));
  const size_t open = line.find('"');
  const size_t close = line.rfind('"');
  const bool isNumbered =
      line.starts_with('#') && open != std::string_view::npos && parseUnsigned(trim(line.substr(1, open - 1)));
  if (open == close || (open != 0 && !isNumbered)) return std::nullopt;
  return line.substr(open + 1, close - open - 1);
}

// Takes `app//` or `java.base@17/` off a name or a file. The slash in a lambda's class, before `0x` or digits, stays.
std::string_view withoutModule(std::string_view text) {
  for (size_t slash = text.find('/'); slash != std::string_view::npos; slash = text.find('/')) {
    if (slash + 1 < text.size() && isDigit(text[slash + 1])) break;
    text.remove_prefix(slash + 1);
  }
  return text;
}

// The class in `<0x0690800dd8> (a java.lang.Object)`.
std::string_view lockClassIn(std::string_view line) {
  const size_t article = std::min(line.find("(a "), line.find(", a "));
  if (article == std::string_view::npos) return "";
  line.remove_prefix(line.find("a ", article) + 2);
  return line.substr(0, line.find(')'));
}

class JvmDumpReader final : public DumpReader {
public:
  explicit JvmDumpReader(const ReadContext& context) : DumpReader(context, "threads") {}

  Content finish() override {
    if (awaitsEnd_)
      log.warnings().add("truncated",
                         "The dump is cut short, so threads may be missing, and the last may lack its outer frames.");
    return DumpReader::finish();
  }

private:
  // After the threads, the JVM names those that are in a deadlock, and then prints their stacks again.
  enum class Section : uint8_t { Threads, Deadlock, RepeatedStacks };

  void readLine(std::string_view line) override {
    const std::string_view text = trimStart(line);
    if (text.starts_with(kDumpTitle)) {
      awaitsEnd_ = text.contains("OpenJDK") || text.contains("HotSpot");
      return startDump();
    }
    if (text.starts_with("JNI global ref")) awaitsEnd_ = false;
    if (text.starts_with("Found one Java-level deadlock")) section_ = Section::Deadlock;
    if (text.starts_with("Java stack information for the threads")) section_ = Section::RepeatedStacks;
    if (text.starts_with("Found ") && text.contains(" deadlock") && text.ends_with('.')) {
      section_ = Section::Threads;
    } else if (section_ == Section::Deadlock) {
      readDeadlockLine(text);
    } else if (section_ == Section::Threads) {
      readThreadLine(line);
    }
  }

  void startDump() {
    beginDump();
    section_ = Section::Threads;
    numbers_ = {};
    waiters_.clear();
  }

  void readThreadLine(std::string_view line) {
    const std::string_view text = trimStart(line);
    if (line.empty()) return endThread();
    if (const std::optional<std::string_view> name = threadNameIn(line)) return readHeader(*name, line);
    if (!isInThread()) return skipUnlessUsual(text);
    if (text.starts_with(kStateTitle)) {
      std::string_view state = text.substr(kStateTitle.size());
      addLabel("state", takeWord(state));
    } else if (text.starts_with("Mounted virtual thread")) {
      beginCallees();
    } else if (text == "...") {
      addFrame(kTruncatedName, "", 0);
    } else if (startsWithAny(text, {"- waiting ", "- parking "})) {
      addLabel("lock", lockClassIn(text));
      if (!text.starts_with("- waiting on")) waiters_.emplace(name_, threads.size() - 1);
    } else if (text.starts_with("at ") || (text.ends_with(')') && !text.substr(0, text.find('(')).contains(' '))) {
      readFrame(withoutPrefix(text, "at "));
    } else {
      skipUnlessUsual(text);
    }
  }

  void readHeader(std::string_view name, std::string_view line) {
    std::string_view rest = line.substr(line.find('"') + name.size() + 2);
    std::string_view numbered = line.starts_with('#') ? line : rest;
    const std::string_view number = takeWord(numbered);
    // Dumps that have no title are told apart by a thread's coming again.
    if (number.starts_with('#') && numbers_.find(number) != kNone<StringId>) startDump();
    numbers_.intern(number);
    beginThread();
    addLabel("thread", name);
    for (rest = rest.substr(0, rest.find('"')); !rest.empty();) {
      const std::string_view word = takeWord(rest);
      if (isOneOf(word, {"RUNNABLE", "BLOCKED", "WAITING", "TIMED_WAITING"})) addLabel("state", word);
    }
    name_ = log.builder().string(name);
  }

  // `java.lang.Thread.run(java.base@17/Thread.java:840)`
  void readFrame(std::string_view text) {
    const size_t open = text.find('(');
    const SourcePlace place = open == std::string_view::npos
                                  ? SourcePlace{}
                                  : sourcePlaceIn(withoutModule(withoutSuffix(text.substr(open + 1), ")")));
    const bool hasFile = !isOneOf(place.file, {"Native Method", "Unknown Source"});
    addFrame(withoutModule(text.substr(0, open)), hasFile ? place.file : "", place.line);
  }

  // `"a":`, then `waiting to lock monitor 0x1 (object 0x2, a java.lang.Object),`, then `which is held by "b"`.
  void readDeadlockLine(std::string_view text) {
    endThread();
    if (text.starts_with('"') && text.ends_with("\":")) name_ = log.builder().string(text.substr(1, text.size() - 3));
    if (text.starts_with("waiting ")) awaitedLock_ = lockClassIn(text);
    const size_t holder = text.find("which is held by ");
    if (holder == std::string_view::npos) return;
    const std::string_view holderName = withoutSuffix(withoutPrefix(text.substr(holder + 17), "\""), "\"");
    // The report has only names, so of several threads with one name the first that waits for a lock is taken.
    const auto waiter = waiters_.lower_bound(name_);
    if (waiter == waiters_.end() || waiter->first != name_)
      return log.warnings().add(
          "unknown-deadlock",
          "The JVM reports a deadlock of a thread that the dump does not show as waiting for a lock.");
    LabelSetId& labels = threads[waiter->second].labels;
    labels = log.withLabel(labels, kDeadlockKey,
                           concat(awaitedLock_.empty() ? "lock" : awaitedLock_, " held by ", holderName));
    waiters_.erase(waiter);
  }

  void skipUnlessUsual(std::string_view text) {
    const bool isAddressOrDate = text.empty() || isDigit(text.front());
    if (!isAddressOrDate && !startsWithAny(text, {"- ", "}", "Threads class SMR info", "_java_thread_list",
                                                  "_to_delete_list", "JNI global ref", "Locked ownable synchronizers",
                                                  "No compile task", "Compiling:", "Carrying virtual thread"}))
      skip(text);
  }

  Section section_ = Section::Threads;
  bool awaitsEnd_ = false; // HotSpot ends a dump with its count of JNI references

  // Of the latest dump.
  StringPool numbers_;
  std::multimap<StringId, size_t> waiters_; // the threads that wait for a lock, by name

  // The thread, or the entry of a deadlock, that is being read.
  StringId name_{};
  std::string awaitedLock_;
};

} // namespace

bool matchesJvm(std::string_view head) {
  if (hasLineStarting(head, kDumpTitle) || hasLineStarting(head, kStateTitle)) return true;
  for (bool isUnderThread = false; !head.empty();) {
    const std::string_view line = takeLine(head);
    if (isUnderThread && line.find_first_of(" \t") == 0 && line.ends_with(')') && line.contains("java.")) return true;
    isUnderThread = threadNameIn(line).has_value();
  }
  return false;
}

std::unique_ptr<Reader> makeJvmReader(const ReadContext& context) { return std::make_unique<JvmDumpReader>(context); }

} // namespace flamelet::thread_dump
