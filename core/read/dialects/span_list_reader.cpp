#include "read/dialects/span_list_reader.h"

namespace flamelet {
namespace {

ObjectKeys keysOf(json::object& object) {
  ObjectKeys keys;
  eachMember(object, [&](std::string_view key, json::value value) { keys.add(key, value.raw_json_token().front()); });
  object.reset().value();
  return keys;
}

// Elasticsearch's bulk form has such a line before each document.
bool isBulkHeader(const ObjectKeys& keys) { return keys.count() == 1 && isOneOf(keys.first(), {"index", "create"}); }

} // namespace

SpanListReader::SpanListReader(const ReadContext& context, const JsonShape& shape)
    : sink(context.warnings), parser(context.warnings), account(shape.format), shape_(shape) {}

size_t SpanListReader::consume(std::string_view bytes, bool isEnd) { return splitter_.consume(bytes, isEnd); }

Content SpanListReader::finish() {
  account.settle(sink.builder().spanCount(), splitter_.cutShortAt(), sink.warnings());
  return std::move(sink.builder()).finish();
}

JsonHandler::Plan SpanListReader::plan(std::string_view key, char opening) {
  const std::optional<std::string_view> listKey = outline.meet(key, opening);
  if (!listKey) return Plan::Skip;
  if (opening == '{' && *listKey == shape_.listKey) return Plan::Whole;
  outline.enter(*listKey, opening);
  return Plan::Enter;
}

void SpanListReader::leave() {
  const JsonOutline::Level left = outline.leave();
  // The object that a file is cut in may have been about to wrap spans.
  if (!left.isObject || splitter_.cutShortAt()) return;
  if (!left.isWrapper || jsonFormatOf(left.keys, left.listKey) != nullptr) account.skip(left.keys, left.listKey);
}

void SpanListReader::passScalar(std::string_view key, std::string_view /*token*/) {
  if (outline.meet(key, kScalarOpening)) account.skip("a string or a number in a list");
}

void SpanListReader::read(std::string_view array) {
  parser.eachObject(array, "span", [&](json::object object) {
    const ObjectKeys keys = keysOf(object);
    if (jsonFormatOf(keys, shape_.listKey) == shape_.format) return readSpan(object);
    skipObject(keys);
  });
}

void SpanListReader::skipObject(const ObjectKeys& keys) {
  if (!isBulkHeader(keys)) account.skip(keys, shape_.listKey);
}

void SpanListReader::readAttributes(json::value map, DetailKind kind) {
  eachShownField(map, [&](std::string_view key, std::string_view text) { sink.addAttribute(key, text, kind); });
}

} // namespace flamelet
