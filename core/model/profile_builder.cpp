#include "model/profile_builder.h"

#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"

#include <algorithm>
#include <cmath>

namespace flamelet {
namespace {

void makeNamesUnique(std::vector<Metric>& metrics) {
  StringPool taken;
  for (Metric& metric : metrics) {
    const std::string wanted = metric.name.empty() ? "value" : metric.name;
    metric.name = wanted;
    for (int repeat = 2; taken.find(metric.name) != kNone<StringId>; ++repeat)
      metric.name = concat(wanted, ' ', repeat);
    taken.intern(metric.name);
  }
}

void warnIfInexact(const Metric& metric, Warnings& warnings) {
  constexpr double kExactUpTo = 9007199254740992.0;
  if (magnitudeOf(metric) < kExactUpTo) return;
  warnings.add("inexact-values", concat("Values of ", excerpt(metric.name),
                                        " add up to 2^53 or more, so their last digits are rounded."));
}

} // namespace

// Not inline: V8 switches to optimised wasm only at the next call, so a loop inlined into one long call stays slow.
[[gnu::noinline]] double magnitudeOf(const Metric& metric) {
  double magnitude = 0;
  for (const double value : metric.values) magnitude += std::abs(value);
  return magnitude;
}

StringId ProfileBuilder::string(std::string_view text) {
  if (isValidUtf8(text)) return profile_.strings.intern(text);
  return profile_.strings.intern(repairedUtf8(text, *warnings_));
}

FrameId ProfileBuilder::unsymbolizedFrame(Frame place) {
  const StringId binary = place.mapping == kNone<MappingId> ? StringId::Empty : mappings_[place.mapping].path;
  place.function = function({.name = string(unsymbolizedName(text(binary))), .file = binary});
  place.isAddressOnly = place.address != 0;
  return frame(place);
}

FrameKind ProfileBuilder::kindIn(MappingId binary) const {
  const std::string_view path = binary == kNone<MappingId> ? "" : text(mappings_[binary].path);
  if (path.starts_with("[kernel") || baseName(path).starts_with("vmlinux")) return FrameKind::Kernel;
  return path == "jit" || path.ends_with(".map") ? FrameKind::Jit : FrameKind::Plain;
}

StackId ProfileBuilder::stackOfLeafFirst(std::span<const FrameId> frames) {
  StackId stack = kRoot<StackId>;
  for (const FrameId frame : frames | std::views::reverse) stack = stacks_.child(stack, frame);
  return stack;
}

Column<StackId, StackId> ProfileBuilder::copyStacks(const Profile& profile) {
  Column<StringId, StringId> strings(profile.strings.size(), kNone<StringId>);
  const auto copy = [&](StringId text) {
    if (strings[text] == kNone<StringId>) strings[text] = profile_.strings.intern(profile.strings[text]);
    return strings[text];
  };
  Column<MappingId, MappingId> mappings;
  for (Mapping mapping : profile.mappings) {
    mapping.path = copy(mapping.path);
    mapping.buildId = copy(mapping.buildId);
    mappings.add(mappings_.intern(mapping));
  }
  Column<FunctionId, FunctionId> functions;
  for (Function function : profile.functions) {
    function.name = copy(function.name);
    function.file = copy(function.file);
    functions.add(functions_.intern(function));
  }
  Column<FrameId, FrameId> frames;
  for (Frame frame : profile.frames) {
    frame.function = functions[frame.function];
    if (frame.mapping != kNone<MappingId>) frame.mapping = mappings[frame.mapping];
    frames.add(frames_.intern(frame));
  }
  Column<StackId, StackId> stacks(1, kRoot<StackId>);
  for (const StackId stack : parentsFirst(profile.stacks.parent)) {
    stacks.add(stacks_.child(stacks[profile.stacks.parent[stack]], frames[profile.stacks.frame[stack]]));
  }
  return stacks;
}

LabelSetId ProfileBuilder::labelSet(std::vector<LabelId> labels) {
  sortStably(labels);
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
  return labelSetInOrder(labels);
}

LabelSetId ProfileBuilder::labelSetInOrder(std::span<const LabelId> labels) {
  LabelSetId set = kRoot<LabelSetId>;
  for (const LabelId label : labels) set = labelSets_.child(set, label);
  return set;
}

void ProfileBuilder::addSample(StackId stack, LabelSetId labels, RecordingId recording) {
  const SampleId sample = profile_.samples.stack.add(stack);
  profile_.samples.labels.set(sample, labels);
  profile_.samples.recording.set(sample, recording);
}

void ProfileBuilder::addSamples(Column<SampleId, StackId> stacks, LabelSetId labels) {
  auto& samples = profile_.samples;
  const size_t first = samples.stack.size();
  samples.stack.append(std::move(stacks));
  for (const SampleId sample : idRange<SampleId>(first, samples.stack.size())) samples.labels.set(sample, labels);
}

Profile ProfileBuilder::finish(std::vector<Metric> metrics, size_t defaultMetric,
                               Column<RecordingId, Recording> recordings) && {
  makeNamesUnique(metrics);
  for (const Metric& metric : metrics) warnIfInexact(metric, *warnings_);
  profile_.metrics = std::move(metrics);
  profile_.defaultMetric = defaultMetric;
  profile_.areStacksDistinct = true;
  profile_.recordings = std::move(recordings);
  profile_.functions = std::move(functions_).takeValues();
  profile_.mappings = std::move(mappings_).takeValues();
  profile_.frames = std::move(frames_).takeValues();
  profile_.labels = std::move(labels_).takeValues();
  std::move(stacks_).moveInto(profile_.stacks.parent, profile_.stacks.frame);
  std::move(labelSets_).moveInto(profile_.labelSets.parent, profile_.labelSets.label);
  return std::move(profile_);
}

} // namespace flamelet
