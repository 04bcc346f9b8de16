#include "read/json_detection.h"

#include "base/text.h"
#include "read/common/json_outline.h"
#include "json/json_splitter.h"

namespace flamelet {
namespace {

class JsonSniffer final : private JsonHandler {
public:
  explicit JsonSniffer(const ReadContext& context) : formats_(context.jsonFormats), whatIsRead_(context.whatIsRead) {}

  // The text is the file so far, padded. Throws BadInput at the end if no format matched.
  std::optional<JsonMatch> look(std::string_view text, bool isEnd) {
    walked_ += splitter_.consume(text.substr(walked_), isEnd);
    if (match_ || !isEnd) return match_;
    if (const std::optional<std::string>& cut = splitter_.cutShortAt())
      throw BadInput(concat("The JSON is cut short at ", *cut, ", before any whole span or profile."));
    throw BadInput(concat("This is JSON, but no profile and no spans were found in it (",
                          keysFound_.empty() ? "it has no keys" : "its first keys: ", keysFound_, "). ", whatIsRead_));
  }

private:
  Plan plan(std::string_view key, char opening) override {
    const std::optional<std::string_view> listKey = meet(key, opening);
    if (!listKey) return Plan::Skip;
    outline_.enter(*listKey, opening);
    return Plan::Enter;
  }

  void passScalar(std::string_view key, std::string_view /*token*/) override { meet(key, kScalarOpening); }
  void read(std::string_view) override {}

  void leave() override {
    const JsonOutline::Level left = outline_.leave();
    decide(formats_->match(left.keys, left.listKey));
  }

  std::optional<std::string_view> meet(std::string_view key, char opening) {
    const std::optional<std::string_view> listKey = outline_.meet(key, opening);
    const JsonOutline::Level& level = outline_.innermost();
    if (!level.isObject) return listKey;
    noteKey(key);
    const JsonMatch match = formats_->match(level.keys, level.listKey);
    if (match.format != nullptr && match.rule->isWholeDocument) decide(match);
    return listKey;
  }

  void noteKey(std::string_view key) {
    constexpr size_t kEnoughToShow = 60;
    if (keysFound_.size() >= kEnoughToShow) return;
    const std::string quoted = excerpt(key);
    if (!keysFound_.contains(quoted)) keysFound_ += concat(keysFound_.empty() ? "" : ", ", quoted);
  }

  void decide(const JsonMatch& match) {
    if (match.format == nullptr || match_) return;
    match_ = match;
    splitter_.stop();
  }

  const JsonFormats* formats_;
  std::string_view whatIsRead_;
  JsonSplitter splitter_{this};
  JsonOutline outline_{formats_};
  size_t walked_ = 0;
  std::optional<JsonMatch> match_;
  std::string keysFound_;
};

class JsonReader final : public Reader {
public:
  explicit JsonReader(const ReadContext& context) : context_(context) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    if (!reader_) {
      const bool isPastLimit = bytes.size() > kLargestItem;
      const std::optional<JsonMatch> match = sniffer_.look(bytes.substr(0, kLargestItem), isEnd && !isPastLimit);
      if (!match && !isPastLimit) return 0;
      begin(match ? *match : assumedMatch());
    }
    return reader_->consume(bytes, isEnd);
  }

  Content finish() override { return reader_->finish(); }

private:
  // An OpenTelemetry collector's file may have any amount of logs and metrics before its first span.
  JsonMatch assumedMatch() const {
    ObjectKeys keys;
    context_.jsonFormats->addKey(keys, "resourceSpans", '[');
    return context_.jsonFormats->match(keys);
  }

  void begin(const JsonMatch& match) {
    const Format& format = *match.format;
    if (!format.advice.empty()) throw BadInput(std::string(format.advice));
    *context_.format = format.name;
    context_.json = match;
    reader_ = format.makeReader(context_);
  }

  ReadContext context_;
  JsonSniffer sniffer_{context_};
  std::unique_ptr<Reader> reader_;
};

} // namespace

std::unique_ptr<Reader> makeJsonReader(const ReadContext& context) { return std::make_unique<JsonReader>(context); }

} // namespace flamelet
