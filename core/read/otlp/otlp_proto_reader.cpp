#include "read/otlp/otlp_proto_reader.h"

#include "base/text.h"
#include "read/common/protobuf.h"
#include "read/otlp/otlp_proto_span.h"

namespace flamelet::otlp::proto {
namespace {

// The fields of the envelope. A ResourceSpans and a ScopeSpans each have a description and then a list.
constexpr uint64_t kResourceSpansField = 1;
constexpr uint64_t kDescriptionField = 1;
constexpr uint64_t kListField = 2;
constexpr uint64_t kOldScopesField = 1000; // instrumentation_library_spans, for a few releases

// Descends through the first field of each message that is part of the envelope, and passes over any others. Three
// levels of nested messages rule out pprof, whose field 1 holds only numbers.
bool startsAsRequest(std::string_view head, uint64_t room) try {
  constexpr int kLevelsTested = 3;
  constexpr int kMostPassed = 1000;
  for (int level = 0, count = 0; level < kLevelsTested; ++count) {
    const std::optional<FieldHeader> field = fieldHeaderOf(head);
    if (!field || field->size + field->contentSize > room || count == kMostPassed) return false;
    const bool isInEnvelope =
        field->tag == kDescriptionField || (level > 0 && (field->tag == kListField || field->tag == kOldScopesField));
    // An empty message is no evidence, nor is a resource with only a count of dropped attributes.
    const bool isBlank = field->contentSize == 0 || (level == 1 && head.substr(field->size).starts_with('\x10'));
    const bool isEntered = isInEnvelope && !isBlank;
    const size_t passed = isEntered ? field->size : wholeFieldSize(head);
    if (passed == 0 || passed > room) return false;
    head.remove_prefix(passed);
    room = isEntered ? field->contentSize : room - passed;
    if (isEntered) ++level;
  }
  return true;
} catch (const protozero::exception&) {
  return false;
}

// Streams through the outer messages, so that it never buffers more than one span, resource or scope.
class EnvelopeReader final : public Reader {
public:
  enum class Layer : uint8_t { Frames, Request, Resource, Scope };

  EnvelopeReader(const ReadContext& context, Layer outermost) : sink_(context.warnings) {
    entered_.push_back({.layer = outermost});
  }

  size_t consume(std::string_view bytes, bool isEnd) override {
    const size_t given = bytes.size();
    try {
      while (const size_t size = step(bytes)) {
        bytes.remove_prefix(size);
        offset_ += size;
        while (entered_.back().end == offset_) leave();
      }
    } catch (const protozero::exception&) {
      throw BadInput(concat("The OTLP protobuf is damaged: the field at offset ", offset_, " is malformed."));
    }
    if (bytes.size() > kLargestItem) refuseLongField();
    if (isEnd && (!bytes.empty() || entered_.size() > 1)) cutShortAt_ = offset_ + bytes.size();
    return given - bytes.size();
  }

  Content finish() override {
    while (entered_.size() > 1) leave();
    const std::string cut = cutShortAt_ ? concat("The OTLP protobuf is cut short at offset ", *cutShortAt_) : "";
    if (sink_.builder().spanCount() == 0) {
      if (cutShortAt_ && skipped_ == 0) throw BadInput(cut + ", before any whole span.");
      throw BadInput(concat("This is OTLP protobuf, but it holds no spans",
                            skipped_ == 0 ? "." : ": its records seem to be logs, metrics or profiles."));
    }
    if (cutShortAt_) sink_.warnings().add("truncated", cut + ". The whole spans before that were read.");
    sink_.warnings().add("skipped-values", "Records without a span's ids, such as logs and metrics, were skipped.",
                         skipped_);
    return std::move(sink_.builder()).finish();
  }

private:
  struct Entered {
    Layer layer = Layer::Request;
    uint64_t end = UINT64_MAX;
    size_t firstSpan = 0;
    bool isUnderOldName = false; // a resource's latest scope is under instrumentation_library_spans
    bool hasOldSpans = false;
    bool hasNewSpans = false;
    ResourceId resource{};
    StringId scope{};
  };

