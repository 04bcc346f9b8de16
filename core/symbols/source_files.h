#pragma once

#include <cstdint>
#include <string_view>

// What a path says about the code in it.
namespace flamelet {

// V8 gives the line where a function is declared, and not the line that was running.
bool isJavaScriptFile(std::string_view path);

// In a script's language a function's name is not qualified, so it takes the file to tell two of one name apart.
bool isScriptFile(std::string_view path);

// True for a script, and for a file with the extension of any other well-known language.
bool isSourceFile(std::string_view path);

// The end of a path. From kWholePath parts on, it is all of the path.
inline constexpr uint32_t kWholePath = 16;
std::string_view lastPartsOf(std::string_view path, uint32_t parts);

} // namespace flamelet
