#pragma once

#include "json/json_splitter.h"

#include <simdjson.h>

namespace flamelet {

// Says in plain words what simdjson found wrong at `offset` in a batch, and names the field. `noun` is what an element
// of the batch is, such as "span".
BadJsonValue explainJsonFault(simdjson::error_code fault, std::string_view batch, size_t offset, std::string_view noun);

} // namespace flamelet
