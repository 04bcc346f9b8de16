#include "files.h"
#include "support.h"
#include "symbols/demangle.h"
#include "symbols/names.h"
#include "symbols/symbols.h"

#include <sstream>

namespace flamelet::symbols {
namespace {

std::string nameOf(std::string_view stored) { return readSymbol(stored).name; }

TEST_CASE("a function's name is demangled, and has no trailing argument list") {
  CHECK(nameOf("_ZN3app6Parser5parseEi") == "app::Parser::parse");
  CHECK(nameOf("__ZNK3CmpclEi") == "Cmp::operator()");
  CHECK(nameOf("_ZZ5outeriEN5Local3runEv") == "outer(int)::Local::run");
  CHECK(nameOf("_ZZ5outeriEN5Local3runE_0v") == "outer(int)::Local::run");
  CHECK(nameOf("_Z3fooi.isra.0.cold") == "foo");
  CHECK(nameOf("OptFunction _ZN3app3runEv") == "OptFunction app::run");
  CHECK(nameOf("_Z3fooi@plt") == "foo@plt");
  CHECK(nameOf("is_dominator(Node*) [clone .part.114]") == "is_dominator");
  CHECK(nameOf("img::blur(Image const&, int) const &&") == "img::blur");
  CHECK(nameOf("_ZN50_$LT$app..Parser$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE") ==
        "<app::Parser as core::fmt::Display>::fmt");
  CHECK(nameOf("_$LT$fn$LP$u8$C$u8$RP$$u20$as$u20$a..B$LT$X$u3d$$u5b$u8$u3b$$u20$4$u5d$$GT$$GT$::go::_$u7b$$u7b$"
               "closure$u7d$$u7d$") == "<fn(u8,u8) as a::B<X=[u8; 4]>>::go::{{closure}}");
}

TEST_CASE("a name loses what changes from build to build") {
  for (const auto& [stored, name] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"app::run::h0123456789abcdef", "app::run"},
           {"read+0x1f", "read"},
           {"0x7fe5cec4af16 (libc.so.6)", "[libc.so.6]"},
           {"0x7f12ab34", "[unknown]"},
           {"foo.isra.0.cold", "foo.cold"},
           {"foo.constprop.3.isra.12.cold.7", "foo.cold"},
           {"foo.lto_priv.0", "foo"},
           {"foo.__uniq.123456789.llvm.42", "foo"},
           {"com/a/B$$Lambda$123/0x0000000800c0b440.run", "com/a/B$$Lambda.run"},
           {"com/a/B.lambda$run$12", "com/a/B.lambda$run"},
           {"jdk/proxy2/$Proxy87.find", "jdk/proxy2/$Proxy.find"},
           {"jdk.internal.reflect.GeneratedMethodAccessor12.invoke",
            "jdk.internal.reflect.GeneratedMethodAccessor.invoke"},
           {"a.Cart$$EnhancerBySpringCGLIB$$9f3c1a2b.total", "a.Cart$$EnhancerBySpringCGLIB.total"},
           {"main::{lambda(int)#2}::operator()", "main::{lambda(int)}::operator()"},
           {"#<Class:0x00007f781257a0>#find", "#<Class>#find"},
           {"_app_views_show_html_erb___729550187891421473_3112", "_app_views_show_html_erb"},
           {"render_html_erb__729550187891421473_3112", "render_html_erb"}})
    CHECK(nameOf(stored) == name);
}

TEST_CASE("what only looks like noise stays in a name") {
  for (const std::string_view kept :
       {"kworker/u16:1", "app::hash", "main.main.func1", "main.cold", "_Znot mangled", "_Run", "sha256", "query(users)",
        "connect db.example.com:5432", "Shop!Shop.Cart.Total(int32)", "__libc_start_main@@GLIBC_2.34",
        "job__20240101_120000", "query(select * from a)", "Cart$1.run", "GET http://host:8080", "StubRoutines (1)",
        "a - b", "thread (tid:12)"})
    CHECK(nameOf(kept) == kept);
}

TEST_CASE("a place within a name is found in each profiler's form") {
  const auto shown = [](std::string_view stored) {
    const Symbol symbol = readSymbol(stored);
    return concat(symbol.name, " | ", symbol.stem, " | ", symbol.file, ' ', symbol.line,
                  symbol.isDeclaration ? " declared" : "");
  };
  CHECK(shown("work (app/jobs.py:26)") == "work (app/jobs.py) | work | app/jobs.py 26");
  CHECK(shown("work (app/(v2)/jobs.py)") == "work (app/(v2)/jobs.py) | work | app/(v2)/jobs.py 0");
  CHECK(shown("work (bin/manage:3)") == "work (bin/manage) | work | bin/manage 3");
  CHECK(shown("LazyCompile:*fib /my app/(shop)/a.js:1:20") ==
        "fib /my app/(shop)/a.js | fib | /my app/(shop)/a.js 1 declared");
  CHECK(shown("JS:~ /app/a.js:4:2") == "(anonymous) /app/a.js | (anonymous) | /app/a.js 4 declared");
  CHECK(shown("JS:* :1:9") == "(anonymous) |  |  1 declared");
  CHECK(shown("jobs.py:work:12") == "jobs.py:work | work | jobs.py 12");
  CHECK(shown("node:_http_outgoing:end:830") == "node:_http_outgoing:end | end | node:_http_outgoing 830");
  CHECK(shown(":(idle):0") == "(idle) |  |  0");
  CHECK(shown("py::work:/app/jobs.py") == "py::work:/app/jobs.py | work | /app/jobs.py 0");
  CHECK(shown("app/jobs.py:12 - work") == "app/jobs.py - work | work | app/jobs.py 12");
  CHECK(shown("Cart#- - /app/cart.rb:10") == "Cart#- - /app/cart.rb | Cart#- | /app/cart.rb 10");
  CHECK(shown("Array#each - unknown:231") == "Array#each - unknown | Array#each |  231");
  CHECK(shown("nn/linear.py(12): forward") == "nn/linear.py: forward | forward | nn/linear.py 12 declared");
  CHECK(shown("shop.Cart.total:12") == "shop.Cart.total |  |  12");
  CHECK(shown("(anonymous:L#12:C#5)") == "(anonymous) |  |  12 declared");
}

