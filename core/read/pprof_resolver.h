#pragma once

#include "read/pprof_message.h"
#include "read/reader.h"

namespace flamelet::pprof {

// Follows the message's ids and string indexes. Throws BadInput where one leads nowhere.
Profile resolve(Message message, const ReadContext& context);

} // namespace flamelet::pprof
