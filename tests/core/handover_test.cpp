// Engines that read side by side must give what one gives.
#include "profile_text.h"

namespace flamelet {
namespace {

using enum Session::Handover;

std::optional<std::string> sentBy(Session& helper, Session::Handover what) {
  std::string sent;
  const bool isSent =
      orFail(helper.handOver(what, [&](std::span<char> bytes) { sent.append(bytes.begin(), bytes.end()); }));
  return isSent ? std::optional(sent) : std::nullopt;
}

bool isAddedTo(Session& session, Session::Handover what, std::string_view sent) {
  return orFail(
      session.handOver(what, [&](std::span<char> room) { sent.remove_prefix(sent.copy(room.data(), room.size())); }));
}

// A snapshot has every column, in order, and the warnings.
std::string snapshotBytesOf(Session& session) { return orFail(session.exportAs(ExportKind::Snapshot, "{}", {})).bytes; }

// Reads the text in three parts, as the host does, checks the result, and returns how many parts a helper gave.
int partsAddedOf(std::string_view text) {
  Session session(compileWithStdRegex);
  session.beginFile("test");
  const size_t head = text.size() / 4;
  orFail(feedAll(session, text.substr(0, head), kAtOnce));
  std::vector<size_t> starts;
  for (const size_t offset : {text.size() / 3, 2 * text.size() / 3}) {
    const std::string_view slice = text.substr(offset, 4000);
    std::ranges::copy(slice, session.inbox(slice.size()).begin());
    if (const std::vector<size_t> records = session.wholeRecordsInInbox(slice.size()); !records.empty())
      starts.push_back(offset + records[0]);
  }
  starts.push_back(text.size());
  orFail(feedAll(session, text.substr(head, starts[0] - head), kAtOnce));
  int added = 0;
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    const std::string_view part = text.substr(starts[index], starts[index + 1] - starts[index]);
    Session helper(compileWithStdRegex);
    helper.beginFile("test");
    const std::optional<std::string> sent = feedAll(helper, part, kAtOnce) ? sentBy(helper, SendPart) : std::nullopt;
    if (sent && isAddedTo(session, AddPart, *sent))
      ++added;
    else
      orFail(feedAll(session, part, kAtOnce));
  }
  orFail(session.endFile());
  orFail(session.open());
  CHECK((snapshotBytesOf(session) == snapshotBytesOf(*sessionOf(text))));
  return added;
}

std::string randomPerf(Dice& dice, int samples, bool hasCallGraphs = true, std::string_view end = "\n") {
  std::string text;
  for (int sample = 0; sample < samples; ++sample) {
    const auto frame = [&] {
      return concat("7f00", 10 + dice.below(9), " f", dice.below(sample + 1), "+0x1 (/lib/l", dice.below(2), ".so)",
                    end);
    };
    text += concat(dice.below(2) == 0 ? "java " : "app ", 1 + dice.below(3 + (sample / 500)), " [00", dice.below(2),
                   "] ", fixedText(5 + (sample / 1000.0), 6), ": ", 1 + dice.below(9),
                   sample > 2500 && sample % 2 == 0 ? " cycles:" : " cpu-clock:");
    text += hasCallGraphs ? concat(end, '\t', frame(), '\t', frame(), end) : concat("  ", frame());
  }
  return text;
}

TEST_CASE("folded stacks that are read in parts are as if read whole, warnings and their lines included") {
  Dice dice(1);
  const std::string start = randomFolded(dice, 6000);
  const std::string end = "new;g_[k];--;waker 3\nf;worker 2 7\n" + randomFolded(dice, 6000);
  CHECK(partsAddedOf("# a comment\n" + start + end) == 2);
  CHECK(partsAddedOf(start + end + "no line end 5") == 2);
  for (const std::string_view odd : {"junk\n", "# a comment\n", "caf\xe9 1\n"}) {
    CHECK(partsAddedOf(concat(start, end, odd)) == 1);
    CHECK(partsAddedOf(concat(start, odd, end)) == 1);
  }
  CHECK(partsAddedOf(std::regex_replace(start + start, std::regex("\n"), " 4\n")) == 0);
  CHECK(partsAddedOf(std::regex_replace(start, std::regex("\n"), " 4\n") + end) == 0);
}

TEST_CASE("perf script that is read in parts is as if read whole") {
  Dice dice(2);
  const std::string text = randomPerf(dice, 4000);
  const std::string mapping = "app 1 1.000000: PERF_RECORD_MMAP2 1/1: [0x7f0000(0x1000) @ 0 <ab>]: r-xp /lib/l0.so\n";
  CHECK(partsAddedOf("# header\n" + text + "# footer\n") == 2);
  CHECK(partsAddedOf(randomPerf(dice, 4000, true, "\r\n")) == 2);
  CHECK(partsAddedOf(randomPerf(dice, 6000, false)) == 2);
  CHECK(partsAddedOf(text + "junk\n") == 1);
  CHECK(partsAddedOf(text.substr(0, text.size() - 12)) == 1);
  CHECK(partsAddedOf(mapping + text) == 0);
  CHECK(partsAddedOf(text + mapping + text) == 0);
}

TEST_CASE("perf script is never cut inside a sample, whatever its first samples look like") {
  Dice dice(4);
  const std::string flat = randomPerf(dice, 4500, false);
  const std::string withLines = std::regex_replace(flat, std::regex("\n"), "\n  work.c:16\n");
  const std::string mixed = flat + randomPerf(dice, 6000);
  // Each shift moves the cuts to other bytes of a sample.
  for (size_t shift = 0; shift < 180; shift += 30) {
    const std::string comment = concat("# ", std::string(shift, 'x'), '\n');
    CHECK(partsAddedOf(withLines + comment) == 2);
    CHECK(partsAddedOf(mixed + comment) == 2);
  }
}

TEST_CASE("files that another engine read are as if read here") {
  Dice dice(3);
  const std::string spans =
      concat(R"([{"traceId":"a","id":"1","name":"x","timestamp":1,"duration":9,"tags":{"k":")",
             std::string(3 << 20, 'v'), R"(","l":"w"}},{"traceId":"a","id":"2","tags":{"m":"n"}},7])");
  for (const NamedFiles& files : {NamedFiles{{"a", randomPerf(dice, 50)}, {"b", randomPerf(dice, 50) + "junk\n"}},
                                  NamedFiles{{"a", "# note\na;b 1\n"}, {"b", spans}}}) {
    Session session(compileWithStdRegex);
    Session helper(compileWithStdRegex);
    for (const auto& [name, bytes] : files) {
      helper.beginFile(name);
      orFail(feedAll(helper, bytes, kAtOnce));
      orFail(helper.endFile());
      REQUIRE(isAddedTo(session, AddFile, sentBy(helper, SendFile).value_or("")));
    }
    orFail(session.open());
    CHECK((snapshotBytesOf(session) == snapshotBytesOf(*sessionOfAll(files))));
  }
}

TEST_CASE("a snapshot is not handed over, since its view and its sides would be lost") {
  Session helper(compileWithStdRegex);
  helper.beginFile("test");
  orFail(feedAll(helper, snapshotBytesOf(*sessionOf("a;b 1\n")), kAtOnce));
  orFail(helper.endFile());
  CHECK(!sentBy(helper, SendFile));
}

} // namespace
} // namespace flamelet
