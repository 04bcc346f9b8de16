#include "read/pyroscope/pyroscope_reader.h"

#include "base/text.h"
#include "base/units.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"

namespace flamelet::pyroscope {
namespace {

struct Graph {
  std::vector<StringId> names;
  std::vector<PlainVector<double>> levels;
  std::string format;
  std::string units;
  double sampleRate = 0;
  bool hasSideTotals = false;

  // The query API's diff has no `format`.
  bool isDiff() const { return format.empty() ? hasSideTotals : format == "double"; }
};

// A level lists its nodes from left to right. Each has, for each side, its gap from the node before, its total and its
// self value, and then its name's index.
class GraphReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    if (graph_.levels.empty() && graph_.names.empty())
      throw NoRecording(R"(This looks like Pyroscope's JSON, but its flame graph has no "names" and no "levels".)");
    addMetrics();
    std::vector<Box> callers;
    for (const PlainVector<double>& level : graph_.levels)
      callers = readLevel(level, callers, &level == graph_.levels.data());
    return std::move(log).finish(graph_.isDiff() ? 1 : log.metrics().size() - 1);
  }

private:
  struct Box {
    double right = 0;
    StackId stack{};
  };

  Plan plan(std::string_view key, char opening) override {
    if (opening == '{' && isOneOf(key, {"flamebearer", "flamegraph"}) && std::exchange(hasGraph_, true))
      throw BadInput("The file has several of Pyroscope's flame graphs. Open them as files of their own.");
    if (key.empty() || wrapperKeyOf(key) || isOneOf(key, {"flamebearer", "flamegraph", "metadata"})) return Plan::Enter;
    isInNames_ = key == "names";
    return opening == '[' && isOneOf(key, {"names", "levels"}) ? Plan::Elements : Plan::Skip;
  }

  void leave() override {}

  void passScalar(std::string_view key, std::string_view token) override {
    if (key == "format") graph_.format = textOfToken(token);
    if (key == "units") graph_.units = textOfToken(token);
    if (key == "sampleRate") graph_.sampleRate = numberOf(key, textOfToken(token));
    graph_.hasSideTotals |= key == "leftTicks" || key == "rightTicks";
  }

  void read(std::string_view array) override {
    parser.eachValue(array, isInNames_ ? "name" : "level", [&](json::value value) {
      if (isInNames_) return graph_.names.push_back(log.builder().string(scalarText(value)));
      PlainVector<double>& level = graph_.levels.emplace_back();
      const auto addNumbers = [&](std::string_view /*key*/, json::value list) {
        eachItem(list, [&](json::value number) { level.push_back(numberOf("levels", scalarText(number))); });
      };
      if (isOfType(value, json::json_type::object)) return eachField(value, addNumbers);
      addNumbers("", value);
    });
  }

  void addMetrics() {
    const std::string_view units = graph_.units;
    const bool areSamples = isOneOf(units, {"samples", "trace_samples"});
    const double periodNs = graph_.sampleRate >= 1 ? 1e9 / graph_.sampleRate : 0;
    Metric metric{.name = std::string(units), .unit = "count"};
    if (units.empty()) metric = {.name = "value", .unit = "count", .isUnitAssumed = true};
    if (units == "lock_samples") metric.name = "contentions";
    if (units == "lock_nanoseconds") metric = {.name = "delay", .unit = "nanoseconds"};
    if (scaleOf(units).dimension == Dimension::Size) metric = {.name = "size", .unit = std::string(units)};
    if (scaleOf(units).dimension == Dimension::Time) metric = {.name = "time", .unit = std::string(units)};
    if (areSamples && periodNs == 1) metric = {.name = "time", .unit = "nanoseconds"};
    if (areSamples && periodNs != 1)
      metric = {.name = "samples", .unit = "count", .kind = MetricKind::Sampled, .valuePerSample = 1};
    for (const std::string_view name : graph_.isDiff() ? std::vector<std::string_view>{"before", "after"}
                                                       : std::vector<std::string_view>{metric.name}) {
      Metric& added = log.metrics()[log.metric(name, metric.unit, metric.kind)];
      added.valuePerSample = metric.valuePerSample;
      added.isUnitAssumed = metric.isUnitAssumed;
    }
    if (metric.kind == MetricKind::Sampled && !graph_.isDiff()) periodNs_ = periodNs;
  }

  // A node may be empty on one side of a diff, so positions are the sums of both sides.
  std::vector<Box> readLevel(const PlainVector<double>& numbers, std::span<const Box> callers, bool isTop) {
    const size_t sides = graph_.isDiff() ? 2 : 1;
    const size_t stride = (3 * sides) + 1;
    if (numbers.size() % stride != 0)
      throw BadInput(concat("Pyroscope's JSON is damaged: a level has ", numbers.size(), " numbers, but a node has ",
                            stride, '.'));
    std::vector<Box> boxes;
    double right = 0;
    for (size_t at = 0; at < numbers.size(); at += stride) {
      const std::span<const double> node(&numbers[at], stride);
      const double left = right + node[0] + (sides == 2 ? node[3] : 0);
      right = left + node[1] + (sides == 2 ? node[4] : 0);
      if (right == left) continue;
      while (!callers.empty() && callers.front().right <= left) callers = callers.subspan(1);
      if (!isTop && callers.empty()) throw BadInput("Pyroscope's JSON is damaged: a node has no parent.");
      boxes.push_back({.right = right, .stack = isTop ? kRoot<StackId> : stackOf(callers.front().stack, node)});
      if (node[2] == 0 && node[stride - 2] == 0) continue;
      log.addSample(boxes.back().stack, kRoot<LabelSetId>);
      log.setValue(0, node[2]);
      if (sides == 2) log.setValue(1, node[5]);
      if (periodNs_ > 0) log.setTicks("time", node[2], periodNs_);
    }
    return boxes;
  }

  StackId stackOf(StackId callers, std::span<const double> node) {
    if (node.back() < 0 || node.back() >= static_cast<double>(graph_.names.size()))
      throw BadInput("Pyroscope's JSON is damaged: a node's name is not among its \"names\".");
    std::string_view name = log.builder().text(graph_.names[static_cast<size_t>(node.back())]);
    if (name == "other") {
      name = kPrunedName;
      log.warnings().add("pruned-frames", "Pyroscope joined small frames into ones named [other], so some totals are "
                                          "low. Export with a larger maximum of nodes, or as pprof.");
    }
    return log.builder().stacks().child(callers, log.builder().frameNamed(name));
  }

  Graph graph_;
  double periodNs_ = 0; // if samples are converted to time too
  bool hasGraph_ = false;
  bool isInNames_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<GraphReader>(context); }

} // namespace flamelet::pyroscope
