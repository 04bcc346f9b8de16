// Each fast path beside the plain way to the same answer.
#include "base/pyramid.h"
#include "pprof_writer.h"
#include "profile_text.h"
#include "read/common/protobuf.h"
#include "read/common/span_times.h"
#include "json/json_integers.h"

#include <charconv>
#include <map>

namespace flamelet {
namespace {

TEST_CASE("packed numbers of every length are read as they were written") {
  Dice dice(2);
  for (int round = 0; round < 500; ++round) {
    std::vector<uint64_t> written(dice.below(9));
    std::string packed;
    for (uint64_t& value : written) {
      value = ((uint64_t{dice.below(UINT32_MAX)} << 32U) | dice.below(UINT32_MAX)) >> dice.below(64);
      packed += varint(value);
    }
    const std::string message = nested(1, packed);
    ProtoFields fields(message);
    fields.next();
    std::vector<uint64_t> read;
    fields.eachNumber([&](uint64_t value) { read.push_back(value); });
    REQUIRE(read == written);
  }
}

TEST_CASE("location ids on both sides of 32 bits stay apart") {
  constexpr int64_t kHalf = int64_t{1} << 31U;
  Pprof pprof = cpuProfile();
  pprof.location(1, {"one"}).location(kHalf - 1, {"below"}).location(kHalf, {"at"}).location((2 * kHalf) + 1, {"past"});
  pprof.sample({(2 * kHalf) + 1, kHalf, kHalf - 1, 1}, {5});
  CHECK(showSamples(profileOf(pprof.bytes())) == "one > below > at > past = 5\n");
}

TEST_CASE("strings interned in batches get the ids that they get one by one") {
  Dice dice(3);
  StringPool batched;
  StringPool plain;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> texts(dice.below(StringPool::kLargestBatch + 1));
    for (std::string& text : texts) text = dice.below(20) == 0 ? "" : concat('<', dice.below(700), '>');
    const std::vector<std::string_view> views(texts.begin(), texts.end());
    std::vector<StringId> ids(texts.size());
    batched.internAll(views, ids);
    for (size_t at = 0; at < texts.size(); ++at) REQUIRE(ids[at] == plain.intern(texts[at]));
  }
}

std::map<std::vector<GroupId>, std::array<double, 3>> valuesByPath(const CallTree& tree) {
  std::map<std::vector<GroupId>, std::array<double, 3>> values;
  for (const NodeId node : tree.parent.ids()) {
    if (tree.width[node] > 0) values[groupsDownTo(tree, node)] = {tree.self[node], tree.total[node], tree.width[node]};
  }
  return values;
}

TEST_CASE("a tree that borrows its shape has the values of one built from nothing") {
  Dice dice(4);
  const Analysed whole(randomFolded(dice, 200));
  SampleValues values = whole.profile.metrics[0].values;
  SampleValues base = values;
  for (double& value : values) value *= static_cast<double>(dice.below(3)) - 1;
  for (double& value : base) value *= dice.below(2);
  for (const SampleValues* other : {static_cast<SampleValues*>(nullptr), &base}) {
    CHECK(valuesByPath(withOtherValues(whole.tree, whole.profile, whole.stacks, values, other)) ==
          valuesByPath(buildCallTree(whole.profile, whole.stacks, values, other, Pruning::Valueless)));
  }
}

TEST_CASE("the first rows of a table that is sorted in part are those of the whole") {
  Dice dice(5);
  std::string text;
  for (int line = 0; line < 200; ++line) text += concat('f', line, ' ', 1 + dice.below(30), '\n');
  const Analysed analysed(text);
  const std::vector<FunctionRow> whole = functionTable(analysed.tree, analysed.grouping);
  for (const size_t needed : {0, 1, 7, 199, 200}) {
    std::vector<FunctionRow> rows = functionCosts(analysed.tree, analysed.grouping.names.size());
    sortBySelf(rows, analysed.grouping, needed);
    for (size_t row = 0; row < needed; ++row) REQUIRE(rows[row].group == whole[row].group);
  }
}

std::optional<std::vector<int32_t>> integersIn(std::string_view array, bool areLists) {
  const std::string padded = concat(array, std::string(simd::kPadding, '7'));
  PlainVector<int32_t> integers;
  const std::string_view text = std::string_view(padded).substr(0, array.size());
  const bool isRead = areLists ? readIntegerLists(text, integers) : readIntegers(text, integers);
  return isRead ? std::optional(listOf(integers)) : std::nullopt;
}

std::string replacedAll(std::string text, std::string_view old, std::string_view with) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

std::string showShape(const CallTree& tree) {
  std::string text;
  for (const NodeId node : tree.parent.ids())
    text += concat(indexOf(tree.parent[node]), ' ', indexOf(tree.group[node]), ' ', exactText(tree.total[node]), '\n');
  return text;
}

TEST_CASE("arrays of small integers are read at once, and anything else is left to the JSON parser") {
  CHECK(integersIn("[0,1, -20 ,\n9999999]", false) == std::vector{0, 1, -20, 9999999});
  CHECK(integersIn("[ [1,2] , [ ],[3]]", true) == std::vector{1, 2, kEndOfList, kEndOfList, 3, kEndOfList});
  for (const std::string_view odd : {"[1.5]", "[1e3]", "[01]", "[-0]", "[-]", "[1,,2]", "[1,]", "[1 2]", "[10000000]",
                                     "[\"1\"]", "[null]", "[[1]]", "[1]]", "[+1]"})
    CHECK_MESSAGE(!integersIn(odd, false), odd);
  for (const std::string_view odd : {"[1]", "[[1],2]", "[[1][2]]", "[[[1]]]", "[[1]", "[[1],]", "[[1]]]", "[[]"})
    CHECK_MESSAGE(!integersIn(odd, true), odd);
}

TEST_CASE("a JSON profile is the same whether or not its numbers can take the fast path") {
  Dice dice(7);
  std::string nodes = R"j({"id":1#,"callFrame":{"functionName":"(root)"}})j";
  for (int id = 2; id <= 30; ++id)
    nodes += concat(R"(,{"id":)", id, R"(#,"parent":)", 1 + dice.below(id - 1), R"(#,"callFrame":{"functionName":"f)",
                    id % 7, "\"}}");
  std::string samples;
  std::string deltas;
  std::string stacks;
  for (int sample = 0; sample < 500; ++sample) {
    const std::string_view comma = sample == 0 ? "" : ",";
    samples += concat(comma, 2 + dice.below(29), '#');
    deltas += concat(comma, static_cast<int>(dice.below(200)) - 20, '#');
    stacks += concat(comma, "[0#,", dice.below(3), "#,", dice.below(3), "#]");
  }
  for (const std::string& file :
       {concat(R"({"nodes":[)", nodes, R"(],"startTime":0,"samples":[)", samples, R"(],"timeDeltas":[)", deltas, "]}"),
        concat(R"({"shared":{"frames":[{"name":"a"},{"name":"b"},{"name":"a"}]},"profiles":[{"samples":[)", stacks,
               R"(],"weights":[)", deltas, "]}]}")}) {
    const std::string plain = replacedAll(file, "#", ".0");
    for (const size_t chunkSize : {size_t{100}, kAtOnce})
      CHECK(showSamples(profileOf(replacedAll(file, "#", ""), chunkSize)) == showSamples(profileOf(plain)));
    const Analysed analysed(plain);
    StackTree lookedUp = analysed.stacks;
    lookedUp.areDistinct = false;
    CHECK(showShape(analysed.tree) ==
          showShape(buildCallTree(analysed.profile, lookedUp, analysed.profile.metrics[0].values)));
  }
}

