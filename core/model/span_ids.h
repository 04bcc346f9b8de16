#pragma once

#include "model/traces.h"

namespace flamelet {

// Applies two conventions that come from Zipkin, and survive conversion to other formats:
// - A service that knows only 64-bit trace ids keeps the lower half of a 128-bit one. Both ids are one trace.
// - A server span may have the id of its client's span.
// Traces before `firstOfNewSide` are never joined with those from there on.
void reconcileIds(Traces& traces, TraceId firstOfNewSide = {});

} // namespace flamelet
