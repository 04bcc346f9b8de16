#include "read/datadog/datadog_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "model/span_keys.h"
#include "read/common/span_list_reader.h"
#include "read/datadog/datadog_details.h"

namespace flamelet::datadog {
namespace {

struct Id {
  std::string_view text;
  bool isNumber = false;

  // String ids are hex in Lambda's logs, and hex or decimal in DataKit's. A span's ids all have its trace id's base.
  bool seemsDecimal() const { return isNumber || (text.size() != 16 && text.size() != 32 && parseUnsigned(text)); }

  std::optional<uint64_t> decimal(const Id& trace) const {
    return isNumber || trace.seemsDecimal() ? parseUnsigned(text) : std::nullopt;
  }
};

Id idOf(const JsonField& value) {
  const bool isNumber = isDigit(value.opening) || value.opening == '-';
  std::string_view text = scalarText(value);
  if (isNumber) text = withoutSuffix(text, ".0"); // from a tool that keeps all numbers as floating point
  return {.text = text, .isNumber = isNumber};
}

SpanKey spanKeyOf(const Id& id, const Id& trace) {
  const std::optional<uint64_t> decimal = id.decimal(trace);
  return decimal ? *decimal : parseSpanKey(id.text).key;
}

TraceKey traceKeyOf(const Id& trace) {
  const std::optional<uint64_t> decimal = trace.decimal(trace);
  return decimal ? TraceKey{.low = *decimal} : parseTraceKey(trace.text);
}

class DatadogReader final : public SpanListReader {
public:
  DatadogReader(const ReadContext& context, TimeUnit unit) : SpanListReader(context), unit_(unit) {}

  // Only some spans have the upper half of their trace's id, so traces are told apart by the lower.
  Content finish() override {
    Content content = SpanListReader::finish();
    auto& keys = content.traces->traces.key;
    for (const TraceId trace : upperHalves_.ids()) {
      if (keys[trace].high == 0) keys[trace].high = upperHalves_[trace];
    }
    return content;
  }

protected:
  void readSpan(json::object span) override {
    record_ = {};
    eachField(span, [&](const std::string_view& key, const JsonField& value) { readField(key, value); });
    SpanFields& fields = record_.fields;
    fields.traceId = record_.trace.text;
    fields.spanId = record_.span.text;
    fields.keys = {.trace = traceKeyOf(record_.trace),
                   .span = spanKeyOf(record_.span, record_.trace),
                   .parent = spanKeyOf(record_.parent, record_.trace)};
    if (fields.name.empty()) fields.name = record_.operation;
    readTimes();
    if (!record_.hasLinks) readEmbedded("_dd.span_links", record_.linksText, readLink);
    if (!record_.hasEvents) readEmbedded("events", record_.eventsText, readEvent);
    if (fields.isError) sink.addStatusMessage(record_.exception.message);
    if (!record_.exception.empty()) sink.addException(record_.exception, kNoTime);
    if (!record_.service.empty()) sink.addResourceAttribute("service.name", record_.service);
    sink.addSpan(fields, sink.closeResource());
    noteUpperHalf();
  }

private:
  struct Record {
    SpanFields fields;
    Id trace;
    Id span;
    Id parent;
    std::string_view service;
    std::string_view operation;
    std::string_view start;
    std::string_view duration;
    std::string_view linksText;
    std::string_view eventsText;
    ExceptionText exception;
    uint64_t upperHalf = 0;
    bool hasLinks = false;
    bool hasEvents = false;
  };

  void readField(const std::string_view& key, const JsonField& value) {
    if (simd::is(key, "trace_id")) {
      record_.trace = idOf(value);
    } else if (simd::is(key, "span_id")) {
      record_.span = idOf(value);
    } else if (simd::is(key, "parent_id")) {
      record_.parent = idOf(value);
    } else if (simd::is(key, "meta") || simd::is(key, "metrics")) {
      eachField(value, [&](const std::string_view& tag, const JsonField& text) { readTag(tag, text); });
    } else if (simd::is(key, "span_links")) {
      eachItem(value, [&](json::value link) {
        record_.hasLinks = true;
        readLink(link.get_object(), sink);
      });
    } else if (simd::is(key, "span_events")) {
      eachItem(value, [&](json::value event) {
        record_.hasEvents = true;
        readEvent(event.get_object(), sink);
      });
    } else {
      readPlainField(key, value);
    }
  }

