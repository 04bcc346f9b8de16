#pragma once

#include "read/common/reader.h"

#include <memory>

// The symbol tables and the build id of an ELF program, library or debug file.
namespace flamelet::elf {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::elf
