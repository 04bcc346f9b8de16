#include "source/line_costs.h"

#include "base/glob_table.h"
#include "query/function_table.h"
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

} // namespace

LineCosts lineCostsOf(const Profile& profile, const StackTree& stacks, const SampleValues& values, GroupId function) {
  const auto isCall = [&](StackId stack) {
    return stacks.group[stack] == function && stacks.frame[stack] != kNone<FrameId>;
  };
  const Column<StackId, double> stackWidths = stackWidthsOf(stacks, values, nullptr);
  Column<FrameId, double> widths(profile.frames.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (isCall(stack)) widths[stacks.frame[stack]] += stackWidths[stack];
  }
  LineCosts costs;
  const Column<FrameId, uint32_t> lines = placeFrames(profile, widths, costs);
  const auto costAt = [&](uint64_t line) -> CostOfLine& {
    return line == 0 ? costs.unplaced : costs.lines[static_cast<uint32_t>(line)];
  };

  // A call of the function has its line as its key. What it calls has that line and the callee.
  Interner<uint32_t, uint64_t> ofLines;
  Interner<uint32_t, uint64_t> ofCallees;
  Column<StackId, uint32_t> lineKeys(stacks.parent.size(), kNone<uint32_t>);
  Column<StackId, uint32_t> calleeKeys = lineKeys;
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const StackId caller = stacks.parent[stack];
    if (isCall(stack)) lineKeys[stack] = ofLines.intern(lines[stacks.frame[stack]]);
    if (isCall(caller)) calleeKeys[stack] = ofCallees.intern(pairOf(lines[stacks.frame[caller]], stacks.group[stack]));
  }
  for (const auto& [key, cost] : costsByKey(stacks, values, lineKeys, ofLines.size())) {
    costAt(ofLines[key]).self = cost.self;
    costAt(ofLines[key]).total = cost.total;
  }
  for (const auto& [key, cost] : costsByKey(stacks, values, calleeKeys, ofCallees.size()))
    costAt(ofCallees[key] >> 32U).calls[static_cast<GroupId>(ofCallees[key])] = cost.total;
  return costs;
}

} // namespace flamelet