TEST_CASE("Rust's v0 symbols read as c++filt prints them") {
  std::istringstream lines(contentsOf(FUZZ_INPUTS "/../../fixtures/rust-v0-symbols.tsv"));
  size_t count = 0;
  for (std::string mangled, text; std::getline(lines, mangled, '\t') && std::getline(lines, text); ++count) {
    CHECK(demangledRustV0(mangled).value_or(mangled) == text);
    // Any cut is refused or gives some name, and reads nothing past the end.
    for (size_t size = 0; size < mangled.size(); size += 7) demangledRustV0(mangled.substr(0, size));
  }
  CHECK(count > 100);
}

TEST_CASE("a name that doubles at every level is left mangled") {
  constexpr std::string_view kDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto doubling = [&](size_t levels) {
    std::string name = "_Z1f1AIiiE";
    for (const char digit : kDigits.substr(0, levels)) name += concat("S_IS", digit, "_S", digit, "_E");
    return name;
  };
  CHECK(demangledItanium(doubling(2)) ==
        "f(A<int, int>, A<A<int, int>, A<int, int>>, A<A<A<int, int>, A<int, int>>, A<A<int, int>, A<int, int>>>)");
  CHECK(nameOf(doubling(36)) == doubling(36));
  // Each tuple refers twice to the one before it.
  const auto base62 = [](size_t offset) {
    constexpr std::string_view kAll = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return concat(kAll[(offset - 1) / 62], kAll[(offset - 1) % 62], '_');
  };
  std::string symbol = "INvC1a1fThhE";
  for (size_t level = 0, last = 8; level < 40; ++level) {
    const std::string reference = 'B' + base62(std::exchange(last, symbol.size()));
    symbol += concat('T', reference, reference, 'E');
    if (level == 0) CHECK(demangledRustV0("_R" + symbol + 'E') == "a::f::<(u8, u8), ((u8, u8), (u8, u8))>");
  }
  CHECK_FALSE(demangledRustV0("_R" + symbol + 'E'));
}

TEST_CASE("a name drops its package before its function") {
  const auto split = [](std::string_view name) {
    return concat(splitName(name).package, " | ", splitName(name).brief);
  };
  CHECK(split("main.mutexLock") == "main | mutexLock");
  CHECK(split("github.com/a/b.(*Schema).Cmp") == "github.com/a/b | (*Schema).Cmp");
  CHECK(split("sort.Slice[go.shape.int]") == "sort | Slice[go.shape.int]");
  CHECK(split("java/util/regex/Pattern$Slice.match") == "java/util/regex | Pattern$Slice.match");
  CHECK(split("java.util.HashMap.get") == "java.util | HashMap.get");
  CHECK(split("std::vector<a::b>::push_back(a::b const&)") == "std | vector::push_back");
  CHECK(split("app::parse::run::h0123456789abcdef") == "app | parse::run");
  CHECK(split("work (app/jobs.py:12)") == "app/jobs.py | work");
  CHECK(split("memcpy.isra.0") == " | memcpy.isra.0");
  CHECK(split("[libc.so.6]") == " | [libc.so.6]");
  CHECK(split("/srv/index.php") == "/srv/index.php | index.php");
  CHECK(split("__libc_start_main@@GLIBC_2.34") == " | __libc_start_main");
  CHECK(split("python3.11") == " | python3.11");
  CHECK(split("<wc::Counter<alloc::String> as wc::Sink<fn(u8) -> u8>>::add") == "wc | Counter::add");
  CHECK(split("<&mut wc::Counter>::add::<u8>") == "wc | Counter::add::<u8>");
  CHECK(split("demo::fill::<[u16; 4]>") == "demo | demo::fill::<[u16; 4]>");
  CHECK(split("app::outer(int)::{lambda(int)#1}::operator()") == "app | outer::{lambda(int)#1}");
  CHECK(split("Cart#total - /app/cart.rb") == "/app/cart.rb | Cart#total");
  CHECK(split("Source /usr/include/heavy.h") == "/usr/include/heavy.h | Source heavy.h");
  CHECK(split("(anonymous) cart.ts:11") == "cart.ts | (anonymous) cart.ts:11");
}

} // namespace
} // namespace flamelet::symbols
