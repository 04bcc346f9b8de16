#pragma once

#include "read/common/reader.h"
#include "read/pprof/pprof_message.h"

namespace flamelet::pprof {

// Builds a Profile by resolving the message's ids and string indexes. Throws BadInput if one is undefined.
Profile resolve(Message message, const ReadContext& context);

} // namespace flamelet::pprof
