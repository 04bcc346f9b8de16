#include "base/function_ref.h"
#include "base/text.h"
#include "base/utf8.h"
#include "symbols/demangle.h"

#include <array>
#include <charconv>
#include <utility>
#include <vector>

// The grammar is in the rustc book, under "v0 Symbol Format".
namespace flamelet {
namespace {

// RFC 3492, with `_` as the delimiter. Returns nothing if the text is malformed.
std::optional<std::string> decodedPunycode(std::string_view text) {
  const size_t delimiter = text.rfind('_');
  const std::string_view ascii = delimiter == std::string_view::npos ? "" : text.substr(0, delimiter);
  std::vector<char32_t> points(ascii.begin(), ascii.end());
  text.remove_prefix(delimiter + 1);
  int64_t point = 128;
  int64_t bias = 72;
  for (int64_t index = 0, damping = 700; !text.empty(); ++index, damping = 2) {
    int64_t delta = 0;
    for (int64_t weight = 1, level = 36;; level += 36) {
      if (text.empty() || weight > INT32_MAX || !(isLower(text.front()) || isDigit(text.front()))) return std::nullopt;
      const int64_t digit = isDigit(text.front()) ? text.front() - '0' + 26 : text.front() - 'a';
      text.remove_prefix(1);
      delta += digit * weight;
      const int64_t threshold = std::clamp<int64_t>(level - bias, 1, 26);
      if (digit < threshold) break;
      weight *= 36 - threshold;
    }
    const int64_t length = std::ssize(points) + 1;
    point += (index + delta) / length;
    index = (index + delta) % length;
    if (!isCodePoint(point)) return std::nullopt;
    points.insert(points.begin() + static_cast<ptrdiff_t>(index), static_cast<char32_t>(point));
    delta /= damping;
    delta += delta / length;
    for (bias = 0; delta > 455; delta /= 35) bias += 36;
    bias += 36 * delta / (delta + 38);
  }
  std::string decoded;
  for (const char32_t one : points) appendUtf8(decoded, one);
  return decoded;
}

// NOLINTBEGIN(misc-no-recursion): `nested` limits the depth.
class RustV0Printer {
public:
  explicit RustV0Printer(std::string_view symbol) : symbol_(symbol) {}

  std::optional<std::string> run() && {
    path(true);
    if (isUpper(peek())) silently([&] { path(false); }); // the crate that instantiated it
    const bool isAtEnd = at_ == symbol_.size() || peek() == '.' || peek() == '$';
    return hasFailed_ || !isAtEnd ? std::nullopt : std::optional(std::move(text_));
  }

private:
  static constexpr int kDeepest = 200;

  char peek() const { return hasFailed_ || at_ == symbol_.size() ? '\0' : symbol_[at_]; }
  char next() {
    hasFailed_ |= peek() == '\0';
    return hasFailed_ ? '\0' : symbol_[at_++];
  }
  bool take(char wanted) { return peek() == wanted && next() != '\0'; }

  void print(std::string_view text) {
    if (!isSilent_) text_ += text;
    hasFailed_ |= text_.size() > kLongestDemangled;
  }

  void silently(FunctionRef<> parse) {
    const bool wasSilent = std::exchange(isSilent_, true);
    parse();
    isSilent_ = wasSilent;
  }

  // Steps are limited too, because a reference may lead to parts that print nothing.
  void nested(FunctionRef<> parse) {
    hasFailed_ |= ++depth_ > kDeepest || ++steps_ > kLongestDemangled;
    if (!hasFailed_) parse();
    --depth_;
  }

  uint64_t base62() {
    if (take('_')) return 0;
    uint64_t value = 0;
    for (char digit = next(); digit != '_' && !hasFailed_; digit = next())
      value = (value * 62) + (isDigit(digit) ? digit - '0' : toLower(digit) - 'a' + (isUpper(digit) ? 36 : 10));
    return value + 1;
  }
  uint64_t numberAfter(char tag) { return take(tag) ? base62() + 1 : 0; }

