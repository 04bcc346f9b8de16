#pragma once

#include <string_view>

namespace flamelet {

// Whether a function belongs to its language's runtime or standard library, or to libc.
bool isStandardLibrary(std::string_view name, std::string_view file);

// True for a frame that a runtime puts on top of the function that was really running.
bool isTrampoline(std::string_view name);

// True for a frame that the profiler could not name.
bool isUnknownFrame(std::string_view name);

} // namespace flamelet
