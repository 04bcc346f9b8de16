#include "read/refusals.h"

#include "base/text.h"
#include "read/dialects/json_formats.h"

#include <array>

namespace flamelet {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kLegacyPprofAdvice =
    "This is a legacy gperftools or Go text profile. Convert it first: pprof -proto FILE > profile.pb.gz";

constexpr auto kAdviceByStart = std::to_array<std::pair<std::string_view, std::string_view>>({
    // A header of five words, of 64 or 32 bits: 0, 3, 0, the period, 0.
    {"\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"sv, kLegacyPprofAdvice},
    {"\0\0\0\0\3\0\0\0\0\0\0\0"sv, kLegacyPprofAdvice},
    {"heap profile: ", kLegacyPprofAdvice},
    {"--- contention", kLegacyPprofAdvice},
    {"--- mutex", kLegacyPprofAdvice},
    {"goroutine profile: total ", kLegacyPprofAdvice},
    {"FLR\0"sv,
     "This is a Java Flight Recorder (JFR) file. Convert it first, with async-profiler: jfrconv -o collapsed "
     "FILE out.folded"},
    {"PERFILE2", "This is a perf.data file. Convert it first: perf script -i FILE > out.perf"},
    {"PK\3\4", "This is a zip archive. Unpack it first: unzip FILE"},
    {"\x28\xb5\x2f\xfd", "This is compressed with zstd. Unpack it first: zstd -d FILE"},
    {"\xfd\x37zXZ", "This is compressed with xz. Unpack it first: xz -d FILE"},
    {"BZh91AY", "This is compressed with bzip2. Unpack it first: bzip2 -d FILE"},
    {"v8-version,", "This is V8's log, from node --prof. Record a .cpuprofile instead: node --cpu-prof"},
});

} // namespace

std::optional<std::string_view> adviceFor(std::string_view head) {
  constexpr size_t kTarMarkOffset = 257;
  for (const auto& [start, advice] : kAdviceByStart) {
    if (head.starts_with(start)) return advice;
  }
  if (head.starts_with("go 1.") && head.substr(0, 16).contains(" trace\0"sv))
    return "This is a Go execution trace. Take a profile from it: go tool trace -pprof=sched FILE > sched.pb.gz (or "
           "net, sync, syscall)";
  if (head.size() > kTarMarkOffset && head.substr(kTarMarkOffset).starts_with("ustar") && head.contains('\0'))
    return "This is a tar archive. Unpack it first: tar xf FILE";
  // Node's console.dir writes keys bare and strings in single quotes.
  if (head.contains("\n  traceId: '") && head.contains("\n  id: '")) return kJavaScriptConsoleAdvice;
  return std::nullopt;
}

std::string_view adviceForPage(std::string_view head) {
  if (head.contains("<chart>") || head.contains("<style> /*! TACHYONS"))
    return "This is 0x's HTML flame graph, which is not read. Record a .cpuprofile instead: node --cpu-prof app.js";
  return "This is an HTML or XML page, not a profile. If it was downloaded, the server may have sent an error or a "
         "login "
         "page instead: open it to see, and fetch the profile again with curl -fL -o FILE URL";
}

} // namespace flamelet
