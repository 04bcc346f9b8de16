#include "pprof_writer.h"
#include "profile_text.h"

#include <map>

namespace flamelet::identity {
namespace {

// `name self` for each function that has any, in the order of their names. In a comparison, `name base>new`.
std::string tableOf(Session& session, std::string_view state = "{}") {
  const ViewState parsed = orFail(parseViewState(state));
  orFail(session.screen().apply(parsed));
  const ProfilePresenter& presenter = session.screen().profile()->presenter();
  std::map<std::string, std::string> rows;
  for (const FunctionRow& row : presenter.functions()) {
    if (row.self == 0 && row.base.self == 0) continue;
    rows[std::string(presenter.nameOf(row.group))] =
        concat(parsed.query.comparison ? exactText(row.base.self) + '>' : "", exactText(row.self));
  }
  std::string text;
  for (const auto& [name, values] : rows) text += concat(text.empty() ? "" : ", ", name, ' ', values);
  return text;
}

std::string tableOf(std::string_view bytes, std::string_view state = "{}") { return tableOf(*sessionOf(bytes), state); }

constexpr std::string_view kTwoFiles = R"({"compare":{"base":{"files":["base"]},"new":{"files":["new"]}}})";

// Also checks that a snapshot of the comparison has the same functions.
std::string comparisonOf(const std::string& base, const std::string& next) {
  const auto session = sessionOfAll({{"base", base}, {"new", next}}, 1);
  const std::string table = tableOf(*session, kTwoFiles);
  CHECK(tableOf(orFail(session->exportAs(ExportKind::Snapshot, kTwoFiles, {})).bytes, kTwoFiles) == table);
  return table;
}

struct Declared {
  std::string name;
  int line = 0;
  int samples = 0;
  int parent = 0; // its position in the list, from 1
  int column = 1;
  std::string file = "cart.js";
};

std::string cpuProfileOf(const std::vector<Declared>& functions, std::string_view folder = "/srv") {
  std::string nodes;
  for (const Declared& one : functions) {
    nodes += concat(nodes.empty() ? "" : ",", R"({"id":)", &one - functions.data() + 1, R"(,"hitCount":)", one.samples,
                    one.parent == 0 ? "" : concat(R"(,"parent":)", one.parent), R"(,"callFrame":{"functionName":")",
                    one.name, R"(","url":")", folder, '/', one.file, R"(","lineNumber":)", one.line - 1,
                    R"(,"columnNumber":)", one.column - 1, "}}");
  }
  return concat(R"({"startTime":0,"nodes":[)", nodes, "]}");
}

TEST_CASE("an anonymous function is told by its declaration, with the column where a line has several") {
  CHECK(tableOf(cpuProfileOf({{"", 11, 45}, {"", 20, 30, 0, 5}, {"", 20, 7, 0, 40}, {"", 11, 1, 2}})) ==
        "(anonymous) cart.js:11 46, (anonymous) cart.js:20:40 7, (anonymous) cart.js:20:5 30");
  CHECK(tableOf(cpuProfileOf({{"", 1, 2, 0, 1, "a/index.js"}, {"", 1, 3, 0, 1, "b/index.js"}})) ==
        "(anonymous) a/index.js:1 2, (anonymous) b/index.js:1 3");
  CHECK(tableOf("main;JS:~ /a/x.js:4:2 1\nmain;JS:* /a/x.js:4:2 2\nmain;JS:* /a/x.js:9:2 4\n") ==
        "(anonymous) x.js:4 3, (anonymous) x.js:9 4");
  CHECK(tableOf("f (a.py:1);<lambda> (a.py:4) 1\nf (a.py:2);<lambda> (a.py:9) 2\n") ==
        "<lambda> a.py:4 1, <lambda> a.py:9 2");
}

std::string pprofOf(const std::vector<std::tuple<std::string, std::string, int, int>>& functions) {
  Pprof profile = cpuProfile();
  int64_t id = 0;
  for (const auto& [name, file, line, value] : functions) {
    profile.add(nested(5, number(1, ++id) + number(2, profile.text(name)) + number(4, profile.text(file))));
    profile.add(nested(4, number(1, id) + nested(4, number(1, id) + number(2, line))));
    profile.sample({static_cast<uint64_t>(id)}, {value});
  }
  return profile.bytes();
}

