#include "present/trace/trace_axis.h"

#include "present/common/graph_source.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// In seconds at most, as the round ticks beside it are.
std::string startText(int64_t nanoseconds) {
  constexpr int64_t kSecond = 1'000'000'000;
  return nanoseconds < 100 * kSecond ? durationText(nanoseconds)
                                     : fullQuantityText(std::round(static_cast<double>(nanoseconds) / kSecond), "s");
}

} // namespace

double TraceAxis::at(int64_t time) const {
  const Interval whole = drawn();
  return whole.length() == 0 ? 0
                             : static_cast<double>(squeeze(time) - whole.from) / static_cast<double>(whole.length());
}

std::vector<AxisTick> TraceAxis::ticks(Window window, double most) const {
  if (squeeze.gaps().empty()) return ticksOn(real, window, most);
  const double spacing = (window.to - window.from) / most;
  std::vector<AxisTick> ticks;
  const auto addStretch = [&](Interval stretch) {
    const Window whole{.from = at(stretch.from), .to = at(stretch.to)};
    const double width = whole.to - whole.from;
    const Window shown{.from = std::max(whole.from, window.from), .to = std::min(whole.to, window.to)};
    if (shown.from >= shown.to) return;
    std::vector<AxisTick> own =
        ticksOn(stretch, {.from = (shown.from - whole.from) / width, .to = (shown.to - whole.from) / width},
                (shown.to - shown.from) / spacing);
    if (shown.from == whole.from && (own.empty() || own.front().x * width > spacing))
      own.insert(own.begin(), {.label = startText(stretch.from)});
    for (AxisTick& tick : own) {
      tick.x = whole.from + (tick.x * width);
      if (ticks.empty() || tick.x - ticks.back().x > 0.75 * spacing) ticks.push_back(std::move(tick));
    }
  };
  int64_t from = real.from;
  for (const SqueezedTime::Gap& gap : squeeze.gaps())
    addStretch({.from = std::exchange(from, gap.real.to), .to = gap.real.from});
  addStretch({.from = from, .to = real.to});
  return ticks;
}

std::vector<AxisGap> TraceAxis::gaps(Window window) const {
  std::vector<AxisGap> shown;
  for (const SqueezedTime::Gap& gap : squeeze.gaps()) {
    if (at(gap.real.to) > window.from && at(gap.real.from) < window.to)
      shown.push_back({.from = at(gap.real.from), .to = at(gap.real.to), .label = durationText(gap.real.length())});
  }
  return shown;
}

} // namespace flamelet
