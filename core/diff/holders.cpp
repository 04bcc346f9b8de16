#include "diff/holders.h"

#include "base/sort.h"
#include "symbols/names.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

struct Declaration {
  std::string_view file;
  uint32_t line = UINT32_MAX; // the first that has a sample, if the file gives no declarations
  bool isAnonymous = false;
  GroupId group{};
};

// Lines differ between builds, so these are one side's.
std::vector<Declaration> declarationsOn(const QueryResult& result, const Metric& side) {
  const Profile& profile = *result.profile;
  const Column<StackId, double> widths = stackWidthsOf(result.stacks, side.values, nullptr);
  Column<FrameId, uint8_t> isSeen(profile.frames.size());
  Column<GroupId, Declaration> byGroup(result.grouping.names.size());
  for (const StackId stack : parentsFirst(result.stacks.parent)) {
    const FrameId frame = result.stacks.frame[stack];
    const GroupId group = result.stacks.group[stack];
    if (widths[stack] == 0 || !result.origins().isOwn(group) || std::exchange(isSeen[frame], 1) != 0) continue;
    const auto [file, line] = sourceOf(profile, frame);
    if (line == 0 || line >= byGroup[group].line) continue;
    const Symbol symbol = readSymbol(profile, frame);
    const bool isNameless = isAnonymous(symbol.stem.empty() ? symbol.name : symbol.stem);
    byGroup[group] = {.file = file, .line = line, .isAnonymous = isNameless, .group = group};
  }
  std::vector<Declaration> declarations;
  std::ranges::copy_if(byGroup, std::back_inserter(declarations),
                       [](const Declaration& one) { return !one.file.empty(); });
  sortStably(declarations, {}, [](const Declaration& one) { return std::tuple(one.file, one.line, one.isAnonymous); });
  return declarations;
}

void addAnonymous(const QueryResult& result, const Metric& side, Column<GroupId, Holder>& holders) {
  Declaration named;
  for (const Declaration& declaration : declarationsOn(result, side)) {
    if (!declaration.isAnonymous) {
      named = declaration;
    } else {
      holders[declaration.group] = {.kind = Holder::Kind::Preceding,
                                    .group = named.file == declaration.file ? named.group : kNone<GroupId>};
    }
  }
}

} // namespace

Column<GroupId, Holder> holdersOf(const QueryResult& result) {
  const Grouping& grouping = result.grouping;
  Column<GroupId, Holder> holders(grouping.names.size());
  if (result.profile->isOfSpans() || grouping.by != GroupBy::Function) return holders;
  bool hasAnonymous = false;
  for (const GroupId group : holders.ids()) {
    if (!result.origins().isOwn(group)) continue;
    const std::string_view name = grouping.names[group];
    hasAnonymous |= name.contains("anonymous") || startsWithAny(name, {"<", "{"}) || name.contains(" - <");
    if (const std::string holder = holderOf(name); !holder.empty())
      holders[group] = {.kind = Holder::Kind::Named, .group = grouping.find(holder)};
  }
  if (!hasAnonymous) return holders;
  if (result.base) addAnonymous(result, *result.base, holders);
  addAnonymous(result, result.metric, holders);
  return holders;
}

} // namespace flamelet