TEST_CASE("whole numbers, times and fixed decimals agree with the C library's") {
  Dice dice(3);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (uint32_t size = 1 + dice.below(21); size > 0; --size)
      text += "0123456789012345678901234567890123456789/:\xb0"[dice.below(43)];
    uint64_t expected = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    CHECK(parseUnsigned(text) == (isNumber ? std::optional(expected) : std::nullopt));
    for (const TimeUnit unit : {TimeUnit::Nanoseconds, TimeUnit::Microseconds, TimeUnit::Milliseconds})
      CHECK(parseNanoseconds(text, unit) == parseNanoseconds(text + ".0", unit));

    const double value = dice.below(2'000'000) / std::array{1.0, 8.0, 200.0, 2000.0, 7e5}[dice.below(5)];
    const int decimals = static_cast<int>(dice.below(5));
    std::array<char, 40> printed{};
    std::ignore = std::snprintf(printed.data(), printed.size(), "%.*f", decimals, value);
    CHECK(fixedText(value, decimals) == printed.data());
  }
}

TEST_CASE("a perf frame that recurs is read as it was the first time, until its binary is mapped anew") {
  const std::string sample =
      "app 1 1.000000: 5 cycles:\n\t7f0010 Lf/G;::h+0x1 (/lib/a.so)\n\t7f0020 main (/lib/a.so)\n\n";
  const std::string mapping = "app 1 1.000000: PERF_RECORD_MMAP2 1/1: [0x7f0000(0x1000) @ 0 <ab>]: r-xp /lib/a.so\n";
  const std::string text = sample + sample + mapping + sample + replacedAll(sample, "app", "java") + sample;
  // A frame that is indented with spaces is never taken from the cache.
  const Profile fast = profileOf(text);
  const Profile plain = profileOf(replacedAll(text, "\t", "    "));
  CHECK(showSamples(fast) == showSamples(plain));
  CHECK(std::ranges::equal(fast.frames, plain.frames));
  CHECK(std::ranges::equal(fast.samples.stack, plain.samples.stack));
  CHECK(fast.mappings.size() == 2);
}

