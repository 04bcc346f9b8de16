#include "read/jaeger/jaeger_span.h"

#include "base/text.h"
#include "model/span_keys.h"

namespace flamelet::jaeger {
namespace {

void eachListedTag(json::value list, TextVisitor visit) {
  std::string scratch;
  eachItem(list, [&](json::value tag) {
    std::string_view key;
    std::string_view text;
    eachField(tag, [&](const std::string_view& member, const JsonField& value) {
      if (simd::is(member, "key")) key = scalarText(value);
      if (simd::is(member, "value")) text = shownText(value, scratch);
    });
    visit(key, text);
  });
}

// Elasticsearch takes a dot in a key for nesting, so Jaeger writes `@` there.
void eachMappedTag(json::value map, TextVisitor visit) {
  eachShownField(map, [&](std::string_view key, std::string_view text) {
    std::string dotted(key);
    std::ranges::replace(dotted, '@', '.');
    visit(dotted, text);
  });
}

void eachTag(json::value tags, TextVisitor visit) {
  if (isOfType(tags, json::json_type::object)) return eachMappedTag(tags, visit);
  eachListedTag(tags, visit);
}

struct Reference {
  std::string_view type;
  std::string_view traceId;
  std::string_view spanId;
};

class SpanReader {
public:
  explicit SpanReader(SpanSink* sink) : sink_(sink) {}

  std::string_view read(json::object span) {
    eachField(span, [&](const std::string_view& key, const JsonField& value) { readField(key, value); });
    settleReferences();
    span_.endNs = endAfter(span_.startNs, durationNs_);
    sink_->addSpan(span_, resource_, scope_);
    return resource_ == ResourceId{} ? processId_ : "";
  }

private:
  void readField(const std::string_view& key, const JsonField& value) {
    if (simd::is(key, "traceID")) {
      span_.traceId = scalarText(value);
    } else if (simd::is(key, "spanID")) {
      span_.spanId = scalarText(value);
    } else if (simd::is(key, "parentSpanID")) { // written before there were references
      span_.parentId = scalarText(value);
    } else if (simd::is(key, "operationName")) {
      span_.name = scalarText(value);
    } else if (simd::is(key, "startTime")) {
      span_.startNs = sink_->timeOf(scalarText(value), TimeUnit::Microseconds);
    } else if (simd::is(key, "duration")) {
      durationNs_ = sink_->durationOf(scalarText(value), TimeUnit::Microseconds);
    } else if (simd::is(key, "processID")) {
      processId_ = scalarText(value);
    } else if (simd::is(key, "process")) {
      resource_ = readProcess(value, *sink_);
    } else if (simd::is(key, "references")) {
      eachItem(value, [&](json::value reference) { readReference(reference); });
    } else if (simd::is(key, "tags") || simd::is(key, "tag")) {
      eachTag(value, [&](std::string_view tag, std::string_view text) { readTag(tag, text); });
    } else if (simd::is(key, "logs")) {
      eachItem(value, [&](json::value log) { readLog(log); });
    }
  }

  void readTag(std::string_view key, std::string_view text) {
    if (simd::is(key, "error")) span_.isError = !isOneOf(text, {"", "0", "false", "False"});
    if (simd::is(key, "span.kind") && spanKindOf(text) != SpanKind::Unspecified) {
      span_.kind = spanKindOf(text);
    } else if (simd::is(key, "otel.status_description")) {
      sink_->addStatusMessage(text);
    } else if (simd::is(key, "otel.scope.name") || simd::is(key, "otel.library.name")) {
      scope_ = text;
    } else {
      sink_->addAttribute(key, text);
    }
  }

  void readLog(json::value log) {
    int64_t timeNs = kNoTime;
    std::vector<std::pair<std::string, std::string>> fields;
    eachField(log, [&](const std::string_view& member, const JsonField& value) {
      if (simd::is(member, "timestamp")) timeNs = sink_->timeOf(scalarText(value), TimeUnit::Microseconds);
      if (simd::is(member, "fields"))
        eachTag(value, [&](std::string_view key, std::string_view text) { fields.emplace_back(key, text); });
    });
    const auto take = [&](std::string_view key) {
      const auto found = std::ranges::find_if(fields, [&](const auto& field) { return field.first == key; });
      if (found == fields.end()) return std::string();
      std::string text = std::move(found->second);
      fields.erase(found);
      return text;
    };
    std::string name = take("event");
    if (name.empty()) name = take("message");
    // OpenTracing's way to log an exception.
    const std::string type = name == "error" ? take("error.kind") : "";
    const std::string stack = name == "error" ? take("stack") : "";
    std::string message = name == "error" ? take("error.object") : "";
    const bool isException = !type.empty() || !stack.empty() || !message.empty();
    if (isException && message.empty()) message = take("message");
    for (const auto& [key, text] : fields) sink_->addAttribute(key, text, DetailKind::EventAttribute);
    if (isException) return sink_->addException({.type = type, .message = message, .stack = stack}, timeNs);
    sink_->addEvent(name.empty() ? "log" : name, timeNs);
  }

  void readReference(json::value object) {
    Reference& reference = references_.emplace_back();
    eachField(object, [&](const std::string_view& key, const JsonField& value) {
      if (simd::is(key, "refType")) reference.type = scalarText(value);
      if (simd::is(key, "traceID")) reference.traceId = scalarText(value);
      if (simd::is(key, "spanID")) reference.spanId = scalarText(value);
    });
  }

  // The parent is the first CHILD_OF within the trace, or else the first reference of any type. The rest are links.
  void settleReferences() {
    const Reference* parent = nullptr;
    for (Reference& reference : references_) {
      if (reference.traceId.empty()) reference.traceId = span_.traceId;
      if (reference.traceId != span_.traceId && parseTraceKey(reference.traceId) != parseTraceKey(span_.traceId))
        continue;
      if (parent == nullptr || (parent->type != "CHILD_OF" && reference.type == "CHILD_OF")) parent = &reference;
    }
    if (parent != nullptr && parseSpanKey(span_.parentId).key == 0) span_.parentId = parent->spanId;
    for (const Reference& reference : references_) {
      if (&reference == parent && reference.spanId == span_.parentId) continue;
      if (!reference.type.empty()) sink_->addAttribute("refType", reference.type, DetailKind::LinkAttribute);
      sink_->addLink(reference.traceId, reference.spanId);
    }
  }

  SpanSink* sink_;
  SpanFields span_;
  std::optional<int64_t> durationNs_;
  std::string_view processId_;
  ResourceId resource_{};
  std::string scope_;
  std::vector<Reference> references_;
};

} // namespace

std::string_view readSpan(json::object span, SpanSink& sink) { return SpanReader(&sink).read(span); }

ResourceId readProcess(json::value process, SpanSink& sink) {
  std::string_view service;
  eachField(process, [&](const std::string_view& member, const JsonField& value) {
    if (simd::is(member, "serviceName")) service = scalarText(value);
    if (!simd::is(member, "tags") && !simd::is(member, "tag")) return;
    eachTag(value, [&](std::string_view key, std::string_view text) {
      if (!simd::is(key, "service.name")) sink.addResourceAttribute(key, text);
    });
  });
  if (!service.empty()) sink.addResourceAttribute("service.name", service);
  return sink.closeResource();
}

} // namespace flamelet::jaeger
