#pragma once

#include "read/common/reader.h"

#include <memory>

// OpenTelemetry's profiles signal, `v1development`, from revision 1.8 on.
namespace flamelet::otlp_profiles {

std::unique_ptr<Reader> makeJsonReader(const ReadContext& context);

bool matches(std::string_view head);
std::unique_ptr<Reader> makeProtoReader(const ReadContext& context);

// For messages that each come after their length, as the collector's file exporter writes them.
bool matchesFramed(std::string_view head);
std::unique_ptr<Reader> makeFramedReader(const ReadContext& context);

} // namespace flamelet::otlp_profiles
