#include "read/common/span_list_reader.h"

namespace flamelet {
namespace {

ObjectKeys keysOf(json::object& object, const JsonFormats& formats) {
  ObjectKeys keys;
  eachMember(object, [&](std::string_view key, json::value value) {
    formats.addKey(keys, key, value.raw_json_token().front());
  });
  object.reset().value();
  return keys;
}

// Elasticsearch's bulk form has such a line before each document.
bool isBulkHeader(const ObjectKeys& keys) { return keys.count == 1 && isOneOf(keys.first, {"index", "create"}); }

} // namespace

SpanListReader::SpanListReader(const ReadContext& context)
    : formats(context.jsonFormats), sink(context.warnings), parser(context.warnings), outline(formats),
      account(context), match_(context.json) {}

size_t SpanListReader::consume(std::string_view bytes, bool isEnd) { return splitter_.consume(bytes, isEnd); }

Content SpanListReader::finish() {
  account.settle(sink.builder().spanCount(), splitter_.cutShortAt(), sink.warnings());
  return std::move(sink.builder()).finish();
}

JsonHandler::Plan SpanListReader::plan(std::string_view key, char opening) {
  const std::optional<std::string_view> listKey = outline.meet(key, opening);
  if (!listKey) return Plan::Skip;
  if (opening == '{' && *listKey == match_.listKey) return Plan::Objects;
  outline.enter(*listKey, opening);
  return Plan::Enter;
}

void SpanListReader::leave() {
  const JsonOutline::Level left = outline.leave();
  // A truncated object may have been a wrapper around spans.
  if (!left.isObject || splitter_.cutShortAt()) return;
  if (!left.isWrapper || formats->match(left.keys, left.listKey).format != nullptr)
    account.skip(left.keys, left.listKey);
}

void SpanListReader::passScalar(std::string_view key, std::string_view /*token*/) {
  if (outline.meet(key, kScalarOpening)) account.skip("a string or a number in a list");
}

void SpanListReader::read(std::string_view array) {
  parser.eachObject(array, "span", [&](json::object object) {
    const ObjectKeys keys = keysOf(object, *formats);
    if (keys.known != keysOfLastSpan_ && formats->match(keys, match_.listKey).format != match_.format)
      return skipObject(keys);
    keysOfLastSpan_ = keys.known;
    readSpan(object);
  });
}

void SpanListReader::skipObject(const ObjectKeys& keys) {
  if (!isBulkHeader(keys)) account.skip(keys, match_.listKey);
}

void SpanListReader::readAttributes(json::value map, DetailKind kind) {
  eachShownField(map, [&](std::string_view key, std::string_view text) { sink.addAttribute(key, text, kind); });
}

} // namespace flamelet
