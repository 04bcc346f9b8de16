#include "base/text.h"
#include "base/utf8.h"
#include "symbols/demangle.h"

// The parser behind __cxa_demangle, which itself has no way to limit its output.
#ifndef _LIBCPP_VERBOSE_ABORT
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): else it needs a header of libc++abi.
#define _LIBCPP_VERBOSE_ABORT(...) std::abort()
#endif
#include <demangle/ItaniumDemangle.h>

#include <charconv>
#include <cstdlib>
#include <memory>
#include <vector>

// The header leaves this one function to its user. It skips the `_1` or `__12_` that numbers a local entity.
// NOLINTNEXTLINE(readability-identifier-naming)
const char* itanium_demangle::parse_discriminator(const char* first, const char* last) {
  const std::string_view rest(first, last);
  if (std::ranges::all_of(rest, flamelet::isDigit)) return last;
  if (rest.size() > 1 && rest[0] == '_' && flamelet::isDigit(rest[1])) return first + 2;
  const size_t end = rest.starts_with("__") ? rest.find_first_not_of("0123456789", 2) : std::string_view::npos;
  return end != std::string_view::npos && rest[end] == '_' ? first + end + 1 : first;
}

namespace flamelet {
namespace {

// Allocates the parser's nodes, and stores before each one an estimate of the length that it prints to.
class MeasuringAllocator {
public:
  using Node = itanium_demangle::Node;

  template <class Type, class... Parts> Type* makeNode(Parts&&... parts) {
    constexpr double kPunctuation = 2;
    // NOLINTNEXTLINE(misc-const-correctness): it changes for some types.
    double length = (kPunctuation + ... + lengthOf(parts));
    if constexpr (std::is_same_v<Type, itanium_demangle::ParameterPack>)
      longestPack_ = std::max({longestPack_, static_cast<double>(parts.size())...});
    // An expansion prints its pattern once for each element of a pack.
    if constexpr (std::is_same_v<Type, itanium_demangle::ParameterPackExpansion>) length *= longestPack_;
    // What this refers to is not parsed yet, so only the number of such references can be limited.
    if constexpr (std::is_same_v<Type, itanium_demangle::ForwardTemplateReference>) length = 1024;
    return new (allocate(sizeof(Type), length)) Type(std::forward<Parts>(parts)...);
  }

  void* allocateNodeArray(size_t size) { return allocate(size * sizeof(Node*), 0); }
  void reset() {}

  template <class Part> static double lengthOf(const Part& part) {
    if constexpr (std::is_convertible_v<Part, const Node*>) {
      const Node* const node = part;
      return node == nullptr ? 0 : reinterpret_cast<const double*>(node)[-1];
    } else if constexpr (std::is_convertible_v<Part, std::string_view>) {
      return static_cast<double>(std::string_view(part).size());
    } else if constexpr (std::is_same_v<Part, itanium_demangle::NodeArray>) {
      double sum = 0;
      for (const Node* const element : part) sum += lengthOf(element);
      return sum;
    } else {
      return 0;
    }
  }

private:
  [[gnu::noinline]] void* allocate(size_t size, double length) {
    return blocks_.emplace_back(2 + (size / sizeof(double)), length).data() + 1;
  }

  std::vector<std::vector<double>> blocks_;
  double longestPack_ = 1;
};

// The character for the text between an escape's two `$`, or 0.
char unescaped(std::string_view code) {
  constexpr std::string_view kNamed = " LT< GT> RF& BP* LP( RP) SP@";
  if (const size_t at = kNamed.find(concat(' ', code)); code.size() == 2 && at != std::string_view::npos)
    return kNamed[at + 3];
  if (code.size() != 3 || code.front() != 'u') return code == "C" ? ',' : '\0';
  signed char byte = 0;
  const char* const end = code.data() + code.size();
  return std::from_chars(code.data() + 1, end, byte, 16).ptr == end && byte >= ' ' ? static_cast<char>(byte) : '\0';
}

} // namespace

std::optional<std::string> demangledItanium(std::string_view name) {
  if (!startsWithAny(name, {"_Z", "__Z"}) || name.size() > kLongestMangled) return std::nullopt;
  itanium_demangle::ManglingParser<MeasuringAllocator> parser(name.data(), name.data() + name.size());
  const itanium_demangle::Node* const root = parser.parse();
  if (root == nullptr || MeasuringAllocator::lengthOf(root) > kLongestDemangled) return std::nullopt;
  itanium_demangle::OutputBuffer output;
  root->print(output);
  const std::unique_ptr<char, decltype(&std::free)> text(output.getBuffer(), std::free);
  return repairedUtf8({text.get(), output.getCurrentPosition()});
}

void undoRustEscapes(std::string& name) {
  if (!name.contains("$LT$") && !name.contains("$u7b$") && !name.contains("$RF$")) return;
  const std::string escaped = std::exchange(name, "");
  for (std::string_view rest = escaped; !rest.empty();) {
    // A part of a path cannot start with `$`, so it gets an underscore first.
    if (rest.starts_with("_$") && (name.empty() || name.ends_with(':'))) rest.remove_prefix(1);
    const size_t end = rest.starts_with('$') ? rest.substr(0, 5).find('$', 1) : std::string_view::npos;
    const char byte = end == std::string_view::npos ? '\0' : unescaped(rest.substr(1, end - 1));
    if (byte != '\0') {
      name += byte;
      rest.remove_prefix(end + 1);
    } else {
      const bool isSeparator = rest.starts_with("..");
      name += isSeparator ? "::" : rest.substr(0, 1);
      rest.remove_prefix(isSeparator ? 2 : 1);
    }
  }
}

} // namespace flamelet
