#include "present/trace/histogram.h"

#include "aggregate/span_labels.h"
#include "base/numbers.h"
#include "base/sort.h"
#include "query/selector.h"
#include "text/quantities.h"

#include <cmath>

namespace flamelet {
namespace {

// Round bar edges that cover both values. They are logarithmic if the values are far apart.
std::vector<double> edgesAround(double least, double most) {
  constexpr double kBars = 40;
  std::vector<double> edges;
  if (most < 20 * std::max(least, 1.0)) {
    const double step = roundStep(std::max(most - least, most / 10) / kBars);
    for (double index = std::floor(least / step); edges.empty() || edges.back() <= most; ++index)
      edges.push_back(index * step);
    return edges;
  }
  const std::vector<double> steps = most < 1e4 * least ? std::vector<double>{10, 12, 15, 20, 25, 30, 40, 50, 60, 80}
                                                       : std::vector<double>{10, 20, 50};
  edges = {0};
  for (double decade = 1; edges.back() <= most; decade *= 10) {
    for (const double step : steps) {
      if (step * decade <= least) edges.clear();
      if (edges.empty() || edges.back() <= most) edges.push_back(step * decade);
    }
  }
  return edges;
}

std::string durationClause(Relation relation, double ns) {
  const auto [size, unit] = ns >= 1e9 ? std::pair(1e9, "s") : std::pair(1e6, "ms");
  const std::string bound = ns >= 1e6 ? exactText(ns / size) + unit : exactText(ns) + "ns";
  return textOf(Clause{.key = std::string(kTraceDurationKey), .relation = relation, .value = bound});
}

} // namespace

int64_t percentileOf(std::span<const int64_t> sorted, double share) {
  const auto rank = static_cast<size_t>(std::ceil((share * static_cast<double>(sorted.size())) - 1e-9));
  return sorted[std::max<size_t>(rank, 1) - 1];
}

Result<Histogram> durationHistogram(TraceSet& set, const ViewState& state, const PatternCompiler& patterns) {
  Selector rest = parseSelector(state.query.selector).value_or(Selector{});
  const bool isBrushed =
      std::erase_if(rest.clauses, [](const Clause& clause) { return clause.key == kTraceDurationKey; }) > 0;
  const auto all = tracesPassing(set, state, textOf(rest), patterns);
  const auto chosen = isBrushed ? tracesPassing(set, state, state.query.selector, patterns) : all;
  if (!all || !chosen) return std::unexpected(all ? chosen.error() : all.error());
  const auto durationsOf = [](const std::vector<const TraceSummary*>& traces, bool onlyFailed) {
    std::vector<int64_t> durations;
    for (const TraceSummary* trace : traces) {
      if (trace->durationNs && (!onlyFailed || trace->errors > 0)) durations.push_back(*trace->durationNs);
    }
    sortStably(durations);
    return durations;
  };
  const std::vector<int64_t> durations = durationsOf(*all, false);
  const std::vector<int64_t> failed = durationsOf(*all, true);
  const std::vector<int64_t> brushed = durationsOf(*chosen, false);
  const std::vector<double> edges =
      durations.empty() ? std::vector<double>(1)
                        : edgesAround(static_cast<double>(durations.front()), static_cast<double>(durations.back()));
  const auto countIn = [&](const std::vector<int64_t>& sorted, size_t bar) {
    const auto below = [&](double edge) {
      return std::ranges::lower_bound(sorted, edge, {}, [](int64_t ns) { return static_cast<double>(ns); });
    };
    return static_cast<uint64_t>(below(edges[bar + 1]) - below(edges[bar]));
  };
  const auto bars = std::views::iota(size_t{0}, edges.size() - 1);
  uint64_t tallest = 1;
  for (const size_t bar : bars) tallest = std::max(tallest, countIn(durations, bar));
  Histogram histogram{.rest = textOf(rest), .isBrushed = isBrushed};
  for (const int percent : {50, 90, 99}) {
    if (brushed.empty()) break;
    histogram.percentiles.push_back(
        {.label = concat('P', percent), .text = durationText(percentileOf(brushed, percent / 100.0))});
  }
  for (const size_t bar : bars) {
    const uint64_t count = countIn(durations, bar);
    const auto errors = static_cast<double>(countIn(failed, bar));
    histogram.bars.push_back(
        {.from = quantityText(edges[bar], "ns"),
         .text = concat(quantityText(edges[bar], "ns"), " to under ", quantityText(edges[bar + 1], "ns"), ": ",
                        countText(count, "trace"),
                        errors == 0 ? "" : concat(", ", fullQuantityText(errors, ""), " with errors")),
         .height = static_cast<double>(count) / static_cast<double>(tallest),
         .failed = count == 0 ? 0 : errors / static_cast<double>(count),
         .isChosen = countIn(brushed, bar) > 0,
         .atLeast = durationClause(Relation::AtLeast, edges[bar]),
         .below = durationClause(Relation::Below, edges[bar + 1])});
  }
  return histogram;
}

} // namespace flamelet