  void readPlainField(const std::string_view& key, const JsonField& value) {
    if (simd::is(key, "service")) {
      record_.service = scalarText(value);
    } else if (simd::is(key, "resource")) {
      record_.fields.name = scalarText(value);
    } else if (simd::is(key, "name") || simd::is(key, "operation")) {
      record_.operation = scalarText(value);
      sink.addAttribute("operation.name", record_.operation);
    } else if (simd::is(key, "type")) {
      if (const std::string_view type = scalarText(value); !type.empty()) sink.addAttribute("span.type", type);
    } else if (simd::is(key, "start")) {
      record_.start = scalarText(value);
    } else if (simd::is(key, "duration")) {
      record_.duration = scalarText(value);
    } else if (simd::is(key, "error")) {
      record_.fields.isError |= !isOneOf(scalarText(value), {"0", "false", ""});
    } else if (simd::is(key, "status")) {
      const std::string_view status = shownText(value, scratch_);
      record_.fields.isError |= isOneOf(status, {"error", "critical"});
      sink.addAttribute(key, status);
    } else {
      readTag(key, value); // DataKit's tags are top-level members
    }
  }

  void readTag(const std::string_view& key, const JsonField& value) {
    const bool isString = value.opening == '"';
    const std::string_view text = shownText(value, scratch_);
    if (std::string_view* const kept = isString ? placeOfTag(key) : nullptr) {
      *kept = text;
    } else if (isOneOf(key, {"span.kind", "span_kind"}) && spanKindOf(text) != SpanKind::Unspecified) {
      record_.fields.kind = spanKindOf(text);
    } else {
      if (simd::is(key, "_dd.p.tid")) record_.upperHalf = parseSpanKey(text).key;
      sink.addAttribute(key, text);
    }
  }

  std::string_view* placeOfTag(std::string_view key) {
    if (isOneOf(key, {"error.type", "error_type"})) return &record_.exception.type;
    if (isOneOf(key, {"error.message", "error.msg", "error_message"})) return &record_.exception.message;
    if (isOneOf(key, {"error.stack", "error_stack"})) return &record_.exception.stack;
    if (simd::is(key, "_dd.span_links")) return &record_.linksText;
    return simd::is(key, "events") ? &record_.eventsText : nullptr;
  }

  void readEmbedded(std::string_view key, std::string_view text, void (*readOne)(json::object, SpanSink&)) {
    if (text.empty()) return;
    const bool isRead = text.starts_with('[') &&
                        eachEmbeddedObject(text, embedded_, [&](json::object object) { readOne(object, sink); });
    if (!isRead) sink.addAttribute(key, text);
  }

  void readTimes() {
    if (record_.start.empty()) return;
    const TimeUnit unit = unitFor(record_.start);
    SpanFields& fields = record_.fields;
    fields.startNs = sink.timeOf(record_.start, unit);
    if (!record_.duration.empty()) fields.endNs = endAfter(fields.startNs, sink.durationOf(record_.duration, unit));
  }

  // Since 2001 a time has had 10 digits in seconds, 13 in milliseconds, 16 in microseconds and 19 in nanoseconds.
  TimeUnit unitFor(std::string_view start) {
    const size_t digits = std::min(start.find('.'), start.size());
    if (digits == 16 && unit_ != TimeUnit::Microseconds) {
      sink.warnings().add("microsecond-times", "Spans whose start has 16 digits were read in microseconds.");
      return TimeUnit::Microseconds;
    }
    if (digits == 10 || digits == 13) {
      sink.warnings().add("doubtful-times", [&] {
        return concat("Starts that look like seconds or milliseconds were read in the format's own unit, so their "
                      "spans may be too short, first ",
                      excerpt(start), ".");
      });
    }
    return unit_;
  }

  void noteUpperHalf() {
    if (record_.upperHalf == 0) return;
    const Traces& traces = sink.builder().draft();
    upperHalves_.resize(traces.traces.spelling.size());
    uint64_t& known = upperHalves_[traces.spans.trace[idAt<SpanId>(traces.spans.trace.size() - 1)]];
    if (known == 0) known = record_.upperHalf;
    if (known == record_.upperHalf) return;
    sink.warnings().add("clashing-trace-ids", [&] {
      return concat("Spans with one trace_id but different _dd.p.tid were put in one trace, first ",
                    excerpt(record_.trace.text), ".");
    });
  }

  TimeUnit unit_;
  JsonBatchParser embedded_{&sink.warnings()};
  Column<TraceId, uint64_t> upperHalves_;
  Record record_;
  std::string scratch_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<DatadogReader>(context, TimeUnit::Nanoseconds);
}

std::unique_ptr<Reader> makeDataKitReader(const ReadContext& context) {
  return std::make_unique<DatadogReader>(context, TimeUnit::Microseconds);
}

} // namespace flamelet::datadog
