#include "symbols/symbols.h"

#include "base/numbers.h"
#include "base/simd.h"
#include "base/text.h"
#include "base/utf8.h"

#include <cxxabi.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace flamelet {
namespace {

constexpr std::string_view kDecimal = "0123456789";
constexpr std::string_view kHexadecimal = "0123456789abcdefABCDEF";

std::string demangled(std::string_view name) {
  // The demangler recurses over the name, so a hostile length could exhaust the stack.
  constexpr size_t kLongest = 4096;
  std::string stored(name);
  const size_t start = name.starts_with("__Z") ? 1 : 0;
  if (!name.substr(start).starts_with("_Z") || name.size() > kLongest) return stored;
  int status = 0;
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(&stored[start], nullptr, nullptr, &status),
                                                         std::free);
  return text ? repairedUtf8(text.get()) : stored;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

void undoRustEscapes(std::string& name) {
  if (!name.contains("$LT$") && !name.contains("$u7b$") && !name.contains("$RF$")) return;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kEscapes = {{{"_$LT$", "<"},
                                                                                       {"_$u7b$", "{"},
                                                                                       {"$LT$", "<"},
                                                                                       {"$GT$", ">"},
                                                                                       {"$RF$", "&"},
                                                                                       {"$BP$", "*"},
                                                                                       {"$LP$", "("},
                                                                                       {"$RP$", ")"},
                                                                                       {"$C$", ","},
                                                                                       {"$u20$", " "},
                                                                                       {"$u27$", "'"},
                                                                                       {"$u2b$", "+"},
                                                                                       {"$u3b$", ";"},
                                                                                       {"$u5b$", "["},
                                                                                       {"$u5d$", "]"},
                                                                                       {"$u7b$", "{"},
                                                                                       {"$u7d$", "}"},
                                                                                       {"..", "::"}}};
  for (const auto& [escape, text] : kEscapes) replaceAll(name, escape, text);
}

// A marker followed by digits that a compiler or a loader chooses, and that differ from build to build.
struct Numbering {
  std::string_view marker;
  std::string_view digits;
  size_t leastDigits;
  std::string_view replacement;
};

constexpr std::array kNumberings = {
    Numbering{"::h", kHexadecimal, 16, ""}, // Rust's hashes
    Numbering{".llvm.", kDecimal, 1, ""},   // clones made by LLVM and GCC
    Numbering{".isra.", kDecimal, 1, ""},
    Numbering{".part.", kDecimal, 1, ""},
    Numbering{".constprop.", kDecimal, 1, ""},
    Numbering{"+0x", kHexadecimal, 1, ""}, // offsets
    Numbering{"/0x", kHexadecimal, 6, ""}, // the JVM's hidden classes
    Numbering{".0x", kHexadecimal, 6, ""},
    Numbering{"$$Lambda$", "0123456789/", 1, "$$Lambda"},
    Numbering{"$$Lambda.", kDecimal, 1, "$$Lambda"},
    Numbering{")#", kDecimal, 1, ")"}, // C++ lambdas
    Numbering{"::$_", kDecimal, 1, "::$_"},
    Numbering{"'lambda", kDecimal, 1, "'lambda"},
    Numbering{"{closure#", kDecimal, 1, "{closure"}, // Rust's closures
    Numbering{">b__", "0123456789_", 1, ">b__"},     // .NET's
    Numbering{"DisplayClass", "0123456789_", 1, "DisplayClass"},
};

size_t runLength(std::string_view text, size_t start, std::string_view digits) {
  return std::min(text.find_first_not_of(digits, start), text.size()) - start;
}

void removeNumberings(std::string& name) {
  for (const auto& [marker, digits, leastDigits, replacement] : kNumberings) {
    for (size_t at = name.find(marker); at != std::string::npos; at = name.find(marker, at + 1)) {
      const size_t length = runLength(name, at + marker.size(), digits);
      if (length >= leastDigits) name.replace(at, marker.size() + length, replacement);
    }
  }
  replaceAll(name, " [clone ]", "");
  // Java's `lambda$run$0`
  const size_t last = name.rfind('$');
  if (const size_t lambda = name.find("lambda$"); lambda != std::string::npos && lambda + 6 < last) {
    if (const size_t length = runLength(name, last + 1, kDecimal); length > 0) name.erase(last, length + 1);
  }
}

bool looksLikeFile(std::string_view text) {
  const size_t dot = text.rfind('.');
  return text.starts_with('<') || text.starts_with("node:") ||
         (dot != std::string_view::npos && dot + 1 < text.size() && isLower(text[dot + 1]));
}

// py-spy's `work (jobs.py:12)`, Node's `work /app/jobs.js:12:5` and Austin's `jobs.py:work:12`.
std::optional<Symbol> withPlace(std::string_view stored) {
  const bool isInParentheses = stored.ends_with(')');
  std::string_view rest = stored.substr(0, stored.size() - (isInParentheses ? 1 : 0));
  std::optional<uint64_t> line;
  for (int numbers = 0; numbers < 2 && !rest.empty() && isDigit(rest.back()); ++numbers) {
    const size_t colon = rest.rfind(':');
    const std::optional<uint64_t> number =
        colon == std::string_view::npos ? std::nullopt : parseUnsigned(rest.substr(colon + 1));
    if (!number) break;
    line = number;
    rest = rest.substr(0, colon);
  }
  if (!line) return std::nullopt;
  std::string_view file = rest.substr(isInParentheses ? rest.rfind('(') + 1 : rest.rfind(' ') + 1);
  if (!isInParentheses && !file.starts_with("node:") && rest.contains(':') &&
      looksLikeFile(rest.substr(0, rest.rfind(':'))) && rest.rfind(':') > rest.rfind('.')) {
    file = rest.substr(0, rest.rfind(':'));
  }
  if (!looksLikeFile(file)) return std::nullopt;
  return Symbol{.name = concat(rest, isInParentheses ? ")" : ""), .file = file, .line = static_cast<uint32_t>(*line)};
}

bool isGoStandard(std::string_view name) {
  const std::string_view root = name.substr(0, name.find_first_of("./"));
  return root.size() < name.size() &&
         isOneOf(root,
                 {"archive",  "bufio",   "bytes", "cmp",     "compress", "container", "context", "crypto",  "database",
                  "encoding", "errors",  "fmt",   "hash",    "html",     "internal",  "iter",    "log",     "maps",
                  "math",     "mime",    "os",    "path",    "reflect",  "regexp",    "runtime", "slices",  "sort",
                  "strconv",  "strings", "sync",  "syscall", "testing",  "text",      "time",    "unicode", "vendor"});
}

// Fast path: true if the name needs no demangling or normalising, as most do not.
bool isPlain(std::string_view name) {
  std::array<char, 256 + simd::kPadding> padded{};
  if (name.size() > padded.size() - simd::kPadding) return false;
  const std::string_view copy(padded.data(), name.copy(padded.data(), name.size()));
  const bool hasMark = simd::find<':', '$', '#', '>', '\'', '+'>(copy) < copy.size() ||
                       (simd::find<'x'>(copy) < copy.size() && copy.contains("0x"));
  return !hasMark && !name.empty() && !name.starts_with('_') && !isDigit(name.back()) && !name.ends_with(']');
}

bool isAddress(std::string_view name) {
  return name.size() > 5 && name.starts_with("0x") && runLength(name, 2, kHexadecimal) + 2 == name.size();
}

} // namespace

