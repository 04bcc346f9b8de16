#pragma once

#include "read/common/reader.h"

#include <memory>

// Stacks that a tracer prints a frame to a line, from the leaf, each followed by its count.
namespace flamelet::stack_text {

bool matchesBpftrace(std::string_view head);
std::unique_ptr<Reader> makeBpftraceReader(const ReadContext& context);

// For bcc's tools and DTrace, which print the count alone on a line.
bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::stack_text
