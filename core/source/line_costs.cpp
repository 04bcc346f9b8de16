#include "source/line_costs.h"

#include "base/glob_table.h"
#include "symbols/origin_table.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

// Fills in the file, and returns each frame's line in it, or 0.
Column<FrameId, uint32_t> placeFrames(const Profile& profile, const Column<FrameId, double>& widths, LineCosts& costs) {
  std::vector<std::pair<FrameId, SourcePosition>> positions;
  StringPool files;
  Column<StringId, double> ofFile(1, -1);
  for (const FrameId frame : widths.ids()) {
    if (widths[frame] == 0) continue;
    const StringId file = files.intern(positions.emplace_back(frame, sourcePositionOf(profile, frame)).second.file);
    ofFile.resize(files.size());
    if (file != StringId::Empty) ofFile[file] += widths[frame];
  }
  // Most of a native function's cost may be in code that was inlined from a library's header.
  const auto rankOf = [&](StringId file) {
    const bool isOwn = file != StringId::Empty && !originOfPath(files[file]);
    const bool isHeader = !isSourceFile(files[file]) || matchesAny(files[file], "*.h|*.hh|*.hpp|*.tcc");
    return std::tuple(isOwn, isOwn && !isHeader, ofFile[file]);
  };
  costs.file = files[std::ranges::max(ofFile.ids(), {}, rankOf)];
  Column<FrameId, uint32_t> lines(widths.size());
  double widest = 0;
  for (const auto& [frame, position] : positions) {
    // Recordings of one build may have been made in different folders.
    if (baseName(position.file) != baseName(costs.file)) {
      if (position.line != 0) costs.otherFile = position.file;
      continue;
    }
    lines[frame] = position.line;
    costs.isOfV8 |= profile.frames[frame].runningLine != 0;
    if (position.declaration == 0 || widths[frame] <= widest) continue;
    widest = widths[frame];
    costs.declaration = position.declaration;
  }
  return lines;
}

Column<StackId, double> selfsOf(const StackTree& stacks, const SampleValues& values) {
  Column<StackId, double> selfs(stacks.parent.size());
  for (const SampleId sample : values.ids()) {
    if (stacks.ofSample[sample] != kNone<StackId>) selfs[stacks.ofSample[sample]] += values[sample];
  }
  return selfs;
}

struct Calls {
  Column<StackId, StackId> innermost; // for each stack, the innermost call of the function in it
  Column<StackId, StackId> callee;    // and the frame right under that call
  Column<FrameId, double> widths;     // of the function's frames
};

Calls callsOf(const Profile& profile, const StackTree& stacks, const SampleValues& values, GroupId function) {
  Column<StackId, StackId> innermost(stacks.parent.size(), kNone<StackId>);
  Column<StackId, StackId> callee(stacks.parent.size(), kNone<StackId>);
  const Column<StackId, double> stackWidths = stackWidthsOf(stacks, values, nullptr);
  Column<FrameId, double> widths(profile.frames.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const StackId parent = stacks.parent[stack];
    const bool isCall = stacks.group[stack] == function && stacks.frame[stack] != kNone<FrameId>;
    innermost[stack] = isCall ? stack : innermost[parent];
    if (!isCall) callee[stack] = innermost[parent] == parent ? stack : callee[parent];
    if (isCall) widths[stacks.frame[stack]] += stackWidths[stack];
  }
  return {.innermost = std::move(innermost), .callee = std::move(callee), .widths = std::move(widths)};
}

} // namespace

LineCosts lineCostsOf(const Profile& profile, const StackTree& stacks, const SampleValues& values, GroupId function) {
  const auto [innermost, callee, widths] = callsOf(profile, stacks, values, function);
  const Column<StackId, double> selfs = selfsOf(stacks, values);

  LineCosts costs;
  const Column<FrameId, uint32_t> lines = placeFrames(profile, widths, costs);
  // Under recursion a sample passes a line or a call several times, and counts once.
  Interner<uint32_t, uint64_t> counters;
  Column<uint32_t, StackId> lastCounted;
  const auto isFirst = [&](StackId leaf, uint32_t line, GroupId group) {
    const uint32_t counter = counters.intern(pairOf(line, group));
    lastCounted.resize(counters.size(), kNone<StackId>);
    return std::exchange(lastCounted[counter], leaf) != leaf;
  };
  for (const StackId leaf : parentsFirst(stacks.parent)) {
    StackId below = callee[leaf];
    for (StackId call = selfs[leaf] == 0 ? kNone<StackId> : innermost[leaf]; call != kNone<StackId>;) {
      const uint32_t line = lines[stacks.frame[call]];
      CostOfLine& cost = line == 0 ? costs.unplaced : costs.lines[line];
      if (call == leaf) cost.self += selfs[leaf];
      if (isFirst(leaf, line, GroupId::Empty)) cost.total += selfs[leaf];
      if (call != leaf && isFirst(leaf, line, stacks.group[below])) cost.calls[stacks.group[below]] += selfs[leaf];
      const StackId caller = stacks.parent[call];
      below = innermost[caller] == caller ? call : callee[caller];
      call = innermost[caller];
    }
  }
  return costs;
}

} // namespace flamelet
