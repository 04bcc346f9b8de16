#include "compare/base_choice.h"

#include "base/sort.h"
#include "base/text.h"
#include "query/series.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// Negative for words such as `before`, and positive for `after`. They add up, so a word that all names have cancels
// out.
int sideInName(std::string_view name) {
  std::string words;
  for (size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && isUpper(name[at]) && isLower(name[at - 1])) words += ' ';
    words += isLower(toLower(name[at])) ? toLower(name[at]) : ' ';
  }
  int side = 0;
  for (std::string_view rest = words; !rest.empty();) {
    const std::string_view word = takeWord(rest);
    if (isOneOf(word, {"before", "base", "baseline"})) side -= 4;
    if (word == "after") side += 4;
    if (isOneOf(word, {"old", "prev", "previous", "main", "master", "orig", "original", "pre", "control"})) --side;
    if (isOneOf(word, {"new", "next", "head", "patched", "fixed", "post", "current", "candidate", "pr"})) ++side;
  }
  return side;
}

} // namespace

BaseChoice chooseBase(const std::vector<Candidate>& candidates) {
  BaseChoice choice;
  if (candidates.empty()) return choice;
  const auto isSameTime = [&](const Candidate& one) { return one.startedAt == candidates.front().startedAt; };
  const bool hasTimes = !std::ranges::contains(candidates, std::optional<double>(), &Candidate::startedAt) &&
                        !std::ranges::all_of(candidates, isSameTime);
  std::vector<std::pair<double, std::string>> keys;
  std::vector<int> sides;
  for (const auto& [name, startedAt] : candidates) {
    choice.rows.push_back(
        {.candidate = keys.size(),
         .time = startedAt ? utcText(static_cast<int64_t>(std::clamp(*startedAt, 0.0, 9e9) * 1e9)) : ""});
    keys.emplace_back(hasTimes ? startedAt.value_or(0) : 0, sortableName(name));
    sides.push_back(sideInName(name));
  }
  std::vector<BaseChoice::Row>& rows = choice.rows;
  sortStably(rows, [&](const auto& one, const auto& other) { return keys[one.candidate] < keys[other.candidate]; });
  const auto [earliest, latest] = std::ranges::minmax(sides);
  if (earliest == latest) {
    rows.front().isBase = true;
    choice.reason = hasTimes ? "The base is the earliest recording." : "The base is the first by name.";
    return choice;
  }
  for (BaseChoice::Row& row : rows) row.isBase = 2 * sides[row.candidate] < earliest + latest;
  // Names make the groups. If one group was recorded wholly before the other, that decides which is the base.
  if (hasTimes && std::ranges::is_sorted(rows, {}, &BaseChoice::Row::isBase)) {
    for (BaseChoice::Row& row : rows) row.isBase = !row.isBase;
    choice.reason = "The base is what was recorded first, although the names suggest the opposite.";
  } else {
    const bool doTimesAgree = hasTimes && std::ranges::is_sorted(rows, std::greater{}, &BaseChoice::Row::isBase);
    choice.reason = doTimesAgree ? "The base is what was recorded first." : "The base was chosen by the names.";
  }
  return choice;
}

} // namespace flamelet