  void backReference(FunctionRef<> parse) {
    const size_t tag = at_ - 1;
    const uint64_t target = base62();
    hasFailed_ |= target >= tag;
    if (hasFailed_ || isSilent_) return;
    const size_t after = std::exchange(at_, static_cast<size_t>(target));
    nested(parse);
    at_ = after;
  }

  // Parses items up to an `E`, and returns their number.
  size_t list(std::string_view separator, FunctionRef<> item) {
    size_t count = 0;
    for (; !hasFailed_ && !take('E'); item()) print(count++ == 0 ? "" : separator);
    return count;
  }

  std::string identifier() {
    const bool isPunycode = take('u');
    hasFailed_ |= !isDigit(peek());
    size_t size = 0;
    if (!take('0')) {
      while (isDigit(peek()) && size <= symbol_.size()) size = (size * 10) + (next() - '0');
    }
    take('_');
    hasFailed_ |= size > symbol_.size() - at_;
    if (hasFailed_) return "";
    const std::string_view stored = symbol_.substr(std::exchange(at_, at_ + size), size);
    const std::optional<std::string> name = isPunycode ? decodedPunycode(stored) : std::string(stored);
    hasFailed_ |= !name;
    return name.value_or("");
  }

  void nestedPath(bool isValue) {
    const char space = next();
    path(isValue);
    const uint64_t number = numberAfter('s');
    const std::string name = identifier();
    if (!isUpper(space)) return print(name.empty() ? "" : "::" + name);
    const std::string_view other = space == 'S' ? "shim" : std::string_view(&space, 1);
    print(concat("::{", space == 'C' ? "closure" : other, name.empty() ? "" : ":", name, '#', number, '}'));
  }

  // `<Type>` or `<Type as Trait>`.
  void qualifiedType(char tag) {
    if (tag != 'Y') {
      numberAfter('s');
      silently([&] { path(false); }); // the module that has the `impl`
    }
    print("<");
    type();
    if (tag != 'M') {
      print(" as ");
      path(false);
    }
    print(">");
  }

  // Returns true if the path has generic arguments, whose `>` is then left to the caller.
  bool openPath(bool isValue) {
    bool isOpen = false;
    nested([&] {
      switch (const char tag = next()) {
      case 'C': numberAfter('s'); return print(identifier());
      case 'N': return nestedPath(isValue);
      case 'M':
      case 'X':
      case 'Y': return qualifiedType(tag);
      case 'B': return backReference([&] { isOpen = openPath(isValue); });
      case 'I':
        path(isValue);
        print(isValue ? "::<" : "<");
        list(", ", [&] { genericArgument(); });
        isOpen = true;
        return;
      default: hasFailed_ = true;
      }
    });
    return isOpen;
  }
  void path(bool isValue) { print(openPath(isValue) ? ">" : ""); }

  void genericArgument() {
    if (take('L')) return lifetime(base62());
    take('K') ? constant() : type();
  }

  // Lifetimes are numbered from the innermost binder, and named from the outermost.
  void lifetime(uint64_t index) {
    hasFailed_ |= index > boundLifetimes_;
    const uint64_t depth = boundLifetimes_ - index;
    print(index == 0 ? "'_" : concat('\'', depth < 26 ? concat(static_cast<char>('a' + depth)) : concat('_', depth)));
  }

  void underBinder(FunctionRef<> parse) {
    const uint64_t outer = boundLifetimes_;
    const uint64_t count = numberAfter('G');
    hasFailed_ |= count > symbol_.size();
    for (uint64_t bound = 0; bound < count && !hasFailed_; ++bound) {
      print(bound == 0 ? "for<" : ", ");
      ++boundLifetimes_;
      lifetime(1);
    }
    print(count > 0 ? "> " : "");
    parse();
    boundLifetimes_ = outer;
  }

