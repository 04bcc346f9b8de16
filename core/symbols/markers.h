#pragma once

#include "model/profile.h"

namespace flamelet {

// dotnet-trace and PerfView end each stack with a frame that says what the thread was doing, such as `CPU_TIME`. This
// moves such frames to the label `state`, so that their time is their callers' self.
void turnMarkersIntoLabels(Profile& profile);

} // namespace flamelet
