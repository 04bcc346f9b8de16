#include "symbols/cut_names.h"

namespace flamelet {
namespace {

bool isLaterPiece(std::string_view name) {
  return name.starts_with(' ') && name.find_first_of("])") != std::string_view::npos;
}

bool hasOpenBracket(std::string_view name) {
  constexpr size_t kLongestName = 4096; // or a deep stack of pieces would take quadratic time
  const auto countOf = [&](char byte) { return std::ranges::count(name, byte); };
  return name.size() < kLongestName && (countOf('[') > countOf(']') || countOf('(') > countOf(')'));
}

} // namespace

void rejoinCutNames(Profile& profile) {
  const auto isPiece = [&](const Function& function) { return isLaterPiece(profile.strings[function.name]); };
  if (std::ranges::none_of(profile.functions, isPiece)) return;
  profile.areStacksDistinct = false;
  auto& [parents, frames] = profile.stacks;
  const auto functionAt = [&](StackId stack) { return profile.functions[profile.frames[frames[stack]].function]; };
  Interner<uint32_t, uint64_t> joined;
  const size_t firstJoined = profile.frames.size();
  for (const StackId stack : parentsFirst(parents)) {
    Function function = functionAt(stack);
    if (parents[stack] == kRoot<StackId> || !isPiece(function)) continue;
    const StringId start = functionAt(parents[stack]).name;
    if (!hasOpenBracket(profile.strings[start])) continue;
    const FrameId piece = frames[stack];
    frames[stack] = idAt<FrameId>(firstJoined + joined.intern(pairOf(start, piece)));
    if (indexOf(frames[stack]) < profile.frames.size()) continue;
    function.piece = function.name;
    function.name = profile.strings.intern(concat(profile.strings[start], ';', profile.strings[function.piece]));
    profile.frames[profile.frames.add(profile.frames[piece])].function = profile.functions.add(function);
    if (!profile.lineages.empty()) profile.lineages.add(profile.lineages[piece]);
  }
}

} // namespace flamelet
