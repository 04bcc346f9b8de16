#include "read/datadog/datadog_msgpack_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/json_formats.h"
#include "read/datadog/datadog_reader.h"
#include "json/json_writer.h"

#include <cmath>
#include <msgpack/null_visitor.hpp>
#include <msgpack/unpack.hpp>

namespace flamelet::datadog::packed {
namespace {

// In v0.5 a span is a list of these, and its strings are indexes into a table.
constexpr auto kSpanMembers =
    std::to_array<std::string_view>({"service", "name", "resource", "trace_id", "span_id", "parent_id", "start",
                                     "duration", "error", "meta", "metrics", "type"});

// Writes each span as a line of the JSON form, whose keys and meanings are the same, so that one reader knows them.
// v0.4 is a list of chunks, each a list of spans. v0.5 is a list of the table of strings and such a list of chunks.
class SpanTranscoder : public msgpack::null_visitor {
public:
  // The whole spans since the last call.
  std::string takeLines() { return std::exchange(lines_, ""); }
  bool isWithinPayload() const { return !levels_.empty(); }

  // NOLINTBEGIN(readability-identifier-naming): msgpack-cxx calls these.
  static void init() {}
  bool visit_nil() { return scalar("null"); }
  bool visit_boolean(bool flag) { return scalar(flag ? "true" : "false"); }
  bool visit_negative_integer(int64_t number) {
    if (number >= 0) return visit_positive_integer(static_cast<uint64_t>(number));
    // A writer with only signed integers sends a large id as a negative one.
    return scalar(member_.ends_with("_id") ? concat(static_cast<uint64_t>(number)) : concat(number));
  }
  bool visit_positive_integer(uint64_t number) {
    if (!isStringIndex()) return scalar(concat(number));
    if (number >= strings_.size())
      throw BadInput(concat("string ", number, " is used, but the table has ", strings_.size()));
    return text(strings_[static_cast<size_t>(number)]);
  }
  bool visit_float32(float number) { return visit_float64(number); }
  bool visit_float64(double number) { return scalar(std::isfinite(number) ? exactText(number) : "null"); }
  bool visit_str(const char* bytes, uint32_t size) {
    if (levels_.size() != 2) return text({bytes, size});
    if (!std::exchange(isIndexed_, true)) strings_.clear();
    strings_.emplace_back(bytes, size);
    return true;
  }
  bool visit_bin(const char* /*bytes*/, uint32_t size) { return text(concat('(', size, " bytes)")); }
  bool visit_ext(const char* bytes, uint32_t size) { return visit_bin(bytes, size); }

  bool start_array(uint32_t /*size*/) { return open(false); }
  bool start_map(uint32_t /*size*/) { return open(true); }
  bool end_array() { return close(); }
  bool end_map() { return close(); }
  bool start_array_item() {
    const size_t index = startItem();
    if (!isIndexed_ || levels_.size() != spanDepth() + 1) return true;
    member_ = index < kSpanMembers.size() ? std::string(kSpanMembers[index]) : concat("member ", index);
    span_ += concat('"', member_, "\":");
    return true;
  }
  bool start_map_key() {
    startItem();
    return isKey_ = true;
  }
  bool end_map_key() {
    span_ += ':';
    isKey_ = false;
    return true;
  }
  static void parse_error(size_t /*parsed*/, size_t /*offset*/) { throw BadInput("a byte is no type of MessagePack"); }
  // NOLINTEND(readability-identifier-naming)

private:
  struct Level {
    bool isObject = false;
    size_t items = 0;
  };

  size_t spanDepth() const { return isIndexed_ ? 3 : 2; }
  bool isInSpan() const { return levels_.size() > spanDepth(); }

  bool isStringIndex() const {
    if (!isIndexed_ || !isInSpan()) return false;
    return isOneOf(member_, {"service", "name", "resource", "type", "meta"}) || (member_ == "metrics" && isKey_);
  }

  size_t startItem() {
    if (isInSpan() && levels_.back().items > 0) span_ += ',';
    return levels_.back().items++;
  }

  bool open(bool isMap) {
    constexpr size_t kDeepest = 32;
    if (levels_.empty()) isIndexed_ = false;
    if (isKey_ || levels_.size() > kDeepest || (isMap && levels_.size() < spanDepth())) refuseLayout();
    const bool isObject = isMap || (isIndexed_ && levels_.size() == spanDepth());
    levels_.push_back({.isObject = isObject});
    if (isInSpan()) span_ += isObject ? '{' : '[';
    return true;
  }

  bool close() {
    if (isInSpan()) span_ += levels_.back().isObject ? '}' : ']';
    levels_.takeLast();
    if (!isInSpan() && !span_.empty()) lines_ += concat(std::exchange(span_, ""), '\n');
    return true;
  }