Symbol readSymbol(std::string_view stored) {
  if (isPlain(stored)) return {.name = std::string(stored)};
  if (isAddress(stored)) return {.name = "[unknown]"};
  if (std::optional<Symbol> placed = withPlace(stored)) return *std::move(placed);
  Symbol symbol{.name = demangled(stored)};
  undoRustEscapes(symbol.name);
  removeNumberings(symbol.name);
  if (symbol.name.empty()) symbol.name = stored;
  return symbol;
}

bool isStandardLibrary(std::string_view name, std::string_view file) {
  if (name.starts_with('<') && !name.starts_with("<module>") && name.contains("::")) name.remove_prefix(1);
  // Go's `io` and `net` are also the starts of many Java packages.
  const bool isGoIo = startsWithAny(name, {"io.", "net.", "io/", "net/"}) &&
                      (file.ends_with(".go") || name.contains(".(*") || name.starts_with("net/http."));
  const bool isPython = file.starts_with("<frozen") || (file.contains("lib/python") && !file.contains("-packages"));
  // For perf the file is the executable, which usually has no extension.
  const std::string_view base = baseName(file);
  const bool couldBeGo = !base.contains('.') || isOneOf(base.substr(base.rfind('.')), {".go", ".s", ".test", ".exe"});
  return isGoIo || isPython || (couldBeGo && isGoStandard(name)) || file.starts_with("node:") ||
         startsWithAny(name, {"java.",     "java/",        "javax.",         "javax/",     "jdk.",     "jdk/",
                              "sun.",      "sun/",         "com.sun.",       "com/sun/",   "kotlin.",  "kotlin/",
                              "scala.",    "scala/",       "std::",          "core::",     "alloc::",  "__gnu_cxx::",
                              "System.",   "System!",      "v8::",           "node::",     "__libc_",  "__GI_",
                              "_IO_",      "_int_",        "__mem",          "__str",      "pthread_", "__pthread_",
                              "__lll_",    "[libc",        "[libpthread",    "[libstdc++", "_Py",      "PyEval_",
                              "PyObject_", "operator new", "operator delete"}) ||
         isOneOf(name, {"_start",        "start_thread", "clone",    "clone3",  "malloc",         "calloc",
                        "realloc",       "free",         "memcpy",   "memmove", "memset",         "memcmp",
                        "strlen",        "read",         "write",    "syscall", "gcWriteBarrier", "aeshashbody",
                        "indexbytebody", "cmpbody",      "memeqbody"}) ||
         startsWithAny(base, {"libc.so", "libc-", "libm.so", "libstdc++", "libpthread"});
}

bool isTrampoline(std::string_view name) {
  return startsWithAny(name, {"runtime.asyncPreempt", "runtime.sigtramp"}) ||
         isOneOf(name, {"__restore_rt", "_sigtramp", "vtable chunks", "vtable stub", "itable stub"});
}

bool isUnknownFrame(std::string_view name) {
  const bool isBinary =
      name.starts_with('[') && name.ends_with(']') && (name.contains(".so") || name.contains("unknown"));
  return isBinary || isAddress(name) ||
         isOneOf(name, {"<unknown>", "??", "unknown", "unknown_Java", "not_walkable_Java"});
}

} // namespace flamelet
