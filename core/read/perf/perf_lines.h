#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// The lines that `perf script` prints.
namespace flamelet::perf {

// `java 12/34 [001] 5.000100: 250000 cpu-clock: …`, where `perf script -F` may leave out any field.
struct Header {
  std::string_view command;
  std::string_view pid;
  std::string_view tid;
  std::string_view cpu;
  bool hasTime = false;
  bool isCertain = false;        // the time is written as perf writes it
  std::optional<int64_t> timeNs; // none for the made-up time of an `--off-cpu` sample
  std::optional<uint64_t> period;
  std::string_view event;
  std::string_view rest; // a tracepoint's text, or the only frame
};

// Requires a time, or a thread id and an event. With less than that, ordinary text would pass for a header.
std::optional<Header> parseHeader(std::string_view line);

// For a line that is known to be a header, with any fields or none.
Header parseBareHeader(std::string_view line);

// True if the line ends in a frame whose address is padded as perf pads it.
bool hasPaddedFrame(std::string_view line);

// True if the line starts with a tab, or with the spaces that an editor has put in place of one.
bool isIndentedAsFrame(std::string_view line);

// True for the line under a call graph that has further fields, such as `insn: 48 01 c2`.
bool isTrailer(std::string_view line);

// `7f10b959 work+0x1f (/lib/libc.so)`
struct FrameLine {
  uint64_t address = 0;
  std::string_view symbol; // without its offset
  std::optional<std::string_view> module;
  bool isInCallGraph = true; // false for the frame at the end of a header
};

std::optional<FrameLine> parseFrame(std::string_view line);

// The frame at the end of a header, which perf prints there when it has no call graph.
std::optional<FrameLine> frameAtEnd(std::string_view rest);

// `PERF_RECORD_MMAP2 7/7: [0x5000(0x1000) @ 0x1000 <a90a1b35>]: r-xp /bin/app`, from `--show-mmap-events`.
struct MmapLine {
  std::string_view path;
  std::string_view buildId; // only if it was recorded with `--buildid-mmap`
  uint64_t start = 0;
  uint64_t size = 0;
  uint64_t fileOffset = 0;
};

std::optional<MmapLine> parseMmap(std::string_view line);

} // namespace flamelet::perf
