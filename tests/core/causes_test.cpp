#include "compared.h"
#include "present/profile/siblings.h"
#include "text/quantities.h"
#include "trace_text.h"

namespace flamelet {
namespace {

// Unchanged code, from which the scale is estimated.
constexpr std::string_view kSteady =
    "main.main;main.s1 1001\nmain.main;main.s2 1100\nmain.main;main.s3 900\nmain.main;main.s4 1200\n"
    "main.main;main.s5 800\nmain.main;main.s6 999\n";

Compared comparedWith(std::string_view base, std::string_view next, const Query& query = {}) {
  return {{concat(kSteady, base), concat(kSteady, next)}, 1, query};
}

// `name kind growth` for each regression, then `-name` for each improvement, and `from>to kind` for each move.
std::string causesIn(const ProfilePresenter& presenter) {
  const Causes& causes = presenter.causes();
  std::vector<std::string> parts;
  parts.reserve(causes.regressions.size());
  for (const Cause& cause : causes.regressions)
    parts.push_back(concat(cause.name, ' ', wordFor(cause.kind), ' ', std::llround(cause.growth)));
  for (const Cause& cause : causes.improvements) parts.push_back(concat('-', cause.name));
  for (const Move& move : causes.moves)
    parts.push_back(concat(presenter.nameOf(move.from), '>', presenter.nameOf(move.to), ' ', wordFor(move.kind)));
  return listText(parts);
}

std::string causesOfChange(std::string_view base, std::string_view next, const Query& query = {}) {
  return causesIn(*comparedWith(base, next, query).presenter);
}

TEST_CASE("library work is charged to the own function that calls it, with its line") {
  const Compared compared =
      comparedWith("main.main;check (a.py:7);match (re/__init__.py:1) 200\nmain.main;check (a.py:8) 300\n",
                   "main.main;check (a.py:17);match (re/__init__.py:1) 200\nmain.main;check (a.py:19) 300\n"
                   "main.main;check (a.py:18);compile (re/__init__.py:2);parse (re/_parser.py:3) 250\n"
                   "main.main;check (a.py:18);compile (re/__init__.py:2) 650\n");
  CHECK(causesIn(*compared.presenter) == "check (a.py) slower 900");
  const Cause& cause = compared.presenter->causes().regressions.at(0);
  CHECK(placeText(cause.place) == "a.py:18");
  CHECK(compared.presenter->nameOf(cause.libraryWork.at(0).function) == "compile (re/__init__.py)");
  CHECK(compared.presenter->pathOf(cause.path) == Path{"main.main", "check (a.py)", "compile (re/__init__.py)"});
  CHECK(cause.margin.value_or(0) == doctest::Approx(100).epsilon(0.6));
}

TEST_CASE("a closure is charged to the function that holds it") {
  for (const auto& [holder, closure] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"main.rank", "main.rank.func1"},
           {"shop::rank", "shop::rank(int)::{lambda(int)#1}::operator()(int) const"},
           {"shop::rank", "std::_Function_handler<int (int, int), shop::rank(int)::{lambda(int, int)#1}>::_M_invoke"},
           {"shop::rank", "shop::rank::{{closure}}"},
           {"shop.Cart.rank", "shop.Cart.lambda$rank$0"},
           {"rank (a.py:3)", "<genexpr> (a.py:4)"},
           {"rank (a.js:3:1)", "(anonymous) (a.js:4:9)"}}) {
    CAPTURE(closure);
    const auto side = [&](int inClosure) {
      return concat("main.main;", holder, " 500\nmain.main;", holder, ";main.each;", closure, ' ', inClosure, '\n');
    };
    const std::string name = comparedWith(side(100), side(1100)).regressions();
    CHECK((name.contains("rank") && !name.contains("lambda") && !name.contains("func1") && !name.contains("closure")));
  }
  CHECK(causesOfChange("main.pool.func1 100\n", "main.pool.func1 900\n") == "main.pool slower 800");
  // A route's handler comes after another function in its file, and is not part of it.
  const auto side = [](int inHandler) {
    return concat("setUp (a.js:1:1) 100\n(anonymous) (a.js:9:1) ", inHandler, '\n');
  };
  CHECK(comparedWith(side(100), side(900)).regressions() == "(anonymous) a.js:9");
}

