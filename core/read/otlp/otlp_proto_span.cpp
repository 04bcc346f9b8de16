#include "read/otlp/otlp_proto_span.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "read/common/protobuf.h"
#include "read/otlp/otlp_values.h"

#include <array>
#include <cmath>

namespace flamelet::otlp::proto {
namespace {

enum SpanField : uint8_t {
  TraceIdField = 1,
  SpanIdField = 2,
  ParentIdField = 4,
  NameField = 5,
  KindField = 6,
  StartField = 7,
  EndField = 8,
  AttributeField = 9,
  EventField = 11,
  LinkField = 13,
  StatusField = 15,
};

enum AnyValueField : uint8_t { TextValue = 1, BoolValue, IntValue, DoubleValue, ArrayValue, MapValue, BytesValue };

// Visits a message's fields, and skips any that `visit` leaves unread. All message types share this loop's code.
[[gnu::noinline]] void eachProtoField(std::string_view message, FunctionRef<uint32_t, ProtoFields&> visit) {
  for (ProtoFields fields(message); fields.next();) {
    const size_t before = fields.bytesRead();
    visit(fields.tag(), fields);
    if (fields.bytesRead() == before) fields.skip();
  }
}

[[gnu::noinline]] std::string_view bytesOf(ProtoFields& field) { return field.bytes(); }

std::string base64Of(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    uint32_t bits = 0;
    for (size_t byte = 0; byte < 3; ++byte)
      bits = (bits << 8U) | (byte < group.size() ? static_cast<uint8_t>(group[byte]) : 0U);
    for (size_t digit = 0; digit < 4; ++digit)
      text += digit <= group.size() ? kDigits[(bits >> (18 - (6 * digit))) & 0x3fU] : '=';
  }
  return text;
}

std::string realText(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  return exactText(value);
}

// Spells an id in hex. It allocates only if the id is longer than any valid one.
class HexId {
public:
  std::string_view of(std::string_view bytes) {
    if (2 * bytes.size() > digits_.size()) return long_ = hexOfBytes(bytes);
    writeHex(bytes, digits_.data());
    return {digits_.data(), 2 * bytes.size()};
  }

private:
  std::array<char, 32> digits_{};
  std::string long_;
};

// Formats values as the OTLP/JSON reader does.
class MessageReader {
public:
  explicit MessageReader(SpanSink* sink) : sink_(sink) {}

  void readSpan(std::string_view message) {
    SpanFields span;
    HexId traceId;
    HexId spanId;
    HexId parentId;
    std::string name;
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      switch (tag) {
      case TraceIdField: span.traceId = traceId.of(bytesOf(field)); break;
      case SpanIdField: span.spanId = spanId.of(bytesOf(field)); break;
      case ParentIdField: span.parentId = parentId.of(bytesOf(field)); break;
      case NameField: span.name = textOf(field, name); break;
      case KindField: span.kind = kindOf(field.number()); break;
      case StartField: span.startNs = timeOf(field); break;
      case EndField: span.endNs = timeOf(field); break;
      case AttributeField: readAttribute(field, DetailKind::Attribute); break;
      case EventField: readEvent(bytesOf(field)); break;
      case LinkField: readLink(bytesOf(field)); break;
      case StatusField: span.isError = readStatus(bytesOf(field)); break;
      default: break;
      }
    });
    sink_->builder().addSpan(span);
  }

  std::string textOf(ProtoFields& field) { return repairedUtf8(bytesOf(field), sink_->warnings()); }

  // Copies the text to `scratch` only if it needs repair.
  std::string_view textOf(ProtoFields& field, std::string& scratch) {
    const std::string_view text = bytesOf(field);
    return isValidUtf8(text) ? text : std::string_view(scratch = repairedUtf8(text, sink_->warnings()));
  }

  struct KeyValue {
    std::string key;
    std::string text;
  };

  // Visits a key and its value as text.
  void visitKeyValue(std::string_view message, FunctionRef<std::string_view, std::string_view> visit) {
    // Fast path: a key and then a string, both valid, as nearly all are.
    ProtoFields pair(message);
    const auto next = [](ProtoFields& fields, uint32_t tag) {
      return fields.next() && fields.tag() == tag && fields.holdsBytes();
    };
    if (const std::string_view key = next(pair, 1) ? pair.bytes() : ""; !key.empty() && next(pair, 2)) {
      ProtoFields value(pair.bytes());
      const std::string_view text = next(value, TextValue) ? value.bytes() : "";
      if (!text.empty() && !value.next() && !pair.next() && isValidUtf8(key) && isValidUtf8(text))
        return visit(key, text);
    }
    const KeyValue general = keyValueOf(message);
    visit(general.key, general.text);
  }

  // NOLINTBEGIN(misc-no-recursion): the depth is bounded.
  KeyValue keyValueOf(std::string_view message, int depth = 0) {
    KeyValue pair{.text = depth == 0 ? "" : "null"};
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      if (tag == 1) pair.key = textOf(field);
      if (tag == 2) pair.text = anyValueText(bytesOf(field), depth);
    });
    return pair;
  }

