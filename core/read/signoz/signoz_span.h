#pragma once

#include "read/common/span_sink.h"
#include "json/json_batch.h"

namespace flamelet::signoz {

// One span, from its columns. Every layout has the same columns under several spellings, with lists and maps as JSON.
class SpanRow {
public:
  explicit SpanRow(SpanSink* sink) : sink_(*sink), parser_(&sink->warnings()), innerParser_(&sink->warnings()) {}

  // The text must be valid UTF-8.
  void set(std::string_view column, std::string_view text);
  // Adds the span, and starts the next.
  void end();

private:
  struct Columns {
    std::string traceId, spanId, parentId, name, service, start, duration, kind, statusMessage;
    std::string attributes, resource, events, references, tagKeys, tagValues;
    std::vector<std::pair<std::string, std::string>> others;
    bool isError = false;
    bool hasParentColumn = false;
  };

  void eachIn(std::string_view column, std::string_view list, FunctionRef<json::value> visit);
  void eachPairIn(std::string_view column, std::string_view map, FunctionRef<std::string_view, std::string_view> visit);
  int64_t startNs();
  void readAttributes();
  void readEvent(json::value event);
  void readReference(json::value reference);
  ResourceId readResource();

  SpanSink& sink_;
  JsonBatchParser parser_;
  JsonBatchParser innerParser_;
  Columns row_;
};

} // namespace flamelet::signoz