  bool text(std::string_view value) {
    if (isKey_ && !isIndexed_ && levels_.size() == spanDepth() + 1) member_ = value;
    return append(toJson(value));
  }

  bool scalar(std::string_view token) {
    // A tracer may send nil for an empty chunk.
    if (token == "null" && !levels_.empty() && !isInSpan()) return true;
    return append(isKey_ ? concat('"', token, '"') : token);
  }

  bool append(std::string_view token) {
    if (!isInSpan()) refuseLayout();
    span_ += token;
    if (span_.size() + lines_.size() > kLargestItem)
      throw BadInput(concat("a span is longer than the limit of ", kLargestItemText));
    return true;
  }

  [[noreturn]] static void refuseLayout() { throw BadInput("it is not laid out as v0.4 or v0.5 is"); }

  PlainVector<Level> levels_;
  bool isIndexed_ = false; // v0.5
  std::vector<std::string> strings_;
  bool isKey_ = false;
  std::string member_; // of the span
  std::string span_;
  std::string lines_;
};

struct NoBufferHook {
  void operator()(char* /*buffer*/) const {}
};

// msgpack-cxx's parser for streams takes its visitor from a class that derives from it.
class StreamParser : public msgpack::parser<StreamParser, NoBufferHook>, public SpanTranscoder {
public:
  explicit StreamParser(NoBufferHook& hook) : parser(hook) {}
  SpanTranscoder& visitor() { return *this; }
};

class MessagePackReader final : public Reader {
public:
  explicit MessagePackReader(ReadContext context) : warnings_(context.warnings) {
    ObjectKeys keys;
    for (const std::string_view key : {"trace_id", "span_id", "resource"})
      context.jsonFormats->addKey(keys, key, kScalarOpening);
    context.json = context.jsonFormats->match(keys);
    spans_ = datadog::makeReader(context);
  }

  // Goes a slice at a time, since a span with indexes takes many times its size as text.
  size_t consume(std::string_view bytes, bool /*isEnd*/) override {
    constexpr size_t kSliceSize = 4096;
    for (size_t at = 0; at < bytes.size(); at += kSliceSize) readSlice(bytes.substr(at, kSliceSize));
    return bytes.size();
  }

  Content finish() override {
    const bool isCutShort = parser_.isWithinPayload() || parser_.message_size() > 0;
    if (!hasSpans_)
      throw BadInput(
          concat("ddtrace's MessagePack ", isCutShort ? "is cut short, before any whole span." : "holds no spans."));
    if (isCutShort) warnings_->add("truncated", "The MessagePack is cut short. The whole spans before that were read.");
    return spans_->finish();
  }

private:
  void readSlice(std::string_view slice) try {
    if (parser_.nonparsed_size() > kLargestItem)
      throw BadInput(concat("a value is longer than the limit of ", kLargestItemText));
    parser_.reserve_buffer(slice.size());
    slice.copy(parser_.buffer(), slice.size());
    parser_.buffer_consumed(slice.size());
    while (parser_.next()) parser_.reset();
    std::string lines = parser_.takeLines();
    const size_t size = lines.size();
    hasSpans_ |= size > 0;
    lines.append(simd::kPadding, ' ');
    spans_->consume(std::string_view(lines).substr(0, size), false);
    offset_ += slice.size();
  } catch (const std::runtime_error& fault) {
    throw BadInput(
        concat("ddtrace's MessagePack is damaged after offset ", offset_, ": ", withoutSuffix(fault.what(), "."), '.'));
  }

  Warnings* warnings_;
  std::unique_ptr<Reader> spans_;
  NoBufferHook hook_;
  StreamParser parser_{hook_};
  uint64_t offset_ = 0;
  bool hasSpans_ = false;
};

// Removes the header of a list, and returns false if there is none.
bool takeListHeader(std::string_view& bytes) {
  const auto type = static_cast<uint8_t>(bytes.empty() ? 0 : bytes.front());
  size_t size = (type & 0xf0U) == 0x90 ? 1 : 0;
  if (type == 0xdc || type == 0xdd) size = type == 0xdc ? 3 : 5;
  bytes.remove_prefix(std::min(size, bytes.size()));
  return size > 0;
}

} // namespace

// Two lists begin it. Then v0.4 has spans with their keys, and v0.5 the empty string, first in its table.
bool matches(std::string_view head) {
  const bool isPair = head.starts_with('\x92');
  for (int lists = 0; lists < 2; ++lists) {
    if (!takeListHeader(head)) return false;
  }
  return head.contains("\xa8trace_id") || (isPair && (head.starts_with('\xa0') || head.contains("_dd.")));
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<MessagePackReader>(context); }

} // namespace flamelet::datadog::packed
