#include "read/zipkin/zipkin_reader.h"

#include "base/text.h"
#include "model/span_keys.h"
#include "read/common/span_list_reader.h"
#include "read/zipkin/zipkin_fragments.h"

namespace flamelet::zipkin {
namespace {

using EndpointKeys = std::array<std::string_view, 4>; // in the order of Endpoint::Part

constexpr EndpointKeys kKeysInFile = {"serviceName", "ipv4", "ipv6", "port"};
constexpr EndpointKeys kLocalKeys = {"service.name", "network.local.address", "network.local.ipv6",
                                     "network.local.port"};
constexpr EndpointKeys kRemoteKeys = {"peer.service", "network.peer.address", "network.peer.ipv6", "network.peer.port"};

class ZipkinReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

  Content finish() override {
    TracesBuilder& builder = sink.builder();
    joinFragments(records_, builder, sink.warnings());
    for (const ResourceId resource : idRange<ResourceId>(1, records_.endpoints.size())) {
      const Endpoint& endpoint = records_.endpoints[resource];
      eachPart(endpoint, kLocalKeys,
               [&](std::string_view key, std::string_view text) { builder.addResourceAttribute(key, text); });
      builder.addResource(builder.draft().strings[endpoint.parts[Endpoint::Service]]);
    }
    return SpanListReader::finish();
  }

protected:
  void readSpan(json::object span) override {
    record_ = {};
    eachField(span, [&](const std::string_view& key, const JsonField& value) { readField(key, value); });
    SpanFields& fields = record_.fields;
    if (fields.kind == SpanKind::Client) fields.isShared = false;
    dropParentIfOwn(fields);
    // OpenTelemetry's exporters derive the remote endpoint from tags and keep those tags, so avoid duplicates.
    eachPart(record_.remote, kRemoteKeys, [&](std::string_view key, std::string_view text) {
      if (std::ranges::find(record_.peerTags, key) == record_.peerTags.end()) sink.addAttribute(key, text);
    });
    fields.endNs = fields.startNs; // another fragment may have the duration
    records_.durationNs.add(record_.durationNs);
    sink.addSpan(fields, records_.endpoints.intern(record_.local));
  }

  // Not every v1 span has `binaryAnnotations`, so detection may have taken the file for v2.
  void skipObject(const ObjectKeys& keys) override {
    const Format* const format = formats->match(keys).format;
    if (format != nullptr && format->advice == kV1Advice) throw BadInput(std::string(kV1Advice));
    SpanListReader::skipObject(keys);
  }

private:
  struct Record {
    SpanFields fields;
    std::optional<int64_t> durationNs;
    Endpoint local;
    Endpoint remote;
    std::vector<std::string_view> peerTags;
  };

  void readField(const std::string_view& key, const JsonField& value) {
    SpanFields& fields = record_.fields;
    if (simd::is(key, "traceId")) {
      fields.traceId = scalarText(value);
    } else if (simd::is(key, "id")) {
      fields.spanId = scalarText(value);
    } else if (simd::is(key, "parentId")) {
      fields.parentId = scalarText(value);
    } else if (simd::is(key, "name")) {
      fields.name = scalarText(value);
    } else if (simd::is(key, "kind")) {
      fields.kind = spanKindOf(scalarText(value));
    } else if (simd::is(key, "shared")) {
      fields.isShared = scalarText(value) == "true";
    } else if (simd::is(key, "timestamp")) {
      fields.startNs = sink.timeOf(scalarText(value), TimeUnit::Microseconds);
    } else if (simd::is(key, "duration")) {
      record_.durationNs = sink.durationOf(scalarText(value), TimeUnit::Microseconds);
    } else if (simd::is(key, "localEndpoint")) {
      record_.local = endpointOf(value);
    } else if (simd::is(key, "remoteEndpoint")) {
      record_.remote = endpointOf(value);
    } else if (simd::is(key, "tags")) {
      eachShownField(value, [&](std::string_view tag, std::string_view text) { readTag(tag, text); });
    } else if (simd::is(key, "annotations")) {
      eachItem(value, [&](json::value annotation) { readAnnotation(annotation); });
    }
  }

  void readTag(std::string_view key, std::string_view text) {
    if (std::ranges::find(kRemoteKeys, key) != kRemoteKeys.end()) record_.peerTags.push_back(key);
    if (!simd::is(key, "error")) return sink.addAttribute(key, text);
    record_.fields.isError = true;
    if (isOneOf(text, {"", "true", "false"})) return sink.addAttribute(key, text);
    sink.addStatusMessage(text);
  }

  void readAnnotation(json::value annotation) {
    std::string_view text;
    int64_t timeNs = kNoTime;
    eachField(annotation, [&](const std::string_view& key, const JsonField& value) {
      if (simd::is(key, "value")) text = scalarText(value);
      if (simd::is(key, "timestamp")) timeNs = sink.timeOf(scalarText(value), TimeUnit::Microseconds);
      if (simd::is(key, "endpoint")) throw BadInput(std::string(kV1Advice));
    });
    sink.addEvent(readEventAttributes(text), timeNs);
  }

  // OpenTelemetry writes an event as `"name":{…}`, `name: {…}` or `name|{…}|0`. Returns the name.
  std::string_view readEventAttributes(std::string_view text) {
    const size_t open = text.find('{');
    const size_t close = text.rfind('}');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open) return text;
    std::string_view name = trimEnd(text.substr(0, open));
    const std::string_view after = text.substr(close + 1);
    if (!(name.ends_with(':') && after.empty()) && !(name.ends_with('|') && after.starts_with('|'))) return text;
    name.remove_suffix(1);
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    std::string scratch;
    const bool isJson = eachEmbeddedObject(text.substr(open, close + 1 - open), embedded_, [&](json::object map) {
      eachField(map, [&](const std::string_view& key, const JsonField& value) {
        sink.addAttribute(key, shownText(value, scratch), DetailKind::EventAttribute);
      });
    });
    return isJson ? name : text;
  }

  Endpoint endpointOf(json::value object) {
    Endpoint endpoint;
    eachShownField(object, [&](std::string_view key, std::string_view text) {
      const auto part = static_cast<size_t>(std::ranges::find(kKeysInFile, key) - kKeysInFile.begin());
      if (part < kKeysInFile.size() && (part != Endpoint::Port || text != "0"))
        endpoint.parts[part] = sink.builder().string(text);
    });
    return endpoint;
  }

  // An IPv6 address gets its own attribute key only if the endpoint has an IPv4 address too.
  void eachPart(Endpoint endpoint, const EndpointKeys& keys, TextVisitor visit) {
    auto& parts = endpoint.parts;
    if (parts[Endpoint::Ipv4] == StringId::Empty) std::swap(parts[Endpoint::Ipv4], parts[Endpoint::Ipv6]);
    for (size_t part = 0; part < parts.size(); ++part) {
      if (parts[part] != StringId::Empty) visit(keys[part], sink.builder().draft().strings[parts[part]]);
    }
  }

  void dropParentIfOwn(SpanFields& fields) {
    if (fields.parentId.empty() || parseSpanKey(fields.parentId).key != parseSpanKey(fields.spanId).key) return;
    fields.parentId = "";
    sink.warnings().add("own-parent", [&] {
      return concat("Spans that name themselves as their parent were read with no parent, first ",
                    excerpt(fields.spanId), ".");
    });
  }

  JsonBatchParser embedded_{&sink.warnings()};
  Records records_;
  Record record_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<ZipkinReader>(context); }

} // namespace flamelet::zipkin
