#pragma once

#include "read/json_batch.h"
#include "read/traces_builder.h"

namespace flamelet::otlp {

// Real files break the specification's rules for keys, ids and enums independently, so each field is decided alone.
void readSpan(json::object span, TracesBuilder& builder, Warnings& warnings);

} // namespace flamelet::otlp
