#include "jfr_writer.h"
#include "profile_text.h"

namespace flamelet::jfr_text {
namespace {

constexpr std::string_view kSampleFields = "startTime=long sampledThread*java.lang.Thread stackTrace*Stack state*State";

ChunkWriter fromJdk(uint64_t firstId = 2) {
  ChunkWriter chunk(firstId);
  chunk.type("jdk.ExecutionSample", kSampleFields);
  chunk.stack(
      1,
      {{"shop/Cart", "total", "Inlined"}, {"java/lang/Object", "wait", "Native"}, {"shop/Api", "run", "JIT compiled"}});
  chunk.constant("java.lang.Thread", 1, utf8("os") + utf8("http-1")).constant("java.lang.Thread", 2, utf8("GC") + '\0');
  chunk.constant("State", 1, utf8("STATE_RUNNABLE")).constant("State", 2, utf8("STATE_DEFAULT"));
  return chunk;
}

ChunkWriter fromAsyncProfiler() {
  return fromJdk().stack(
      2, {{"", "vfs_read", "Kernel"}, {"libc.so.6", "read", "Native"}, {"shop/Api", "run", "Interpreted"}});
}

std::string oneSample(uint64_t firstId = 2) {
  return fromJdk(firstId).event("jdk.ExecutionSample", numbers({0, 1, 1, 1})).bytes();
}

TEST_CASE("the JDK's samples are counted, with their threads, states, kinds, lines and times") {
  ChunkWriter chunk = fromJdk();
  chunk.event("jdk.ExecutionSample", numbers({50'000, 1, 1, 1}))
      .event("jdk.ExecutionSample", numbers({10'000, 2, 0, 0}));
  const Profile profile = profileOf(chunk.setting("period", "20 ms", "jdk.ExecutionSample").bytes());
  CHECK(showMetrics(profile) == "*samples (count)");
  CHECK(showSamples(profile) == "shop.Api.run [j] > java.lang.Object.wait > shop.Cart.total [i] = 1\n = 1\n");
  CHECK(showLabels(profile) == "thread=http-1 state=RUNNABLE\nthread=GC\n");
  CHECK(showTimes(profile, 1'000'000) == "40-60 0-20");
  CHECK(profile.recordings[RecordingId{}].startNs == ChunkWriter::kStartNs + 10'000'000);
  CHECK(profile.frames[profile.stacks.frame[profile.stacks.parent[profile.samples.stack[SampleId{}]]]].line == 2);
}

TEST_CASE("async-profiler's native frames have their libraries, which only raw names show") {
  const std::string bytes =
      fromAsyncProfiler().setting("event", "cpu").event("jdk.ExecutionSample", numbers({0, 1, 2, 2})).bytes();
  CHECK(showSamples(profileOf(bytes)) == "shop.Api.run > libc.so.6.read > vfs_read [k] = 10000000 1\n");
  CHECK(orFail(sessionOf(bytes)->runCommand("top", "{}", {}))
            .contains(R"("name":"read","self":0,"total":10000000,"origin":"runtime")"));
}

TEST_CASE("async-profiler's settings say which samples are of the CPU and which of the wall clock") {
  const auto metricsWith = [](const std::vector<std::pair<std::string_view, std::string_view>>& settings) {
    ChunkWriter chunk = fromAsyncProfiler().type("profiler.WallClockSample", "stackTrace*Stack samples=long");
    chunk.event("jdk.ExecutionSample", numbers({0, 1, 2, 2})).event("jdk.ExecutionSample", numbers({0, 1, 2, 1}));
    chunk.event("profiler.WallClockSample", numbers({2, 7}));
    for (const auto& [name, value] : settings) chunk.setting(name, value);
    std::string totals;
    for (const Metric& metric : profileOf(chunk.bytes()).metrics)
      totals +=
          concat(metric.name, '=', exactText(std::accumulate(metric.values.begin(), metric.values.end(), 0.0)), ' ');
    return totals;
  };
  CHECK(metricsWith({{"event", "itimer"}, {"interval", "5"}}) == "cpu=10 samples=2 wall samples=7 ");
  CHECK(metricsWith({{"event", "wall"}, {"interval", "0"}}) == "wall=450000000 wall samples=9 ");
  CHECK(metricsWith({{"event", "cpu"}, {"interval", "5"}, {"wall", "100"}}) ==
        "cpu=5 samples=1 wall=800 wall samples=8 ");
  CHECK(metricsWith({{"event", "cache-misses"}, {"interval", "5"}}) == "samples=2 wall samples=7 ");
}

TEST_CASE("a wait has a count and a time, and the two kinds of allocation event are never added up") {
  ChunkWriter chunk =
      fromJdk().constant("java.lang.Class", 7, utf8("[[B")).constant("java.lang.Class", 8, utf8("[Ljava/lang/String;"));
  chunk.type("jdk.JavaMonitorEnter", "duration=long monitorClass*java.lang.Class")
      .type("jdk.ThreadPark", "duration=long");
  chunk.type("jdk.ObjectAllocationInNewTLAB", "objectClass*java.lang.Class allocationSize=long tlabSize=long");
  chunk.type("jdk.ObjectAllocationOutsideTLAB", "allocationSize=long")
      .type("jdk.ObjectAllocationSample", "weight=long");
  chunk.event("jdk.JavaMonitorEnter", numbers({3, 8})).event("jdk.ThreadPark", numbers({4}));
  chunk.event("jdk.ObjectAllocationInNewTLAB", numbers({7, 16, 4096}))
      .event("jdk.ObjectAllocationInNewTLAB", numbers({7, 16, 0}));
  chunk.event("jdk.ObjectAllocationOutsideTLAB", numbers({900}));
  const Profile profile = profileOf(chunk.bytes());
  CHECK(
      showMetrics(profile) ==
      "*alloc_space (bytes), lock_time (nanoseconds), lock_count (count), park_time (nanoseconds), park_count (count)");
  CHECK(showSamples(profile) == " = 0 3000 1 0 0\n = 0 0 0 4000 1\n = 4096 0 0 0 0\n = 16 0 0 0 0\n = 900 0 0 0 0\n");
  CHECK(showLabels(profile) == "lock=java.lang.String[]\n\nclass=byte[][]\nclass=byte[][]\n\n");
  const Profile both = profileOf(chunk.event("jdk.ObjectAllocationSample", numbers({5000})).bytes());
  CHECK(showMetrics(both).starts_with("*alloc_space (bytes), alloc_tlab_bytes (bytes)"));
  CHECK(showSamples(both).ends_with(" = 0 900 0 0 0 0\n = 5000 0 0 0 0 0\n"));
}

TEST_CASE("a thread's first allocation sample gets a warning if it dwarfs the rest") {
  const auto warningsOf = [](uint64_t first) {
    ChunkWriter chunk = fromJdk().type("jdk.ObjectAllocationSample", "eventThread*java.lang.Thread weight=long");
    for (const uint64_t weight : {first, uint64_t{900}, uint64_t{1000}})
      chunk.event("jdk.ObjectAllocationSample", numbers({1, weight}));
    return showWarnings(load(chunk.bytes()).warnings);
  };
  CHECK(warningsOf(1'000'000) == "early-allocations 1");
  CHECK(warningsOf(2000).empty());
}

TEST_CASE("native blocks are in use until they are freed, and only the last list of live objects counts") {
  ChunkWriter blocks = fromJdk()
                           .type("profiler.Malloc", "startTime=long address=long size=long")
                           .type("profiler.Free", "startTime=long address=long");
  blocks.event("profiler.Malloc", numbers({3, 64, 20}))
      .event("profiler.Free", numbers({2, 64}))
      .event("profiler.Malloc", numbers({1, 64, 10}));
  CHECK(showSamples(profileOf(blocks.bytes())) == " = 20 20\n = 10 0\n");
  const auto live = [](uint64_t size) {
    return fromJdk()
        .type("profiler.LiveObject", "allocationSize=long")
        .event("profiler.LiveObject", number(size))
        .bytes();
  };
  CHECK(showRead(live(10) + live(30) + oneSample()).starts_with(" = 0 0 0\n = 0 30 1\n"));
  CHECK(showWarnings(load(live(10) + live(30)).warnings) == "earlier-live-objects 1");
}

TEST_CASE("span ids link samples to spans, and a truncated stack is marked") {
  ChunkWriter chunk = fromJdk().type("datadog.ExecutionSample", "spanId=long stackTrace*Stack weight=long");
  chunk.stack(5, {{"a/B", "c", "Interpreted"}}, true).event("datadog.ExecutionSample", numbers({UINT64_MAX - 1, 5, 3}));
  const Profile profile = profileOf(chunk.bytes());
  CHECK(showSamples(profile) == "[truncated] > a.B.c = 3\n");
  CHECK(showLabels(profile) == "span_id=fffffffffffffffe\n");
  CHECK(profile.samples.span[SampleId{}] == UINT64_MAX - 1);
  CHECK(orFail(sessionOf(chunk.bytes())->runCommand("findings", "{}", {})).contains("truncated-stacks"));
}

TEST_CASE("names are read in each of JFR's encodings") {
  ChunkWriter chunk = fromJdk().constant("java.lang.String", 9, utf8("pooled"));
  const std::array names = {numbers({2, 9}), numbers({4, 3, 0xe9, 0xd83d, 0xde00}), std::string("\5\1\xe9")};
  for (uint64_t index = 0; index < names.size(); ++index)
    chunk.constant("java.lang.Thread", 10 + index, '\1' + names[index])
        .event("jdk.ExecutionSample", numbers({0, 10 + index, 1, 0}));
  CHECK(showLabels(profileOf(chunk.bytes())) == "thread=pooled\nthread=é😀\nthread=é\n");
}

TEST_CASE("frames that start with the same bytes are told apart, and a pool may split a run of events") {
  constexpr uint64_t kKey = uint64_t{1} << 63U; // of the first frame's method and type
  ChunkWriter chunk = fromJdk();
  const auto lineOf = [](uint64_t sample) { return (sample * 37 % 5) * 100; };
  for (uint64_t sample = 0; sample < 20; ++sample) {
    chunk.event("jdk.ExecutionSample", numbers({sample, 1, 100 + sample, 1}));
    chunk.constant("Stack", 100 + sample, numbers({0, 1, kKey, kKey, lineOf(sample)}));
  }
  const Profile profile = profileOf(chunk.bytes());
  REQUIRE(profile.samples.stack.size() == 20);
  for (const SampleId sample : profile.samples.stack.ids())
    CHECK(profile.frames[profile.stacks.frame[profile.samples.stack[sample]]].line == lineOf(indexOf(sample)));
}

TEST_CASE("each chunk has its own type ids, and a cut recording gives its whole chunks") {
  const std::string two = oneSample(2) + oneSample(300);
  const std::string line = "shop.Api.run [j] > java.lang.Object.wait > shop.Cart.total [i] = 1\n";
  CHECK(showRead(two) == line + line);
  CHECK(showRead(two.substr(0, two.size() - 1)) == line + "truncated 1");
  std::string unfinished = oneSample();
  unfinished.replace(16, 8, 8, '\0');
  CHECK(showRead(two + unfinished) == line + line + "truncated 1");
  CHECK(refusalOf(unfinished) == Contains("still being written"));
  std::string many;
  while (many.size() < 200'000) many += two;
  CHECK(showSamples(profileOf(many, 999)) == showSamples(profileOf(many)));
}

TEST_CASE("other events are counted, and damage is refused with its chunk") {
  const Document document = load(fromJdk()
                                     .type("jdk.CPULoad", "x=long")
                                     .event("jdk.CPULoad", "\1")
                                     .event("jdk.CPULoad", "\1")
                                     .raw(999, "")
                                     .bytes());
  CHECK(showWarnings(document.warnings) == "skipped-events 2, undescribed-events 1");
  CHECK(document.warnings.list().front().message.contains("jdk.CPULoad"));
  CHECK(refusalOf(oneSample() + fromJdk().event("jdk.ExecutionSample", "\1").bytes()) ==
        Contains("Chunk 2 of the JFR file"));
  CHECK(refusalOf(fromJdk().type("Loop", "next=Loop").constant("Loop", 1, "").bytes()) == Contains("contains itself"));
  CHECK(refusalOf(oneSample().replace(5, 1, "\1")) == Contains("version 1"));
  CHECK(refusalOf(oneSample().replace(10, 1, "\1")) == Contains("limit of 1 GiB"));
}

} // namespace
} // namespace flamelet::jfr_text