TEST_CASE("spans in an array are read in batches, which end at anything that is no object") {
  const auto span = [](int id) {
    return concat(R"({"traceId":"a","id":")", id, R"(","name":"x]","timestamp":1,"duration":1})");
  };
  const Document document =
      load(concat('[', span(1), ",\n", span(2), ",7,", span(3), ",[", span(4), "],", span(5), ",\"s\"]"));
  CHECK(document.content.traces->spans.key.size() == 5);
  CHECK(showWarnings(document.warnings) == "skipped-values 2");
  CHECK(refusalOf(concat('[', span(1), ' ', span(2), ']')) == Contains("expected ',' or ']'"));
}

TEST_CASE("a call tree that is taken from distinct stacks is the one that looking them up gives") {
  Dice dice(5);
  const std::string text = randomFolded(dice, 300);
  for (const auto& [file, isTaken] : {std::pair(text, true), std::pair(text + "f_[k];f 1\nf;f 1\n", false)}) {
    const Analysed analysed(file);
    CHECK(analysed.stacks.areDistinct == isTaken);
    StackTree lookedUp = analysed.stacks;
    lookedUp.areDistinct = false;
    CHECK(showShape(analysed.tree) ==
          showShape(buildCallTree(analysed.profile, lookedUp, analysed.profile.metrics[0].values)));
  }
}

TEST_CASE("a filter or a transform leaves the profile's own values as they were") {
  const auto session = sessionOf("a;b 2\na;c 3\n");
  const std::string before = orFail(session->runCommand("top", "{}", {}));
  orFail(applyState(*session, R"({"selection":{"function":"b"}})"));
  answerOf(*session, "labels", "", 0);
  orFail(session->runCommand("top", R"({"transforms":[{"kind":"drop","function":"b"}]})", {}));
  CHECK(orFail(session->runCommand("top", "{}", {})) == before);
}

TEST_CASE("top gives the same for spans that were aggregated without their labels, and a filter still finds those") {
  const std::string spans = R"([{"traceId":"a","id":"1","name":"x","timestamp":1,"duration":9,"tags":{"k":"v"}},
    {"traceId":"a","id":"2","parentId":"1","name":"y","timestamp":2,"duration":3}])";
  const auto labelled = sessionOf(spans);
  orFail(labelled->runCommand("info", "{}", {}));
  const auto session = sessionOf(spans);
  for (const std::string_view state :
       {"{}", R"({"selector":"k=v"})", R"({"groupByLabel":"k"})", R"({"split":"k"})", "{}"})
    CHECK(orFail(session->runCommand("top", state, {})) == orFail(labelled->runCommand("top", state, {})));
  const auto other = sessionOf(spans);
  orFail(other->runCommand("top", "{}", {}));
  CHECK(orFail(other->runCommand("info", "{}", {})) == orFail(labelled->runCommand("info", "{}", {})));
}

TEST_CASE("a pyramid's searches and sums are those of a scan") {
  Dice dice(11);
  for (const size_t size : {1, 16, 17, 256, 5000}) {
    std::vector<int> items(size);
    for (int& item : items) item = dice.below(300) == 0 ? 1 : 0;
    items[0] = 1;
    const auto itemAt = [&](size_t at) { return items[at]; };
    const auto isSet = [&](size_t at) { return items[at] != 0; };
    const auto mayHave = [](int sum) { return sum > 0; };
    const Pyramid<int> pyramid(size, itemAt);
    for (int round = 0; round < 200; ++round) {
      const size_t to = 1 + dice.below(size);
      const size_t from = dice.below(to);
      const auto range = std::span(items).first(to).subspan(from);
      CHECK(pyramid.summaryOf(from, to, itemAt) == std::ranges::count(range, 1));
      CHECK(pyramid.first(from, to, mayHave, isSet) == from + (std::ranges::find(range, 1) - range.begin()));
      size_t last = to - 1;
      while (items[last] == 0) --last;
      CHECK(pyramid.last(to, mayHave, isSet) == last);
    }
  }
}

} // namespace
} // namespace flamelet
