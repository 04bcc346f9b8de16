#include "findings/examination.h"

#include "text/quantities.h"

#include <set>

namespace flamelet {
namespace {

std::string_view labelValueOf(const Profile& profile, LabelSetId set, StringId key) {
  for (; set != kRoot<LabelSetId>; set = profile.labelSets.parent[set]) {
    const Label& label = profile.labels[profile.labelSets.label[set]];
    if (label.key == key) return profile.strings[label.value];
  }
  return "";
}

// The innermost own frame, which is the line that asks for the lock, or else the leaf.
StackId waitingFrameOf(const QueryResult& result, StackId leaf) {
  for (StackId stack = leaf; stack != kRoot<StackId>; stack = result.stacks.parent[stack]) {
    if (result.origins().isOwn(result.stacks.group[stack])) return stack;
  }
  return leaf;
}

} // namespace

void addDeadlock(const Examination& examination, std::vector<Finding>& findings) {
  constexpr size_t kMostDescribed = 4;
  const QueryResult& result = examination.result;
  const Profile& profile = *result.profile;
  const StringId key = profile.strings.find(kDeadlockKey);
  if (key == kNone<StringId> || examination.words.subject != MetricSubject::Threads) return;
  Finding finding{.kind = "deadlock",
                  .advice = "Take these locks in the same order everywhere, or hold one at a time."};
  // Every later dump has the same deadlock.
  std::set<std::pair<std::string_view, std::string_view>> waits;
  for (const SampleId sample : result.stacks.ofSample.ids()) {
    const StackId leaf = result.stacks.ofSample[sample];
    const std::string_view lock = labelValueOf(profile, profile.samples.labels[sample], key);
    if (lock.empty() || result.metric.values[sample] == 0 || leaf == kNone<StackId> || leaf == kRoot<StackId>) continue;
    finding.share += result.metric.values[sample] / examination.whole;
    const std::string_view thread =
        labelValueOf(profile, profile.samples.labels[sample], profile.strings.find("thread"));
    if (!waits.emplace(thread, lock).second || waits.size() > kMostDescribed) continue;
    const StackId stack = waitingFrameOf(result, leaf);
    const FrameId frame = result.stacks.frame[stack];
    const SourceLine place = frame == kNone<FrameId> ? SourceLine{} : sourceOf(profile, frame);
    if (finding.function.empty()) finding.function = examination.nameOf(result.stacks.group[stack]);
    finding.detail += concat(finding.detail.empty() ? "" : " ", thread, " waits in ",
                             examination.shortNameOf(result.stacks.group[stack]),
                             place.line == 0 ? "" : concat(" (", placeText(place), ')'), " for a ", lock, '.');
  }
  if (waits.empty()) return;
  if (waits.size() > kMostDescribed) finding.detail += " The label \"deadlock\" lists the others.";
  finding.title = concat("Deadlock: ", countText(waits.size(), "thread"), " will never get a lock");
  findings.push_back(std::move(finding));
}

} // namespace flamelet
