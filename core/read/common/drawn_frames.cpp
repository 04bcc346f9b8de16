#include "read/common/drawn_frames.h"

#include "base/sort.h"
#include "base/text.h"

#include <cmath>

namespace flamelet {
namespace {

struct Placed {
  double left;
  double right;
  double self;
  StackId stack;
};

// Rounding can put a narrow box over two callers. Prefers the one that still has enough self value to hold it.
Placed* callerOf(const DrawnFrame& frame, std::span<Placed> callers, double tolerance) {
  constexpr size_t kMostCandidates = 64;
  const double right = frame.left + frame.width;
  const auto first =
      std::ranges::partition_point(callers, [&](const Placed& one) { return one.right + tolerance < right; });
  Placed* best = nullptr;
  const auto fit = [&](const Placed& one) {
    return std::pair(one.self >= frame.value, std::min(one.right, right) - std::max(one.left, frame.left));
  };
  for (Placed& one : std::span(first, callers.end()) | std::views::take(kMostCandidates)) {
    if (one.left - tolerance > frame.left) break;
    if (best == nullptr || fit(one) > fit(*best)) best = &one;
  }
  return best;
}

} // namespace

FrameId frameDrawnAs(std::string_view name, FrameKind kind, ProfileBuilder& builder) {
  if (isOneOf(name, {"", "-", "--"})) return kNone<FrameId>;
  return builder.frame({.function = builder.function({.name = builder.string(name)}), .kind = kind});
}

Profile profileDrawnAs(std::vector<DrawnFrame> frames, double tolerance, std::string_view countName, SampleLog log) {
  const bool areSamples = isOneOf(countName, {"samples", "sample", ""});
  const size_t metric = areSamples ? log.metric("samples", "count", MetricKind::Sampled)
                                   : log.metric(countName, countName, MetricKind::Unknown);
  log.metrics()[metric].valuePerSample = areSamples ? 1 : 0;
  log.metrics()[metric].isUnitAssumed = areSamples;
  log.warnings().add(
      "lossy-picture",
      "This was read from a picture. Frames that were too narrow to draw are missing, and count as their "
      "callers' self. Open the data that it was drawn from, if you can.");
  sortStably(frames, {}, [](const DrawnFrame& frame) { return std::pair(frame.row, frame.left); });
  std::vector<Placed> callers;
  std::vector<Placed> row;
  const auto endRow = [&] {
    for (const Placed& caller : std::exchange(callers, std::exchange(row, {}))) {
      // Fractions are rounded in the titles.
      if (caller.self < -1)
        log.warnings().add("misfit-frames",
                           "Some frames are smaller than the sum of their callees, so totals are a little high.");
      if (caller.self <= 0) continue;
      log.addSample(caller.stack, kRoot<LabelSetId>);
      log.setValue(metric, caller.self);
    }
  };
  for (size_t index = 0; index < frames.size(); ++index) {
    const DrawnFrame& frame = frames[index];
    if (index > 0 && frame.row != frames[index - 1].row) endRow();
    Placed* const caller = callerOf(frame, callers, tolerance);
    if (caller == nullptr && frame.row != frames.front().row) {
      log.warnings().add("stray-frames", "Frames that stand on no other were left out.");
      continue;
    }
    StackId stack = caller == nullptr ? kRoot<StackId> : caller->stack;
    if (caller != nullptr) caller->self -= frame.value;
    if (frame.frame != kNone<FrameId>) stack = log.builder().stacks().child(stack, frame.frame);
    row.push_back({.left = frame.left, .right = frame.left + frame.width, .self = frame.value, .stack = stack});
  }
  endRow();
  endRow();
  return std::move(log).finish(metric);
}

} // namespace flamelet
