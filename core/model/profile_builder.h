#pragma once

#include "base/hash_index.h"
#include "base/prefix_tree.h"
#include "base/warnings.h"
#include "model/profile.h"

#include <span>
#include <vector>

namespace flamelet {

// The sum of the values' absolute values.
double magnitudeOf(const Metric& metric);

// Assembles a Profile, interning its strings, functions, mappings, frames, stacks and label sets.
class ProfileBuilder {
public:
  explicit ProfileBuilder(Warnings* warnings) : warnings_(warnings) {}

  // For a reader that knows how many there will be.
  void reserve(size_t strings, size_t functions, size_t frames) {
    profile_.strings.reserve(strings);
    functions_.reserve(functions);
    frames_.reserve(frames);
  }

  // Repairs text that is not UTF-8, with a warning.
  StringId string(std::string_view text);
  std::string_view text(StringId id) const { return profile_.strings[id]; }

  // Every function needs a name, so one without is `[unknown]`.
  FunctionId function(Function function) {
    if (function.name == StringId::Empty) function.name = string("[unknown]");
    return functions_.intern(function);
  }
  MappingId mapping(const Mapping& mapping) { return mappings_.intern(mapping); }
  FrameId frame(const Frame& frame) { return frames_.intern(frame); }
  LabelId label(const Label& label) { return labels_.intern(label); }
  // A frame that has only a name.
  FrameId frameNamed(std::string_view name) { return frame({.function = function({.name = string(name)})}); }
  // Names a frame that has no symbol after its binary, as pprof does.
  FrameId unsymbolizedFrame(Frame place);
  // Whether a binary is the kernel or a JIT's code, as far as its path says. The mapping may be none.
  FrameKind kindIn(MappingId binary) const;
  const Function& functionAt(FunctionId id) const { return functions_[id]; }
  const Frame& frameAt(FrameId id) const { return frames_[id]; }
  std::string_view nameOf(FrameId id) const { return text(functions_[frames_[id].function].name); }
  const Label& labelAt(LabelId id) const { return labels_[id]; }
  size_t labelCount() const { return labels_.size(); }
  LabelSetId labelSet(std::vector<LabelId> labels);
  // Skips the sort. Requires distinct labels, in the same order on every call.
  LabelSetId labelSetInOrder(std::span<const LabelId> labels);
  // Requires that labels are added in the same order to all sets.
  LabelSetId withLabel(LabelSetId set, LabelId label) { return labelSets_.child(set, label); }
  PrefixTree<StackId, FrameId>& stacks() { return stacks_; }
  StackId stackOfLeafFirst(std::span<const FrameId> frames);
  // Interns all the stacks of another profile, in their order, and returns their ids here.
  Column<StackId, StackId> copyStacks(const Profile& profile);

  // The caller adds the sample's value to each metric.
  void addSample(StackId stack, LabelSetId labels, RecordingId recording = {});
  void addSamples(Column<SampleId, StackId> stacks, LabelSetId labels);

  // Renames metrics whose names are empty or repeated.
  Profile finish(std::vector<Metric> metrics, size_t defaultMetric, Column<RecordingId, Recording> recordings) &&;

private:
  Warnings* warnings_;
  Profile profile_;
  Interner<FunctionId, Function> functions_;
  Interner<MappingId, Mapping> mappings_;
  Interner<FrameId, Frame> frames_;
  Interner<LabelId, Label> labels_;
  PrefixTree<StackId, FrameId> stacks_;
  PrefixTree<LabelSetId, LabelId> labelSets_;
};

} // namespace flamelet
