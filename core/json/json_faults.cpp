#include "json/json_faults.h"

#include "base/text.h"

#include <vector>

namespace flamelet {
namespace {

struct FaultPlace {
  size_t offset = 0;
  std::string_view key; // the innermost one; empty for an element of the batch itself
};

// Walks to the offset, or to the first control character in a string if that comes sooner.
FaultPlace placeOfFault(std::string_view batch, size_t offset) {
  std::vector<std::string_view> keys(1);
  std::string_view lastString;
  for (size_t at = 0; at < offset; ++at) {
    if (batch[at] == ':') keys.back() = lastString;
    if (batch[at] == '{' || batch[at] == '[') keys.push_back(keys.back());
    if ((batch[at] == '}' || batch[at] == ']') && keys.size() > 1) keys.pop_back();
    if (batch[at] != '"') continue;
    const size_t start = ++at;
    for (; at < batch.size() && batch[at] != '"'; at += batch[at] == '\\' ? 2 : 1) {
      if (static_cast<uint8_t>(batch[at]) < ' ') return {.offset = at, .key = keys.back()};
    }
    lastString = batch.substr(start, at - start);
  }
  return {.offset = offset, .key = keys.back()};
}

std::string_view whatIsWrong(simdjson::error_code fault, std::string_view value) {
  if (fault == simdjson::STRING_ERROR) return "has a backslash that starts no escape; JSON needs it written twice";
  if (fault == simdjson::UNESCAPED_CHARS) return "has a tab or another control character, which JSON needs escaped";
  if (fault == simdjson::DEPTH_ERROR) return "is nested too deeply";
  if (fault != simdjson::INCORRECT_TYPE) return "is not valid JSON";
  if (value.starts_with('{')) return "has the wrong type: it is an object";
  if (value.starts_with('[')) return "has the wrong type: it is a list";
  return value.starts_with('"') ? "has the wrong type: it is text" : "has the wrong type";
}

} // namespace

BadJsonValue explainJsonFault(simdjson::error_code fault, std::string_view batch, size_t offset,
                              std::string_view noun) {
  const FaultPlace place = placeOfFault(batch, std::min(offset, batch.size()));
  const std::string subject = place.key.empty() ? "A value" : concat("The field ", excerpt(place.key));
  return {concat(subject, " in a ", noun, ' ', whatIsWrong(fault, batch.substr(place.offset))), place.offset};
}

} // namespace flamelet
