#include "dialect_support.h"
#include "otlp_text.h"

// Ways in which other viewers are reported to have failed, where no other test has the case.
namespace flamelet::dialects::reported {
namespace {

std::string otlpSpanWith(std::string_view members) {
  return concat(R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"a","spanId":"1",)", members, "}]}]}]}");
}

TEST_CASE("a negative count of dropped attributes does not sink the file") {
  CHECK(tracesIn(otlpSpanWith(R"("droppedAttributesCount":-1)")).spans.key.size() == 1);
}

TEST_CASE("a span of any kind is read, by number or by name") {
  CHECK(tracesIn(otlpSpanWith(R"("kind":"SPAN_KIND_CLIENT")")).spans.kind[SpanId{0}] == SpanKind::Client);
  CHECK(tracesIn(otlpSpanWith(R"("kind":5)")).spans.kind[SpanId{0}] == SpanKind::Consumer);
}

TEST_CASE("five children side by side leave their parent its own time, and fold to no more than the trace took") {
  std::vector<std::string> spans = {spanText(1, 0, "parent", 0, 162)};
  for (int child = 2; child < 7; ++child) spans.push_back(spanText(child, 1, "child", 2, 162));
  const std::string top = orFail(sessionOf(requestText(spans))->runCommand("top", "{}", {}));
  CHECK(top.contains(R"(parent","self":2,"total":162})"));
  CHECK(top.contains(R"(child","self":160,"total":160})"));
}

} // namespace
} // namespace flamelet::dialects::reported