TEST_CASE("a rename, a wrapper and an extracted or inlined function are no regression") {
  const std::string_view whole = "main.main;main.load;os.Read 900\nmain.main;main.load;main.parse 800\n";
  CHECK(causesOfChange(whole, "main.main;main.fetch;os.Read 900\nmain.main;main.fetch;main.parse 800\n") ==
        "main.load>main.fetch renamed");
  CHECK(causesOfChange(whole,
                       "main.main;main.retry;main.load;os.Read 900\nmain.main;main.retry;main.load;main.parse 800\n") ==
        "main.load>main.retry wrapped");
  const std::string_view extracted = "main.main;main.load;main.slurp;os.Read 900\nmain.main;main.load;main.parse 800\n";
  CHECK(causesOfChange(whole, extracted) == "main.load>main.slurp moved");
  CHECK(causesOfChange(extracted, whole) == "main.slurp>main.load moved");
  // A handler that a library calls has no own caller.
  CHECK(causesOfChange("net/http.serve;main.old;os.Read 900\n", "net/http.serve;main.fresh;os.Read 900\n") ==
        "main.old>main.fresh renamed");
  // A call has moved to another caller, and a compiler has stopped inlining.
  CHECK(causesOfChange("main.main;main.s1;main.log 900\n", "main.main;main.s2;main.log 900\n").empty());
  CHECK(causesOfChange("main.main;main.a 900\nmain.main;main.a;main.b 20\n",
                       "main.main;main.a 120\nmain.main;main.a;main.b 800\n") == "main.a>main.b moved");
}

TEST_CASE("a new function is named if its caller grew by it, and a rename does not hide a slowdown") {
  CHECK(causesOfChange("", "main.main;main.s1;main.audit;fmt.Sprintf 700\n") == "main.audit new-code 700");
  CHECK(causesOfChange("main.main;main.s2;main.log 500\n",
                       "main.main;main.s2;main.log 500\nmain.main;main.audit;main.log 700\n") ==
        "main.audit new-code 700");
  CHECK(causesOfChange("main.main;main.old 2000\n", "main.main;main.fresh 2900\n") ==
        "main.fresh slower 900, main.old>main.fresh renamed");
  CHECK(
      comparedWith("main.main;main.old 2000\n", "main.main;main.fresh 2900\n").presenter->causes().moves.at(0).value ==
      2000);
  CHECK(causesOfChange("main.main;main.old 300\n", "main.main;main.fresh 1200\n") ==
        "main.fresh slower 900, main.old>main.fresh renamed");
  // The wrapper is new, but what grew is beside it.
  CHECK(causesOfChange("main.main;main.a;main.b 1500\nmain.main;main.a 100\n",
                       "main.main;main.a;main.w;main.b 1500\nmain.main;main.a 100\nmain.main;main.a;os.Stat 600\n") ==
        "main.a slower 600, main.b>main.w wrapped");
}

TEST_CASE("a rename or a wrapper does not take the blame for a regression beside or under it") {
  CHECK(causesOfChange("main.main;old 3000\n", "main.main;fresh 3000\nmain.main;extra 3500\n") ==
        "extra new-code 3500, old>fresh renamed");
  CHECK(causesOfChange("main.main;old 2000\nmain.main 1000\n", "main.main;fresh 2000\nmain.main 3000\n") ==
        "main.main slower 2000, old>fresh renamed");
  CHECK(causesOfChange("main.main;old 1000\nmain.main;old;k 1000\nmain.main;k 500\n",
                       "main.main;fresh 1000\nmain.main;fresh;k 4000\nmain.main;k 2000\n") ==
        "k slower 4500, old>fresh renamed");
  CHECK(causesOfChange("main.main;k 1000\n", "main.main;wrap;k 3000\n") == "k slower 2000, k>wrap wrapped");
  CHECK(causesOfChange("main.main;k 3000\n", "main.main;wrap;k 3000\nmain.main;wrap 1500\n") ==
        "wrap new-code 1500, k>wrap wrapped");
}

TEST_CASE("work may move among several functions, but a loss pays for one gain, and only where it is") {
  const auto under = [](std::string_view lines) {
    std::string text;
    for (const auto line : std::views::split(lines, '|')) text += concat("main.main;", std::string_view(line), '\n');
    return text;
  };
  const auto causesFor = [&](std::string_view base, std::string_view next) {
    return causesOfChange(under(base), under(next));
  };
  CHECK(causesFor("p;x 3000|p 500", "p;x 1500|p;y 1500|p 500") == "x>y moved");
  CHECK(causesFor("p;q 1020|p;r 920|p 500", "p 2400|p;q 20|p;r 20") == "q>p moved, r>p moved");
  CHECK(causesFor("p 1300|q 1200|r;h 50", "p;h 1000|q;h 900|p 300|q 300|r;h 50") == "p>h moved, q>h moved");
  CHECK(causesFor("p;q 2000|p 100", "p;q 100|p 2800") == "p slower 800, q>p moved");
  CHECK(causesFor("p 3000|p;q 500|p;r 500", "p 1000|p;q 2500|p;r 2500") == "r slower 2000, p>q moved");
  CHECK(causesFor("p;h 10|q;h 4000|p 500", "p;h 10|q;h 1000|p 4500") == "p slower 4000, -q");
  CHECK(causesFor("p;os.Stat 2000|p 500|q 500", "q;os.Stat 2000|p 500|q 500") == "p>q moved");
  CHECK(causesFor("p;old;os.Stat 2000|p 500|q 500", "q;fresh;os.Stat 2000|p 500|q 500") == "old>fresh renamed");
  CHECK(causesFor("p;os.Stat 2000|p;q 100", "p;os.Stat 100|p;q;regexp.compile 1900|p;q 100") == "q slower 1900, -p");
}