TEST_CASE("in pprof, a script's functions are told apart too, and native ones merge by name") {
  CHECK(tableOf(pprofOf({{"(anonymous)", "/a/x.js", 4, 1}, {"(anonymous)", "/a/x.js", 9, 2}})) ==
        "(anonymous) x.js:4 1, (anonymous) x.js:9 2");
  CHECK(tableOf(pprofOf({{"__init__", "a.py", 4, 1}, {"__init__", "a.py", 5, 1}, {"__init__", "b.py", 9, 4}})) ==
        "__init__ (a.py) 2, __init__ (b.py) 4");
  const std::string inlined =
      pprofOf({{"work", "work.c", 12, 1}, {"work", "util.h", 12, 2}, {"main.run", "main.go", 3, 4}});
  CHECK(tableOf(inlined) == "main.run 4, work 3");
  CHECK(tableOf(inlined, R"({"by":"line"})") == "main.run:3 4, work:12 (util.h) 2, work:12 (work.c) 1");
}

TEST_CASE("py-spy's trace events keep their files and lines") {
  const auto call = [](int line, int from, int to) {
    const std::string common =
        concat(R"({"cat":"py-spy","name":"<lambda>","args":{"filename":"a.py","line":)", line, "},");
    return concat(common, R"("ph":"B","ts":)", from, "},", common, R"("ph":"E","ts":)", to, "},");
  };
  CHECK(tableOf('[' + call(4, 0, 5) + call(9, 5, 7)) == "<lambda> a.py:4 5, <lambda> a.py:9 2");
}

TEST_CASE("two functions of one name are told apart by their declarations, their binaries or their numbers") {
  CHECK(tableOf(cpuProfileOf({{"render", 3, 1}, {"render", 30, 2}, {"render", 3, 4, 0, 1, "page.js"}})) ==
        "render (/srv/page.js) 4, render cart.js:3 1, render cart.js:30 2");
  CHECK(tableOf("a 1 c:\n\t1 main (/bin/a)\n\nb 2 c:\n\t1 main (/bin/b)\n\nb 2 c:\n\t1 f (/bin/b)\n\nb 2 c:\n\t1 f "
                "(inlined)\n\n") == "f 2, main (a) 1, main (b) 1");
  CHECK(tableOf("m;f::$_0::operator() 1\nm;f::$_1::operator() 2\nm;g::$_2::operator() 4\n") ==
        "f::$_0::operator() 1, f::$_1::operator() 2, g::$_::operator() 4");
  CHECK(tableOf("m;a/B.lambda$run$0 1\nm;a/B.lambda$run$1 2\n") == "a/B.lambda$run$0 1, a/B.lambda$run$1 2");
  CHECK(tableOf("m;_Z4overi 1\nm;_Z4overd 2\n") == "over 3");
}

TEST_CASE("anonymous functions are matched across builds in which lines have moved") {
  const std::string base = cpuProfileOf({{"total", 9, 0}, {"", 10, 45, 1}, {"", 11, 30, 1}, {"tax", 20, 25}});
  // One line was added at the top, so the first closure is where the second was.
  CHECK(comparisonOf(base,
                     cpuProfileOf({{"total", 10, 0}, {"", 11, 44, 1}, {"", 12, 31, 1}, {"tax", 21, 25}}, "/other")) ==
        "(anonymous) cart.js:11 45>44, (anonymous) cart.js:12 30>31, tax 25>25");
  // A line was added within the function.
  CHECK(comparisonOf(base, cpuProfileOf({{"total", 9, 0}, {"", 11, 90, 1}, {"", 12, 31, 1}, {"tax", 21, 25}})) ==
        "(anonymous) cart.js:11 45>90, (anonymous) cart.js:12 30>31, tax 25>25");
  // The functions have changed places.
  CHECK(comparisonOf(base, cpuProfileOf({{"total", 30, 0}, {"", 31, 44, 1}, {"", 32, 31, 1}, {"tax", 2, 25}})) ==
        "(anonymous) cart.js:31 45>44, (anonymous) cart.js:32 30>31, tax 25>25");
  // A new closure, with a caller of its own, has the first one's old line.
  CHECK(
      comparisonOf(
          base, cpuProfileOf({{"total", 9, 0}, {"", 11, 44, 1}, {"", 12, 31, 1}, {"tax", 21, 25}, {"", 10, 50, 4}})) ==
      "(anonymous) cart.js:10 0>50, (anonymous) cart.js:11 45>44, (anonymous) cart.js:12 30>31, tax 25>25");
}

