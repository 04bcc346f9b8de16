#include "query/recordings.h"

#include <algorithm>

namespace flamelet {

std::vector<RecordingId> recordingsOf(const Profile& profile, const Metric& side) {
  Column<RecordingId, uint8_t> hasValue(profile.recordings.size());
  for (const SampleId sample : side.values.ids())
    hasValue[profile.samples.recording[sample]] |= side.values[sample] != 0 ? 1U : 0U;
  std::vector<RecordingId> recordings;
  std::ranges::copy_if(hasValue.ids(), std::back_inserter(recordings),
                       [&](RecordingId recording) { return hasValue[recording] != 0; });
  return recordings;
}

std::vector<RecordingId> recordingsWith(const Profile& profile, const SampleFlags& isChosen,
                                        std::span<const std::string> files) {
  Column<RecordingId, uint8_t> isUsed(profile.recordings.size());
  for (const SampleId sample : isChosen.ids()) isUsed[profile.samples.recording[sample]] |= isChosen[sample];
  const auto hasAny = [&] { return std::ranges::contains(isUsed, 1); };
  if (!hasAny()) {
    for (const RecordingId id : isUsed.ids())
      isUsed[id] = std::ranges::contains(files, profile.recordings[id].name) ? 1 : 0;
  }
  const bool isEveryOne = !hasAny();
  std::vector<RecordingId> recordings;
  for (const RecordingId recording : isUsed.ids()) {
    if (isEveryOne || isUsed[recording] != 0) recordings.push_back(recording);
  }
  return recordings;
}

bool hasSummedDuration(const Profile& profile) {
  return std::ranges::contains(profile.labels, profile.strings.find(kPprofBaseKey), &Label::key);
}

std::optional<int64_t> statedDuration(const Profile& profile, std::span<const RecordingId> recordings) {
  int64_t sum = 0;
  for (const RecordingId recording : recordings) {
    const std::optional<int64_t> duration = profile.recordings[recording].durationNs;
    if (!duration) return std::nullopt;
    sum += std::min(*duration, INT64_MAX - sum);
  }
  return sum;
}

} // namespace flamelet
