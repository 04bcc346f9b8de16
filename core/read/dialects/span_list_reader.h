#pragma once

#include "read/dialects/json_account.h"
#include "read/dialects/json_outline.h"
#include "read/dialects/span_sink.h"
#include "read/json_splitter.h"
#include "read/json_values.h"

namespace flamelet {

// The part that the dialects with one object for each span share. It finds the objects that stand where the first
// span stood, in any lists, lines and wrappers, and passes on those whose keys are the dialect's.
class SpanListReader : public Reader, protected JsonHandler {
public:
  SpanListReader(const ReadContext& context, const JsonShape& shape);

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

  SpanSink sink;
  JsonBatchParser parser;
  JsonOutline outline;
  JsonAccount account;

private:
  JsonShape shape_;
  JsonSplitter splitter_{this, &sink.warnings()};
};

} // namespace flamelet
