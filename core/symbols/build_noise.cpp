#include "symbols/build_noise.h"

#include "base/text.h"

#include <array>
#include <span>
#include <utility>

namespace flamelet {
namespace {

constexpr std::string_view kDecimal = "0123456789";
constexpr std::string_view kUnderscored = "0123456789_";
constexpr std::string_view kHexadecimal = "0123456789abcdefABCDEF";
constexpr std::string_view kAlphanumeric = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// A marker followed by digits.
struct Numbering {
  std::string_view marker;
  std::string_view digits = kDecimal;
  size_t leastDigits = 1;
  size_t kept = std::string_view::npos; // how much of the marker stays
  std::string_view follower;            // what must come after the digits
  ByteSet bytes{marker};
};

constexpr Numbering dropped(std::string_view marker, std::string_view digits = kDecimal, size_t leastDigits = 1) {
  return {.marker = marker, .digits = digits, .leastDigits = leastDigits, .kept = 0};
}

constexpr std::array kBuildNoise = {
    dropped("::h", kHexadecimal, 16), // Rust's hashes
    dropped("+0x", kHexadecimal),     // offsets
    // Clones made by GCC and LLVM.
    dropped(".llvm."), dropped(".isra."), dropped(".part."), dropped(".constprop."), dropped(".lto_priv."),
    dropped(".__uniq."), dropped(".specialized."), Numbering{.marker = ".cold.", .kept = 5},
    // The JVM's hidden and generated classes.
    dropped("/0x", kHexadecimal, 6), dropped(".0x", kHexadecimal, 6),
    Numbering{.marker = "$$Lambda$", .digits = "0123456789/", .kept = 8}, Numbering{.marker = "$$Lambda.", .kept = 8},
    Numbering{.marker = "MH/", .leastDigits = 4, .kept = 2}, Numbering{.marker = "MH.", .leastDigits = 4, .kept = 2},
    Numbering{.marker = "$Proxy"}, Numbering{.marker = "GeneratedMethodAccessor"},
    Numbering{.marker = "ConstructorAccessor"}, Numbering{.marker = "CGLIB$$", .digits = kHexadecimal, .kept = 5},
    Numbering{.marker = "$HibernateProxy$", .digits = kAlphanumeric, .leastDigits = 8, .kept = 15},
    // Addresses in Ruby's `#<Class:0x…>` and Python's `<function f at 0x…>`.
    Numbering{.marker = ":0x", .digits = kHexadecimal, .leastDigits = 6, .kept = 0, .follower = ">"},
    Numbering{.marker = " at 0x", .digits = kHexadecimal, .leastDigits = 6, .kept = 0, .follower = ">"},
    // Rails' compiled templates end in a hash and an object id, and Tilt's in a thread id.
    dropped("__", kUnderscored, 18), Numbering{.marker = "__tilt_", .kept = 6}};

constexpr std::array kClosureNumbers = {
    Numbering{.marker = ")#", .kept = 1, .follower = "}"},       // GCC's `{lambda(int)#1}`
    Numbering{.marker = "::$_"},                                 // Clang's
    Numbering{.marker = "'lambda", .leastDigits = 0},            // LLVM's demangler writes the first with no number
    Numbering{.marker = "<lambda_", .kept = 7, .follower = ">"}, // MSVC's
    Numbering{.marker = "{closure#", .kept = 8},                 // Rust's
    Numbering{.marker = "{async_block#", .kept = 12},
    Numbering{.marker = "._omp_fn.", .kept = 8},         // OpenMP's parallel regions
    Numbering{.marker = ">b__", .digits = kUnderscored}, // .NET's
    Numbering{.marker = ">d__"},
    Numbering{.marker = "DisplayClass", .digits = kUnderscored},
    Numbering{.marker = "$lambda$", .kept = 7}}; // Kotlin's

// Appends each number in `digits` to a key that has room for four.
uint64_t withNumbers(uint64_t key, std::string_view digits) {
  key = (key << 16U) + 1;
  uint64_t number = 0;
  for (const char digit : digits) {
    if (isDigit(digit)) number = ((number * 10) + (digit - '0')) % 0xfff0;
    if (!isDigit(digit)) key = ((key + std::exchange(number, 0)) << 16U) + 1;
  }
  return key + number;
}

uint64_t removeNumberings(std::string& name, std::span<const Numbering> numberings) {
  uint64_t key = 0;
  const ByteSet present(name);
  for (const auto& [marker, digits, leastDigits, kept, follower, bytes] : numberings) {
    if (!present.mayHave(bytes) || !name.contains(marker)) continue;
    const std::string whole = std::exchange(name, "");
    std::string_view rest = whole;
    for (size_t at = rest.find(marker); at != std::string_view::npos; at = rest.find(marker)) {
      name += rest.substr(0, at);
      rest.remove_prefix(at + marker.size());
      const std::string_view number = rest.substr(0, rest.find_first_not_of(digits));
      rest.remove_prefix(number.size());
      const bool isMatch = number.size() >= leastDigits && rest.starts_with(follower);
      name += isMatch ? std::string(marker.substr(0, kept)) : concat(marker, number);
      if (isMatch) key = withNumbers(key, number) + (leastDigits == 0 && !number.empty() ? 1 : 0);
    }
    name += rest;
  }
  return key;
}

} // namespace

void removeBuildNoise(std::string& name) {
  // Apple's tools print a clone's suffix as `f (.llvm.123)`.
  if (name.ends_with(')')) name.resize(std::min(name.rfind(" (.llvm."), name.size()));
  removeNumberings(name, kBuildNoise);
  // What is left of a demangler's note on a clone.
  for (const std::string_view note : {" [clone ]", " ()"}) {
    while (name.ends_with(note) && name.find(')') < name.size() - note.size()) name.resize(name.size() - note.size());
  }
}

uint64_t removeClosureNumbers(std::string& name) {
  uint64_t key = removeNumberings(name, kClosureNumbers);
  // Java's `lambda$run$0`, and Scala's `$anonfun$run$1`.
  const size_t last = name.rfind('$');
  const size_t lambda = std::min(name.find("lambda$"), name.find("anonfun$"));
  if (lambda == std::string::npos || name.find('$', lambda) == last) return key;
  const size_t size = std::min(name.find_first_not_of(kDecimal, last + 1), name.size()) - last;
  if (size == 1) return key;
  key = withNumbers(key, std::string_view(name).substr(last + 1, size - 1));
  name.erase(last, size);
  return key;
}

uint64_t removeFamiliarNumbers(std::string& name) {
  static constexpr std::array kAnonymousClasses = {Numbering{.marker = "$", .follower = "."},
                                                   Numbering{.marker = "$", .follower = "$"}};
  if (const uint64_t key = removeNumberings(name, kAnonymousClasses)) return key;
  const size_t start = name.find_last_not_of("0123456789.") + 1;
  const std::string_view before = std::string_view(name).substr(0, start);
  // A closure is in a function, which is in a package. So `main.func1` is a function that was given that name.
  const bool isClosure = (before.ends_with(".func") || before.ends_with(".gowrap") || before.ends_with(".deferwrap")) &&
                         std::ranges::count(baseName(before), '.') >= 2;
  const bool isInitializer = before.ends_with(".init") && name[start] == '.';
  if (start == name.size() || (!isClosure && !isInitializer)) return 0;
  const uint64_t key = withNumbers(0, std::string_view(name).substr(start));
  name.resize(start);
  return key;
}

} // namespace flamelet
