#include "base/glob_table.h"
#include "query/query_result.h"
#include "support.h"

namespace flamelet {
namespace {

std::string_view originAt(std::string_view name, std::string_view file = "", std::string_view binary = "") {
  return wordFor(OriginTable().provenanceOf({.name = name, .sourceFile = file, .binary = binary}).origin);
}

// `name:origin` for each function, in the order of the file.
std::string originsIn(std::string_view bytes, const Query& query = {}) {
  const Profile profile = profileOf(bytes);
  const QueryResult result = orFail(runQuery(profile, query, compileWithStdRegex));
  std::string text;
  for (const GroupId group : idRange<GroupId>(1, result.grouping.names.size()))
    text += concat(text.empty() ? "" : " ", result.grouping.names[group], ':', wordFor(result.origins().of(group)));
  return text;
}

TEST_CASE("the origin table knows each language's runtime, its dependencies, and what is neither") {
  struct Row {
    std::string_view origin, name, file, binary;
  };
  for (const auto& [origin, name, file, binary] : std::initializer_list<Row>{
           {"runtime", "regexp/syntax.Compile", "", "/srv/app.d/server"},
           {"runtime", "log.Printf", "log/log.go"},
           {"runtime", "net/http.(*conn).serve"},
           {"runtime", "gcWriteBarrier", "/usr/lib/go/src/runtime/asm_amd64.s"},
           {"dependency", "github.com/lib/pq.Open", "/root/go/pkg/mod/github.com/lib/pq@v1.10.9/conn.go"},
           {"own", "github.com/acme/shop/cart.Total", "github.com/acme/shop/cart/cart.go"},
           {"synthetic", "runtime/pprof.profileWriter", "runtime/pprof/pprof.go"},
           {"runtime", "java/util/HashMap.get"},
           {"runtime", "java.util.HashMap.get", "HashMap.java"},
           {"runtime", "CompileBroker::compiler_thread_loop"},
           {"runtime", "PhaseChaitin::Split", "", "/opt/jdk/lib/server/libjvm.so"},
           {"dependency", "io.netty.channel.nio.NioEventLoop.run"},
           {"own", "io.acme.Cart.total"},
           {"own", "net/acme/Cart.total"},
           {"runtime", "dumps", "json/__init__.py"},
           {"runtime", "_strptime", "_strptime.py"},
           {"runtime", "compile", "/usr/lib/python3.11/re/__init__.py"},
           {"runtime", "compile", R"(C:\Python311\Lib\re\__init__.py)"},
           {"dependency", "get", "/usr/lib/python3.11/site-packages/acme/api.py"},
           {"dependency", "render", "django/template/base.py"},
           {"own", "log.write_all", "app.py"},
           {"own", "dumps", "shop/json.py"},
           {"own", "malloc", "app.py"},
           {"synthetic", "<GC>"},
           {"runtime", "gzipSync", "node:zlib"},
           {"runtime", "RegExp: a+"},
           {"dependency", "handle", "file:///srv/node_modules/express/lib/layer.js"},
           {"own", "System.start", "file:///srv/app.js"},
           {"own", "handle", "file:///srv/internal/events.js"},
           {"synthetic", "(garbage collector)"},
           {"runtime", "Psych::Parser#parse", "/usr/lib/ruby/3.3.0/psych/parser.rb"},
           {"runtime", "String#match? [c function]"},
           {"dependency", "call", "/usr/lib/ruby/gems/3.3.0/gems/rack-3.0/lib/rack.rb"},
           {"own", "Cart#total", "/app/cart.rb"},
           {"dependency", R"(Monolog\Logger::log)", "/srv/vendor/monolog/Logger.php"},
           {"runtime", "php::preg_match"},
           {"own", R"(App\Cart::total)", "/srv/src/Cart.php"},
           {"runtime", "System.Private.CoreLib.il!System.Threading.Monitor.Wait"},
           {"dependency", "Newtonsoft.Json!JsonReader.Read"},
           {"own", "Shop!Shop.Cart.Total"},
           {"runtime", "<alloc::vec::Vec<shop::Item> as core::ops::drop::Drop>::drop", "", "/srv/shop"},
           {"runtime", "<usize as core::fmt::Display>::fmt", "", "/srv/shop"},
           {"runtime", "<str>::to_uppercase", "", "/srv/shop"},
           {"dependency", "acme::parse", "/root/.cargo/registry/src/acme-1.0/src/lib.rs"},
           {"own", "<shop::Cart as core::fmt::Debug>::fmt", "", "/srv/shop"},
           {"runtime", "void std::sort<shop::Item*>", "", "/srv/shop"},
           {"runtime", "hack_digit", "", "/usr/lib/x86_64-linux-gnu/libc.so.6"},
           {"runtime", "memcpy@plt", "", "/srv/shop"},
           {"dependency", "deflate", "", "/usr/lib/x86_64-linux-gnu/libz.so.1"},
           {"own", "mutex_lock", "", "/srv/shop"},
           {"own", "core::tick", "", "/srv/shop"},
           {"own", "sys_update", "", "/srv/shop"},
           {"own", "rb_insert", "", "/srv/shop"},
           {"own", "HashMapBenchmark.run"},
           {"own", "Handler::process", "", "/srv/shop"},
           {"own", "index.Build", "index/build.go"},
           {"own", "com.acme.HealthMonitor.Enter"},
           {"own", "run", "/srv/Python3Projects/app.py"},
           {"own", "std::thread::_State_impl<std::thread::_Invoker<std::tuple<main::{lambda()#1}, int> > >::_M_run",
            "/usr/include/c++/12/bits/std_thread.h", "/srv/shop"},
           {"runtime", "std::_Function_handler<bool (char), std::__detail::_AnyMatcher<char> >::_M_invoke", "",
            "/srv/shop"},
           {"own", "price", "", "/srv/lib/libshop.so"},
           {"kernel", "ext4_read", "", "[kernel.kallsyms]"}}) {
    CAPTURE(name);
    CHECK(originAt(name, file, binary) == origin);
  }
}

TEST_CASE("where the table has no rule, a function's callers decide") {
  CHECK(originsIn("java;start_thread;JavaThread::run;Compile::Optimize 1\njava;start_thread;JavaThread::run;"
                  "call_stub;Shop.main;price 1\n") ==
        "java:synthetic start_thread:runtime JavaThread::run:runtime Compile::Optimize:runtime call_stub:runtime "
        "Shop.main:own price:own");
  CHECK(originsIn("main;read;entry_SYSCALL_64;pipe_wait 1\n") ==
        "main:own read:runtime entry_SYSCALL_64:kernel pipe_wait:kernel");
  CHECK(originsIn("main (a.py:1);run (a.py:5);sorted 1\n") == "main (a.py):own run (a.py):own sorted:runtime");
  CHECK(originsIn("serve;parse;start_thread 1\n").starts_with("serve:own parse:own"));
}

TEST_CASE("patterns make some functions own code, by name or by file, and no others") {
  const std::string_view stacks = "main (a.py:1);load (django/db.py:2);dumps (json/encoder.py:3) 1\n";
  CHECK(originsIn(stacks, {.own = {"django/"}}) ==
        "main (a.py):dependency load (django/db.py):own dumps (json/encoder.py):runtime");
  CHECK(originsIn(stacks, {.own = {"/^main/", "DUMPS"}}) ==
        "main (a.py):own load (django/db.py):dependency dumps (json/encoder.py):own");
  CHECK_THROWS_WITH(originsIn(stacks, {.own = {"/(/"}}), Contains("is not valid"));
}

TEST_CASE("own cost reaches down to the next own function, and is the self value when only own code is shown") {
  const auto session = sessionOf("main.a 1\nmain.a;sort.Slice 20\nmain.a;sort.Slice;main.b 300\n"
                                 "main.a;sort.Slice;main.b;main.a;fmt.Print 4000\nruntime.gcBgMarkWorker 50000\n");
  const std::string top = orFail(session->runCommand("top", "{}", {}));
  CHECK(top.contains(R"({"name":"main.a","self":1,"total":4321,"origin":"own","own":4021})"));
  CHECK(top.contains(R"({"name":"sort.Slice","self":20,"total":4320,"origin":"runtime"})"));
  for (const std::string_view by : {"function", "raw"}) {
    CHECK(orFail(
              session->runCommand("top", concat(R"({"by":")", by, R"(","transforms":[{"kind":"only-own-code"}]})"), {}))
              .ends_with(R"([{"name":"main.a","self":4021,"total":4321,"origin":"own","own":4021},)"
                         R"({"name":"main.b","self":300,"total":4300,"origin":"own","own":300}]})"));
  }
}

TEST_CASE("a table of globs finds the first row that a plain search would") {
  Dice dice(21);
  const auto word = [&] {
    std::string text;
    for (auto size = 1 + dice.below(5); size > 0; --size) text += static_cast<char>('a' + dice.below(2));
    return text;
  };
  for (int round = 0; round < 50; ++round) {
    std::vector<std::string> rows(6);
    for (std::string& row : rows)
      row = concat(word(), '|', dice.below(3) == 0 ? "*" : "", word(), dice.below(3) == 0 ? "*" : "");
    GlobTable table;
    for (const std::string& row : rows) table.addRow(row);
    for (int probe = 0; probe < 20; ++probe) {
      const std::string text = word();
      const auto plain = std::ranges::find_if(rows, [&](const std::string& row) { return matchesAny(text, row); });
      CHECK(table.find(text).value_or(rows.size()) == static_cast<size_t>(plain - rows.begin()));
    }
  }
}

} // namespace
} // namespace flamelet
