#include "read/formats.h"

#include "base/text.h"
#include "read/async_profiler/async_profiler_reader.h"
#include "read/callgrind/callgrind_reader.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"
#include "read/common/protobuf.h"
#include "read/cpuprofile/cpuprofile_reader.h"
#include "read/datadog/datadog_msgpack_reader.h"
#include "read/datadog/datadog_reader.h"
#include "read/elf/elf_reader.h"
#include "read/firefox/firefox_reader.h"
#include "read/folded/folded_reader.h"
#include "read/heapprofile/heapprofile_reader.h"
#include "read/jaeger/jaeger_reader.h"
#include "read/jfr/jfr_reader.h"
#include "read/macos_sample/macos_sample_reader.h"
#include "read/otel_console/otel_console_reader.h"
#include "read/otel_go_stdout/otel_go_stdout_reader.h"
#include "read/otlp/otlp_proto_reader.h"
#include "read/otlp/otlp_reader.h"
#include "read/otlp_profiles/otlp_profiles_readers.h"
#include "read/perf/perf_reader.h"
#include "read/pprof/pprof_reader.h"
#include "read/pstats/pstats_reader.h"
#include "read/pyroscope/pyroscope_reader.h"
#include "read/samply_symbols/samply_symbols_reader.h"
#include "read/signoz/signoz_readers.h"
#include "read/source_map/source_map_reader.h"
#include "read/speedscope/speedscope_reader.h"
#include "read/stack_text/stack_text_readers.h"
#include "read/stackprof/stackprof_reader.h"
#include "read/svg/svg_reader.h"
#include "read/thread_dump/thread_dump_readers.h"
#include "read/trace_event/trace_event_reader.h"
#include "read/xctrace/xctrace_reader.h"
#include "read/zero_x/zero_x_reader.h"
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

// `… [10/Oct/2026:13:55:36 -0700] "GET / HTTP/1.1" 200 2326`
bool isAccessLog(std::string_view head) {
  for (int lines = 0; lines < 10; ++lines) {
    const std::string_view line = takeLine(head);
    if (line.contains(" - ") && line.contains("] \"") && line.contains(" HTTP/")) return true;
  }
  return false;
}