TEST_CASE("showing only own code hides no regression") {
  const Query onlyOwn{.transforms = {{.kind = TransformKind::OnlyOwnCode}}};
  CHECK(causesOfChange("(garbage collector) 300\n", "(garbage collector) 3000\n", onlyOwn) ==
        "(garbage collector) overhead 2700");
  const Compared kept =
      comparedWith("lib.f 300\n", "lib.f 3000\n", {.transforms = {{.kind = TransformKind::Keep, .pattern = "main"}}});
  CHECK(diffCaveats(*kept.presenter, kept.diff).at(0).title == "Samples with no frame grew: +2,700");
}

TEST_CASE("a function that divides as before is called more often, and its caller is named") {
  const auto side = [](int calls, int inSort) {
    return concat("main.main;main.page 300\nmain.main;main.page;main.rank 100\nmain.main;main.page;main.rank ",
                  100 * (calls - 1), "\nmain.main;main.page;main.rank;sort.Slice ", inSort * calls,
                  "\nmain.main;main.page;main.rank;main.key ", 80 * calls, '\n');
  };
  CHECK(causesOfChange(side(1, 200), side(3, 200)) == "main.page more-calls 760");
  CHECK(causesOfChange(side(1, 200), side(1, 960)) == "main.rank slower 760");
  CHECK(causesOfChange(side(3, 200), side(1, 200)) == "-main.page");
}

TEST_CASE("a shared helper that is slower is one row for all its callers, and one caller's extra calls are its own") {
  const auto side = [](int first, int second) {
    return concat("main.main;main.s1;main.clean ", first, "\nmain.main;main.s2;main.clean ", second, '\n');
  };
  CHECK(causesOfChange(side(100, 200), side(400, 800)) == "main.clean slower 900");
  CHECK(causesOfChange(side(100, 200), side(1000, 200)) == "main.s1 more-calls 900");
}

TEST_CASE("garbage collection is an effect of the row that allocates, and a row only if nothing else grew") {
  const std::string_view base = "runtime.gcBgMarkWorker 300\nmain.main;main.keep 50\nmain.main;main.sum 100\n";
  const Compared compared =
      comparedWith(base, "runtime.gcBgMarkWorker 900\nmain.main;main.s1;runtime.mallocgc;runtime.gcAssistAlloc 300\n"
                         "main.main;main.keep 50\nmain.main;main.keep;runtime.growslice 250\nmain.main;main.sum 700\n");
  CHECK(causesIn(*compared.presenter) == "main.keep allocation 250, main.sum slower 600");
  CHECK(compared.presenter->causes().regressions.at(0).effect == doctest::Approx(900));
  CHECK(causesOfChange("runtime.gcBgMarkWorker 300\n", "runtime.gcBgMarkWorker 900\n") ==
        "runtime.gcBgMarkWorker overhead 600");
  CHECK(causesOfChange("", "main.main;main.s1;main.copy 500\nmain.main;main.s1;main.copy;runtime.gcAssistAlloc 90\n") ==
        "main.copy new-code 590");
  CHECK(causesOfChange("(idle) 300\n", "(idle) 3000\n").empty());
}

TEST_CASE("with no own code on a path, the outermost frame that explains the growth is named") {
  const auto side = [](int factor) {
    return concat("net/http.serve;net/http.read 2000\nnet/http.serve;crypto/tls.Handshake ", 20 * factor,
                  "\nnet/http.serve;crypto/tls.Handshake;crypto/rsa.Sign;math/big.Exp ", 200 * factor, '\n');
  };
  CHECK(causesOfChange(side(1), side(5)) == "crypto/tls.Handshake slower 880");
  // Stacks that lost their callers are more of the same.
  CHECK(causesOfChange("", "main.main;main.audit;regexp.compile 900\nregexp.compile 300\n") ==
        "main.audit new-code 900");
  CHECK(causesOfChange("main.main;main.a;lib.f 100\n", "main.main;main.a;lib.f 900\n", {.own = {"main."}}) ==
        "main.a slower 800");
}

