#pragma once

#include "read/common/reader.h"
#include "read/common/sample_log.h"
#include "json/json_splitter.h"
#include "json/json_values.h"

namespace flamelet {

// The base class of the readers of JSON profiles. It owns the splitter, the parser and the samples.
class JsonProfileReader : public Reader, protected JsonHandler {
public:
  explicit JsonProfileReader(const ReadContext& context)
      : log(context.warnings), parser(context.warnings), splitter(this, context.warnings) {}

  size_t consume(std::string_view bytes, bool isEnd) override { return splitter.consume(bytes, isEnd); }

protected:
  // A string's content, or any other scalar as written.
  std::string textOfToken(std::string_view token);
  // Throws BadInput if the JSON was truncated, for formats that cannot be read in part.
  void refuseIfCutShort() const;

  SampleLog log;
  JsonBatchParser parser;
  JsonSplitter splitter;
};

// Both parse a time or a weight, from a JSON number or a string. The second throws BadJsonValue, naming the key.
std::optional<double> parseQuantity(std::string_view text);
double numberOf(std::string_view key, std::string_view text);

// Some writers print every number as floating point, even an id: `12.0`.
inline std::string_view withoutZeroFraction(std::string_view text) { return withoutSuffix(text, ".0"); }

// Converts a line or column that counts from `first` to one that counts from 1. Returns 0 if it is unknown.
uint32_t placeNumber(std::string_view text, int first);

} // namespace flamelet
