#include "symbols/source_files.h"

#include "base/text.h"

namespace flamelet {
namespace {

// `extensions` has a space before and after each one.
bool hasExtensionIn(std::string_view path, std::string_view extensions) {
  const std::string_view name = baseName(path.substr(0, path.find('?')));
  const size_t dot = name.rfind('.');
  return dot != std::string_view::npos && !name.substr(dot).contains(' ') &&
         extensions.contains(concat(' ', name.substr(dot + 1), ' '));
}

} // namespace

bool isJavaScriptFile(std::string_view path) {
  const size_t scheme = path.find("://");
  return path.starts_with("node:") || (scheme != std::string_view::npos && path.substr(scheme + 3).contains('/')) ||
         hasExtensionIn(path, " js mjs cjs jsx ts mts cts tsx coffee vue svelte html bundle ");
}

bool isScriptFile(std::string_view path) {
  return path.starts_with("<frozen ") || isJavaScriptFile(path) ||
         hasExtensionIn(path, " py pyx ipynb rb erb haml rake ru php phtml twig lua pl pm R ");
}

bool isSourceFile(std::string_view path) {
  return isScriptFile(path) ||
         hasExtensionIn(path, " c cc cpp cxx c++ C cu inc def h hh hpp hxx inl ipp tcc m mm s S go rs zig swift "
                              "java kt scala clj cs fs dart hs ml ex exs erl jl f90 ");
}

std::string_view lastPartsOf(std::string_view path, uint32_t parts) {
  if (parts >= kWholePath) return path;
  size_t start = path.size();
  for (; parts > 0 && start > 1; --parts) start = path.find_last_of("/\\", start - 2) + 1;
  return path.substr(parts > 0 ? 0 : start);
}

} // namespace flamelet