TEST_CASE("with the same work, a uniform slowdown is one row beside the causes") {
  const auto side = [](int factor, int more) {
    std::string text;
    for (int step = 1; step < 9; ++step)
      text += concat("main;step", step, ' ', (factor * ((100 * step) + 1)) + (step == 2 ? more : 0), '\n');
    return text;
  };
  const auto causesFor = [&](int factor, int more, ScaleKind scale) {
    return causesIn(*Compared({side(1, 0), side(factor, more)}, 1, {}, scale).presenter);
  };
  CHECK(causesFor(2, 0, ScaleKind::Typical).empty());
  CHECK(causesFor(1, 0, ScaleKind::SameWork).empty());
  CHECK(causesFor(2, 0, ScaleKind::SameWork) == "all uniform 3608");
  CHECK(causesFor(2, 2000, ScaleKind::SameWork) == "all uniform 3407, step2 slower 2201");
}

TEST_CASE("sides of different numbers of recordings are compared, and shown, for one recording") {
  const std::string run = "main;a 400\nmain;b 600\n";
  const Compared compared({run, run, run, run, "main;a 400\nmain;b 900\n", "main;a 400\nmain;b 900\n"}, 4,
                          {.unit = "bytes"});
  CHECK(scaleLine(*compared.presenter, compared.diff) ==
        "base 1,000 B (mean of 4), new 1.27 KiB (mean of 2), scale same-work ×1.00; figures are for one recording");
  CHECK(findingsIn(*compared.presenter).at(0).title == "b grew: +300 B, +30.0% of the base");
}

TEST_CASE("a gate says how many samples it needs, until it has them") {
  const auto caveatAt = [](double percent) {
    const Compared compared = comparedWith("", "");
    return weakGateCaveat(*compared.presenter, compared.diff, percent).value_or(Finding{}).detail;
  };
  CHECK(caveatAt(2) == "That takes about 9,300 a side, and there are 6,000.");
  CHECK(caveatAt(5).empty());
}

TEST_CASE("a slow operation is one row under all its roots, and more spans of one are its caller's") {
  const auto traces = [](int queryTime, int queries) {
    std::string text;
    for (int request = 0; request < 30; ++request) {
      const int each = queryTime + (request % 4);
      text += concat("web|GET /", "abc"[request % 3], "|0|", 200 + (queries * each), "\n shop|load|50|",
                     100 + (queries * each), '\n');
      for (int query = 0; query < queries; ++query)
        text += concat("  db|query|", 60 + (query * each), '|', 60 + ((query + 1) * each), '\n');
      text += '\n';
    }
    return otlpOf(text);
  };
  const auto causesAgainst = [&](const std::string& next) {
    const auto session = sessionOfAll({{"base", traces(100, 1)}, {"new", next}}, 1);
    return causesIn(*orFail(session->cache().query({.query = {.comparison = session->files().sides}})).presenter);
  };
  CHECK(causesAgainst(traces(300, 1)) == "db: query slower 6000");
  CHECK(causesAgainst(traces(100, 3)).starts_with("shop: load more-calls 60"));
}

TEST_CASE("a file that is named like the other side's gets a warning") {
  const auto warningFor = [](const std::vector<std::string>& base, const std::vector<std::string>& next) {
    const std::string text = strayFileWarning(base, next).value_or("");
    return text.substr(0, text.find(", but"));
  };
  CHECK(warningFor({"base1.pb"}, {"base2.pb", "base10.pb", "new.pb"}) == "base2.pb, base10.pb are on the new side");
  CHECK(warningFor({"v1-run1.pb"}, {"v1-run2.pb", "v2-run1.pb"}) == "v1-run2.pb is on the new side");
  CHECK(warningFor({"old/3fa.pb"}, {"old/b71.pb", "new/c02.pb"}) == "old/b71.pb is on the new side");
  CHECK(warningFor({"base1.pb", "pr1.pb"}, {"pr2.pb"}) == "pr1.pb is in the base");
  CHECK(warningFor({"cpu-08.pb", "cpu-12.pb"}, {"cpu-13.pb", "cpu-20.pb"}).empty());
  CHECK(warningFor({"v1-run1.pb", "v1-run2.pb"}, {"v2-run1.pb", "v2-run2.pb"}).empty());
  CHECK(warningFor({"old/1.pb", "old/2.pb"}, {"new/1.pb", "new/2.pb"}).empty());
  CHECK(warningFor({"base-a.pb"}, {"base-b.pb", "new.pb"}) == "base-b.pb is on the new side");
  CHECK(warningFor({"run1.pb"}, {"run2.pb"}).empty());
}

} // namespace
} // namespace flamelet
