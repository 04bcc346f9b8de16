#pragma once

#include "read/json_splitter.h"
#include "read/json_values.h"
#include "read/sample_log.h"

namespace flamelet {

// What the readers of profiles in JSON share: a splitter, and where in the document it is.
class JsonProfileReader : public Reader, protected JsonHandler {
public:
  explicit JsonProfileReader(const ReadContext& context)
      : log(context.warnings), parser(context.warnings), splitter(this, context.warnings) {}

  size_t consume(std::string_view bytes, bool isEnd) final { return splitter.consume(bytes, isEnd); }

protected:
  // A string's content, or any other scalar as written.
  std::string textOfToken(std::string_view token);
  // For a format in which no part can be understood without the rest.
  void refuseIfCutShort() const;

  SampleLog log;
  JsonBatchParser parser;
  JsonSplitter splitter;
};

// Of a number, or of a string that holds one. Throws BadJsonValue.
double numberOf(std::string_view key, std::string_view text);

// Some writers give every number a fraction, ids too.
inline std::string_view withoutZeroFraction(std::string_view text) {
  return text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0));
}

// A line or a column that counts from `first`, as one that counts from 1; 0 if it is unknown.
uint32_t placeNumber(std::string_view text, int first);

} // namespace flamelet
