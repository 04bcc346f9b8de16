#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

// A name into which a profiler has written a source place. The views are into that name.
struct PlacedName {
  std::string_view function; // empty for an anonymous one
  std::string_view file;     // empty if the profiler did not know it
  uint32_t line = 0;
  uint32_t column = 0;
  bool isDeclaration = false; // else the line is the one that was running
  std::string withoutLine;
};

// The function of a name that is only a script's path.
inline constexpr std::string_view kTopLevel = "(top level)";

// Knows these forms, most of them with or without the line:
//   work (jobs.py:12)        py-spy, and Flamelet's exports
//   JS:*work /app/a.js:12:5  V8's maps for perf
//   jobs.py:work:12          Austin, and Pyroscope for Node
//   py::work:/app/jobs.py    Python's maps for perf
//   jobs.py:12 - work        Pyroscope, phpspy
//   work - jobs.rb:12        rbspy
//   jobs.py(12): work        PyTorch
//   {closure:/a.php:12}      PHP, which also has a path alone
//   Source inc/heavy.h       Clang
//   Cart.total:12            async-profiler, and Flamelet's exports by line
std::optional<PlacedName> parsePlacedName(std::string_view name);

} // namespace flamelet
