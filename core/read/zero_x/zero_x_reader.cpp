#include "read/zero_x/zero_x_reader.h"

#include "base/text.h"
#include "read/common/head_tests.h"
#include "read/common/json_profile_reader.h"
#include "read/common/node_tree.h"
#include "read/common/source_place.h"

namespace flamelet::zero_x {
namespace {

constexpr std::string_view kCall = "visualizer(";
constexpr std::string_view kCallWithData = "visualizer({\"merged\":";

// Where the script's path starts in `get total /srv/my app/cart.js`. Both parts may have spaces.
size_t pathStartIn(std::string_view text) {
  size_t space = text.find(":\\") == std::string_view::npos ? text.rfind(' ') : text.rfind(' ', text.find(":\\"));
  for (const std::string_view start : {" /", " file:", " node:"}) space = std::min(space, text.find(start));
  return space + 1;
}

// A name is `function path:line:column`, or native code's, and may end in tags such as ` [INIT]`.
FrameId frameNamedBy(std::string_view text, SampleLog& log) {
  ProfileBuilder& builder = log.builder();
  if (isOneOf(text, {"all stacks", "(root)"})) return kNone<FrameId>;
  for (const std::string_view tag : {" [INLINABLE]", " [INIT]", " [INLINABLE]"}) text = withoutSuffix(text, tag);
  if (text.ends_with(" [SHARED_LIB]"))
    return builder.unsymbolizedFrame(
        {.mapping = builder.mapping({.path = builder.string(withoutSuffix(text, " [SHARED_LIB]"))})});
  if (text.ends_with(" [CODE:RegExp]"))
    return builder.frameNamed(concat("RegExp: ", withoutSuffix(text, " [CODE:RegExp]")));
  if (text.ends_with(']') || text.ends_with(')') || !text.contains(' '))
    return builder.frameNamed(withoutSuffix(text, " [CPP]"));
  const size_t start = pathStartIn(text);
  SourcePlace place = sourcePlaceIn(text.substr(start));
  // A page that was made from a .cpuprofile has no columns, and counts lines from 0.
  if (place.column == 0) ++place.line;
  return log.placedFrame(text.substr(0, start - 1), place.file, place.line, place.column, PlaceOf::Declaration);
}

// The page's last script passes two trees to a function. `unmerged` is read, since `merged` lacks the functions that V8
// inlined somewhere.
class PageReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  // NOLINTNEXTLINE(misc-no-recursion): once, for what follows the data.
  size_t consume(std::string_view bytes, bool isEnd) override {
    size_t start = 0;
    if (!isInData_) {
      start = bytes.find(kCallWithData);
      if (start == std::string_view::npos) return bytes.size() - std::min(bytes.size(), kCallWithData.size());
      if (isPastData_)
        throw BadInput("The file has several of 0x's pages, one after another. Open them as files of their own.");
      start += kCall.size();
      isInData_ = true;
    }
    const size_t used = start + JsonProfileReader::consume(bytes.substr(start), isEnd);
    isInData_ = !isPastData_;
    return isInData_ ? used : used + consume(bytes.substr(used), isEnd);
  }

  Content finish() override {
    if (!isInData_ && !isPastData_)
      throw NoRecording("This looks like 0x's HTML, but it is cut short, or has no flame graph in it.");
    refuseIfCutShort();
    tree_.addSamples(log.countMetric(), log);
    return std::move(log).finish(0);
  }

private:
  Plan plan(std::string_view key, char opening) override {
    if (isNode_.size() == 1) {
      if (opening != '{' || !isOneOf(key, {"merged", "unmerged"})) return Plan::Skip;
      tree_ = {};
    } else if (!isNode_.empty() && (isNode_.back() ? key != "children" : opening != '{')) {
      return Plan::Skip;
    }
    const bool isNode = !isNode_.empty() && !isNode_.back();
    if (isNode) tree_.enter();
    isNode_.push_back(isNode);
    return Plan::Enter;
  }

  void leave() override {
    if (isNode_.takeLast()) tree_.leave();
    isPastData_ = isNode_.empty();
    if (isPastData_) splitter.stop();
  }

  void passScalar(std::string_view key, std::string_view token) override {
    if (!isNode_.back()) return;
    if (key == "top") tree_.current().self = numberOf(key, textOfToken(token));
    if (key != "name") return;
    // The name may start with a mark for the compiler's tier.
    const std::string name = textOfToken(token);
    tree_.current().frame = frameNamedBy(std::string_view(name).substr(name.find_first_of("*~") == 0 ? 1 : 0), log);
  }

  void read(std::string_view /*array*/) override {}

  PlainVector<bool> isNode_; // for each value that was entered
  NodeTree tree_;
  bool isInData_ = false;
  bool isPastData_ = false;
};

} // namespace

// The data comes after half a megabyte of style and script, so the head has only the stylesheet.
bool matches(std::string_view head) {
  return isMarkup(head) && (head.contains("<chart>") || head.contains("<style> /*! TACHYONS"));
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<PageReader>(context); }

} // namespace flamelet::zero_x
