#pragma once

#include "read/reader.h"

#include <memory>

namespace flamelet {

// A TracesData or an ExportTraceServiceRequest, which are the same bytes, or several end to end.
bool startsAsOtlpProto(std::string_view head);
std::unique_ptr<Reader> makeOtlpProtoReader(const ReadContext& context);

// The collector's file exporter puts each message after its length, in four bytes, big-endian.
bool startsAsFramedOtlpProto(std::string_view head);
std::unique_ptr<Reader> makeFramedOtlpProtoReader(const ReadContext& context);

} // namespace flamelet
