#pragma once

#include "read/common/json_account.h"
#include "read/common/json_outline.h"
#include "read/common/span_sink.h"
#include "json/json_splitter.h"
#include "json/json_values.h"

namespace flamelet {

// The base class for formats with one JSON object for each span. It visits the objects under the same wrapper key as
// the first span, in any nesting of lists and lines, and passes on those whose keys match the format.
class SpanListReader : public Reader, protected JsonHandler {
public:
  explicit SpanListReader(const ReadContext& context);

  size_t consume(std::string_view bytes, bool isEnd) override;
  Content finish() override;

protected:
  virtual void readSpan(json::object span) = 0;
  virtual void skipObject(const ObjectKeys& keys);

  Plan plan(std::string_view key, char opening) override;
  void leave() override;
  void passScalar(std::string_view key, std::string_view token) override;
  void read(std::string_view array) override;

  void readAttributes(json::value map, DetailKind kind);

  const JsonFormats* formats;
  SpanSink sink;
  JsonBatchParser parser;
  JsonOutline outline;
  JsonAccount account;

private:
  JsonMatch match_;
  std::optional<KeySet> keysOfLastSpan_;
  JsonSplitter splitter_{this, &sink.warnings()};
};

} // namespace flamelet
