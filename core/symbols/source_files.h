#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What a path says about the code in it.
namespace flamelet {

enum class Language : uint8_t {
  Unknown,
  Compiled,
  Script,     // a function's name is not qualified, so it takes the file to tell two of one name apart
  JavaScript, // a script, for which V8 gives the line where a function is declared and not the one that was running
};

Language languageOf(std::string_view path);

inline bool isSourceFile(std::string_view path) { return languageOf(path) != Language::Unknown; }
inline bool isScriptFile(std::string_view path) { return languageOf(path) >= Language::Script; }
inline bool isJavaScriptFile(std::string_view path) { return languageOf(path) == Language::JavaScript; }

// How many parts two paths or URLs have in common at their ends; 0 if their file names differ.
size_t commonEnding(std::string_view one, std::string_view other);

// A recorded path or URL as the path of a file: without a query, and with `%20` and the like undone.
std::string plainPathOf(std::string_view url);

// The end of a path. From kWholePath parts on, it is all of the path.
inline constexpr uint32_t kWholePath = 16;
std::string_view lastPartsOf(std::string_view path, uint32_t parts);

} // namespace flamelet
