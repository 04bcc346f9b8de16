#include "present/trace/span_card.h"
#include "trace_text.h"
#include "json/json_scan.h"

namespace flamelet {
namespace {

// The longest trace as an indented tree, and then the warnings.
std::string showTrace(std::string_view text, size_t chunkSize = kAtOnce) {
  const AnalysedTrace trace(text, Clocks::AsRecorded, chunkSize);
  const SpanTree& tree = trace.analysis.tree();
  Column<NodeId, size_t> depths(1);
  std::string shown;
  for (const NodeId node : parentsFirst(tree.parent)) {
    depths.add(depths[tree.parent[node]] + 1);
    shown += concat(std::string(depths[node] - 1, ' '), trace.analysis.nameOf(node),
                    tree.isTimed(node) ? concat(' ', tree.times[node].from, '+', tree.times[node].length()) : "",
                    tree.isError(node) ? " error" : "", '\n');
  }
  return shown + showWarnings(trace.document.warnings);
}

TEST_CASE("every wrapper gives the same spans, exact to the nanosecond") {
  const std::string scopes = scopesText({spanText(2, 1, "query", 3, 4), spanText(1, 0, "get", 0, 9)});
  const std::string inner = concat('{', resourceText("api"), R"(,"scopeSpans":)", scopes, '}');
  const std::string request = concat(R"({"resourceSpans":[)", inner, "]}");
  for (const std::string& text :
       {request, inner, concat('[', request, ']'), concat(R"({"batches":[)", inner, "]}"),
        concat(R"({"trace":)", request, R"(,"metrics":{}})"), concat(R"({"result":)", request, '}'),
        concat(R"({"resource_spans":[{"scope_spans":)", scopes, ',', resourceText("api"), "}]}"),
        concat(R"({"batches":[{)", resourceText("api"), R"(,"scopeSpans":null,"instrumentationLibrarySpans":)", scopes,
               "}]}")}) {
    CHECK(showTrace(text) == "api: get 0+9\n api: query 3+1\n");
  }
}

TEST_CASE("a trace may be spread over lines, with ids in hex of either case or in base64") {
  CHECK(
      showTrace(
          requestText({R"({"traceId":"000000000000000000000000000000AB","spanId":"00000000000000FF","name":"root"})"}) +
          "\r\n" +
          requestText(
              {R"({"trace_id":"AAAAAAAAAAAAAAAAAAAAqw==","span_id":"AAAAAAAAAAI=","parent_span_id":"AAAAAAAAAP8=","name":"child"})"})) ==
      "api: root\n api: child\nuntimed-spans 2");
}

TEST_CASE("spans under both the old and the new name count once") {
  const std::string fresh = R"("scopeSpans":)" + scopesText({spanText(1, 0, "new", 0, 1)});
  const std::string old = R"("instrumentationLibrarySpans":)" + scopesText({spanText(1, 0, "old", 0, 1)});
  CHECK(showTrace(concat('{', fresh, ',', old, '}')) == "(no service): new 0+1\n");
  CHECK(showTrace(concat('{', old, ',', fresh, '}')) == "(no service): new 0+1\n");
  CHECK(showTrace(concat('{', old, R"(,"scopeSpans":[{"spans":[]}]})")) == "(no service): old 0+1\n");
}

TEST_CASE("only the status makes a span an error") {
  const auto isError = [](std::string_view more) {
    return showTrace(requestText({spanText(1, 0, "get", 0, 1, more)})).contains("error");
  };
  CHECK(isError(R"(,"status":{"code":2})"));
  CHECK(isError(R"(,"status":{"code":"STATUS_CODE_ERROR"})"));
  CHECK(isError(R"(,"status":{"deprecatedCode":14})"));
  CHECK_FALSE(isError(R"(,"status":{"code":1,"deprecatedCode":14})"));
  CHECK_FALSE(isError(R"(,"status":null,"events":[{"name":"exception"}],"droppedAttributesCount":-1)"));
}

TEST_CASE("orphans, cycles and repeated ids lose no span, and each is counted") {
  CHECK(showTrace(requestText({spanText(1, 9, "orphan", 0, 1), spanText(2, 3, "first of cycle", 1, 2),
                               spanText(3, 2, "second", 1, 2), spanText(4, 4, "own parent", 2, 3),
                               spanText(4, 0, "repeat", 3, 4), spanText(5, 4, "child", 2, 1)})) ==
        "api: orphan 0+1\napi: first of cycle 1+1\n api: second 1+1\napi: own parent 2+1\n api: child 2+0\napi: repeat "
        "3+1\n"
        "bad-end-time 1, duplicate-spans 1, orphan-spans 1, span-cycles 2");
}

TEST_CASE("ids are printed as the file has them, with a suffix on a repeated one") {
  const std::string span = R"({"traceId":"AB","spanId":"00000000000000FF","name":"a"})";
  const std::string report =
      orFail(sessionOf(requestText({span, span}))->runCommand("trace", R"({"trace":"00ab"})", {}));
  CHECK(report.starts_with(R"({"id":"AB","durationNs":null,)"));
  CHECK(report.contains(R"({"id":"00000000000000FF","parent":null,)"));
  CHECK(report.contains(R"({"id":"00000000000000FF#2",)"));
}

TEST_CASE("attributes, events and links are kept, whatever their type and order") {
  AnalysedTrace trace(requestText({spanText(
      1, 0, "get", 0, 9,
      concat(
          R"(,"events":[{"attributes":[{"key":"why","value":{"boolValue":true}}],)",
          R"("name":"retry","timeUnixNano":)", kEpoch + 5,
          R"(}],"links":[{"traceId":"aa","spanId":"bb"}],"attributes":[)",
          R"({"value":{"intValue":"9007199254740993"},"key":"big"},{"key":"empty","value":{}},{"key":"text","value":{"stringValue":"a\"\u00e9]"}},)",
          R"({"key":"list","value":{"arrayValue":{"values":[{"doubleValue":1.5},{"kvlistValue":{"values":[{"key":"k","value":{"stringValue":"v"}}]}}]}}}])"))}));
  std::string shown;
  for (const Section& section : spanCard(trace.analysis, NodeId{1}, CardDetail::Full).sections) {
    shown += section.title + ':';
    for (const Entry& entry : section.entries) shown += concat(' ', entry.label, '=', entry.text);
    shown += '\n';
  }
  CHECK(
      shown ==
      "Attributes: big=9007199254740993 empty= text=a\"é] list=[1.5, {\"k\": \"v\"}]\nEvent: retry at 5 ns: why=true\n"
      "Link: trace=aa span=bb\nSpan: id=0000000000000001\nResource: service.name=api\n");
}

TEST_CASE("broken JSON is refused with its line and column") {
  const std::string good = spanText(1, 0, "get", 0, 1);
  CHECK(refusalOf("{\"resourceSpans\": [\n  {} {}]}") == Contains("line 2, column 6: expected ',' or ']'"));
  CHECK(refusalOf(requestText({good, R"({"name" "x"})"})) == Contains("line 2, column 9: expected ':'"));
  CHECK(refusalOf(requestText({good, R"({"name":"x})", good})) ==
        Contains("line 2, column 9: the string is not closed"));
  CHECK(refusalOf(requestText({good, good, R"({"attributes":7})"})) == Contains("wrong type (near line 3"));
  CHECK(refusalOf(requestText({good}) + "\n], 1") == Contains("line 2, column 1: expected '{' or '['"));
  CHECK(showWarnings(load(requestText({good}) + "\nlog line").warnings) == "skipped-lines 1");
  CHECK(refusalOf(std::string(2000, '[')) == Contains("limit of 1024 levels"));
  CHECK(refusalOf(R"({"resourceSpans":[]})") == Contains("holds no spans"));
}

TEST_CASE("damage inside a list attribute is refused, and does not hide the spans after it") {
  const std::string damaged =
      spanText(1, 0, "get", 0, 9, R"(,"attributes":[{"key":"n","value":{"arrayValue":{values:[]}}}])");
  CHECK(refusalOf(requestText({damaged, spanText(2, 1, "sql", 1, 2)})) == Contains("The JSON is broken at line 1"));
}

TEST_CASE("JSON that is cut anywhere gives an error or a warning") {
  const std::string text = requestText({spanText(1, 0, "get", 0, 9), spanText(2, 1, "query", 3, 4)});
  for (size_t size = 1; size < text.size(); ++size) {
    const Result<Document> document = tryLoad(text.substr(0, size));
    CHECK((document ? showWarnings(document->warnings) == "truncated 1"
                    : document.error().message.contains("cut short")));
  }
  CHECK(showTrace(text.substr(0, text.size() - 20)) == "api: get 0+9\ntruncated 1");
}

TEST_CASE("other signals among the lines are skipped and counted") {
  CHECK(showTrace("{\"resourceLogs\":[{}]}\n" + requestText({spanText(1, 0, "get", 0, 1)})) ==
        "api: get 0+1\nskipped-values 1");
}

TEST_CASE("a document of many batches reads the same wherever the chunks end") {
  std::vector<std::string> spans;
  std::string expected;
  for (int64_t index = 0; index < 1500; ++index) {
    const std::string padding(index % 70, '}');
    spans.push_back(spanText(index + 1, 0, padding + R"(\"[\\)", index, index + 1));
    expected += concat("api: ", padding, "\"[\\ ", index, "+1\n");
  }
  const std::string text = requestText(spans);
  REQUIRE(text.size() > 2 * 131072);
  for (const size_t chunkSize : {kAtOnce, size_t{1}, size_t{61}, size_t{70001}})
    CHECK(showTrace(text, chunkSize) == expected);
  spans.back() = "{,}";
  CHECK(refusalOf(requestText(spans), 61) == Contains("line 1500, column 2"));
}

size_t plainElementsSize(std::string_view text) {
  size_t whole = 0;
  int depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (isInString && byte == '\\') ++at;
    if (byte == '"') isInString = !isInString;
    if (isInString) continue;
    if (byte == '{' || byte == '[') ++depth;
    if ((byte == '}' || byte == ']') && --depth <= 0) whole = depth < 0 ? at : at + 1;
    if (depth < 0) break;
  }
  return whole;
}

TEST_CASE("the SIMD scan for whole elements agrees with a plain one") {
  Dice dice(2);
  const std::array<std::string_view, 6> insideStrings = {"\\\\", "\\\"", "]", "}", "{", "a"};
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (uint32_t element = dice.below(6); element > 0; --element) {
      text += R"({"k":[")";
      for (uint32_t part = dice.below(90); part > 0; --part) text += insideStrings[dice.below(insideStrings.size())];
      text += element > 1 ? "\"]}," : "\"]}]";
    }
    const std::string padded = text + std::string(64, '}');
    const std::string_view cut =
        std::string_view(padded).substr(0, round % 2 == 0 ? text.size() : dice.below(text.size() + 1));
    CHECK(wholeElementsSize(cut, SIZE_MAX) == plainElementsSize(cut));
  }
}

TEST_CASE("a value of an unknown kind does not lose its span") {
  const Document document =
      load(R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"a1","spanId":"1","attributes":[)"
           R"({"key":"k","value":{"futureValue":{"a":1}}},)"
           R"({"key":"l","value":{"arrayValue":{"values":[{"futureValue":[1]},{"intValue":2}]}}}]}]}]}]})");
  CHECK(attributeOf(*document.content.traces, SpanId{0}, {"k"}) == R"({"a": 1})");
  CHECK(attributeOf(*document.content.traces, SpanId{0}, {"l"}) == "[null, 2]");
}

} // namespace
} // namespace flamelet
