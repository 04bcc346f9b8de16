#pragma once

#include "read/common/reader.h"

#include <memory>

// V8's sampling heap profiles, from Node and from Chrome's Memory panel.
namespace flamelet::heapprofile {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::heapprofile
