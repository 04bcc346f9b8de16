#pragma once

#include <string>

namespace flamelet {

// The core's tables and reply types as JSON. scripts/lib/generate.mjs turns it into the shell's TypeScript.
std::string describeCore();

} // namespace flamelet
