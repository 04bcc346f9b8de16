// Each fast path beside the plain way to the same answer.
#include "pprof_writer.h"
#include "read/common/protobuf.h"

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

} // namespace
} // namespace flamelet
