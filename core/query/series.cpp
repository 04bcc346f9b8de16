#include "query/series.h"

#include "base/sort.h"

namespace flamelet {
namespace {

// `partOf` gives each sample's part; the empty one counts only in the totals.
Series seriesOf(const Profile& profile, const Metric& metric, std::vector<RecordingId> recordings,
                const Column<SampleId, StringId>& partOf, size_t most) {
  Column<RecordingId, size_t> positions(profile.recordings.size(), SIZE_MAX);
  for (size_t position = 0; position < recordings.size(); ++position) positions[recordings[position]] = position;
  Series series{.recordings = std::move(recordings)};
  series.totals.resize(series.recordings.size());
  Column<StringId, double> sums(1);
  for (const SampleId sample : metric.values.ids()) {
    if (positions[profile.samples.recording[sample]] == SIZE_MAX) continue;
    sums.resize(std::max<size_t>(sums.size(), indexOf(partOf[sample]) + 1));
    sums[partOf[sample]] += std::abs(metric.values[sample]);
  }
  for (const StringId part : idRange<StringId>(1, sums.size())) {
    if (sums[part] > 0) series.parts.push_back(part);
  }
  sortStably(series.parts, {}, [&](StringId part) { return -sums[part]; });
  series.parts.resize(std::min(series.parts.size(), most));
  series.values.resize(series.parts.size(), series.totals);
  Column<StringId, size_t> rows(sums.size(), SIZE_MAX);
  for (size_t row = 0; row < series.parts.size(); ++row) rows[series.parts[row]] = row;
  for (const SampleId sample : metric.values.ids()) {
    const size_t position = positions[profile.samples.recording[sample]];
    if (position == SIZE_MAX) continue;
    series.totals[position] += metric.values[sample];
    if (rows[partOf[sample]] != SIZE_MAX) series.values[rows[partOf[sample]]][position] += metric.values[sample];
  }
  return series;
}

} // namespace

std::string sortableName(std::string_view name) {
  constexpr size_t kDigits = 20;
  std::string padded;
  for (size_t at = 0; at < name.size(); ++at) {
    if (isDigit(name[at]) && (at == 0 || !isDigit(name[at - 1]))) {
      const size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
      padded.append(kDigits - std::min(digits, kDigits), '0');
    }
    padded += name[at];
  }
  return padded;
}

std::vector<RecordingId> seriesOrder(const Profile& profile) {
  const bool hasTimes =
      std::ranges::all_of(profile.recordings, [](const Recording& one) { return one.startNs.has_value(); });
  Column<RecordingId, std::pair<int64_t, std::string>> keys;
  std::vector<RecordingId> order;
  for (const Recording& recording : profile.recordings)
    order.push_back(keys.add({hasTimes ? recording.startNs.value_or(0) : 0, sortableName(recording.name)}));
  sortStably(order, [&](RecordingId one, RecordingId other) { return keys[one] < keys[other]; });
  return order;
}

Series seriesByFunction(const QueryResult& result, const Metric& metric, std::vector<RecordingId> recordings,
                        size_t most) {
  const StackTree& stacks = result.stacks;
  Column<StackId, GroupId> owners(1);
  for (const StackId stack : parentsFirst(stacks.parent))
    owners.add(result.origins().isOwn(stacks.group[stack]) ? stacks.group[stack] : owners[stacks.parent[stack]]);
  Column<SampleId, GroupId> parts;
  for (const StackId stack : stacks.ofSample) {
    if (stack == kNone<StackId>)
      parts.add(GroupId::Empty);
    else
      parts.add(owners[stack] == GroupId::Empty ? stacks.group[stack] : owners[stack]);
  }
  return seriesOf(*result.profile, metric, std::move(recordings), parts, most);
}

Series seriesByLabel(const Profile& profile, const Metric& metric, std::string_view key, size_t most) {
  const Column<LabelSetId, StringId> values = labelValuesOf(profile, {key});
  Column<SampleId, StringId> parts;
  for (const SampleId sample : profile.samples.stack.ids()) parts.add(values[profile.samples.labels[sample]]);
  return seriesOf(profile, metric, seriesOrder(profile), parts, most);
}

} // namespace flamelet
