#include "read/otel_go_stdout/otel_go_stdout_reader.h"

#include "read/common/span_list_reader.h"

namespace flamelet::otel_go_stdout {
namespace {

class GoStdoutReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

protected:
  void readSpan(json::object span) override {
    span_ = {};
    scope_ = "";
    eachField(span, [&](std::string_view key, json::value value) { readField(key, value); });
    sink.addSpan(span_, sink.closeResource(), scope_);
  }

private:
  static void readContext(json::value context, SpanFields& ids) {
    eachField(context, [&](std::string_view key, json::value value) {
      if (key == "TraceID") ids.traceId = scalarText(value);
      if (key == "SpanID") ids.spanId = scalarText(value);
    });
  }

  // An attribute is `{"Key":…,"Value":{"Type":…,"Value":…}}`.
  static void eachKeyValue(json::value list, TextVisitor visit) {
    std::string scratch;
    eachItem(list, [&](json::value pair) {
      std::string_view key;
      std::string_view text;
      eachField(pair, [&](std::string_view member, json::value typed) {
        if (member == "Key") key = scalarText(typed);
        if (member != "Value") return;
        eachField(typed, [&](std::string_view part, json::value value) {
          if (part == "Value") text = shownText(value, scratch);
        });
      });
      visit(key, text);
    });
  }

  void readField(std::string_view key, json::value value) {
    if (key == "SpanContext") {
      readContext(value, span_);
    } else if (key == "Parent") {
      SpanFields parent;
      readContext(value, parent);
      span_.parentId = parent.spanId;
    } else if (key == "Name") {
      span_.name = scalarText(value);
    } else if (key == "SpanKind") {
      span_.kind = spanKindOf(scalarText(value));
    } else if (key == "StartTime") {
      span_.startNs = sink.isoTimeOf(scalarText(value));
    } else if (key == "EndTime") {
      span_.endNs = sink.isoTimeOf(scalarText(value));
    } else if (key == "Status") {
      eachField(value, [&](std::string_view member, json::value part) { readStatus(member, part); });
    } else if (key == "StatusCode" || key == "StatusMessage") { // the exporter's keys before version 1
      readStatus(key, value);
    } else if (key == "Events" || key == "MessageEvents") {
      eachItem(value, [&](json::value event) { readEvent(event); });
    } else if (key == "Attributes") {
      readKeyValues(value, DetailKind::Attribute);
    } else if (key == "Links") {
      eachItem(value, [&](json::value link) { readLink(link); });
    } else if (key == "Resource") {
      eachKeyValue(value, [&](std::string_view name, std::string_view text) { sink.addResourceAttribute(name, text); });
    } else if (key == "InstrumentationScope" || key == "InstrumentationLibrary") {
      readScope(value);
    }
  }

  void readKeyValues(json::value list, DetailKind kind) {
    eachKeyValue(list, [&](std::string_view key, std::string_view text) { sink.addAttribute(key, text, kind); });
  }

  void readStatus(std::string_view key, json::value value) {
    if (key.ends_with("Code")) span_.isError = scalarText(value) == "Error";
    if (key == "Description" || key == "StatusMessage") sink.addStatusMessage(scalarText(value));
  }

  void readScope(json::value scope) {
    eachField(scope, [&](std::string_view key, json::value value) {
      if (key == "Name") scope_ = scalarText(value);
    });
  }

  void readEvent(json::value event) {
    std::string_view name;
    int64_t timeNs = kNoTime;
    eachField(event, [&](std::string_view key, json::value value) {
      if (key == "Name") name = scalarText(value);
      if (key == "Time") timeNs = sink.isoTimeOf(scalarText(value));
      if (key == "Attributes") readKeyValues(value, DetailKind::EventAttribute);
    });
    sink.addEvent(name, timeNs);
  }

  void readLink(json::value link) {
    SpanFields target;
    eachField(link, [&](std::string_view key, json::value value) {
      if (key == "SpanContext") readContext(value, target);
      if (key == "Attributes") readKeyValues(value, DetailKind::LinkAttribute);
    });
    sink.addLink(target.traceId, target.spanId);
  }

  SpanFields span_;
  std::string_view scope_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<GoStdoutReader>(context); }

} // namespace flamelet::otel_go_stdout
