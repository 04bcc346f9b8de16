#include "query/inverted_tree.h"
#include "support.h"

#include <map>
#include <sstream>

namespace flamelet {
namespace {

// The naive model: a value for each whole stack.
using Stacks = std::map<Path, double>;

Stacks naiveStacks(const std::string& folded) {
  Stacks stacks;
  std::istringstream lines(folded);
  std::string stack;
  for (double weight = 0; lines >> stack >> weight;) {
    Path path;
    std::istringstream names(stack);
    for (std::string name; std::getline(names, name, ';');) path.push_back(name);
    stacks[path] += weight;
  }
  return stacks;
}

std::optional<Path> naivelyTransformed(Path path, const Transform& transform) {
  const auto first = std::ranges::find(path, transform.function);
  const bool holdsIt = first != path.end();
  switch (transform.kind) {
  case TransformKind::Focus: return holdsIt ? std::optional(Path(first, path.end())) : std::nullopt;
  case TransformKind::FocusSubtree:
    if (path.size() < transform.frame.size() ||
        !std::ranges::equal(transform.frame, path | std::views::take(transform.frame.size())))
      return std::nullopt;
    return Path(path.begin() + std::ssize(transform.frame) - 1, path.end());
  case TransformKind::Drop: return holdsIt ? std::nullopt : std::optional(path);
  case TransformKind::Merge: std::erase(path, transform.function); break;
  case TransformKind::Keep:
    std::erase_if(path, [&](const std::string& name) { return !name.contains(transform.pattern); });
    break;
  case TransformKind::CollapseRecursion: path.erase(std::ranges::unique(path).begin(), path.end()); break;
  case TransformKind::HideStandardLibrary:
  case TransformKind::OnlyOwnCode: break; // every name here is own code
  }
  return path;
}

Path namesDownTo(const CallNodes& nodes, const Grouping& grouping, NodeId node) {
  Path path;
  for (const GroupId group : groupsDownTo(nodes, node)) path.emplace_back(grouping.names[group]);
  return path;
}

TEST_CASE("any run of transforms keeps or drops exactly what a naive model does, and children fit their parents") {
  Dice dice(5);
  for (int round = 0; round < 60; ++round) {
    const std::string folded = randomFolded(dice, 150);
    const auto anyName = [&] { return std::string(1 + (5 * dice.below(5)), 'f'); };
    Query query;
    Stacks expected = naiveStacks(folded);
    for (uint32_t count = 1 + dice.below(3); count > 0; --count) {
      Transform transform{
          .kind = static_cast<TransformKind>(dice.below(7)), .function = anyName(), .frame = {anyName(), anyName()}};
      if (transform.kind == TransformKind::Keep) transform.pattern = anyName();
      query.transforms.push_back(transform);
      for (const auto& [path, weight] : std::exchange(expected, {})) {
        if (const std::optional<Path> next = naivelyTransformed(path, transform)) expected[*next] += weight;
      }
    }
    const Profile profile = profileOf(folded);
    const QueryResult analysis = orFail(runQuery(profile, query, compileWithStdRegex));
    Stacks actual;
    int misfits = 0;
    for (const NodeId node : analysis.tree.parent.ids()) {
      if (analysis.tree.self[node] != 0)
        actual[namesDownTo(analysis.tree, analysis.grouping, node)] += analysis.tree.self[node];
      double children = 0;
      for (const NodeId child : analysis.tree.children()[indexOf(node)]) children += analysis.tree.total[child];
      misfits += children + analysis.tree.self[node] == analysis.tree.total[node] ? 0 : 1;
    }
    CHECK(actual == expected);
    CHECK(misfits == 0);
  }
}

TEST_CASE("the inverted tree agrees with reversed stacks, and is built only as far as it is asked") {
  Dice dice(6);
  const std::string folded = randomFolded(dice, 200);
  Stacks expected;
  for (const auto& [path, weight] : naiveStacks(folded)) {
    for (auto end = path.rbegin(); end != path.rend();) expected[Path(path.rbegin(), ++end)] += weight;
  }
  const Analysed analysed(folded);
  InvertedTree inverted(&analysed.tree);
  const size_t roots = inverted.childrenOf(kRoot<NodeId>).size();
  CHECK(inverted.nodes().parent.size() == roots + 1);
  Stacks actual;
  for (size_t index = 1; index < inverted.nodes().parent.size(); ++index) {
    inverted.childrenOf(idAt<NodeId>(index));
    actual[namesDownTo(inverted.nodes(), analysed.grouping, idAt<NodeId>(index))] =
        inverted.nodes().total[idAt<NodeId>(index)];
  }
  CHECK(actual == expected);
}

TEST_CASE("a sandwich of a recursive function counts each sample once, above and below") {
  const auto session = sessionOf("main;walk (a.py:1);walk (a.py:2);visit 3\nmain;other;walk (a.py:2) 1\nmain 5\n");
  const std::string report =
      orFail(session->runCommand("tree", R"json({"selection":{"function":"walk (a.py)"}})json", {}));
  CHECK(report.contains(
      R"json("callers":[{"name":"walk (a.py)","depth":0,"self":4,"total":4},{"name":"main","depth":1,"self":0,"total":3},{"name":"other","depth":1,)json"));
  CHECK(report.contains(
      R"json("callees":[{"name":"walk (a.py)","depth":0,"self":1,"total":4},{"name":"walk (a.py)","depth":1,"self":0,"total":3},)json"));
  CHECK(report.contains(
      R"("lines":[{"name":"a.py:2","depth":0,"self":1,"total":4},{"name":"a.py:1","depth":0,"self":0,"total":3}])"));
}

std::string namesBy(std::string_view state) {
  const auto session =
      sessionOf("main (a.py:1);f (lib/b.py:2);g (lib/b.py:3);java/util/Map.get;_ZN3app3runEv;sys_read_[k] 1\n");
  const std::string report = orFail(session->runCommand("tree", state, {}));
  std::string names;
  for (size_t at = report.find(R"("name":")"); at != std::string::npos; at = report.find(R"("name":")", at + 1)) {
    names += report.substr(at + 8, report.find('"', at + 8) - at - 8) + ';';
  }
  return names;
}

TEST_CASE("frames are grouped by line, file or package, and the standard library can be hidden") {
  CHECK(namesBy(R"({"by":"line"})") ==
        "main (a.py):1;f (lib/b.py):2;g (lib/b.py):3;java/util/Map.get;app::run;sys_read;");
  CHECK(namesBy(R"({"by":"file"})") == "a.py;lib/b.py;(no file);");
  CHECK(namesBy(R"({"by":"package"})") == "a.py;lib/b.py;java/util;app;(kernel);");
  CHECK(namesBy(R"({"transforms":[{"kind":"hide-standard-library"}]})") ==
        "main (a.py);f (lib/b.py);g (lib/b.py);app::run;");
}

TEST_CASE("a transform keeps its function under another grouping") {
  CHECK(namesBy(R"json({"by":"package","transforms":[{"kind":"focus","function":"g (lib/b.py)"}]})json") ==
        "lib/b.py;java/util;app;(kernel);");
  CHECK(namesBy(R"({"transforms":[{"kind":"focus","function":"app"}]})") == "app::run;sys_read;");
}

TEST_CASE("a search matches a name as it is shown or as it is stored, and steps through an inverted graph") {
  const auto session = sessionOf("main;_ZN3app3runEv;leaf 1\n");
  CHECK(orFail(applyState(*session, R"({"search":"app::run"})")).contains(R"("hits":1,)"));
  CHECK(orFail(applyState(*session, R"({"search":"_ZN3app","inverted":true})")).contains(R"("hits":1,)"));
  CHECK(answerOf(*session, "hit", 0).contains(R"json("path":["leaf","app::run"])json"));
}

} // namespace
} // namespace flamelet
