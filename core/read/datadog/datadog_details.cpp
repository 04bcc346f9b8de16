#include "read/datadog/datadog_details.h"

#include "base/numbers.h"
#include "base/text.h"

namespace flamelet::datadog {
namespace {

// A link's ids are stored as hex text, so a numeric id is converted.
std::string idInHex(json::value id) {
  const bool isNumber = isOfType(id, json::json_type::number);
  const std::string_view text = scalarText(id);
  const std::optional<uint64_t> number = isNumber ? parseUnsigned(text) : std::nullopt;
  return number ? toHex(*number, 16) : std::string(text);
}

using DetailList = std::vector<std::pair<std::string_view, std::string>>;

// A value is plain, or typed as in `{"type":0,"string_value":"a"}`.
void collectAttributes(json::value map, DetailList& list) {
  std::string scratch;
  eachField(map, [&](std::string_view key, json::value value) {
    std::string& text = list.emplace_back(key, "").second;
    if (!isOfType(value, json::json_type::object)) {
      text = shownText(value, scratch);
      return;
    }
    constexpr std::array<std::string_view, 5> kMembers = {"string_value", "bool_value", "int_value", "double_value",
                                                          "array_value"};
    // Some writers include every `*_value` member, whatever the type.
    std::array<std::string, kMembers.size()> texts;
    std::optional<uint64_t> type;
    eachShownField(value, [&](std::string_view member, std::string_view shown) {
      if (member == "type") type = parseUnsigned(shown);
      for (size_t index = 0; index < kMembers.size(); ++index) {
        if (member == kMembers[index]) text = texts[index] = shown;
      }
    });
    if (type && *type < texts.size()) text = texts[static_cast<size_t>(*type)];
  });
}

// Call this after parsing, so that an error in embedded JSON leaves no attributes without their event or link.
void addAttributes(const DetailList& list, DetailKind kind, SpanSink& sink) {
  for (const auto& [key, text] : list) sink.addAttribute(key, text, kind);
}

} // namespace

void readLink(json::object link, SpanSink& sink) {
  std::string high;
  std::string traceId;
  std::string spanId;
  DetailList attributes;
  eachField(link, [&](std::string_view key, json::value value) {
    if (key == "trace_id_high") high = idInHex(value);
    if (key == "trace_id") traceId = idInHex(value);
    if (key == "span_id") spanId = idInHex(value);
    if (key == "attributes") collectAttributes(value, attributes);
  });
  addAttributes(attributes, DetailKind::LinkAttribute, sink);
  sink.addLink(traceId.size() == 16 ? high + traceId : traceId, spanId);
}

void readEvent(json::object event, SpanSink& sink) {
  std::string_view name;
  int64_t timeNs = kNoTime;
  DetailList attributes;
  eachField(event, [&](std::string_view key, json::value value) {
    if (key == "name") name = scalarText(value);
    if (key == "time_unix_nano") timeNs = sink.timeOf(scalarText(value), TimeUnit::Nanoseconds);
    if (key == "attributes") collectAttributes(value, attributes);
  });
  addAttributes(attributes, DetailKind::EventAttribute, sink);
  sink.addEvent(name, timeNs);
}

} // namespace flamelet::datadog