private:
  std::string anyValueText(std::string_view message, int depth) {
    std::string text = depth == 0 ? "" : "null";
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      switch (tag) {
      case TextValue: text = depth == 0 ? textOf(field) : concat('"', textOf(field), '"'); break;
      case BoolValue: text = field.number() == 0 ? "false" : "true"; break;
      case IntValue: text = std::to_string(field.signedNumber()); break;
      case DoubleValue: text = realText(field.realNumber()); break;
      case ArrayValue: text = concat('[', collectionText(bytesOf(field), false, depth + 1), ']'); break;
      case MapValue: text = concat('{', collectionText(bytesOf(field), true, depth + 1), '}'); break;
      case BytesValue: text = base64Of(bytesOf(field)); break;
      default: break;
      }
    });
    return text;
  }

  std::string collectionText(std::string_view message, bool hasKeys, int depth) {
    if (depth > otlp::kDeepestShown) {
      sink_->warnings().add("deep-values", "Attribute values that are nested too deeply to show were cut.");
      return "…";
    }
    std::string text;
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      if (tag != 1) return;
      if (!text.empty()) text += ", ";
      if (hasKeys) {
        const KeyValue entry = keyValueOf(bytesOf(field), depth);
        text += concat('"', entry.key, "\": ", entry.text);
      } else {
        text += anyValueText(bytesOf(field), depth);
      }
    });
    return text;
  }
  // NOLINTEND(misc-no-recursion)

  static SpanKind kindOf(uint64_t number) {
    return number <= static_cast<uint64_t>(SpanKind::Consumer) ? static_cast<SpanKind>(number) : SpanKind::Unspecified;
  }

  int64_t timeOf(ProtoFields& field) {
    const uint64_t time = field.fixedNumber();
    if (std::in_range<int64_t>(time)) return static_cast<int64_t>(time);
    sink_->warnOfUnreadableTime(std::to_string(time));
    return kNoTime;
  }

  void readAttribute(ProtoFields& field, DetailKind kind) {
    visitKeyValue(bytesOf(field),
                  [&](std::string_view key, std::string_view text) { sink_->addAttribute(key, text, kind); });
  }

  // Returns true if the status is an error.
  bool readStatus(std::string_view message) {
    uint64_t code = 0;
    uint64_t oldCode = 0;
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      if (tag == 1) oldCode = field.number();
      if (tag == 2) sink_->addStatusMessage(textOf(field));
      if (tag == 3) code = field.number();
    });
    return code == 0 ? oldCode != 0 : code == 2;
  }

  void readEvent(std::string_view message) {
    std::string name;
    int64_t timeNs = kNoTime;
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      if (tag == 1) timeNs = timeOf(field);
      if (tag == 2) name = textOf(field);
      if (tag == 3) readAttribute(field, DetailKind::EventAttribute);
    });
    sink_->addEvent(name, timeNs);
  }

  void readLink(std::string_view message) {
    std::string_view traceId;
    std::string_view spanId;
    eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
      if (tag == TraceIdField) traceId = bytesOf(field);
      if (tag == SpanIdField) spanId = bytesOf(field);
      if (tag == 4) readAttribute(field, DetailKind::LinkAttribute);
    });
    sink_->addLink(hexOfBytes(traceId), hexOfBytes(spanId));
  }

  SpanSink* sink_;
};

} // namespace

bool isSpan(std::string_view message) {
  bool hasTraceId = false;
  bool hasSpanId = false;
  for (ProtoFields field(message); !(hasTraceId && hasSpanId) && field.next();) {
    if (!field.holdsBytes()) {
      field.skip();
      continue;
    }
    const uint32_t tag = field.tag();
    const size_t size = bytesOf(field).size();
    if (tag == TraceIdField) hasTraceId = size == 16 || size == 8;
    if (tag == SpanIdField) hasSpanId = size == 8;
  }
  return hasTraceId && hasSpanId;
}

void readSpan(std::string_view message, SpanSink& sink) { MessageReader(&sink).readSpan(message); }

ResourceId readResource(std::string_view message, SpanSink& sink) {
  eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
    if (tag != 1) return;
    MessageReader(&sink).visitKeyValue(
        bytesOf(field), [&](std::string_view key, std::string_view text) { sink.addResourceAttribute(key, text); });
  });
  return sink.closeResource();
}

StringId readScopeName(std::string_view message, SpanSink& sink) {
  StringId name{};
  eachProtoField(message, [&](uint32_t tag, ProtoFields& field) {
    if (tag == 1) name = sink.builder().string(MessageReader(&sink).textOf(field));
  });
  return name;
}

} // namespace flamelet::otlp::proto
