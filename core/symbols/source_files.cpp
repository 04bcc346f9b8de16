#include "symbols/source_files.h"

#include "base/numbers.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ranges>

namespace flamelet {

Language languageOf(std::string_view path) {
  static const auto kTable = [] {
    std::pair<StringPool, Column<StringId, Language>> table;
    table.second.add(Language::Unknown);
    const auto add = [&](Language language, std::string_view extensions) {
      for (const auto extension : std::views::split(extensions, ' ')) {
        table.first.intern(std::string_view(extension));
        table.second.add(language);
      }
    };
    add(Language::JavaScript, "js mjs cjs jsx ts mts cts tsx coffee vue svelte html bundle");
    add(Language::Script, "py pyx ipynb rb erb haml rake ru php phtml twig lua pl pm R");
    add(Language::Compiled, "c cc cpp cxx c++ C cu inc def h hh hpp hxx inl ipp tcc m mm s S go rs zig swift "
                            "java kt scala clj cs fs dart hs ml ex exs erl jl f90");
    return table;
  }();
  if (path.contains(':')) {
    const size_t scheme = path.find("://");
    if (path.starts_with("node:") || (scheme != std::string_view::npos && path.substr(scheme + 3).contains('/')))
      return Language::JavaScript;
  }
  if (path.starts_with("<frozen ")) return Language::Script;
  path = path.substr(0, path.find('?'));
  const size_t dot = path.rfind('.');
  const StringId known = dot == std::string_view::npos ? kNone<StringId> : kTable.first.find(path.substr(dot + 1));
  return known == kNone<StringId> ? Language::Unknown : kTable.second[known];
}

std::string plainPathOf(std::string_view url) {
  if (!url.contains("://")) return std::string(url);
  url = withoutPrefix(url.substr(0, url.find_first_of("?#")), "file://");
  std::string path;
  for (size_t at = 0; at < url.size(); ++at) {
    const auto byte = url[at] == '%' && at + 2 < url.size() ? parseHex(url.substr(at + 1, 2)) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : url[at];
    at += byte ? 2 : 0;
  }
  // Windows has `file:///C:/app`.
  return repairedUtf8(std::string_view(path).substr(path.size() > 2 && path[0] == '/' && path[2] == ':' ? 1 : 0));
}

size_t commonEnding(std::string_view one, std::string_view other) {
  const auto takeLast = [](std::string& path) {
    std::string part;
    while (!path.empty() && (part.empty() || part == ".")) {
      part = baseName(path);
      path.resize(path.size() - std::min(part.size() + 1, path.size()));
    }
    return part;
  };
  std::string first = plainPathOf(one);
  std::string second = plainPathOf(other);
  size_t count = 0;
  for (std::string part = takeLast(first); !part.empty() && part == takeLast(second); part = takeLast(first)) ++count;
  return count;
}

std::string_view lastPartsOf(std::string_view path, uint32_t parts) {
  if (parts >= kWholePath) return path;
  size_t start = path.size();
  for (; parts > 0 && start > 1; --parts) start = path.find_last_of("/\\", start - 2) + 1;
  return path.substr(parts > 0 ? 0 : start);
}

} // namespace flamelet
