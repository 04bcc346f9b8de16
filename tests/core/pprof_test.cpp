#include "pprof_writer.h"
#include "query/totals.h"

namespace flamelet {
namespace {

TEST_CASE("inlined functions are frames, the innermost last, and samples may precede their locations") {
  const std::string bytes = cpuProfile()
                                .sample({0x7fff'0000'0000, 1}, {5})
                                .location(1, {"main"})
                                .location(0x7fff'0000'0000, {"inner", "middle", "outer"})
                                .bytes();
  CHECK(showSamples(profileOf(bytes)) == "main > outer > middle [i] > inner [i] = 5\n");
}

TEST_CASE("the default sample type is named by a string, or else is the last") {
  Pprof pprof = Pprof().type("alloc_space", "bytes").type("inuse_space", "bytes");
  CHECK(profileOf(pprof.bytes()).defaultMetric == 1);
  CHECK(profileOf(Pprof(pprof).add(number(14, pprof.text("alloc_space"))).bytes()).defaultMetric == 0);
  CHECK(profileOf(Pprof(pprof).add(number(14, pprof.text("bytes"))).bytes()).defaultMetric == 1);
}

TEST_CASE("metrics get names of their own, and the viewer opens on one that is not all zero") {
  const Profile profile =
      profileOf(Pprof().type("", "").type("wall", "ms").type("wall", "count").sample({}, {0, 7, 0}).bytes());
  CHECK(profile.metrics[0].name == "value");
  CHECK(profile.metrics[2].name == "wall 2");
  CHECK(metricWorthShowing(profile).name == "wall");
}

TEST_CASE("time is a sampled metric where the ticks are counted, and memory is not") {
  const Profile profile = profileOf(Pprof()
                                        .type("samples", "count")
                                        .type("cpu", "nanoseconds")
                                        .type("alloc_space", "bytes")
                                        .sample({}, {4, 40, 9})
                                        .bytes());
  CHECK(profile.metrics[1].kind == MetricKind::Sampled);
  CHECK(profile.metrics[1].valuePerSample == 10);
  CHECK(profile.metrics[2].kind == MetricKind::Unknown);
}

TEST_CASE("a period that the values do not bear out gives way to their common divisor") {
  Pprof pprof = cpuProfile();
  pprof.add(nested(11, number(2, pprof.text("nanoseconds")))).add(number(12, 1'000'000'000));
  for (int64_t ticks = 1; ticks <= 20; ++ticks) pprof.sample({}, {ticks * 10'000'000});
  CHECK(profileOf(pprof.bytes()).metrics[0].valuePerSample == 1e7);
}

TEST_CASE("a frame with no symbol is named after its binary") {
  Pprof pprof = cpuProfile();
  pprof.add(nested(3, number(1, 9) + number(5, pprof.text("/usr/lib/libc.so")) + number(6, pprof.text("abc123"))));
  pprof.location(1, {}, number(2, 9) + number(3, 0x10))
      .location(2, {""}, number(2, 9))
      .location(3, {})
      .sample({3, 2, 1}, {1});
  const Profile profile = profileOf(pprof.bytes());
  CHECK(showSamples(profile) == "[libc.so] > [libc.so] > <unknown> = 1\n");
  CHECK(profile.recordings[RecordingId{}].buildId == "abc123");
}

TEST_CASE("negative values keep their sign, and functions with one name are one") {
  CHECK(showTable(cpuProfile()
                      .location(1, {"f"})
                      .location(2, {"f"})
                      .location(3, {"g"})
                      .sample({1}, {2})
                      .sample({2}, {3})
                      .sample({3, 1}, {-9})
                      .bytes()) == "g -9/-9\nf 5/-4\n");
}

TEST_CASE("labels add up by value, with a bucket for samples that lack the key") {
  Pprof pprof = cpuProfile();
  pprof.sample({}, {1}, pprof.label("region", "eu") + pprof.label("bytes", 4096) + pprof.label("pprof::base", "true"));
  pprof.sample({}, {10}, pprof.label("region", "eu") + pprof.label("region", "us") + pprof.label("region", "eu"));
  pprof.sample({}, {100}, pprof.label("region", "") + pprof.label("zero", 0));
  CHECK(orFail(sessionOf(pprof.bytes())->runCommand("info", "{}", {}))
            .contains(R"("labels":{"bytes":{"":110,"4096":1},"region":{"":100,"eu":11,"us":10}})"));
}

TEST_CASE("drop_frames cuts a frame with all that it calls, and its caller keeps the value") {
  Pprof pprof = cpuProfile();
  pprof.add(number(7, pprof.text("malloc|tc_.*|ns::operator\\(\\)"))).add(number(8, pprof.text("tc_keep")));
  pprof.location(1, {"main"})
      .location(2, {".malloc(unsigned long)"})
      .location(3, {"leaf"})
      .location(4, {"leaf", "tc_new", "wrapper"});
  pprof.location(5, {"tc_keep"}).location(6, {"mallocator"}).location(7, {"ns::operator()(int)"});
  pprof.sample({3, 2, 1}, {1}).sample({4, 1}, {2}).sample({5, 6, 1}, {3}).sample({2, 1, 2}, {4}).sample({7, 1}, {5});
  const Document document = load(pprof.bytes());
  CHECK(showSamples(*document.content.profile) ==
        "main = 1\nmain > wrapper = 2\nmain > mallocator > tc_keep = 3\n.malloc(unsigned long) > main = 4\nmain = 5\n");
  CHECK(showWarnings(document.warnings) == "dropped-frames 4");
}

TEST_CASE("an absurd start or duration is ignored, with a warning") {
  const Document document = load(cpuProfile().add(number(9, 1'700'000'000)).add(number(10, -5)).bytes());
  CHECK(showWarnings(document.warnings) == "absurd-start 1, absurd-duration 1");
  CHECK_FALSE(document.content.profile->recordings[RecordingId{}].startNs.has_value());
}

TEST_CASE("a damaged pprof is refused with the cause") {
  const Pprof sound = cpuProfile().location(1, {"main"});
  CHECK(refusalOf(Pprof(sound).sample({2}, {1}).bytes()) == Contains("location 2 is used but not defined"));
  CHECK(refusalOf(Pprof(sound).location(1, {"again"}).bytes()) == Contains("two locations have the id 1"));
  CHECK(refusalOf(Pprof(sound).sample({1}, {1, 2}).bytes()) == Contains("2 values for 1 sample types"));
  CHECK(refusalOf(Pprof(sound).sample({1}, {1}).sample({1}, {}).bytes()) == Contains("has 0 values"));
  CHECK(refusalOf(Pprof(sound).add(number(7, 99)).bytes()) == Contains("string 99 is used"));
  CHECK(refusalOf(Pprof(sound).add(number(9, 1)).add(number(9, 2)).bytes()) == Contains("joined end to end"));
  CHECK(refusalOf(sound.bytes() + number(2, 1)) ==
        Contains(concat("offset ", sound.bytes().size(), " is malformed").c_str()));
}

TEST_CASE("a pprof that is cut anywhere is refused, and never misread") {
  const std::string bytes = cpuProfile().location(1, {"main"}).sample({1}, {300}).bytes();
  for (size_t size = 0; size < bytes.size(); ++size) CHECK_FALSE(tryLoad(bytes.substr(0, size)).has_value());
  CHECK(refusalOf(bytes.substr(0, bytes.size() - 1)) == Contains("cut short: it ends inside the field at offset"));
}

TEST_CASE("a pprof reads the same wherever the chunks end") {
  Pprof pprof = cpuProfile().location(1, {"a"}).location(300, {"b", "c"});
  for (int64_t value = 0; value < 7000; ++value) pprof.sample({value % 3 == 0 ? 1U : 300U, 1}, {value});
  const std::string bytes = pprof.bytes();
  REQUIRE(bytes.size() > 65536);
  for (const size_t chunkSize : {1U, 7U, 4099U})
    CHECK(showSamples(profileOf(bytes, chunkSize)) == showSamples(profileOf(bytes)));
}

TEST_CASE("unknown fields may come first, and a function may have only its system name") {
  Pprof profile;
  profile.add(number(15, 0) + number(16, 1) + nested(99, "later")).type("cpu", "nanoseconds");
  profile.add(nested(5, number(1, 1) + number(3, profile.text("_Z5parsev"))));
  profile.add(nested(4, number(1, 1) + nested(4, number(1, 1)))).sample({1}, {10});
  CHECK(showSamples(profileOf(profile.bytes())) == "_Z5parsev = 10\n");
}

} // namespace
} // namespace flamelet
