#pragma once

#include "query/query_result.h"

#include <span>

// Which recordings a query draws on, and how long they ran.
namespace flamelet {

// The recordings in which a side has any value.
std::vector<RecordingId> recordingsOf(const Profile& profile, const Metric& side);

// The recordings that have a chosen sample. If none has, those that `files` names, or else all.
std::vector<RecordingId> recordingsWith(const Profile& profile, const SampleFlags& isChosen,
                                        std::span<const std::string> files = {});

// True if `pprof -diff_base` wrote one of the files. It keeps only the sum of its two sides' durations.
bool hasSummedDuration(const Profile& profile);

// The sum of the durations that the files state, in nanoseconds. Empty if one states none.
std::optional<int64_t> statedDuration(const Profile& profile, std::span<const RecordingId> recordings);

} // namespace flamelet
