#include "read/otel_console/otel_console_reader.h"

#include "read/common/span_list_reader.h"

namespace flamelet::otel_console {
namespace {

class PythonConsoleReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

protected:
  void readSpan(json::object span) override {
    span_ = {};
    eachField(span, [&](std::string_view key, json::value value) { readField(key, value); });
    const ResourceId resource = sink.closeResource();
    if (!span_.spanId.empty()) return sink.addSpan(span_, resource);
    sink.builder().dropSince(sink.builder().spanCount());
    account.skip("an object whose context has no span_id");
  }

private:
  static std::string_view idOf(json::value value) {
    const std::string_view text = scalarText(value);
    return text.starts_with("0x") ? text.substr(2) : text;
  }

  static void readContext(json::value context, SpanFields& ids) {
    eachField(context, [&](std::string_view key, json::value value) {
      if (key == "trace_id") ids.traceId = idOf(value);
      if (key == "span_id") ids.spanId = idOf(value);
    });
  }

  void readField(std::string_view key, json::value value) {
    if (key == "context") {
      readContext(value, span_);
    } else if (key == "parent_id") {
      span_.parentId = idOf(value);
    } else if (key == "name") {
      span_.name = scalarText(value);
    } else if (key == "kind") {
      span_.kind = spanKindOf(scalarText(value));
    } else if (key == "start_time") {
      span_.startNs = sink.isoTimeOf(scalarText(value));
    } else if (key == "end_time") {
      span_.endNs = sink.isoTimeOf(scalarText(value));
    } else if (key == "status") {
      eachField(value, [&](std::string_view member, json::value part) { readStatus(member, part); });
    } else if (key.starts_with("status_")) { // tools that store these spans flatten the status
      readStatus(key, value);
    } else if (key == "attributes") {
      readAttributes(value, DetailKind::Attribute);
    } else if (key == "events") {
      eachItem(value, [&](json::value event) { readEvent(event); });
    } else if (key == "links") {
      eachItem(value, [&](json::value link) { readLink(link); });
    } else if (key == "resource") {
      readResource(value);
    }
  }

  void readStatus(std::string_view key, json::value value) {
    if (key == "status_code") span_.isError = scalarText(value).ends_with("ERROR");
    if (key == "description" || key == "status_message") sink.addStatusMessage(scalarText(value));
  }

  void readEvent(json::value event) {
    std::string_view name;
    int64_t timeNs = kNoTime;
    eachField(event, [&](std::string_view key, json::value value) {
      if (key == "name") name = scalarText(value);
      if (key == "timestamp") timeNs = sink.isoTimeOf(scalarText(value));
      if (key == "attributes") readAttributes(value, DetailKind::EventAttribute);
    });
    sink.addEvent(name, timeNs);
  }

  void readLink(json::value link) {
    SpanFields target;
    eachField(link, [&](std::string_view key, json::value value) {
      if (key == "context") readContext(value, target);
      if (key == "attributes") readAttributes(value, DetailKind::LinkAttribute);
    });
    sink.addLink(target.traceId, target.spanId);
  }

  // Older releases have the attributes directly in the resource.
  void readResource(json::value resource) {
    std::string scratch;
    const auto add = [&](std::string_view key, std::string_view text) { sink.addResourceAttribute(key, text); };
    if (!isOfType(resource, json::json_type::object)) return add("resource", shownText(resource, scratch));
    eachField(resource, [&](std::string_view key, json::value value) {
      if (key == "attributes") return eachShownField(value, add);
      if (key != "schema_url") add(key, shownText(value, scratch));
    });
  }

  SpanFields span_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<PythonConsoleReader>(context);
}

} // namespace flamelet::otel_console
