#include "read/cpuprofile/cpuprofile_reader.h"

#include "base/text.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/common/v8_profile.h"
#include "json/json_integers.h"

#include <cmath>

namespace flamelet::cpuprofile {
namespace {

class CpuProfileReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    if (log.metrics().empty()) v8::timeMetric(log);
    return std::move(log).finish(0);
  }

private:
  // The old layout nests its nodes under `head`, and counts lines from 1.
  enum class Level : uint8_t { Wrapper, OldNode, OldChildren };

  struct Parts {
    v8::Tree tree;
    bool hasNodes = false;
    bool isOld = false;
    Column<SampleId, StringId> samples;
    Column<SampleId, double> deltas;
    Column<SampleId, double> timestamps;
    std::optional<double> start;
    std::optional<double> end;
  };

  Plan plan(std::string_view key, char opening) override {
    const Level level = levels_.empty() ? Level::Wrapper : levels_.back();
    if (opening == '{' && (level == Level::OldChildren || (level == Level::Wrapper && key == "head"))) {
      oldNodes_.emplace_back();
      return enter(Level::OldNode);
    }
    if (level != Level::Wrapper) return opening == '[' && key == "children" ? enter(Level::OldChildren) : Plan::Skip;
    if (key.empty() || wrapperKeyOf(key)) return enter(Level::Wrapper);
    list_ = key;
    return opening == '[' && isOneOf(key, {"nodes", "samples", "timeDeltas", "timestamps"}) ? Plan::Elements
                                                                                            : Plan::Skip;
  }

  Plan enter(Level level) {
    levels_.push_back(level);
    return Plan::Enter;
  }

  void leave() override {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level == Level::Wrapper && parts_.hasNodes) addProfile(std::exchange(parts_, {}));
    if (level != Level::OldNode) return;
    const v8::Node node = std::move(oldNodes_.back());
    oldNodes_.pop_back();
    if (!oldNodes_.empty()) oldNodes_.back().children.push_back(node.id);
    parts_.tree.add(node, log);
    parts_.hasNodes = parts_.isOld = true;
  }

  void passScalar(std::string_view key, std::string_view token) override {
    if (levels_.back() == Level::OldNode) return oldNodes_.back().set(key, textOfToken(token), 1);
    if (key == "startTime") parts_.start = numberOf(key, textOfToken(token));
    if (key == "endTime") parts_.end = numberOf(key, textOfToken(token));
  }

  void read(std::string_view array) override {
    if (isOneOf(list_, {"samples", "timeDeltas"}) && readIntegers(array, integers_)) {
      if (list_ == "samples") return parts_.tree.referAll(integers_, parts_.samples);
      for (const int32_t delta : integers_) parts_.deltas.add(delta);
      return;
    }
    const bool areNodes = list_ == "nodes";
    parser.eachValue(array, concat("profile's ", excerpt(list_)), [&](json::value value) {
      if (areNodes) {
        parts_.tree.add(v8::readNode(value), log);
        parts_.hasNodes = true;
      } else if (list_ == "samples") {
        parts_.samples.add(parts_.tree.refer(scalarText(value)));
      } else {
        (list_ == "timeDeltas" ? parts_.deltas : parts_.timestamps).add(numberOf(list_, scalarText(value)));
      }
    });
  }

  void addProfile(Parts parts) {
    if (parts.samples.empty()) return parts.tree.addHitCounts(log);
    const double unit = parts.isOld ? 1e6 : 1;
    double clock = parts.start.value_or(0) * unit;
    if (parts.deltas.empty()) {
      double before = clock;
      for (const double time : parts.timestamps) parts.deltas.add(time - std::exchange(before, time));
    }
    Column<SampleId, double> times = v8::timesOf(std::move(parts.deltas), parts.samples.size(), clock, log.warnings());
    v8::addTicks({.nodes = std::move(parts.samples), .microseconds = std::move(times)},
                 parts.end.transform([&](double end) { return std::round(end * unit); }), parts.tree, kRoot<LabelSetId>,
                 log);
  }

  std::vector<Level> levels_;
  std::vector<v8::Node> oldNodes_;
  std::string list_;
  PlainVector<int32_t> integers_;
  Parts parts_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<CpuProfileReader>(context); }

} // namespace flamelet::cpuprofile
