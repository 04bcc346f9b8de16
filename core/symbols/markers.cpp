#include "symbols/markers.h"

namespace flamelet {

void turnMarkersIntoLabels(Profile& profile) {
  std::vector<StringId> markers;
  for (const std::string_view name :
       {"CPU_TIME", "UNMANAGED_CODE_TIME", "BLOCKED_TIME", "AWAIT_TIME", "DISK_TIME", "NETWORK_TIME"}) {
    if (const StringId id = profile.strings.find(name); id != kNone<StringId>) markers.push_back(id);
  }
  if (markers.empty()) return;
  Interner<uint32_t, StringId> values;
  Interner<uint32_t, uint64_t> sets;
  const size_t firstLabel = profile.labels.size();
  const size_t firstSet = profile.labelSets.parent.size();
  for (const SampleId sample : profile.samples.stack.ids()) {
    StackId& stack = profile.samples.stack[sample];
    if (stack == kRoot<StackId>) continue;
    const StringId name = profile.functions[profile.frames[profile.stacks.frame[stack]].function].name;
    if (!std::ranges::contains(markers, name)) continue;
    stack = profile.stacks.parent[stack];
    const auto label = idAt<LabelId>(firstLabel + values.intern(name));
    if (indexOf(label) == profile.labels.size())
      profile.labels.add({.key = profile.strings.intern("state"), .value = name});
    const LabelSetId set = profile.samples.labels[sample];
    const auto extended = idAt<LabelSetId>(firstSet + sets.intern(pairOf(set, label)));
    if (indexOf(extended) == profile.labelSets.parent.size()) {
      profile.labelSets.parent.add(set);
      profile.labelSets.label.add(label);
    }
    profile.samples.labels.set(sample, extended);
  }
}

} // namespace flamelet
