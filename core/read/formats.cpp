#include "read/formats.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/async_profiler/async_profiler_reader.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"
#include "read/cpuprofile/cpuprofile_reader.h"
#include "read/datadog/datadog_reader.h"
#include "read/folded/folded_reader.h"
#include "read/jaeger/jaeger_reader.h"
#include "read/otel_console/otel_console_reader.h"
#include "read/otel_go_stdout/otel_go_stdout_reader.h"
#include "read/otlp/otlp_proto_reader.h"
#include "read/otlp/otlp_reader.h"
#include "read/perf/perf_reader.h"
#include "read/pprof/pprof_reader.h"
#include "read/speedscope/speedscope_reader.h"
#include "read/svg/svg_reader.h"
#include "read/trace_event/trace_event_reader.h"
#include "read/zipkin/zipkin_reader.h"

#include <array>

namespace flamelet {
namespace {

using namespace std::string_view_literals;

bool isGoTrace(std::string_view head) { return head.starts_with("go 1.") && head.substr(0, 16).contains(" trace\0"sv); }

bool isTar(std::string_view head) {
  constexpr size_t kMagicOffset = 257;
  return head.size() > kMagicOffset && head.substr(kMagicOffset).starts_with("ustar") && head.contains('\0');
}

// True if the first four characters are ASCII text in UTF-16, of either byte order.
bool isUnmarkedUtf16(std::string_view head) {
  if (head.size() < 8) return false;
  const size_t zeroByte = head.front() == '\0' ? 0 : 1;
  for (size_t at = 0; at < 8; ++at) {
    const bool isAsciiText = isSpace(head[at]) || (head[at] >= ' ' && head[at] <= '~');
    if (at % 2 == zeroByte ? head[at] != '\0' : !isAsciiText) return false;
  }
  return true;
}

// Node's console.dir writes keys without quotes, and strings in single quotes.
bool isJavaScriptConsole(std::string_view head) {
  return head.contains("\n  traceId: '") && head.contains("\n  id: '");
}

bool is0xPage(std::string_view head) {
  return isMarkup(head) && (head.contains("<chart>") || head.contains("<style> /*! TACHYONS"));
}

// `… [10/Oct/2026:13:55:36 -0700] "GET / HTTP/1.1" 200 2326`
bool isAccessLog(std::string_view head) {
  for (int lines = 0; lines < 10; ++lines) {
    const std::string_view line = takeLine(head);
    if (line.contains(" - ") && line.contains("] \"") && line.contains(" HTTP/")) return true;
  }
  return false;
}

// bcc and DTrace print a frame on each line, then the stack's count alone on a line, and then a blank one.
bool hasCountsUnderStacks(std::string_view head) {
  for (std::string_view above, line; !head.empty();) {
    const std::string_view below = takeLine(head);
    if (above.starts_with("  ") && line.starts_with("  ") && parseUnsigned(trimStart(line)) && below.empty())
      return true;
    above = std::exchange(line, below);
  }
  return false;
}

// A list of lists of maps, or in v0.5 a table of strings and then that.
bool isDatadogMessagePack(std::string_view head) {
  const auto byte = static_cast<uint8_t>(head.front());
  const bool isList = (byte & 0xf0U) == 0x90 || byte == 0xdc || byte == 0xdd;
  return isList && (head.contains("\xa8trace_id") || head.contains("_dd."));
}

// Python's marshal: a dictionary whose first key is a tuple of a file, a line and a function.
bool isPstats(std::string_view head) {
  return startsWithAny(head, {"\xfb", "{"}) && startsWithAny(head.substr(1), {"\xa9\x03", ")\x03", "(\x03"});
}

// Where two rules of one pass match, or two JSON rules, the earlier row wins.
constexpr std::initializer_list<Format> kFormats = {
    // Recognised by a signature, and not read.
    {.title = "legacy pprof profiles",
     // The binary form starts with five words, of 64 or 32 bits: 0, 3, 0, the period, 0.
     .head = {{.prefix = "\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"sv},
              {.prefix = "\0\0\0\0\3\0\0\0\0\0\0\0"sv},
              {.prefix = "heap profile: "},
              {.prefix = "--- contention"},
              {.prefix = "--- mutex"},
              {.prefix = "goroutine profile: total "}},
     .advice = "This is a legacy gperftools or Go text profile. Convert it first: pprof -proto FILE > profile.pb.gz"},
    {.title = "JFR",
     .head = {{.prefix = "FLR\0"sv}},
     .advice = "This is a Java Flight Recorder (JFR) file. Convert it first, with async-profiler: jfrconv -o collapsed "
               "FILE out.folded"},
    {.title = "perf.data",
     .head = {{.prefix = "PERFILE2"}},
     .advice = "This is a perf.data file. Convert it first: perf script -i FILE > out.perf"},
    {.title = "zip", .head = {{.prefix = "PK\3\4"}}, .advice = "This is a zip archive. Unpack it first: unzip FILE"},
    {.title = "UTF-16 without a byte-order mark",
     .head = {{.matches = isUnmarkedUtf16}},
     .advice =
         "This looks like UTF-16 text without a byte-order mark. Convert it first: iconv -f UTF-16LE -t UTF-8 FILE "
         "(or UTF-16BE)"},
    {.title = "zstd",
     .head = {{.prefix = "\x28\xb5\x2f\xfd"}},
     .advice = "This is compressed with zstd. Unpack it first: zstd -d FILE"},
    {.title = "xz",
     .head = {{.prefix = "\xfd\x37zXZ"}},
     .advice = "This is compressed with xz. Unpack it first: xz -d FILE"},
    {.title = "bzip2",
     .head = {{.prefix = "BZh91AY"}},
     .advice = "This is compressed with bzip2. Unpack it first: bzip2 -d FILE"},
    {.title = "V8 logs",
     .head = {{.prefix = "v8-version,"}},
     .advice = "This is V8's log, from node --prof. Record a .cpuprofile instead: node --cpu-prof"},
    {.title = "Go execution traces",
     .head = {{.matches = isGoTrace}},
     .advice = "This is a Go execution trace. Take a profile from it: go tool trace -pprof=sched FILE > sched.pb.gz "
               "(or net, sync, syscall)"},
    {.title = "tar", .head = {{.matches = isTar}}, .advice = "This is a tar archive. Unpack it first: tar xf FILE"},
    {.title = "pstats",
     .head = {{.matches = isPstats}},
     .advice = "This is the output of Python's cProfile (pstats), which is not read. Record stacks instead: py-spy "
               "record -f speedscope -o out.json -- python app.py"},
    {.title = ".nettrace",
     .head = {{.prefix = "Nettrace"}},
     .advice = "This is a .nettrace file. Convert it first: dotnet-trace convert --format Speedscope FILE"},
    {.title = "programs",
     .head = {{.prefix = "\x7f"
                         "ELF"}},
     .advice = "This is a program or a library, not a profile. Record it while it runs: perf record -g ./app"},

    // Text that has lines which end in numbers, or that is easily taken for a profile.
    {.title = "access logs",
     .head = {{.pass = Pass::CertainText, .matches = isAccessLog}},
     .advice = "This is a web server's access log, not a profile. To see where a request's time goes, open its trace "
               "or a profile of the server."},
    {.title = "Prometheus metrics",
     .head = {{.pass = Pass::CertainText, .prefix = "# HELP "}, {.pass = Pass::Fallback, .lineStart = "# TYPE "}},
     .advice = "This is a page of Prometheus metrics, not a profile. A Go server has its profile at "
               "/debug/pprof/profile."},
    {.title = "go.mod",
     .head = {{.pass = Pass::Fallback, .lineStart = "module ", .text = "\ngo 1."}},
     .advice = "This is a go.mod file, not a profile. Record one: go test -cpuprofile cpu.pb.gz"},
    {.title = "callgrind",
     .head = {{.pass = Pass::CertainText, .prefix = "# callgrind format"},
              {.pass = Pass::Fallback, .lineStart = "events: ", .text = "fn="}},
     .advice = "This is a callgrind file (from Valgrind or Xdebug), which is not read. Open it in KCachegrind, or "
               "record stacks with a sampling profiler such as perf."},
    {.title = "GHC's .prof",
     .head = {{.pass = Pass::CertainText, .lineStart = "COST CENTRE", .text = "Time and Allocation Profiling Report"}},
     .advice =
         "This is GHC's .prof report. Convert it first, with inferno: inferno-collapse-ghcprof FILE > out.folded"},
    {.title = "async-profiler's text",
     .head = {{.pass = Pass::Fallback, .lineStart = "--- Execution profile ---"}},
     .advice = "This is async-profiler's text summary, which is not read. Record again with: asprof -o collapsed"},
    {.title = "JVM thread dumps",
     .head = {{.pass = Pass::Fallback, .lineStart = "java.lang.Thread.State: "},
              {.pass = Pass::Fallback, .lineStart = "Full thread dump "}},
     .advice =
         "This is a JVM thread dump. Convert it first, with FlameGraph: stackcollapse-jstack.pl FILE > out.folded"},
    {.title = "goroutine dumps",
     .head = {{.pass = Pass::Fallback, .lineStart = "goroutine ", .text = ".go:"}},
     .advice = "This is a dump of Go's goroutines as text, which is not read. Fetch /debug/pprof/goroutine without "
               "?debug to get it as pprof."},
    {.title = "bpftrace stacks",
     .head = {{.pass = Pass::Fallback, .lineStart = "@", .text = "\n]: "},
              {.pass = Pass::Fallback, .lineStart = "Attaching ", .text = " probe"}},
     .advice =
         "This is bpftrace's output. Convert it first, with FlameGraph: stackcollapse-bpftrace.pl FILE > out.folded"},
    {.title = "DTrace stacks",
     .head = {{.pass = Pass::Fallback, .text = "`", .matches = hasCountsUnderStacks}},
     .advice = "These are stacks from DTrace. Convert them first, with FlameGraph: stackcollapse.pl FILE > out.folded"},
    {.title = "bcc stacks",
     .head = {{.pass = Pass::Fallback, .matches = hasCountsUnderStacks}},
     .advice = "These look like stacks from a bcc tool. Run it again with -f, to get folded stacks."},
    {.title = "macOS sample",
     .head = {{.pass = Pass::Fallback, .lineStart = "Call graph:", .text = "Thread_"}},
     .advice = "This is the output of macOS's sample. Convert it first, with inferno: inferno-collapse-sample FILE > "
               "out.folded"},
    {.title = "perf report",
     .head = {{.pass = Pass::Fallback, .lineStart = "# Samples: ", .text = "%  "}},
     .advice =
         "This is the output of perf report, which has no samples in it. Print those instead: perf script > out.perf"},
    {.title = "pprof's text reports",
     .head = {{.pass = Pass::Fallback, .lineStart = "flat  flat%"},
              {.pass = Pass::Fallback, .lineStart = "-----------+---", .text = "Type: "},
              {.pass = Pass::Fallback, .lineStart = "PeriodType: "}},
     .advice = "This is a report that pprof printed. Open the profile that it was made from instead."},
    {.title = "gprof and cProfile reports",
     .head = {{.pass = Pass::Fallback, .lineStart = "Flat profile:"},
              {.pass = Pass::Fallback, .lineStart = "ncalls  tottime"}},
     .advice = "This is a table from gprof or cProfile, which has no stacks. Record with perf or py-spy instead."},

    // Traces. They come before profiles because the start of an OTLP message can pass for pprof.
    {.name = "otlp",
     .title = "OTLP",
     .holds = Holds::Traces,
     .howToRecord = "give an OpenTelemetry collector exporters: { file: { path: spans.jsonl } }",
     .head = {{.pass = Pass::Binary, .matches = otlp::proto::matches, .makeReader = otlp::proto::makeReader},
              {.pass = Pass::Binary,
               .matches = otlp::proto::matchesFramed,
               .makeReader = otlp::proto::makeFramedReader}},
     .json = {{.anyOf = "resourceSpans[ resource_spans[ batches[ scopeSpans[ scope_spans[ instrumentationLibrarySpans[ "
                        "instrumentation_library_spans[",
               .isWholeDocument = true}},
     .makeReader = otlp::makeReader},
    {.name = "jaeger",
     .title = "Jaeger JSON",
     .holds = Holds::Traces,
     .howToRecord = "download a trace as JSON from Jaeger's UI, or fetch /api/traces/ID",
     .json = {{.allOf = "traceID= spanID=", .listKey = "spans"}},
     .makeReader = jaeger::makeReader},
    {.name = "jaeger-es",
     .title = "Jaeger's Elasticsearch JSON",
     .holds = Holds::Traces,
     .howToRecord = "save a search of Elasticsearch's jaeger-span-* indexes",
     .json = {{.allOf = "traceID= spanID="}},
     .makeReader = jaeger::makeReader},
    {.title = "Zipkin v1 JSON", .json = {{.allOf = "id= binaryAnnotations["}}, .advice = zipkin::kV1Advice},
    {.title = "OpenTelemetry's JavaScript console output",
     .head = {{.matches = isJavaScriptConsole}},
     .json = {{.allOf = "traceId= id= attributes{ status{"}},
     .advice = "These are spans as OpenTelemetry's JavaScript console exporter prints them, which is not read. Export "
               "them as OTLP instead: use OTLPTraceExporter, with a collector's file exporter behind it."},
    {.name = "zipkin",
     .title = "Zipkin JSON",
     .holds = Holds::Traces,
     .howToRecord = "download a trace as JSON from Zipkin's UI, or fetch /api/v2/trace/ID",
     .json = {{.allOf = "traceId= id="}},
     .makeReader = zipkin::makeReader},
    {.title = "Datadog's MessagePack",
     .head = {{.pass = Pass::Binary, .matches = isDatadogMessagePack}},
     .advice = "This is ddtrace's MessagePack, which is not read. Save the same spans as JSON."},
    {.title = "SigNoz exports",
     .head = {{.pass = Pass::Fallback, .prefix = "timestamp,", .text = ",duration_nano,"}},
     .json = {{.allOf = "span_id=", .anyOf = "duration_nano= has_error="},
              {.allOf = "spanId= durationNano="},
              {.allOf = "columns[ events["}},
     .advice = "This is a SigNoz export, which is not read. Save the spans as OTLP, with a collector's file exporter."},
    {.name = "datakit",
     .title = "DataKit JSON",
     .holds = Holds::Traces,
     .howToRecord = "save DataKit's span records as JSON",
     .json = {{.allOf = "trace_id= span_id= start=", .anyOf = "operation= span_type= source_type="}},
     .makeReader = datadog::makeDataKitReader},
    {.name = "datadog",
     .title = "Datadog JSON",
     .holds = Holds::Traces,
     .howToRecord = "save the JSON that ddtrace sends to its agent, or writes to AWS Lambda's log",
     .json = {{.allOf = "trace_id= span_id=", .anyOf = "resource= start="}},
     .makeReader = datadog::makeReader},
    {.name = "otel-console",
     .title = "OpenTelemetry's Python console output",
     .holds = Holds::Traces,
     .howToRecord = "opentelemetry-instrument --traces_exporter console python app.py > spans.json",
     .json = {{.allOf = "context{ start_time="}},
     .makeReader = otel_console::makeReader},
    {.name = "otel-go-stdout",
     .title = "OpenTelemetry's Go stdouttrace output",
     .holds = Holds::Traces,
     .howToRecord = "export with stdouttrace.New(), and save the program's output",
     .json = {{.allOf = "SpanContext{"}},
     .makeReader = otel_go_stdout::makeReader},

    // Profiles.
    {.name = "folded",
     .title = "folded stacks",
     .howToRecord = "asprof -d 30 -o collapsed -f out.folded PID",
     .head = {{.pass = Pass::CertainText, .matches = folded::matches}, {.pass = Pass::Fallback, .matches = isText}},
     .makeReader = folded::makeReader},
    {.name = "pprof",
     .title = "pprof",
     .howToRecord = "go test -cpuprofile cpu.pb.gz",
     .head = {{.pass = Pass::Binary, .matches = pprof::matches}},
     .makeReader = pprof::makeReader},
    {.name = "perf-script",
     .title = "perf script",
     .howToRecord = "perf record -g -F 99 ./app && perf script > out.perf",
     .head = {{.pass = Pass::Text, .matches = perf::matchesBare, .makeReader = perf::makeBareReader},
              {.pass = Pass::Text, .matches = perf::matches}},
     .makeReader = perf::makeReader},
    {.name = "trace-event",
     .title = "Chrome traces",
     .howToRecord = "save a recording from DevTools' Performance panel, or run clang -ftime-trace",
     .json = {{.anyOf = "traceEvents[ stackFrames{", .isWholeDocument = true}, {.allOf = "ph=", .anyOf = "pid= ts="}},
     .makeReader = trace_event::makeReader},
    {.title = "V8 heap snapshots",
     .json = {{.allOf = "snapshot{ nodes[", .isWholeDocument = true}},
     .advice =
         "This is a V8 heap snapshot, which has objects and no stacks. Record a .cpuprofile instead: node --cpu-prof"},
    {.name = "cpuprofile",
     .title = ".cpuprofile",
     .howToRecord = "node --cpu-prof app.js",
     .json = {{.allOf = "nodes[", .anyOf = "samples[ startTime=", .isWholeDocument = true},
              {.allOf = "head{ startTime=", .isWholeDocument = true}},
     .makeReader = cpuprofile::makeReader},
    {.title = "V8 heap profiles",
     .json = {{.allOf = "head{"}},
     .advice = "This is a V8 .heapprofile, which is not read. For time on the CPU, record with: node --cpu-prof"},
    {.title = "OTLP profiles",
     .json = {{.anyOf = "resourceProfiles[", .isWholeDocument = true}},
     .advice = "This is an OTLP profile, which is not read. Export it from your profiler as pprof instead."},
    {.title = "Pyroscope JSON",
     .json = {{.anyOf = "flamebearer{ flamegraph{", .isWholeDocument = true}},
     .advice = "This is Pyroscope's JSON, which is not read. Export the same query as pprof instead."},
    {.title = "stackprof JSON",
     .json = {{.allOf = "gc_samples= frames{", .isWholeDocument = true}},
     .advice = "This is stackprof's JSON. Convert it first: stackprof --stackcollapse FILE > out.folded"},
    {.name = "speedscope",
     .title = "speedscope",
     .howToRecord = "py-spy record -f speedscope -o out.json -- python app.py",
     .json = {{.allOf = "profiles[", .anyOf = "shared{ $schema=", .isWholeDocument = true}},
     .makeReader = speedscope::makeReader},
    {.title = "Firefox Profiler JSON",
     .json = {{.allOf = "meta{ threads[", .isWholeDocument = true}},
     .advice = "This is the Firefox Profiler's JSON, which is not read. On Linux, record with perf instead: perf "
               "script > out.perf"},
    {.name = "flamegraph-html",
     .title = "async-profiler's HTML",
     .howToRecord = "asprof -d 30 -f out.html PID",
     .head = {{.pass = Pass::Markup, .matches = async_profiler::matches}},
     .makeReader = async_profiler::makeReader},
    {.name = "flamegraph-svg",
     .title = "flame graph SVGs",
     .howToRecord = "open the SVG that flamegraph.pl, inferno or py-spy drew",
     .head = {{.pass = Pass::Markup, .matches = svg::matches}},
     .makeReader = svg::makeReader},
    {.title = "0x's HTML",
     .head = {{.pass = Pass::Markup, .matches = is0xPage}},
     .advice =
         "This is 0x's HTML flame graph, which is not read. Record a .cpuprofile instead: node --cpu-prof app.js"},
    {.title = "xctrace XML",
     .head = {{.pass = Pass::Markup, .lineStart = "<trace-query-result>"}},
     .advice =
         "This is an export of xctrace. Convert it first, with inferno: inferno-collapse-xctrace FILE > out.folded"},
    {.title = "other HTML and XML",
     .head = {{.pass = Pass::Markup, .matches = isMarkup}},
     .advice = "This is an HTML or XML page, not a profile. If it was downloaded, the server may have sent an error or "
               "a login page instead: open it to see, and fetch the profile again with curl -fL -o FILE URL"},

    // A snapshot is a whole Document and is not streamed, so the Loader recognises and reads it without a Reader.
    {.name = "snapshot",
     .title = "Flamelet snapshots",
     .holds = Holds::Either,
     .howToRecord = "flamelet convert FILE --to snapshot -o out.flamelet"},
};

} // namespace

std::span<const Format> formatTable() { return kFormats; }

std::vector<FormatInfo> readableFormats() {
  std::vector<FormatInfo> formats;
  for (const Holds holds : {Holds::Profile, Holds::Traces, Holds::Either}) {
    for (const Format& format : kFormats) {
      if (format.name.empty() || format.holds != holds) continue;
      formats.push_back(
          {.name = format.name, .title = format.title, .holds = wordFor(holds), .howToRecord = format.howToRecord});
    }
  }
  return formats;
}

} // namespace flamelet
