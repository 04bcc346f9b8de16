// The optional parts of a profile: places in binaries, declarations, links to spans, estimated trees and source text.
// Each is followed from a file through merging, snapshots, redaction and the pprof export.
#include "files.h"
#include "merge/merge.h"
#include "pprof_writer.h"
#include "query/node_frames.h"
#include "snapshot/snapshot.h"

#include <snapshot_generated.h>

#include <set>

namespace flamelet::model_test {
namespace {

constexpr std::string_view kWorkBuildId = "a90a1b351afc45fa40ab4a0eadbdbf93fd6eb8e7";

std::string goProfile() { return fixture("shop-spans-cpu.pb"); }
std::string goSpans() { return fixture("shop-spans.otlp.json"); }
std::string perfGraph() { return fixture("mmap-srcline.perf.txt"); }
std::string perfFlat() { return fixture("mmap-flat.perf.txt"); }
std::string v8Profile() { return contentsOf(FUZZ_INPUTS "/cpuprofile/seed-nodes"); }

// One named frame with a column, and one that has only an address.
std::string nativeProfile() {
  Pprof pprof = cpuProfile();
  pprof.add(nested(3, number(1, 7) + number(2, 0x1000) + number(3, 0x3000) + number(4, 0x200) +
                          number(5, pprof.text("/private/app")) + number(6, pprof.text("main-build"))));
  pprof.add(nested(3, number(1, 8) + number(2, -0x2000) + number(3, -0x1000) +
                          number(5, pprof.text("/private/libz.so")) + number(6, pprof.text("secret-build"))));
  pprof.add(nested(5, number(1, 9) + number(2, pprof.text("run")) + number(4, pprof.text("run.c")) + number(5, 10)));
  pprof.location(1, {}, number(2, 7) + number(3, 0x1010) + nested(4, number(1, 9) + number(2, 12) + number(3, 5)));
  return pprof.location(2, {}, number(2, 8) + number(3, -0x1ff0)).sample({1}, {1}).sample({2, 1}, {2}).bytes();
}

// `name@declaration source address binary`
std::string showPlace(const Profile& profile, FrameId id) {
  const Frame& frame = profile.frames[id];
  const Function& function = profile.functions[frame.function];
  std::string text = concat(profile.strings[function.name], '@', function.line, ':', function.column, ' ',
                            profile.strings[sourceFileOf(profile, frame)], ':', frame.line, ':', frame.column, " 0x",
                            toHex(frame.address), frame.isAddressOnly ? "!" : "");
  if (frame.mapping == kNone<MappingId>) return text;
  const Mapping& mapping = profile.mappings[frame.mapping];
  return concat(text, ' ', profile.strings[mapping.path], " <", profile.strings[mapping.buildId], "> ",
                toHex(mapping.start), '-', toHex(mapping.limit), '+', toHex(mapping.fileOffset));
}

std::string leafPlace(const Profile& profile, size_t sample) {
  return showPlace(profile, profile.stacks.frame[profile.samples.stack[idAt<SampleId>(sample)]]);
}

// A line for each sample, with its span and every frame's places.
std::string showPlaces(const Profile& profile) {
  std::string text;
  for (const SampleId sample : profile.samples.stack.ids()) {
    text += toHex(profile.samples.span.empty() ? 0 : profile.samples.span[sample]);
    for (StackId at = profile.samples.stack[sample]; at != kRoot<StackId>; at = profile.stacks.parent[at])
      text += concat(" < ", showPlace(profile, profile.stacks.frame[at]));
    text += '\n';
  }
  return text;
}

std::string showExcerpts(const Profile& profile) {
  std::string text;
  for (const SourceExcerpt& one : profile.excerpts) {
    text += concat(profile.recordings[one.recording].name, ' ', profile.strings[one.file], ':', one.firstLine, ' ',
                   profile.strings[one.text], ';');
  }
  return text;
}

std::vector<SpanKey> spansOfSamples(const Profile& profile) {
  return {profile.samples.span.begin(), profile.samples.span.end()};
}

std::string saved(const Document& document) { return orFail(writeSnapshot(document.content, {}, {})); }

uint32_t versionOf(std::string_view snapshot) {
  return flatbuffers::GetRoot<schema::Header>(snapshot.data())->version();
}

std::string redacted(std::string_view bytes) {
  return orFail(sessionOf(bytes)->exportAs(ExportKind::Snapshot, "{}", {.redact = true})).bytes;
}

Exported pprofExport(std::string_view bytes, std::string_view state = R"({"by":"raw"})") {
  return orFail(sessionOf(bytes)->exportAs(ExportKind::Pprof, state, {}));
}

template <class... Files> Document merged(size_t baseCount, Files... files) {
  std::array<Document, sizeof...(Files)> documents = {std::move(files)...};
  return orFail(merge(documents, baseCount));
}

Document profileWithSpans() {
  Document document = load(goProfile());
  document.content.traces = std::move(load(goSpans()).content.traces);
  return document;
}

Document withSource(std::string name, std::string_view text) {
  Document document = orFail(tryLoad(perfGraph(), kAtOnce, std::move(name)));
  Profile& profile = *document.content.profile;
  profile.excerpts.push_back(
      {.file = profile.strings.find("work.c"), .firstLine = 4, .text = profile.strings.intern(text)});
  return document;
}

TEST_CASE("pprof gives a frame its declaration, line, column, address and mapping") {
  const Profile profile = profileOf(nativeProfile());
  CHECK(leafPlace(profile, 0) == "run@10:0 run.c:12:5 0x1010 /private/app <main-build> 1000-3000+200");
  CHECK(leafPlace(profile, 1) == "[libz.so]@0:0 :0:0 0xffffffffffffe010! /private/libz.so <secret-build> "
                                 "ffffffffffffe000-fffffffffffff000+0");
}

TEST_CASE("in Go's profile every frame is within the main binary's range, and at or below its declaration") {
  const Profile profile = profileOf(goProfile());
  REQUIRE(profile.frames.size() > 20);
  for (const Frame& frame : profile.frames) {
    REQUIRE(frame.mapping == MappingId{});
    const Mapping& mapping = profile.mappings[frame.mapping];
    CHECK(profile.strings[mapping.buildId] == profile.recordings[RecordingId{}].buildId);
    CHECK((mapping.start <= frame.address && frame.address < mapping.limit));
    const uint32_t declared = profile.functions[frame.function].line;
    CHECK((declared > 0 && declared <= frame.line));
  }
}

TEST_CASE("a bad string in a mapping that no number depends on does not stop a pprof file from opening") {
  Pprof pprof = cpuProfile().add(nested(3, number(1, 1))).add(nested(3, number(1, 2) + number(5, 99) + number(6, 99)));
  CHECK(showSamples(profileOf(pprof.location(1, {"f"}).sample({1}, {1}).bytes())) == "f = 1\n");
}

TEST_CASE("perf's source lines leave a frame its address and binary, and mmap events add the build id") {
  const Document document = load(perfGraph());
  const Profile& profile = *document.content.profile;
  CHECK(leafPlace(profile, 0) == concat("spin@0:0 work.c:5:0 0x1150 /tmp/app/work <", kWorkBuildId, "> 0-0+0"));
  CHECK(leafPlace(profile, 1) == concat("spin@0:0 work.c:5:0 0x1157 /tmp/app/work <", kWorkBuildId, "> 0-0+0"));
  CHECK(showWarnings(document.warnings).empty());
}

TEST_CASE("a virtual address from perf gets the range of the mmap event that holds it") {
  const Profile profile = profileOf(perfFlat());
  CHECK(leafPlace(profile, 0) ==
        concat("spin@0:0 :0:0 0x5636c02d1150 /tmp/app/work <", kWorkBuildId, "> 5636c02d1000-5636c02d2000+1000"));
  CHECK(leafPlace(profile, 3) == leafPlace(profile, 0));
  CHECK(leafPlace(profile, 4).ends_with("> 7f6ee4d2d000-7f6ee4e83000+26000"));
  const Profile others = profileOf(
      "swapper 0 0.0: PERF_RECORD_MMAP -1/0: [0xffff1000(0x100) @ 0xffff1000]: x [kernel.kallsyms]_text\n"
      "a 7 1.0: PERF_RECORD_MMAP2 7/7: [0x5000(0x1000) @ 0 fe:00 332383 0]: r-xp /My App/a\n"
      "a 8 1.0: PERF_RECORD_MMAP2 8/8: [0x9000(0x1000) @ 0 fe:00 332383 0]: r-xp /My App/a\n"
      "a 7 1.5: cycles: ffff1010 read ([kernel.kallsyms])\na 7 1.6: cycles: 5010 f (/My App/a)\n"
      "a 8 1.7: cycles: 9010 f (/My App/a)\na 8 1.8: cycles: 6000 f (/My App/a)\na 8 1.9: cycles: 1 g ([unknown])\n");
  CHECK(showPlaces(others) == "0 < read@0:0 :0:0 0xffff1010 [kernel.kallsyms] <> ffff1000-ffff1100+ffff1000\n"
                              "0 < f@0:0 :0:0 0x5010 /My App/a <> 5000-6000+0\n"
                              "0 < f@0:0 :0:0 0x9010 /My App/a <> 9000-a000+0\n"
                              "0 < f@0:0 :0:0 0x6000 /My App/a <> 0-0+0\n"
                              "0 < g@0:0 :0:0 0x1\n");
}

TEST_CASE("an offset in perf's call graph gets no range, even where a large binary is mapped at the same numbers") {
  const Profile profile =
      profileOf("a 0 0.0: PERF_RECORD_MMAP -1/0: [0xffff1000(0x100) @ 0xffff1000]: x [kernel.kallsyms]_text\n"
                "a 7 1.0: PERF_RECORD_MMAP2 7/7: [0xb6f000(0x2000) @ 0x76f000 fe:00 1 0]: r-xp /node\n"
                "a 7 1.0: PERF_RECORD_MMAP2 7/7: [0xb72000(0x1a8c000) @ 0x772000 fe:00 1 0]: r-xp /node\n"
                "a 7 1.0: PERF_RECORD_MMAP2 7/7: [0x7f0000(0x1000) @ 0 fe:00 2 0]: r-xp /lib.so\n"
                "a 7 1.1: cycles:\n\tb6f010 f (/node)\n\na 7 1.2: cycles:\n\tc00000 f (/node)\n\n"
                "a 7 1.3: cycles:\n\tffff1010 read ([kernel.kallsyms])\n\n"
                "a 7 1.4: cycles:\n\t7f0010 old (/lib.so)\n\na 7 1.5: cycles: c00000 flat (/node)\n");
  CHECK(showPlaces(profile) == "0 < f@0:0 :0:0 0xb6f010 /node <> 0-0+0\n"
                               "0 < f@0:0 :0:0 0xc00000 /node <> 0-0+0\n"
                               "0 < read@0:0 :0:0 0xffff1010 [kernel.kallsyms] <> ffff1000-ffff1100+ffff1000\n"
                               "0 < old@0:0 :0:0 0x7f0010 /lib.so <> 7f0000-7f1000+0\n"
                               "0 < flat@0:0 :0:0 0xc00000 /node <> b72000-25fe000+772000\n");
}

TEST_CASE("addresses do not split the list of what a box is made up of") {
  const Analysed analysed("a 1 cycles:\n\t1 f (/x)\n  a.c:5\n\na 1 cycles:\n\t2 f (/x)\n  a.c:6\n\n"
                          "a 1 cycles:\n\t3 f (/x)\n  a.c:6\n");
  const NodeFrames frames(analysed.profile, &analysed.stacks, analysed.tree, analysed.profile.metrics[0].values);
  std::string text;
  for (const FrameShare& share : frames.of(NodeId{1}))
    text += concat(analysed.profile.frames[share.frame].line, '=', exactText(share.width), ' ');
  CHECK(text == "6=2 5=1 ");
}

TEST_CASE("V8's places are declarations, and speedscope's are not known to be") {
  const Profile profile = profileOf(v8Profile());
  CHECK(leafPlace(profile, 0) == "f@1:3 a.js:1:3 0x0");
  CHECK(showPlaces(profile).contains("f@10:3 a.js:10:3 0x0"));
  CHECK(leafPlace(profileOf(R"({"shared":{"frames":[{"name":"f","file":"a.py","line":4}]},)"
                            R"("profiles":[{"samples":[[0]],"weights":[1]}]})"),
                  0) == "f@0:0 a.py:4:0 0x0");
}

TEST_CASE("a Go profile's span_id labels link its samples to the spans of the same run") {
  const Document document = profileWithSpans();
  const auto& keys = document.content.traces->spans.key;
  const std::set<SpanKey> known(keys.begin(), keys.end());
  const Profile& profile = *document.content.profile;
  REQUIRE(profile.samples.span.size() == profile.samples.stack.size());
  const auto linked = std::ranges::count_if(profile.samples.span, [](SpanKey span) { return span != 0; });
  CHECK(linked > 50);
  CHECK(std::ranges::count_if(profile.samples.span, [&](SpanKey span) { return known.contains(span); }) == linked);
  CHECK(profileOf(nativeProfile()).samples.span.empty());
}

TEST_CASE("Datadog's span ids are decimal, as text or as signed numbers, and a span wins over its local root") {
  Pprof pprof = cpuProfile();
  pprof.sample({}, {1}, pprof.label("local root span id", "5") + pprof.label("span id", "18446744073709551615"));
  pprof.sample({}, {1}, pprof.label("span id", -2) + pprof.label("local root span id", 5));
  pprof.sample({}, {1}, pprof.label("span id", "0") + pprof.label("local root span id", "16"));
  pprof.sample({}, {1}, pprof.label("profile_id", "00000000000000FF")).sample({}, {1});
  CHECK(spansOfSamples(profileOf(pprof.bytes())) == std::vector<SpanKey>{UINT64_MAX, UINT64_MAX - 1, 16, 255, 0});
}

TEST_CASE("places and span links survive a snapshot, which stays at version 1") {
  for (const std::string& bytes : {goProfile(), nativeProfile(), perfGraph(), perfFlat(), v8Profile()}) {
    const std::string snapshot = saved(load(bytes));
    CHECK(showPlaces(profileOf(snapshot)) == showPlaces(profileOf(bytes)));
    CHECK(versionOf(snapshot) == 1);
  }
}

TEST_CASE("the first release's columns have no address for a named frame, which it would report as unknown") {
  const std::string snapshot = saved(load(perfGraph()));
  const auto* const addresses = schema::GetSnapshot(snapshot.data())->profile()->frame_address();
  CHECK(std::ranges::all_of(*addresses, [](uint8_t byte) { return byte == 0; }));
}

TEST_CASE("places and span links survive a merge, also beside a file that has none") {
  const std::string plain = cpuProfile().location(1, {"f"}).sample({1}, {1}).bytes();
  const Document all = merged(0, load(plain), load(goProfile()), load(nativeProfile()));
  CHECK(showPlaces(*all.content.profile) ==
        showPlaces(profileOf(plain)) + showPlaces(profileOf(goProfile())) + showPlaces(profileOf(nativeProfile())));
  CHECK(all.content.profile->samples.span.size() == all.content.profile->samples.stack.size());
  CHECK(showPlaces(*merged(0, load(v8Profile()), load(v8Profile())).content.profile) ==
        showPlaces(profileOf(v8Profile())) + showPlaces(profileOf(v8Profile())));
}

TEST_CASE("the pprof export keeps places, build ids and span links") {
  for (const std::string& bytes : {goProfile(), nativeProfile(), perfGraph(), perfFlat()}) {
    const Profile original = profileOf(bytes);
    const Profile copy = profileOf(pprofExport(bytes).bytes);
    CHECK(showPlaces(copy) == showPlaces(original));
    CHECK(copy.recordings[RecordingId{}].buildId == original.recordings[RecordingId{}].buildId);
    CHECK(copy.labels.size() == original.labels.size());
  }
  CHECK(leafPlace(profileOf(pprofExport(v8Profile(), "{}").bytes), 0) == "f a.js:1@1:0 a.js:1:3 0x0");
  CHECK(leafPlace(profileOf(pprofExport(nativeProfile(), R"({"by":"file"})").bytes), 0) == "run.c@0:0 run.c:0:0 0x0");
}

TEST_CASE("the pprof export gives a span link that has no label one") {
  Document document = load(nativeProfile());
  for (const SpanKey span : {0xabU, 0U}) document.content.profile->samples.span.add(span);
  CHECK(spansOfSamples(profileOf(pprofExport(saved(document)).bytes)) == std::vector<SpanKey>{0xab, 0});
}

TEST_CASE("redaction renames binaries, and drops their build ids and ranges, named frames' addresses and span links") {
  const std::string native = redacted(nativeProfile());
  for (const std::string_view secret : {"private", "secret-build"}) CHECK_FALSE(native.contains(secret));
  CHECK(leafPlace(profileOf(native), 0) == "run@10:0 file2.c:12:5 0x0 file3 <> 0-0+0");
  CHECK(leafPlace(profileOf(native), 1) == "[file1.so]@0:0 :0:0 0xffffffffffffe010! file1.so <> 0-0+0");
  const std::string perf = redacted(perfGraph());
  for (const std::string_view secret : {kWorkBuildId, std::string_view("/tmp/app")}) CHECK_FALSE(perf.contains(secret));
  CHECK(showSamples(profileOf(perf)) == showSamples(profileOf(perfGraph())));
  CHECK(profileOf(redacted(goProfile())).samples.span.empty());
}

TEST_CASE("source text stays with its recording through a merge and a snapshot, and redaction drops it") {
  const std::string snapshot = saved(merged(0, withSource("old", "int a;\nspin();"), withSource("new", "secret();")));
  CHECK(showExcerpts(profileOf(snapshot)) == "old work.c:4 int a;\nspin();;new work.c:4 secret();;");
  CHECK(versionOf(snapshot) == 1);
  CHECK_FALSE(redacted(snapshot).contains("secret"));
  CHECK(profileOf(redacted(snapshot)).excerpts.empty());
}

TEST_CASE("an estimated tree marks a merge with it, needs version 2, and is a stated loss in pprof") {
  Document estimated = load(goProfile());
  estimated.content.profile->metrics[1].isTreeEstimated = true;
  const std::string snapshot = saved(merged(0, load(goProfile()), std::move(estimated), load(goProfile())));
  CHECK(versionOf(snapshot) == 2);
  CHECK_FALSE(profileOf(snapshot).metrics[0].isTreeEstimated);
  CHECK(profileOf(snapshot).metrics[1].isTreeEstimated);
  CHECK(pprofExport(snapshot).loss.contains("estimated"));
}

TEST_CASE("a snapshot holds a profile and traces together, in version 2") {
  const std::string snapshot = saved(profileWithSpans());
  CHECK(versionOf(snapshot) == 2);
  Document copy = load(snapshot);
  REQUIRE((copy.content.profile && copy.content.traces));
  CHECK(showPlaces(*copy.content.profile) == showPlaces(profileOf(goProfile())));
  copy.content.profile.reset();
  CHECK(saved(copy) == saved(load(goSpans())));
}

TEST_CASE("a merge carries a profile and traces together, and counts only the base files that have spans") {
  const Document all = merged(2, load(goProfile()), profileWithSpans(), profileWithSpans());
  REQUIRE((all.content.profile && all.content.traces));
  CHECK(all.content.profile->samples.stack.size() == 3 * profileOf(goProfile()).samples.stack.size());
  CHECK(all.content.traces->spans.key.size() == 2 * load(goSpans()).content.traces->spans.key.size());
  CHECK(all.content.traces->baseFiles == 1);
  CHECK_THROWS_WITH(merged(1, load(goProfile()), load(goSpans())), Contains("one is a profile"));
}

TEST_CASE("redaction keeps a sample's link only to a span that is in the snapshot") {
  Document document = profileWithSpans();
  auto& spans = document.content.profile->samples.span;
  spans[SampleId{}] = 0x5ec2e7;
  const std::string snapshot = redacted(saved(document));
  spans[SampleId{}] = 0;
  CHECK(spansOfSamples(profileOf(snapshot)) == spansOfSamples(*document.content.profile));
}

TEST_CASE("a snapshot with every optional part and any byte changed is refused, or has every id in range") {
  Document document = load(nativeProfile());
  Profile& profile = *document.content.profile;
  profile.samples.span.resize(profile.samples.stack.size(), 7);
  profile.excerpts.push_back({.file = profile.strings.find("run.c"), .text = profile.strings.intern("run();")});
  const std::string snapshot = saved(document);
  size_t opened = 0;
  for (size_t at = 8; at < snapshot.size(); ++at) {
    for (const unsigned bits : {0x02U, 0x84U}) {
      std::string changed = snapshot;
      changed[at] = static_cast<char>(changed[at] ^ bits);
      const Result<Document> read = tryLoad(changed);
      // Showing it indexes every table, which asserts its bounds.
      if (read) opened += (showPlaces(*read->content.profile) + showExcerpts(*read->content.profile)).empty() ? 0 : 1;
    }
  }
  CHECK((opened > 0 && opened < snapshot.size()));
}

} // namespace
} // namespace flamelet::model_test