// A trace is a list of packets, which say in a number at field 10 which writer they are from.
bool isPerfettoTrace(std::string_view head) try {
  constexpr uint32_t kSequenceIdField = 10;
  constexpr int kPacketsTested = 8;
  ProtoFields trace(head);
  for (int count = 0; count < kPacketsTested && trace.next() && trace.tag() == 1; ++count) {
    for (ProtoFields packet(trace.bytes()); packet.next(); packet.skip()) {
      if (packet.tag() == kSequenceIdField && packet.holdsNumber()) return hasControlByte(head);
    }
  }
  return false;
} catch (const protozero::exception&) {
  return false;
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
              {.prefix = "--- mutex"}},
     .advice = "This is a legacy gperftools or Go text profile. Convert it first: pprof -proto FILE > profile.pb.gz"},
    {.title = "perf.data",
     .head = {{.prefix = "PERFILE2"}},
     .advice = "This is a perf.data file. Convert it first: perf script -i FILE > out.perf"},
    {.title = "zip",
     .head = {{.prefix = "PK\3\4"}, {.prefix = "PK\5\6"}},
     .advice =
         "This is a zip archive within a folder or an archive. Open it by itself, or unpack it first: unzip FILE"},
    {.title = "UTF-16 without a byte-order mark",
     .head = {{.matches = isUnmarkedUtf16}},
     .advice =
         "This looks like UTF-16 text without a byte-order mark. Convert it first: iconv -f UTF-16LE -t UTF-8 FILE "
         "(or UTF-16BE)"},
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
    {.title = "tar",
     .head = {{.matches = isTar}},
     .advice =
         "This is a tar archive within a folder or an archive. Open it by itself, or unpack it first: tar xf FILE"},
    {.title = "Ruby's Marshal",
     .head = {{.prefix = "\x04\x08{"}},
     .advice =
         "This is data from Ruby's Marshal, probably stackprof's. Convert it first: stackprof --json FILE > out.json"},
    {.title = "Perfetto's protobuf",
     .head = {{.pass = Pass::Binary, .matches = isPerfettoTrace}},
     .advice = "This is a Perfetto trace. Convert it first: traceconv json FILE out.json, or for sampled stacks: "
               "traceconv profile --perf FILE"},
    {.title = ".nettrace",
     .head = {{.prefix = "Nettrace"}},
     .advice = "This is a .nettrace file. Convert it first: dotnet-trace convert --format Speedscope FILE"},

    // Files that name the frames of a profile.
    {.name = "elf",
     .title = "ELF binaries and debug files",
     .holds = Holds::Names,
     .howToRecord = {{"", "Link with --build-id, and keep the binary unstripped or its debug file", false}},
     .head = {{.prefix = "\x7f"
                         "ELF"}},
     .makeReader = elf::makeReader},
    {.name = "source-map",
     .title = "source maps",
     .holds = Holds::Names,
     .howToRecord = {{"", "esbuild --sourcemap"}},
     .json = {{.allOf = "sources[", .anyOf = "mappings= sourcesContent[", .isWholeDocument = true},
              {.allOf = "version= sections[", .isWholeDocument = true}},
     .makeReader = source_map::makeReader},
    {.name = "samply-symbols",
     .title = "samply's .syms.json",
     .holds = Holds::Names,
     .howToRecord = {{"", "samply record --save-only --unstable-presymbolicate ./app"}},
     .json = {{.allOf = "string_table[ data[", .isWholeDocument = true}},
     .makeReader = samply_symbols::makeReader},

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
    {.title = "GHC's .prof",
     .head = {{.pass = Pass::CertainText, .lineStart = "COST CENTRE", .text = "Time and Allocation Profiling Report"}},
     .advice =
         "This is GHC's .prof report. Convert it first, with inferno: inferno-collapse-ghcprof FILE > out.folded"},
    {.title = "async-profiler's text",
     .head = {{.pass = Pass::Fallback, .lineStart = "--- Execution profile ---"}},
     .advice = "This is async-profiler's text summary, which has only the largest stacks. Record again with: asprof -d "
               "30 -f out.jfr PID"},
    {.title = "VTune's CSV",
     .head = {{.pass = Pass::CertainText, .lineStart = "Function Stack", .text = "CPU Time:"}},
     .advice =
         "This is a report of Intel VTune. Convert it first, with inferno: inferno-collapse-vtune FILE > out.folded"},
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
     .advice = "This is a table from gprof or cProfile, which has no stacks. Record with perf instead, or save "
               "cProfile's data: python -m cProfile -o out.prof app.py"},

    // Traces. They come before profiles because the start of an OTLP message can pass for pprof.
    {.name = "otlp",
     .title = "OTLP",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Give an OpenTelemetry collector exporters: { file: { path: spans.jsonl } }", false}},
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
     .howToRecord = {{"Traces", "Download a trace as JSON from Jaeger's UI, or fetch /api/traces/ID", false}},
     .json = {{.allOf = "traceID= spanID=", .listKey = "spans"}},
     .makeReader = jaeger::makeReader},
    {.name = "jaeger-es",
     .title = "Jaeger's Elasticsearch JSON",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Save a search of Elasticsearch's jaeger-span-* indexes", false}},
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
     .howToRecord = {{"Traces", "Download a trace as JSON from Zipkin's UI, or fetch /api/v2/trace/ID", false}},
     .json = {{.allOf = "traceId= id="}},
     .makeReader = zipkin::makeReader},
    {.name = "signoz",
     .title = "SigNoz's exports",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Download a trace as JSONL or CSV from SigNoz's UI, or save the reply of its API",
                      false}},
     .head = {{.pass = Pass::CertainText, .matches = signoz::matchesCsv, .makeReader = signoz::makeCsvReader}},
     .json = {{.allOf = "span_id=", .anyOf = "duration_nano= has_error="},
              {.allOf = "spanId= durationNano="},
              {.allOf = "columns[ events[", .isWholeDocument = true}},
     .makeReader = signoz::makeReader},
    {.name = "datakit",
     .title = "DataKit JSON",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Save DataKit's span records as JSON", false}},
     .json = {{.allOf = "trace_id= span_id= start=", .anyOf = "operation= span_type= source_type="}},
     .makeReader = datadog::makeDataKitReader},
    {.name = "datadog",
     .title = "Datadog's JSON and MessagePack",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Save what ddtrace sends to its agent, or writes to AWS Lambda's log", false}},
     .head = {{.pass = Pass::Binary, .matches = datadog::packed::matches, .makeReader = datadog::packed::makeReader}},
     .json = {{.allOf = "trace_id= span_id=", .anyOf = "resource= start="}},
     .makeReader = datadog::makeReader},
    {.name = "otel-console",
     .title = "OpenTelemetry's Python console output",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "opentelemetry-instrument --traces_exporter console python app.py > spans.json"}},
     .json = {{.allOf = "context{ start_time="}},
     .makeReader = otel_console::makeReader},
    {.name = "otel-go-stdout",
     .title = "OpenTelemetry's Go stdouttrace output",
     .holds = Holds::Traces,
     .howToRecord = {{"Traces", "Export with stdouttrace.New(), and save the program's output", false}},
     .json = {{.allOf = "SpanContext{"}},
     .makeReader = otel_go_stdout::makeReader},

    // Profiles.
    {.name = "folded",
     .title = "folded stacks",
     .howToRecord = {{"Java", "asprof -d 30 -o collapsed -f out.folded PID"}},
     .head = {{.pass = Pass::CertainText, .matches = folded::matches}, {.pass = Pass::LastResort, .matches = isText}},
     .makeReader = folded::makeReader},
    {.name = "pprof",
     .title = "pprof",
     .howToRecord = {{"Go", "go test -cpuprofile cpu.pb.gz"},
                     {"Go", "curl -o cpu.pb.gz 'localhost:6060/debug/pprof/profile?seconds=30'"},
                     {"Ruby", "rbspy record --format pprof --file out.pb.gz -- ruby app.rb"}},
     .head = {{.pass = Pass::Binary, .matches = pprof::matches}},
     .makeReader = pprof::makeReader},
    {.name = "perf-script",
     .title = "perf script",
     .howToRecord = {{"C, C++, Rust", "perf record -g -F 99 ./app && perf script > out.perf"}},
     .head = {{.pass = Pass::Text, .matches = perf::matchesBare, .makeReader = perf::makeBareReader},
              {.pass = Pass::Text, .matches = perf::matches}},
     .makeReader = perf::makeReader},
    {.name = "jfr",
     .title = "JFR",
     .howToRecord = {{"Java", "java -XX:StartFlightRecording=filename=out.jfr,settings=profile -jar app.jar"}},
     .head = {{.prefix = "FLR\0"sv}},
     .makeReader = jfr::makeReader},
    {.name = "pstats",
     .title = "pstats",
     .howToRecord = {{"Python", "python -m cProfile -o out.prof app.py"}},
     .head = {{.matches = pstats::matches}},
     .makeReader = pstats::makeReader},
    {.name = "callgrind",
     .title = "callgrind",
     .howToRecord = {{"C, C++, Rust", "valgrind --tool=callgrind ./app"},
                     {"PHP", "php -d xdebug.mode=profile app.php"}},
     .head = {{.prefix = "# callgrind format"}, {.pass = Pass::Text, .matches = callgrind::matches}},
     .makeReader = callgrind::makeReader},
    {.name = "thread-dump",
     .title = "thread dumps",
     .howToRecord = {{"Java", "jstack PID > threads.txt"},
                     {"Go", "curl -o goroutines.txt 'localhost:6060/debug/pprof/goroutine?debug=2'"}},
     .head = {{.pass = Pass::CertainText, .lineStart = "Full thread dump ", .matches = thread_dump::hasNoSpans},
              {.pass = Pass::CertainText,
               .matches = thread_dump::matchesGoAmongJson,
               .makeReader = thread_dump::makeGoReader},
              {.pass = Pass::Fallback, .matches = thread_dump::matchesGo, .makeReader = thread_dump::makeGoReader},
              {.pass = Pass::Fallback, .matches = thread_dump::matchesJvm}},
     .makeReader = thread_dump::makeJvmReader},
    {.name = "macos-sample",
     .title = "macOS sample",
     .howToRecord = {{"System", "sample PID 10 -f out.txt"}},
     .head = {{.pass = Pass::Text, .matches = macos_sample::matches}},
     .makeReader = macos_sample::makeReader},
    {.name = "stack-text",
     .title = "stacks from bpftrace, bcc and DTrace",
     .howToRecord = {{"System", "bpftrace -e 'profile:hz:99 { @[kstack, ustack, comm] = count(); }' > out.txt"}},
     .head = {{.pass = Pass::Text,
               .matches = stack_text::matchesBpftrace,
               .makeReader = stack_text::makeBpftraceReader},
              {.pass = Pass::Fallback, .matches = stack_text::matches}},
     .makeReader = stack_text::makeReader},
    {.name = "trace-event",
     .title = "Chrome traces",
     .howToRecord = {{"JavaScript", "Save a recording from DevTools' Performance panel", false},
                     {"C, C++, Rust", "clang -ftime-trace -c slow-to-compile.cpp"}},
     .json = {{.anyOf = "traceEvents[ stackFrames{", .isWholeDocument = true}, {.allOf = "ph=", .anyOf = "pid= ts="}},
     .makeReader = trace_event::makeReader},
    {.title = "V8 heap snapshots",
     .json = {{.allOf = "snapshot{ nodes[", .isWholeDocument = true}},
     .advice = "This is a V8 heap snapshot, which has objects and no stacks. Record a .heapprofile instead: node "
               "--heap-prof"},
    {.name = "cpuprofile",
     .title = ".cpuprofile",
     .howToRecord = {{"JavaScript", "node --cpu-prof app.js"}},
     // Otherwise all of the nodes would be buffered and walked, to find the keys that follow them.
     .head = {{.pass = Pass::CertainText, .prefix = R"({"nodes":[{"id":)", .text = R"(,"callFrame":{"functionName":)"}},
     .json = {{.allOf = "nodes[", .anyOf = "samples[ startTime=", .isWholeDocument = true},
              {.allOf = "head{ startTime=", .isWholeDocument = true}},
     .makeReader = cpuprofile::makeReader},
    {.name = "heapprofile",
     .title = ".heapprofile",
     .howToRecord = {{"JavaScript", "node --heap-prof app.js"}},
     .head = {{.pass = Pass::CertainText, .prefix = R"({"head":{"callFrame":)", .text = R"("selfSize":)"}},
     .json = {{.allOf = "head{"}},
     .makeReader = heapprofile::makeReader},
    {.name = "otlp-profiles",
     .title = "OTLP profiles",
     .howToRecord = {{"System",
                      "Send OpenTelemetry's eBPF profiler to a collector with exporters: { file: { path: out.json } }",
                      false}},
     // In the first pass, since they start as OTLP's spans do.
     .head = {{.matches = otlp_profiles::matches, .makeReader = otlp_profiles::makeProtoReader},
              {.matches = otlp_profiles::matchesFramed, .makeReader = otlp_profiles::makeFramedReader}},
     .json = {{.anyOf = "resourceProfiles[ resource_profiles[", .isWholeDocument = true}},
     .makeReader = otlp_profiles::makeJsonReader},
    {.name = "pyroscope",
     .title = "Pyroscope's JSON",
     .howToRecord = {{"System",
                      "Export a flame graph or a diff as JSON from Pyroscope's UI, or fetch /pyroscope/render", false}},
     .json = {{.anyOf = "flamebearer{ flamegraph{", .isWholeDocument = true}},
     .makeReader = pyroscope::makeReader},
    {.name = "stackprof",
     .title = "stackprof's JSON",
     .howToRecord = {{"Ruby",
                      R"(StackProf.run(raw: true, out: "out.dump") { … }, then stackprof --json out.dump > out.json)",
                      false}},
     .json = {{.allOf = "gc_samples= frames{", .isWholeDocument = true}},
     .makeReader = stackprof::makeReader},
    {.name = "speedscope",
     .title = "speedscope",
     .howToRecord = {{"Python", "py-spy record -f speedscope -o out.json -- python app.py"},
                     {".NET", "dotnet-trace collect --format speedscope -- ./app"}},
     .json = {{.allOf = "profiles[", .anyOf = "shared{ $schema=", .isWholeDocument = true}},
     .makeReader = speedscope::makeReader},
    {.name = "firefox",
     .title = "the Firefox Profiler's JSON",
     .howToRecord = {{"C, C++, Rust", "samply record --save-only ./app"},
                     {"JavaScript", "Download a profile from the Firefox Profiler", false}},
     .json = {{.allOf = "meta{", .anyOf = "threads[ libs[", .isWholeDocument = true}},
     .makeReader = firefox::makeReader},
    {.name = "flamegraph-html",
     .title = "async-profiler's HTML",
     .howToRecord = {{"Java", "asprof -d 30 -f out.html PID"}},
     .head = {{.pass = Pass::Markup, .matches = async_profiler::matches}},
     .makeReader = async_profiler::makeReader},
    {.name = "flamegraph-svg",
     .title = "flame graph SVGs",
     .howToRecord = {{"System", "Open the SVG that flamegraph.pl, inferno or py-spy drew", false}},
     .head = {{.pass = Pass::Markup, .matches = svg::matches}},
     .makeReader = svg::makeReader},
    {.name = "0x",
     .title = "0x's HTML",
     .howToRecord = {{"JavaScript", "0x app.js"}},
     .head = {{.pass = Pass::Markup, .matches = zero_x::matches}},
     .makeReader = zero_x::makeReader},
    {.name = "xctrace",
     .title = "xctrace's XML",
     .howToRecord = {{"System",
                      R"(xctrace export --input app.trace --xpath '//table[@schema="time-profile"]' > out.xml)"}},
     .head = {{.pass = Pass::Markup, .text = "<trace-query-result>", .matches = isMarkup},
              {.pass = Pass::Markup, .prefix = "<trace-query-result>"}},
     .makeReader = xctrace::makeReader},
    {.title = "xctrace's table of contents",
     .head = {{.pass = Pass::Markup, .lineStart = "<trace-toc>"}},
     .advice = "This is the table of contents of an Instruments trace. Export its samples: xctrace export --input "
               R"(FILE.trace --xpath '//table[@schema="time-profile"]')"},
    {.title = "other HTML and XML",
     .head = {{.pass = Pass::Markup, .matches = isMarkup}},
     .advice = "This is an HTML or XML page, not a profile. If it was downloaded, the server may have sent an error or "
               "a login page instead: open it to see, and fetch the profile again with curl -fL -o FILE URL"},

    // A snapshot is a whole Document and is not streamed, so the Loader recognises and reads it without a Reader.
    {.name = "snapshot",
     .title = "Flamelet snapshots",
     .holds = Holds::Either,
     .howToRecord = {{"", "flamelet convert FILE --to snapshot -o out.flamelet"}}},
};

} // namespace

std::span<const Format> formatTable() { return kFormats; }

Holds heldBy(std::string_view format) { return std::ranges::find(kFormats, format, &Format::name)->holds; }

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
