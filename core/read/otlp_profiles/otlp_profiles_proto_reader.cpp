#include "base/numbers.h"
#include "base/text.h"
#include "read/common/protobuf.h"
#include "read/otlp_profiles/otlp_profiles_message.h"
#include "read/otlp_profiles/otlp_profiles_readers.h"

namespace flamelet::otlp_profiles {
namespace {

// Enters every message that it knows, so that it buffers only one string or list of numbers at a time.
class ProfilesProtoReader final : public Reader {
public:
  ProfilesProtoReader(const ReadContext& context, bool isFramed) : log_(context.warnings), isFramed_(isFramed) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    const size_t given = bytes.size();
    try {
      while (const size_t size = step(bytes)) {
        bytes.remove_prefix(size);
        offset_ += size;
        if (!ends_.empty() && offset_ > ends_.back()) throw protozero::exception();
        while (!ends_.empty() && ends_.back() == offset_) leave();
      }
    } catch (const protozero::exception&) {
      throw BadInput(concat("The OTLP profile is damaged: the field at offset ", offset_, " is malformed."));
    }
    if (bytes.size() > kLargestItem)
      throw BadInput(
          concat("The OTLP field at offset ", offset_, " is longer than the limit of ", kLargestItemText, "."));
    isCutShort_ = isEnd && (!bytes.empty() || !ends_.empty());
    return given - bytes.size();
  }

  Content finish() override {
    if (isCutShort_ && log_.metrics().empty())
      throw BadInput("The OTLP profile is cut short, and cannot be read without the dictionary at its end.");
    if (isCutShort_)
      log_.warnings().add("truncated", "The OTLP protobuf is cut short. The whole requests before that were read.");
    if (!isCutShort_) endRequest();
    return profileFrom(std::move(log_));
  }

private:
  // Consumes one header or one whole field. Returns its size, or 0 if it is incomplete.
  size_t step(std::string_view bytes) {
    if (isFramed_ && ends_.empty()) {
      if (bytes.size() < kFrameHeaderSize) return 0;
      ends_.push_back(offset_ + kFrameHeaderSize + frameSizeOf(bytes));
      return kFrameHeaderSize;
    }
    const std::optional<FieldHeader> header = bytes.empty() ? std::nullopt : fieldHeaderOf(bytes);
    if (!header) return 0;
    if (const Part part = partNumbered(message_.path.back(), header->tag); isMessage(part)) {
      enter(part, offset_ + header->size + header->contentSize);
      return header->size;
    }
    if (header->size + header->contentSize > bytes.size()) return 0;
    const size_t size = wholeFieldSize(bytes);
    if (size > 0) readField(ProtoFields(bytes.substr(0, size)));
    return size;
  }

  void enter(Part part, uint64_t end) {
    if (!ends_.empty() && end > ends_.back()) throw protozero::exception();
    // Requests that are joined end to end each have their own dictionary, before their profiles or after them.
    if (message_.path.size() == 1 && message_.hasDictionary && !message_.resources.empty() &&
        (part == Part::Dictionary || isAfterDictionary_))
      endRequest();
    if (message_.path.size() == 1) isAfterDictionary_ = part == Part::Dictionary && !message_.resources.empty();
    message_.enter(part);
    ends_.push_back(end);
  }

  void leave() {
    ends_.takeLast();
    if (message_.path.size() == 1) return endRequest();
    message_.leave();
  }

  void endRequest() { addSamples(std::exchange(message_, {}), log_); }

  void readField(ProtoFields field) {
    field.next();
    const Part part = partNumbered(message_.path.back(), field.tag());
    if (part == Part::Unread) return;
    if (isMessage(part)) throw protozero::exception();
    if (part == Part::TraceId || part == Part::SpanId) return message_.setText(part, hexOfBytes(field.bytes()));
    if (isText(part)) return message_.setText(part, field.bytes());
    noteNumbering(part, field.holdsBytes());
    if (!isFixed(part) || field.holdsNumber())
      return field.eachNumber([&](uint64_t number) { message_.setNumber(part, number); });
    if (!field.holdsBytes()) return message_.setNumber(part, field.fixedNumber());
    const std::string_view packed = field.bytes();
    if (packed.size() % sizeof(uint64_t) != 0) throw protozero::exception();
    for (size_t at = 0; at < packed.size(); at += sizeof(uint64_t))
      message_.setNumber(part, simd::wordAt<uint64_t>(&packed[at]));
  }

  // Lists are packed, and the link is the one field of the three that is no list. A writer that packs nothing gives
  // evidence for both numberings.
  void noteNumbering(Part part, bool isPacked) {
    if (part == Part::SampleField2 && !isPacked) message_.seemsOld = message_.seemsNew = true;
    if (part == Part::SampleField3) (isPacked ? message_.seemsOld : message_.seemsNew) = true;
    if (part == Part::SampleField4) (isPacked ? message_.seemsNew : message_.seemsOld) = true;
  }

  SampleLog log_;
  bool isFramed_;
  Message message_;
  PlainVector<uint64_t> ends_; // of the frame and the messages that were entered
  uint64_t offset_ = 0;
  bool isAfterDictionary_ = false;
  bool isCutShort_ = false;
};

// Moves into the first field with this tag, whose content need not be whole.
bool descend(std::string_view& bytes, uint64_t tag) {
  while (const std::optional<FieldHeader> header = bytes.empty() ? std::nullopt : fieldHeaderOf(bytes)) {
    if (header->tag == tag) {
      bytes = bytes.substr(header->size, static_cast<size_t>(header->contentSize));
      return true;
    }
    const size_t size = header->size + header->contentSize > bytes.size() ? 0 : wholeFieldSize(bytes);
    if (size == 0) break;
    bytes.remove_prefix(size);
  }
  return false;
}

} // namespace

// Every signal has the same envelope. A profile's first field is its type, which is two small numbers, where a span has
// an id of 16 bytes, a metric a name, and a log record a time. Or the dictionary comes first, with its empty mapping.
bool matches(std::string_view head) try {
  using namespace std::string_view_literals;
  if (head.starts_with('\x12')) return descend(head, 2) && head.starts_with("\n\0"sv);
  if (!head.starts_with('\n') || !descend(head, 1) || !descend(head, 2) || !descend(head, 2) || !descend(head, 1))
    return false;
  return head.starts_with('\x08') && head.size() < 16 && (head.size() < 4 || head.contains('\x10'));
} catch (const protozero::exception&) {
  return false;
}

bool matchesFramed(std::string_view head) {
  return head.size() > kFrameHeaderSize && frameSizeOf(head) <= 8 * kLargestItem &&
         matches(head.substr(kFrameHeaderSize));
}

std::unique_ptr<Reader> makeProtoReader(const ReadContext& context) {
  return std::make_unique<ProfilesProtoReader>(context, false);
}

std::unique_ptr<Reader> makeFramedReader(const ReadContext& context) {
  return std::make_unique<ProfilesProtoReader>(context, true);
}

} // namespace flamelet::otlp_profiles
