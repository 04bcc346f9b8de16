#pragma once

#include <cstdint>
#include <string_view>

namespace flamelet {

// What a known function of a runtime or a library does. Own code has none, whatever it is called.
enum class Activity : uint8_t {
  None,
  Lock,
  Gc,
  Allocation,
  Copying,
  Idle,    // the profiler's or the kernel's frame for having nothing to run
  Waiting, // for an event or a timer; in a profile of CPU time, this is the cost of the call
  Io,
  Scheduler,
  Interrupt,
  Trampoline, // a frame that a runtime puts on top of the running function, or between it and its callee
  MapAccess,
  Sorting,
  Regex,
  Json,
  Compression,
  Hashing,
  Formatting,
  ChannelReceive,
  ChannelSend,
  Select,
  WaitGroup,
};

// `name` is demangled. `file` is the function's source file or binary, if known.
Activity activityOf(std::string_view name, std::string_view file = "");

// True if the name is that of a runtime's function in the table.
bool isRuntimeActivity(std::string_view name);

// Words that can follow "in", such as `map look-ups`. Empty if there are none.
std::string_view workWordsFor(Activity activity);

// Words that can follow "blocked on", such as `a channel receive`. Empty if the activity does not block.
std::string_view waitWordsFor(Activity activity);

// True for a frame that the profiler could not name.
bool isUnknownFrame(std::string_view name);

} // namespace flamelet
