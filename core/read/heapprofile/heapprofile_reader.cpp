#include "read/heapprofile/heapprofile_reader.h"

#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/common/node_tree.h"
#include "read/common/v8_profile.h"

namespace flamelet::heapprofile {
namespace {

// Reads the tree under `head`. The list of `samples` beside it is not read: its sizes are scaled in another way.
class HeapProfileReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    if (!hasSizes_)
      throw NoRecording(R"(This JSON has a "head", like a V8 heap profile, but no node has a "selfSize".)");
    tree_.addSamples(log.metric("inuse_space", "bytes", MetricKind::Unknown), log);
    return std::move(log).finish(0);
  }

private:
  enum class Level : uint8_t { Wrapper, Node, Children };

  Plan plan(std::string_view key, char opening) override {
    const Level level = levels_.empty() ? Level::Wrapper : levels_.back();
    if (opening == '{' && (level == Level::Children || (level == Level::Wrapper && key == "head"))) {
      tree_.enter();
      return enter(Level::Node);
    }
    if (level == Level::Wrapper) return key.empty() || wrapperKeyOf(key) ? enter(Level::Wrapper) : Plan::Skip;
    if (key == "callFrame" && opening == '{') return Plan::Whole;
    return key == "children" && opening == '[' ? enter(Level::Children) : Plan::Skip;
  }

  Plan enter(Level level) {
    levels_.push_back(level);
    return Plan::Enter;
  }

  void leave() override {
    if (levels_.takeLast() == Level::Node) tree_.leave();
  }

  void passScalar(std::string_view key, std::string_view token) override {
    if (key != "selfSize" || levels_.back() != Level::Node) return;
    tree_.current().self = numberOf(key, textOfToken(token));
    hasSizes_ = true;
  }

  void read(std::string_view array) override {
    parser.eachValue(array, "call frame",
                     [&](json::value callFrame) { tree_.current().frame = v8::readNode(callFrame).frameIn(log); });
  }

  PlainVector<Level> levels_;
  NodeTree tree_;
  bool hasSizes_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<HeapProfileReader>(context); }

} // namespace flamelet::heapprofile
