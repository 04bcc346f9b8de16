#include "base/units.h"
#include "export/stack_formats.h"
#include "json/json_writer.h"

namespace flamelet {
namespace {

// The file's table of frames. It has only those that a written sample refers to, so it names nothing that was filtered
// out.
using UsedGroups = Interner<uint32_t, GroupId>;

UsedGroups usedGroupsOf(const QueryResult& result) {
  const CallTree& tree = result.tree;
  Column<NodeId, uint8_t> isUsed(tree.parent.size());
  for (const SampleId sample : result.metric.values.ids()) {
    if (result.metric.values[sample] > 0 || (result.base && result.base->values[sample] > 0))
      isUsed[tree.nodeOfStack[result.stacks.ofSample[sample]]] = 1;
  }
  GroupFlags isUsedGroup(result.grouping.names.size());
  for (const NodeId node : childrenFirst(tree.parent)) {
    isUsed[tree.parent[node]] |= isUsed[node];
    isUsedGroup[tree.group[node]] |= isUsed[node];
  }
  UsedGroups groups;
  for (const GroupId group : isUsedGroup.ids()) {
    if (isUsedGroup[group] != 0) groups.intern(group);
  }
  return groups;
}

void writeSampled(JsonWriter& json, const QueryResult& result, const UsedGroups& groups, const Metric& metric,
                  std::string_view name, std::string& loss, const Spill& spill) {
  const UnitScale scale = scaleOf(metric.unit);
  std::vector<SampleId> samples;
  double total = 0;
  for (const SampleId sample : metric.values.ids()) {
    if (metric.values[sample] < 0) loss = "speedscope has no negative values, so those samples were left out.";
    if (metric.values[sample] <= 0) continue;
    samples.push_back(sample);
    total += metric.values[sample] * scale.factor;
  }
  json.field("type", "sampled");
  json.field("name", name);
  json.field("unit", std::array{"nanoseconds", "bytes", "none"}[static_cast<size_t>(scale.dimension)]);
  json.field("startValue", 0);
  json.field("endValue", total);
  json.key("samples").array(samples, [&](SampleId sample) {
    json.array(groupsDownTo(result.tree, result.tree.nodeOfStack[result.stacks.ofSample[sample]]),
               [&](GroupId group) { json.value(groups.find(group)); });
    json.spillIfLong(spill);
  });
  json.key("weights").array(samples, [&](SampleId sample) {
    json.value(metric.values[sample] * scale.factor);
    json.spillIfLong(spill);
  });
}

} // namespace

Exported asSpeedscope(const QueryResult& result, std::string_view name, const Spill& spill) {
  const Grouping& grouping = result.grouping;
  std::vector<std::pair<const Metric*, std::string_view>> sides = {
      {&result.metric, result.base ? "new" : std::string_view(result.metric.name)}};
  if (result.base) sides.emplace_back(&*result.base, "base");
  const UsedGroups groups = usedGroupsOf(result);
  Exported exported;
  exported.bytes = jsonObject([&](JsonWriter& json) {
    json.field("$schema", "https://www.speedscope.app/file-format-schema.json");
    json.field("exporter", "flamelet");
    json.field("name", name);
    json.key("shared").object([&] {
      json.key("frames").objects(groups.values(), [&](GroupId group) {
        json.field("name", grouping.names[group]);
        const std::string_view file = grouping.by >= GroupBy::File ? fileNamedBy(*result.profile, grouping, group)
                                                                   : fileOf(*result.profile, grouping, group);
        if (!file.empty()) json.field("file", file);
      });
    });
    json.key("profiles").objects(sides, [&](const auto& side) {
      writeSampled(json, result, groups, *side.first, side.second, exported.loss, spill);
    });
  });
  return exported;
}

} // namespace flamelet