TEST_CASE("in an unchanged file, a closure is never taken for its neighbour") {
  const auto with = [](int first, int second) {
    return cpuProfileOf({{"total", 9, 0}, {"", 10, first, 1}, {"", 11, second, 1}, {"tax", 20, 25}});
  };
  CHECK(comparisonOf(with(90, 1), with(1, 90)) ==
        "(anonymous) cart.js:10 90>1, (anonymous) cart.js:11 1>90, tax 25>25");
  CHECK(comparisonOf(with(90, 0), with(0, 90)) ==
        "(anonymous) cart.js:10 90>0, (anonymous) cart.js:11 0>90, tax 25>25");
}

TEST_CASE("a closure that moves to where a much smaller one was keeps its row, among any number of them") {
  CHECK(comparisonOf(cpuProfileOf({{"", 3, 6}, {"", 4, 900}, {"", 5, 2}}),
                     cpuProfileOf({{"", 4, 6}, {"", 5, 901}, {"", 6, 2}})) ==
        "(anonymous) cart.js:4 6>6, (anonymous) cart.js:5 900>901, (anonymous) cart.js:6 2>2");
  CHECK(comparisonOf(cpuProfileOf({{"", 4, 900}, {"", 5, 2}}), cpuProfileOf({{"", 4, 2}, {"", 5, 901}}))
            .contains(" 900>901"));
  const auto many = [](int first) {
    std::vector<Declared> closures(1600, {.samples = 10});
    for (Declared& closure : closures) closure.line = std::exchange(first, first + 2);
    return cpuProfileOf(closures);
  };
  CHECK_FALSE(tableOf(*sessionOfAll({{"base", many(1)}, {"new", many(2)}}, 1), kTwoFiles).contains(" 0>"));
}

TEST_CASE("the workers of one build may run different closures, which stay apart") {
  const std::string one = cpuProfileOf({{"", 3, 300}, {"", 8, 600}});
  const std::string other = cpuProfileOf({{"", 8, 600}, {"", 12, 900}});
  CHECK(tableOf(*sessionOfAll({{"a", one}, {"b", other}})) ==
        "(anonymous) cart.js:12 900, (anonymous) cart.js:3 300, (anonymous) cart.js:8 1200");
}

TEST_CASE("a bundle is recognised by its functions when its name has changed") {
  const auto bundle = [](const std::string& file, int shift) {
    return cpuProfileOf(
        {{"run", 1, 0, 0, 9 + shift, file}, {"", 1, 40, 1, 50 + shift, file}, {"", 1, 20, 1, 90 + shift, file}});
  };
  CHECK(comparisonOf(bundle("app.3f2a.js", 0), bundle("app.9c1d.js", 40)) ==
        "(anonymous) app.9c1d.js:1:130 20>20, (anonymous) app.9c1d.js:1:90 40>40");
}

TEST_CASE("however lines move and whatever is sampled, each closure with samples keeps its row") {
  Dice dice(7);
  for (int round = 0; round < 30; ++round) {
    std::vector<Declared> base;
    std::vector<Declared> next;
    int holder = 0;
    for (int index = 1, line = 1, shift = 0; index <= 24; ++index, line += 1 + static_cast<int>(dice.below(3))) {
      const bool isNamed = index == 1 || dice.below(4) == 0;
      shift += dice.below(5) == 0 ? 1 + static_cast<int>(dice.below(3)) : 0;
      base.push_back({isNamed ? concat('f', index) : "", line, 100 + index, isNamed ? 0 : holder});
      next.push_back(base.back());
      next.back().line += shift;
      holder = isNamed ? index : holder;
    }
    const std::string table = comparisonOf(cpuProfileOf(base), cpuProfileOf(next));
    for (int samples = 101; samples <= 124; ++samples)
      CHECK_MESSAGE(table.contains(concat(' ', samples, '>', samples)), table);
  }
}

