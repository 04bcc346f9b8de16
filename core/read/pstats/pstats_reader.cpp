#include "read/pstats/pstats_reader.h"

#include "base/text.h"
#include "read/common/call_graph.h"
#include "read/pstats/marshal.h"

#include <cmath>

namespace flamelet::pstats {
namespace {

// The file maps (file, line, name) to (primitive calls, calls, self seconds, total seconds, callers). `callers` maps
// the same keys to (calls, primitive calls, self seconds, total seconds), or from the `profile` module to the calls
// alone.
class PstatsReader final : public Reader {
public:
  explicit PstatsReader(const ReadContext& context) : log_(context.warnings) { graph_.takeCallsAsProportions(calls_); }

  size_t consume(std::string_view bytes, bool isEnd) override {
    const size_t given = bytes.size();
    while (const std::optional<Unmarshaller::Entry> entry = objects_.takeEntry(bytes)) readFunction(*entry);
    if (objects_.isAtEnd() && !bytes.empty())
      throw BadInput("The pstats file has more data after its end. If it is several files, open each on its own.");
    if (bytes.size() > kLargestItem)
      throw BadInput(concat("An entry of the pstats file is longer than the limit of ", kLargestItemText, "."));
    if (isEnd && !objects_.isAtEnd()) throw BadInput("The pstats file is cut short, and cannot be read in part.");
    return given - bytes.size();
  }

  Content finish() override {
    graph_.addSamples();
    return std::move(log_).finish(time_);
  }

private:
  static void require(bool holds) {
    if (!holds) throw NoRecording("This is data from Python's marshal, but it is not laid out as a profile is.");
  }

  std::span<const ObjectId> tupleAt(ObjectId id, size_t size) const {
    require(objects_[id].type == Object::Type::Tuple && objects_[id].itemCount == size);
    return objects_.itemsOf(id);
  }

  double wholeAt(ObjectId id, double factor = 1) const {
    require(objects_[id].type == Object::Type::Number && std::abs(objects_[id].number) < 1e20);
    return std::round(objects_[id].number * factor);
  }

  VertexId vertexOf(ObjectId key) {
    const std::span<const ObjectId> place = tupleAt(key, 3);
    require(objects_[place[0]].type == Object::Type::Text && objects_[place[2]].type == Object::Type::Text);
    const std::string_view file = objects_.textOf(place[0]);
    const auto line = static_cast<uint32_t>(std::clamp(wholeAt(place[1]), 0.0, 4e9));
    // A built-in function's file is `~`. No line has a cost of its own, so frames have none.
    ProfileBuilder& builder = log_.builder();
    const FunctionId function = builder.function({.name = builder.string(objects_.textOf(place[2])),
                                                  .file = builder.string(file == "~" ? "" : file),
                                                  .line = line});
    const size_t known = frames_.size();
    const VertexId vertex = frames_.intern(builder.frame({.function = function, .isToldApart = true}));
    if (frames_.size() > known) graph_.addVertex();
    return vertex;
  }

  void readFunction(Unmarshaller::Entry entry) {
    const VertexId function = vertexOf(entry.key);
    const std::span<const ObjectId> statistics = tupleAt(entry.value, 5);
    const OutletId self = graph_.outlet({.from = function, .frame = frames_[function]});
    graph_.add(self, time_, wholeAt(statistics[2], 1e9));
    graph_.add(self, calls_, wholeAt(statistics[1]));
    require(objects_[statistics[4]].type == Object::Type::Dict);
    const std::span<const ObjectId> callers = objects_.itemsOf(statistics[4]);
    double callsFromCallers = 0;
    for (size_t at = 0; at < callers.size(); at += 2) {
      const VertexId caller = vertexOf(callers[at]);
      const OutletId call = graph_.outlet({.from = caller, .frame = frames_[caller], .callee = function});
      const bool isBareCount = objects_[callers[at + 1]].type == Object::Type::Number;
      if (isBareCount) graph_.takeCallsAsProportions(time_);
      const double count = wholeAt(isBareCount ? callers[at + 1] : tupleAt(callers[at + 1], 4)[0]);
      graph_.add(call, time_, isBareCount ? count : wholeAt(tupleAt(callers[at + 1], 4)[3], 1e9));
      graph_.add(call, calls_, count);
      callsFromCallers += count;
    }
    if (wholeAt(statistics[1]) > callsFromCallers) graph_.allowAsRoot(function);
  }

  SampleLog log_;
  size_t time_ = log_.metric("time", "nanoseconds", MetricKind::Measured);
  size_t calls_ = log_.metric("calls", "count", MetricKind::Measured);
  CallGraph graph_{&log_};
  Unmarshaller objects_;
  Interner<VertexId, FrameId> frames_;
};

} // namespace

// A dictionary whose first key is a tuple of three.
bool matches(std::string_view head) {
  return startsWithAny(head, {"\xfb", "{"}) &&
         startsWithAny(head.substr(1), {"\xa9\x03", ")\x03", "(\x03", "\xa8\x03"});
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<PstatsReader>(context); }

} // namespace flamelet::pstats
