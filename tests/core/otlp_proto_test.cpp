#include "dialect_support.h"
#include "pprof_writer.h"

namespace flamelet::dialects::proto {
namespace {

std::string bigEndian(uint64_t value, size_t size) {
  std::string bytes(size, '\0');
  for (size_t at = size; at > 0; value >>= 8U) bytes[--at] = static_cast<char>(value);
  return bytes;
}

std::string fixed(uint64_t tag, uint64_t value) {
  std::string bytes = bigEndian(value, 8);
  std::ranges::reverse(bytes);
  return varint((tag << 3U) | 1U) + bytes;
}

std::string keyValue(const std::string& key, const std::string& value) { return nested(1, key) + nested(2, value); }

std::string span(uint64_t id, const std::string& more = "") {
  return nested(2, nested(1, bigEndian(0xab, 16)) + nested(2, bigEndian(id, 8)) + nested(5, "get") +
                       fixed(7, kEpochNs + 1) + fixed(8, kEpochNs + 3) + more);
}

std::string resource(const std::string& service) {
  return nested(1, nested(1, keyValue("service.name", nested(1, service))));
}

std::string request(const std::string& spans, const std::string& service = "api") {
  return nested(1, resource(service) + nested(2, spans));
}

std::string framed(const std::string& message) { return bigEndian(message.size(), 4) + message; }

TEST_CASE("OTLP protobuf: requests end to end, or each after its length") {
  const std::string first = request(span(1));
  const std::string second = nested(1, nested(2, span(2, nested(4, bigEndian(1, 8)))) + resource("db"));
  for (const std::string& bytes : {first + second, concat(nested(1, ""), first, second), framed(first) + framed(second),
                                   framed("") + framed(first + second)}) {
    CHECK(load(bytes).format == "otlp");
    CHECK(spansOf(bytes) == "1<0 api: get 1+2\n2<1 db: get 1+2\n");
  }
  CHECK(spansOf(nested(1, nested(1, "") + nested(2, span(1)))) == "1<0 (no service): get 1+2\n");
  CHECK(traceJsonOf(first).contains(R"("id":"000000000000000000000000000000ab")"));
}

TEST_CASE("OTLP protobuf: pprof and text start with the same byte, and are not taken for it") {
  CHECK(load(Pprof().type("cpu", "count").location(1, {"f"}).sample({1}, {3}).bytes()).format == "pprof");
  CHECK(load(concat("\n\t\n\n\n\n", std::string(40, 'a'), " 1\n")).format == "folded");
}

TEST_CASE("OTLP protobuf: every kind of value, events, links and the status") {
  const std::string list = nested(1, number(3, -1)) + nested(1, nested(6, nested(1, keyValue("k", nested(1, "v")))));
  const std::string bytes = request(
      span(1, number(6, 2) + nested(9, keyValue("list", nested(5, list))) +
                  nested(9, keyValue("real", fixed(4, std::bit_cast<uint64_t>(1.5)))) +
                  nested(9, keyValue("bytes", nested(7, "abcd"))) + nested(9, keyValue("text", nested(1, "caf\xe9"))) +
                  nested(11, fixed(1, kEpochNs + 2) + nested(2, "retry") + nested(3, keyValue("last", number(2, 1)))) +
                  nested(13, nested(1, "\xb2") + nested(2, "\x07")) + nested(15, nested(2, "late") + number(3, 2)) +
                  number(99, 1)));
  CHECK(spansOf(bytes) == "1<0 api: get 1+2 server error\ninvalid-utf8 1");
  CHECK(detailsOf(bytes) == R"(list=[-1, {"k": "v"}]; real=1.5; bytes=YWJjZA==; text=caf�; (last=true); )"
                            "event retry@2; link b2/07; status late");
}

TEST_CASE("OTLP protobuf: nesting is bounded") {
  std::string value = number(3, 1);
  for (int depth = 0; depth < 2000; ++depth) value = nested(5, nested(1, value));
  CHECK(spansOf(request(span(1, nested(9, keyValue("deep", value))))).ends_with("deep-values 1"));
}

TEST_CASE("OTLP protobuf: spans under both the old and the new field count once") {
  const std::string fresh = nested(2, span(1));
  const std::string old = nested(1000, span(2));
  CHECK(spansOf(nested(1, resource("api") + fresh + old)) == "1<0 api: get 1+2\n");
  CHECK(spansOf(nested(1, resource("api") + old + fresh)) == "1<0 api: get 1+2\n");
  CHECK(spansOf(nested(1, resource("api") + old)) == "2<0 api: get 1+2\n");
}

TEST_CASE("OTLP protobuf: logs and metrics are not spans") {
  const std::string others = request(nested(2, fixed(1, kEpochNs)) + nested(2, nested(1, "requests") + nested(7, "")));
  CHECK(refusalOf(others) == Contains("logs, metrics or profiles"));
  CHECK(spansOf(framed(others) + framed(request(span(1)))) == "1<0 api: get 1+2\nskipped-values 2");
}

TEST_CASE("OTLP protobuf: a cut gives the whole spans, and damage its offset") {
  const std::string bytes = request(span(1) + span(2));
  for (size_t lost = 1; lost <= span(2).size(); ++lost)
    CHECK(spansOf(bytes.substr(0, bytes.size() - lost)) == "1<0 api: get 1+2\ntruncated 1");
  CHECK(refusalOf(bytes.substr(0, 40)) == Contains("cut short at offset 40"));
  CHECK(refusalOf(bytes + "text") == Contains(concat("damaged: the field at offset ", bytes.size()).c_str()));
  CHECK(refusalOf(request(span(1) + "\x12\x7f") + bytes) == Contains("damaged"));
}

TEST_CASE("OTLP protobuf: no changed byte makes a file give fewer spans without a word") {
  const std::string bytes = request(span(1, nested(9, keyValue("a", nested(1, "b")))) + span(2));
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(~changed[at]);
    const Result<Document> document = tryLoad(changed);
    if (!document || !document->warnings.list().empty()) continue;
    CHECK(document->content.traces->spans.key.size() == 2);
  }
}

TEST_CASE("OTLP protobuf: chunks, with a resource that is larger than the head") {
  std::string spans;
  for (uint64_t id = 1; id <= 1500; ++id) spans += span(id);
  const std::string large = nested(1, nested(1, keyValue("notes", nested(1, std::string(70000, 'n')))));
  const std::string bytes = nested(1, large + nested(2, spans));
  checkAnyChunkSize(bytes, 1500);
  checkAnyChunkSize(framed(bytes), 1500);
}

TEST_CASE("OTLP protobuf: fields come in any order, and unknown ones are passed over") {
  const std::string scope =
      nested(2, nested(3, "schema") + number(77, 1) + span(1, nested(9, keyValue("k", nested(40, "x")))));
  const std::string bytes = nested(1, nested(3, "https://schema") + number(50, 1) + scope + resource("api"));
  CHECK(spansOf(bytes) == "1<0 api: get 1+2\n");
  CHECK(spansOf(number(9, 1) + bytes + nested(10, "x")) == "1<0 api: get 1+2\nunknown-fields 2");
}

} // namespace
} // namespace flamelet::dialects::proto
