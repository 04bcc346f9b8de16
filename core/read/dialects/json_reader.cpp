#include "read/dialects/json_reader.h"

#include "base/text.h"
#include "read/dialects/json_outline.h"
#include "read/formats.h"
#include "read/json_splitter.h"

namespace flamelet {
namespace {

class JsonSniffer final : private JsonHandler {
public:
  // The text is the file so far, padded. Throws BadInput at the end if nothing told the format.
  std::optional<JsonShape> look(std::string_view text, bool isEnd) {
    walked_ += splitter_.consume(text.substr(walked_), isEnd);
    if (shape_ || !isEnd) return shape_;
    if (const std::optional<std::string>& cut = splitter_.cutShortAt())
      throw BadInput(concat("The JSON is cut short at ", *cut, ", before any whole span or profile."));
    throw BadInput(concat("This is JSON, but no profile and no spans were found in it (",
                          keysFound_.empty() ? "it has no keys" : "its first keys: ", keysFound_, "). ", kWhatIsRead));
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
    decide(jsonFormatOf(left.keys, left.listKey), left.listKey);
  }

  std::optional<std::string_view> meet(std::string_view key, char opening) {
    const std::optional<std::string_view> listKey = outline_.meet(key, opening);
    const JsonOutline::Level& level = outline_.innermost();
    if (!level.isObject) return listKey;
    noteKey(key);
    const JsonFormat* const format = jsonFormatOf(level.keys, level.listKey);
    if (format != nullptr && format->isWholeDocument) decide(format, level.listKey);
    return listKey;
  }

  void noteKey(std::string_view key) {
    constexpr size_t kEnoughToShow = 60;
    if (keysFound_.size() >= kEnoughToShow) return;
    const std::string quoted = excerpt(key);
    if (!keysFound_.contains(quoted)) keysFound_ += concat(keysFound_.empty() ? "" : ", ", quoted);
  }

  void decide(const JsonFormat* format, std::string_view listKey) {
    if (format == nullptr || shape_) return;
    shape_ = {.format = format, .listKey = listKey};
    splitter_.stop();
  }

  JsonSplitter splitter_{this};
  JsonOutline outline_;
  size_t walked_ = 0;
  std::optional<JsonShape> shape_;
  std::string keysFound_;
};

class JsonReader final : public Reader {
public:
  explicit JsonReader(const ReadContext& context) : context_(context) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    if (!reader_) {
      const bool isPastLimit = bytes.size() > kLargestItem;
      const std::optional<JsonShape> shape = sniffer_.look(bytes.substr(0, kLargestItem), isEnd && !isPastLimit);
      if (!shape && !isPastLimit) return 0;
      // A collector's file may have any amount of logs and metrics before its first span.
      begin(shape.value_or(JsonShape{.format = &otlpJsonFormat()}));
    }
    return reader_->consume(bytes, isEnd);
  }

  Content finish() override { return reader_->finish(); }

private:
  void begin(const JsonShape& shape) {
    const JsonFormat& format = *shape.format;
    if (!format.advice.empty()) throw BadInput(std::string(format.advice));
    *context_.format = format.name;
    reader_ = format.makeReader(context_, shape);
  }

  ReadContext context_;
  JsonSniffer sniffer_;
  std::unique_ptr<Reader> reader_;
};

} // namespace

std::unique_ptr<Reader> makeJsonReader(const ReadContext& context) { return std::make_unique<JsonReader>(context); }

} // namespace flamelet
