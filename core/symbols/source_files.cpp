#include "symbols/source_files.h"

#include "base/string_pool.h"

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

std::string_view lastPartsOf(std::string_view path, uint32_t parts) {
  if (parts >= kWholePath) return path;
  size_t start = path.size();
  for (; parts > 0 && start > 1; --parts) start = path.find_last_of("/\\", start - 2) + 1;
  return path.substr(parts > 0 ? 0 : start);
}

} // namespace flamelet
