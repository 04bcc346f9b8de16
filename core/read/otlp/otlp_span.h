#pragma once

#include "model/traces_builder.h"
#include "json/json_batch.h"

namespace flamelet::otlp {

// Real files mix spellings of keys, ids and enums, so the spelling of each field is detected separately.
void readSpan(json::object span, TracesBuilder& builder, Warnings& warnings);

} // namespace flamelet::otlp
