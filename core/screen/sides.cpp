#include "screen/sides.h"

#include "model/stored_sides.h"
#include "present/profile/siblings.h"
#include "query/selector.h"
#include "state/view_state.h"

#include <bit>

namespace flamelet {
namespace {

std::vector<std::string> recordingNames(const Content& content) {
  std::vector<std::string> names;
  if (content.profile) {
    for (const Recording& recording : content.profile->recordings) names.push_back(recording.name);
  } else {
    for (const Traces::File& file : content.traces->files) names.push_back(file.name);
  }
  return names;
}

Side sideLabelled(std::string_view key, std::string_view value) {
  return {.selector = textOf(Clause{.key = std::string(key), .value = std::string(value)})};
}

// The sides of a `pprof -diff_base` file, a speedscope export of a diff, or folded stacks with two counts.
std::optional<Comparison> sidesWithin(const Content& content) {
  if (!content.profile) return std::nullopt;
  const Profile& profile = *content.profile;
  if (const std::optional<SideLabel> label = sideLabelOf(profile))
    return Comparison{.base = sideLabelled(label->key, label->base), .next = sideLabelled(label->key, label->next)};
  if (!hasBeforeAndAfter(profile)) return std::nullopt;
  return Comparison{.base = {.metric = "before"}, .next = {.metric = "after"}};
}

// A snapshot's view comes first, because the user may have swapped the sides.
std::optional<Comparison> storedSides(const SnapshotHeader& header, std::vector<std::string> recordings) {
  if (header.sides == kNoSides) return std::nullopt;
  const auto hasRecordings = [&](const Side& side) {
    return !side.files.empty() && std::ranges::all_of(side.files, [&](const std::string& file) {
      return std::ranges::contains(recordings, file);
    });
  };
  const Comparison viewed =
      parseViewState(header.viewState).value_or(ViewState{}).query.comparison.value_or(Comparison{});
  if (hasRecordings(viewed.base) && hasRecordings(viewed.next) && viewed.base.files != viewed.next.files)
    return Comparison{.base = {.files = viewed.base.files}, .next = {.files = viewed.next.files}};

  Comparison sides;
  if (const std::optional<JsonTree> json = parseJson(header.sides); json && readJson(*json, sides)) return sides;

  // The first release stored only the view, which may compare two selectors within the new side.
  if (!hasRecordings(viewed.next)) return std::nullopt;
  const std::vector<std::string>& files = viewed.next.files;
  std::erase_if(recordings, [&](const std::string& name) { return std::ranges::contains(files, name); });
  if (recordings.empty()) return std::nullopt;
  return Comparison{.base = {.files = std::move(recordings)}, .next = {.files = files}};
}

std::optional<Comparison> ownSides(const Document& document) {
  const auto stored = document.header ? storedSides(*document.header, recordingNames(document.content)) : std::nullopt;
  return stored ? stored : sidesWithin(document.content);
}

} // namespace

InputSides inputSidesOf(const Document& input) {
  InputSides sides{.name = input.name};
  const std::vector<std::string> files = ownSides(input).value_or(Comparison{}).next.files;
  for (const std::string& name : recordingNames(input.content))
    sides.isNew.push_back(std::ranges::contains(files, name) ? 1 : 0);
  if (!std::ranges::contains(sides.isNew, 1)) std::ranges::fill(sides.isNew, 1);
  // Negated, so that it also passes the samples of other inputs, which lack the label.
  const std::string base = sidesWithin(input.content).value_or(Comparison{}).base.selector;
  for (const Clause& clause : clausesOf(base)) sides.selector = textOf(oppositeOf(clause));
  return sides;
}

OpenFiles openFilesOf(Document& document, std::span<const InputSides> inputs, size_t baseCount) {
  OpenFiles files{.recordings = recordingNames(document.content)};
  Comparison sides;
  const auto recordingInputs =
      std::ranges::count_if(inputs, [](const InputSides& input) { return !input.name.empty(); });
  std::array<std::vector<std::string>, 2> names;
  for (size_t index = 0; index < inputs.size(); ++index) {
    const InputSides& input = inputs[index];
    if (input.name.empty()) continue;
    names[index < baseCount ? 0 : 1].push_back(input.name);
    Side& side = index < baseCount ? sides.base : sides.next;
    for (const uint8_t isNew : input.isNew) {
      if (isNew != 0) side.files.push_back(files.recordings[files.inputOfRecording.size()]);
      files.inputOfRecording.push_back(index);
    }
    if (index < baseCount) files.baseRecordings = files.inputOfRecording.size();
    if (!side.selector.contains(input.selector))
      side.selector += concat(side.selector.empty() ? "" : ", ", input.selector);
    if (recordingInputs == 1 || !input.holdsBase()) continue;
    document.warnings.add("two-sided-file",
                          concat(input.name, " holds both sides of a comparison. ",
                                 baseCount > 0 ? "Only one is used: the new side, unless you chose the other."
                                               : "Both were merged with the other files."));
  }
  if (const auto warning = strayFileWarning(names[0], names[1])) document.warnings.add("wrong-side", *warning);
  files.sides = baseCount > 0 ? std::optional(std::move(sides)) : ownSides(document);
  return files;
}

bool addsSides(const QueryResult& result, const Comparison& sides, const PatternCompiler& patterns) {
  // pprof stores its base negated, so the sum is the difference, as pprof itself shows it.
  if (!result.base && sides.base.files.empty() && sides.base.selector.starts_with(kPprofBaseKey)) return false;
  const Result<SampleFlags> isBase = samplesOf(*result.profile, sides.base, "", patterns);
  const Result<SampleFlags> isNew = samplesOf(*result.profile, sides.next, "", patterns);
  if (!isBase || !isNew) return false;
  const auto mixesSides = [&](const Metric& metric) {
    unsigned seen = 0; // a bit for each of: neither side, the base, the new side, both
    for (const SampleId sample : metric.values.ids()) {
      if (metric.values[sample] != 0) seen |= 1U << ((*isBase)[sample] + (2U * (*isNew)[sample]));
    }
    return std::popcount(seen) > 1;
  };
  return mixesSides(result.metric) || (result.base && mixesSides(*result.base));
}

} // namespace flamelet
