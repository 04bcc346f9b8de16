#include "read/signoz/signoz_span.h"

#include "base/text.h"
#include "json/json_values.h"

namespace flamelet::signoz {
namespace {

// The value of `SpanId` in `{TraceId=1, SpanId=2, RefType=CHILD_OF}`.
std::string_view memberOf(std::string_view reference, std::string_view start) {
  const size_t at = reference.find(start);
  if (at == std::string_view::npos) return "";
  reference.remove_prefix(at + start.size());
  return reference.substr(0, reference.find_first_of(",}"));
}

} // namespace

void SpanRow::set(std::string_view column, std::string_view text) {
  static constexpr auto kColumns = std::to_array<std::pair<std::string_view, std::string Columns::*>>({
      {"traceid", &Columns::traceId},
      {"spanid", &Columns::spanId},
      {"parentspanid", &Columns::parentId},
      {"name", &Columns::name},
      {"servicename", &Columns::service},
      {"service.name", &Columns::service},
      {"timestamp", &Columns::start},
      {"timeunix", &Columns::start},
      {"time", &Columns::start},
      {"durationnano", &Columns::duration},
      {"kind", &Columns::kind},
      {"kindstring", &Columns::kind},
      {"spankind", &Columns::kind},
      {"statusmessage", &Columns::statusMessage},
      {"attributes", &Columns::attributes},
      {"tagmap", &Columns::attributes},
      {"resource", &Columns::resource},
      {"events", &Columns::events},
      {"event", &Columns::events},
      {"links", &Columns::references},
      {"references", &Columns::references},
      {"tagskeys", &Columns::tagKeys},
      {"tagsvalues", &Columns::tagValues},
  });
  const std::string plain = plainSpelling(column);
  row_.hasParentColumn |= isOneOf(plain, {"parentspanid", "links", "references"});
  if (plain == "haserror") {
    row_.isError = isOneOf(text, {"true", "TRUE", "True", "1"});
    return;
  }
  if (text.empty()) return;
  for (const auto& [name, member] : kColumns) {
    if (plain != name) continue;
    row_.*member = text;
    return;
  }
  row_.others.emplace_back(column, text);
}

void SpanRow::eachIn(std::string_view column, std::string_view list, FunctionRef<json::value> visit) {
  if (list.empty() || list == "null" || eachEmbeddedValue(list, parser_, visit)) return;
  sink_.warnings().add("unreadable-details", [&] {
    return concat("Cells that are not the JSON that SigNoz writes were skipped, first ", column, ": ", excerpt(list),
                  '.');
  });
}

void SpanRow::eachPairIn(std::string_view column, std::string_view map, TextVisitor visit) {
  eachIn(column, map, [&](json::value object) { eachShownField(object, visit); });
}

int64_t SpanRow::startNs() {
  if (row_.start.empty()) return kNoTime;
  if (row_.start.contains(':')) return sink_.isoTimeOf(row_.start);
  // Since 2001 a time has had 13 digits in milliseconds, and 19 in nanoseconds.
  if (std::min(row_.start.find('.'), row_.start.size()) > 13) return sink_.timeOf(row_.start, TimeUnit::Nanoseconds);
  sink_.warnings().add("coarse-starts", "SigNoz's API cuts starts to whole milliseconds, so short spans may seem to "
                                        "overlap, or to start before their parents. A download has exact ones.");
  return sink_.timeOf(row_.start, TimeUnit::Milliseconds);
}

void SpanRow::readAttributes() {
  eachPairIn("attributes", row_.attributes,
             [&](std::string_view key, std::string_view text) { sink_.addAttribute(key, text); });
  std::vector<std::string> keys;
  eachIn("TagsKeys", row_.tagKeys, [&](json::value key) { keys.emplace_back(scalarText(key)); });
  size_t index = 0;
  eachIn("TagsValues", row_.tagValues, [&](json::value value) {
    if (index < keys.size()) sink_.addAttribute(keys[index++], scalarText(value));
  });
  // Beside all the attributes, the other columns only repeat some. An explorer's export has only such columns.
  if (!row_.attributes.empty() || !keys.empty()) return;
  for (const auto& [key, text] : row_.others) sink_.addAttribute(key, text);
}

void SpanRow::readEvent(json::value event) {
  std::string name;
  int64_t timeNs = kNoTime;
  std::vector<std::pair<std::string, std::string>> attributes;
  const auto readFields = [&](json::value object) {
    eachField(object, [&](std::string_view key, json::value value) {
      if (key == "name") name = scalarText(value);
      if (key == "timeUnixNano") timeNs = sink_.timeOf(scalarText(value), TimeUnit::Nanoseconds);
      if (key == "attributes" || key == "attributeMap")
        eachShownField(value, [&](std::string_view own, std::string_view text) { attributes.emplace_back(own, text); });
    });
  };
  // The old API has each event's JSON in a string.
  if (!isOfType(event, json::json_type::string)) {
    readFields(event);
  } else if (const std::string_view text = scalarText(event); !eachEmbeddedValue(text, innerParser_, readFields)) {
    name = text;
  }
  for (const auto& [key, text] : attributes) sink_.addAttribute(key, text, DetailKind::EventAttribute);
  sink_.addEvent(name, timeNs);
}

// The parent is among the references too.
void SpanRow::readReference(json::value reference) {
  std::string traceId;
  std::string spanId;
  std::string type;
  if (isOfType(reference, json::json_type::string)) {
    const std::string_view text = scalarText(reference);
    traceId = memberOf(text, "TraceId=");
    spanId = memberOf(text, "SpanId=");
    type = memberOf(text, "RefType=");
  } else {
    eachShownField(reference, [&](std::string_view key, std::string_view text) {
      if (key == "traceId") traceId = text;
      if (key == "spanId") spanId = text;
      if (key == "refType") type = text;
    });
  }
  if (row_.parentId.empty() && type == "CHILD_OF" && traceId == row_.traceId) row_.parentId = spanId;
  if (!spanId.empty() && spanId != row_.parentId) sink_.addLink(traceId, spanId);
}

ResourceId SpanRow::readResource() {
  eachPairIn("resource", row_.resource, [&](std::string_view key, std::string_view text) {
    sink_.addResourceAttribute(key, text);
    if (key == "service.name") row_.service.clear();
  });
  if (!row_.service.empty()) sink_.addResourceAttribute("service.name", row_.service);
  return sink_.closeResource();
}

void SpanRow::end() {
  Warnings& warnings = sink_.warnings();
  if (row_.name == "Missing Span" && row_.service.empty() && !row_.resource.contains("service.name")) {
    warnings.add("invented-spans", "The spans that SigNoz made up for missing parents were left out.");
    row_ = {};
    return;
  }
  if (!row_.hasParentColumn)
    warnings.add("no-parents",
                 "The export has no parent_span_id, so every span is a root. Download the whole trace instead.");
  readAttributes();
  eachIn("events", row_.events, [&](json::value event) { readEvent(event); });
  eachIn("links", row_.references, [&](json::value reference) { readReference(reference); });
  sink_.addStatusMessage(row_.statusMessage);
  const int64_t start = startNs();
  const std::optional<int64_t> duration =
      row_.duration.empty() ? std::nullopt : sink_.durationOf(row_.duration, TimeUnit::Nanoseconds);
  sink_.addSpan({.traceId = row_.traceId,
                 .spanId = row_.spanId,
                 .parentId = row_.parentId,
                 .name = row_.name,
                 .startNs = start,
                 .endNs = endAfter(start, duration),
                 .kind = spanKindOf(row_.kind),
                 .isError = row_.isError},
                readResource());
  row_ = {};
}

} // namespace flamelet::signoz
