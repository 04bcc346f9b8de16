#include "json/json_batch.h"

#include "base/simd.h"
#include "base/utf8.h"
#include "json/json_faults.h"

namespace flamelet {

static_assert(simd::kPadding >= simdjson::SIMDJSON_PADDING);

void JsonBatchParser::eachObject(std::string_view array, std::string_view noun, FunctionRef<json::object> visit) {
  eachValue(array, noun, [&](json::value element) { visit(element.get_object()); });
}

void JsonBatchParser::eachValue(std::string_view array, std::string_view noun, FunctionRef<json::value> visit) {
  json::document document;
  const auto index = [&] { return parser_.iterate(array, array.size() + simd::kPadding).get(document); };
  simdjson::error_code indexed = index();
  std::string repaired;
  if (indexed == simdjson::UTF8_ERROR) {
    repaired = repairedUtf8(array, *warnings_);
    repaired.append(simd::kPadding, ' ');
    array = std::string_view(repaired).substr(0, repaired.size() - simd::kPadding);
    indexed = index();
  }
  if (indexed == simdjson::MEMALLOC) throw std::bad_alloc();
  if (indexed != simdjson::SUCCESS)
    throw explainJsonFault(indexed, array, indexed == simdjson::UNESCAPED_CHARS ? array.size() : 0, noun);
  const auto offset = [&] {
    const char* place = array.data();
    std::ignore = document.current_location().get(place);
    return static_cast<size_t>(place - array.data());
  };
  try {
    for (auto element : document.get_array()) visit(element.value());
  } catch (const simdjson::simdjson_error& fault) {
    throw explainJsonFault(fault.error(), array, offset(), noun);
  } catch (const BadJsonValue& fault) {
    throw BadJsonValue(fault.what(), offset());
  }
}

std::string_view jsonKernel() {
  static const std::string kName = simdjson::get_active_implementation()->name();
  return kName;
}

} // namespace flamelet