  // Consumes one header or one whole field. Returns its size, or 0 if it is incomplete.
  size_t step(std::string_view bytes) {
    if (entered_.back().layer == Layer::Frames) {
      if (bytes.size() < kFrameHeaderSize) return 0;
      return enter(Layer::Request, {.size = kFrameHeaderSize, .contentSize = frameSizeOf(bytes)});
    }
    const std::optional<FieldHeader> header = bytes.empty() ? std::nullopt : fieldHeaderOf(bytes);
    if (!header) return 0;
    requireRoom(header->size + header->contentSize);
    Entered& inner = entered_.back();
    if (inner.layer == Layer::Request && header->tag == kResourceSpansField) return enter(Layer::Resource, *header);
    if (inner.layer == Layer::Resource && (header->tag == kListField || header->tag == kOldScopesField)) {
      inner.isUnderOldName = header->tag == kOldScopesField;
      return enter(Layer::Scope, *header);
    }
    if (header->contentSize > kLargestItem) refuseLongField();
    if (header->size + header->contentSize > bytes.size()) return 0;
    const size_t size = wholeFieldSize(bytes);
    if (size == 0) return 0;
    requireRoom(size);
    if (inner.layer != Layer::Request) {
      readField(header->tag, bytes.substr(header->size, static_cast<size_t>(header->contentSize)));
      return size;
    }
    // A request has had no other field so far, so this may be damage as well as a newer schema.
    sink_.warnings().add("unknown-fields", [&] {
      return concat("Fields that an OTLP request is not known to have were skipped, first at offset ", offset_, ".");
    });
    return size;
  }

  void readField(uint64_t tag, std::string_view content) {
    Entered& inner = entered_.back();
    if (tag == kDescriptionField && inner.layer == Layer::Resource) inner.resource = readResource(content, sink_);
    if (tag == kDescriptionField && inner.layer == Layer::Scope) inner.scope = readScopeName(content, sink_);
    if (tag != kListField) return;
    if (!isSpan(content)) {
      ++skipped_;
    } else if (admitsSpan()) {
      readSpan(content, sink_);
    }
  }

  // Senders may repeat their spans under the old and the new field name. Then only the new one is read.
  bool admitsSpan() {
    Entered& resource = *(entered_.end() - 2);
    if (resource.isUnderOldName) {
      resource.hasOldSpans = !resource.hasNewSpans;
      return resource.hasOldSpans;
    }
    if (std::exchange(resource.hasOldSpans, false)) {
      sink_.builder().dropSince(resource.firstSpan);
      entered_.back().firstSpan = resource.firstSpan;
    }
    resource.hasNewSpans = true;
    return true;
  }

  size_t enter(Layer layer, const FieldHeader& header) {
    entered_.push_back(
        {.layer = layer, .end = offset_ + header.size + header.contentSize, .firstSpan = sink_.builder().spanCount()});
    return header.size;
  }

  void leave() {
    const Entered& left = entered_.back();
    if (left.layer == Layer::Resource) sink_.builder().setResourceSince(left.firstSpan, left.resource);
    if (left.layer == Layer::Scope) sink_.builder().setScopeSince(left.firstSpan, left.scope);
    entered_.pop_back();
  }

  void requireRoom(uint64_t size) const {
    if (size > entered_.back().end - offset_) throw protozero::exception();
  }

  [[noreturn]] void refuseLongField() const {
    throw BadInput(
        concat("The OTLP field at offset ", offset_, " is longer than the limit of ", kLargestItemText, "."));
  }

  SpanSink sink_;
  std::vector<Entered> entered_;
  uint64_t offset_ = 0;
  uint64_t skipped_ = 0;
  std::optional<uint64_t> cutShortAt_;
};

} // namespace

// Text such as a blank line and a tab can parse as nested lengths, but it never has the tag bytes 0x10 or 0x12.
bool matches(std::string_view head) {
  return head.find_first_of("\x10\x12") != std::string_view::npos && startsAsRequest(head, UINT64_MAX);
}

bool matchesFramed(std::string_view head) {
  while (head.size() >= kFrameHeaderSize && frameSizeOf(head) == 0) head.remove_prefix(kFrameHeaderSize);
  return head.size() > kFrameHeaderSize && matches(head.substr(kFrameHeaderSize)) &&
         startsAsRequest(head.substr(kFrameHeaderSize), frameSizeOf(head));
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<EnvelopeReader>(context, EnvelopeReader::Layer::Request);
}

std::unique_ptr<Reader> makeFramedReader(const ReadContext& context) {
  return std::make_unique<EnvelopeReader>(context, EnvelopeReader::Layer::Frames);
}

} // namespace flamelet::otlp::proto
