#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace flamelet {

inline std::string contentsOf(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("Cannot open " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

// A file of tests/fixtures. It must not be gzipped, because the shell and not the core undoes that.
inline std::string fixture(const std::string& name) { return contentsOf(FUZZ_INPUTS "/../../fixtures/" + name); }

// A valid file among the fuzzer's inputs, as in `folded/seed-plain`.
inline std::string seedOf(std::string_view path) { return contentsOf(std::filesystem::path(FUZZ_INPUTS) / path); }

} // namespace flamelet