  void functionType() {
    print(take('U') ? "unsafe " : "");
    if (take('K')) {
      std::string abi = take('C') ? "C" : identifier();
      std::ranges::replace(abi, '_', '-');
      print(concat("extern \"", abi, "\" "));
    }
    print("fn(");
    list(", ", [&] { type(); });
    print(")");
    if (take('u')) return;
    print(" -> ");
    type();
  }

  void traitBound() {
    bool isOpen = openPath(false);
    while (take('p')) {
      print(std::exchange(isOpen, true) ? ", " : "<");
      print(identifier() + " = ");
      type();
    }
    print(isOpen ? ">" : "");
  }

  void traitObject() {
    print("dyn ");
    underBinder([&] { list(" + ", [&] { traitBound(); }); });
    hasFailed_ |= !take('L');
    const uint64_t index = base62();
    if (index == 0) return;
    print(" + ");
    lifetime(index);
  }

  void reference(bool isMutable) {
    print("&");
    if (const uint64_t index = take('L') ? base62() : 0) {
      lifetime(index);
      print(" ");
    }
    print(isMutable ? "mut " : "");
    type();
  }

  void tuple(FunctionRef<> element) {
    print("(");
    print(list(", ", element) == 1 ? ",)" : ")");
  }

  void type() {
    static constexpr std::array<std::string_view, 26> kBasic = {
        "i8",   "bool", "char", "f64", "str", "f32", "",    "u8", "isize", "usize", "",    "i32", "u32",
        "i128", "u128", "_",    "",    "",    "i16", "u16", "()", "...",   "",      "i64", "u64", "!"};
    if (std::string_view("CNMXYI").contains(peek())) return path(false);
    nested([&] {
      switch (const char tag = next()) {
      case 'R':
      case 'Q': return reference(tag == 'Q');
      case 'P':
      case 'O': print(tag == 'P' ? "*const " : "*mut "); return type();
      case 'A':
      case 'S':
        print("[");
        type();
        if (tag == 'A') {
          print("; ");
          constant();
        }
        return print("]");
      case 'T': return tuple([&] { type(); });
      case 'F': return underBinder([&] { functionType(); });
      case 'D': return traitObject();
      case 'B': return backReference([&] { type(); });
      default: hasFailed_ |= !isLower(tag) || kBasic[tag - 'a'].empty(); print(hasFailed_ ? "" : kBasic[tag - 'a']);
      }
    });
  }

  // Stable Rust has only integers, booleans and characters as constants.
  void constant() {
    const char tag = next();
    if (tag == 'p') return print("_");
    if (tag == 'B') return backReference([&] { constant(); });
    print(take('n') ? "-" : "");
    const size_t end = symbol_.find('_', at_);
    hasFailed_ |= end == std::string_view::npos || !std::string_view("abchijlmnostxy").contains(tag);
    if (hasFailed_) return;
    const std::string_view digits = symbol_.substr(at_, end - at_);
    at_ = end + 1;
    uint64_t value = 0;
    if (digits.size() > 16) return print(concat("0x", digits));
    std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (tag == 'b') return print(value == 0 ? "false" : "true");
    if (tag != 'c') return print(concat(value));
    const bool isPlain = value >= ' ' && value <= '~' && value != '\'' && value != '\\';
    print(isPlain ? concat('\'', static_cast<char>(value), '\'') : concat("'\\u{", toHex(value), "}'"));
  }

  std::string_view symbol_; // without `_R`, since references count from there
  size_t at_ = 0;
  std::string text_;
  bool hasFailed_ = false;
  bool isSilent_ = false;
  int depth_ = 0;
  size_t steps_ = 0;
  uint64_t boundLifetimes_ = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::optional<std::string> demangledRustV0(std::string_view name) {
  if (!startsWithAny(name, {"_R", "__R"}) || name.size() > kLongestMangled) return std::nullopt;
  return RustV0Printer(name.substr(name.find('R') + 1)).run().transform([](const std::string& text) {
    return repairedUtf8(text);
  });
}

} // namespace flamelet