TEST_CASE("numbered lambdas are matched across builds by their order, also in a file with two counts") {
  const std::string expected = "f::$_0::operator() 0>5, f::$_1::operator() 300>301, f::$_2::operator() 200>201";
  CHECK(comparisonOf("f;f::$_0::operator() 300\nf;f::$_1::operator() 200\n",
                     "f;f::$_0::operator() 5\nf;f::$_1::operator() 301\nf;f::$_2::operator() 201\n") == expected);
  CHECK(tableOf("f;f::$_0::operator() 300 5\nf;f::$_1::operator() 200 301\nf;f::$_2::operator() 0 201\n",
                R"({"compare":{"base":{"metric":"before"},"new":{"metric":"after"}}})") == expected);
  CHECK(comparisonOf("m;a.B.lambda$run$3 50\n", "m;a.B.lambda$run$4 51\n") == "a.B.lambda$run 50>51");
  CHECK(comparisonOf("main.f;main.f.func1 50\n", "main.f;main.f.func2 51\n") == "main.f.func2 50>51");
}

TEST_CASE("folders and lines do not count across builds, where the name has them") {
  CHECK(comparisonOf("m;f (/v1/a/x.py:3) 5\nm;f (/v1/b/x.py:3) 7\n", "m;f (/v2/a/x.py:4) 6\nm;f (/v2/b/x.py:9) 8\n") ==
        "f (/v2/a/x.py) 5>6, f (/v2/b/x.py) 7>8");
  CHECK(comparisonOf("m;/v1/x.rb:3 - f 5\nm;/v1/x.rb:4 - f 5\n", "m;/v2/x.rb:7 - f 9\n") == "/v2/x.rb - f 10>9");
}

TEST_CASE("scripts, includes, PHP's closures and numbered classes are matched across builds") {
  for (const auto& [base, next] :
       std::vector<std::pair<std::string_view, std::string_view>>{{"/srv/1/index.php", "/srv/2/index.php"},
                                                                  {"Source /ci/1/inc/vec", "Source /ci/2/inc/vec"},
                                                                  {"main.run.gowrap1", "main.run.gowrap2"},
                                                                  {"main.init.0", "main.init.1"},
                                                                  {"Outer$1.run", "Outer$2.run"}})
    CHECK(comparisonOf(concat("m;", base, " 50\n"), concat("m;", next, " 51\n")) == concat(next, " 50>51"));
  CHECK(comparisonOf("m;{closure:/srv/1/a.php:3} 50\n", "m;{closure:/srv/2/a.php:4} 51\n") ==
        "{closure} a.php:4 50>51");
}

TEST_CASE("a marker becomes a label, and its time is its caller's self") {
  const std::string text = "main;total;CPU_TIME 7\nmain;wait;UNMANAGED_CODE_TIME 3\n";
  CHECK(tableOf(text) == "total 7, wait 3");
  CHECK(tableOf(text, R"({"selector":"state=CPU_TIME"})") == "total 7");
}

TEST_CASE("a name that a semicolon cut is whole again, except where names are raw") {
  const std::string text =
      "m;f::<[u16; 4]> 5\nm;f::<[u16; 4]>;g 1\nm;h::<[u8; 4]> 2\nm;<[[T; _]; N]>::new 3\nm; odd] 9\n";
  const std::string expected = " odd] 9, <[[T; _]; N]>::new 3, f::<[u16; 4]> 5, g 1, h::<[u8; 4]> 2";
  CHECK(tableOf(text) == expected);
  const auto session = sessionOf(text);
  CHECK(orFail(session->exportAs(ExportKind::Folded, "{}", {})).bytes.contains("m;f::<[u16: 4]>;g 1\n"));
  for (const ExportKind kind : {ExportKind::Folded, ExportKind::Pprof, ExportKind::Snapshot})
    CHECK(tableOf(orFail(session->exportAs(kind, R"({"by":"raw"})", {})).bytes) == expected);
}

TEST_CASE("a view that names functions as the first release did still applies") {
  const std::string text = cpuProfileOf({{"", 1, 0}, {"work", 5, 2, 1}, {"", 9, 3}, {"", 1, 4, 0, 1, "b.js"}});
  CHECK(tableOf(text, R"json({"transforms":[{"kind":"focus","function":"(anonymous) (/srv/cart.js)"}]})json") ==
        "(anonymous) cart.js:9 3, work 2");
  CHECK(tableOf("m;_Z1fi;g 1\nm 2\n", R"json({"transforms":[{"kind":"focus","function":"f(int)"}]})json") == "g 1");
  const auto session = sessionOf(cpuProfileOf({{"", 1, 0}, {"work", 5, 9, 1}, {"", 9, 3}}));
  orFail(applyState(*session, "{}"));
  CHECK(paneOf(*session).source().nodeAt({"(anonymous)", "work"}) != kNone<NodeId>);
}

} // namespace
} // namespace flamelet::identity
