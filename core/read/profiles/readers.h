#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

std::unique_ptr<Reader> makeCpuProfileReader(const ReadContext& context, const JsonShape& shape);
std::unique_ptr<Reader> makeSpeedscopeReader(const ReadContext& context, const JsonShape& shape);
std::unique_ptr<Reader> makeTraceEventReader(const ReadContext& context, const JsonShape& shape);

std::unique_ptr<Reader> makeSvgReader(const ReadContext& context);
std::unique_ptr<Reader> makeAsyncProfilerReader(const ReadContext& context);

} // namespace flamelet
