#include "read/stackprof/stackprof_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/stackprof/stackprof_dump.h"

namespace flamelet::stackprof {
namespace {

class DumpReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    return profileFrom(std::move(dump_), std::move(log));
  }

private:
  Plan plan(std::string_view key, char opening) override {
    key_ = key;
    if (isInFrames_) return opening == '{' ? Plan::Whole : Plan::Skip;
    isInFrames_ = key == "frames" && opening == '{';
    if (isInFrames_ && std::exchange(hasFrames_, true))
      throw BadInput("The file has several of stackprof's profiles. Open them as files of their own.");
    if (isInFrames_ || key.empty() || wrapperKeyOf(key)) return Plan::Enter;
    return opening == '[' && isOneOf(key, {"raw", "raw_lines", "raw_timestamp_deltas"}) ? Plan::Elements : Plan::Skip;
  }

  void leave() override { isInFrames_ = false; }

  void passScalar(std::string_view key, std::string_view token) override {
    if (key == "mode") dump_.mode = textOfToken(token);
    if (key == "interval") dump_.interval = numberOf(key, textOfToken(token));
    if (key == "missed_samples") dump_.missedSamples = numberOf(key, textOfToken(token));
  }

  void read(std::string_view array) override {
    parser.eachValue(array, isInFrames_ ? "frame" : concat("profile's ", excerpt(key_)), [&](json::value value) {
      if (isInFrames_) {
        readFrame(value);
      } else if (key_ == "raw") {
        dump_.raw.push_back(wordOf(scalarText(value)));
      } else if (key_ == "raw_lines") {
        dump_.rawLines.push_back(placeNumber(scalarText(value), 1));
      } else {
        dump_.deltas.push_back(std::max(numberOf(key_, scalarText(value)), 0.0));
      }
    });
  }

  WordId wordOf(std::string_view text) {
    const std::optional<uint64_t> number = parseUnsigned(withoutZeroFraction(text));
    if (!number) throw BadJsonValue(concat(excerpt(text), " is no frame's id and no count"), 0);
    return dump_.words.intern(*number);
  }

  void readFrame(json::value object) {
    FrameEntry entry;
    Function function;
    eachField(object, [&](std::string_view key, json::value value) {
      if (key == "name") function.name = log.builder().string(scalarText(value));
      if (key == "file") function.file = log.builder().string(scalarText(value));
      if (key == "line") function.line = placeNumber(scalarText(value), 1);
      if (key == "samples") entry.self = numberOf(key, scalarText(value));
      if (key == "edges") {
        eachField(value, [&](std::string_view callee, json::value count) {
          entry.edges.emplace_back(wordOf(callee), numberOf(key, scalarText(count)));
        });
      }
      if (key == "lines")
        eachField(value, [&](std::string_view line, json::value counts) { readLine(line, counts, entry); });
    });
    entry.function = log.builder().function(function);
    const WordId id = wordOf(key_);
    dump_.frames.resize(dump_.words.size());
    dump_.frames[id] = std::move(entry);
  }

  // A line has its total and then its self value.
  static void readLine(std::string_view line, json::value counts, FrameEntry& entry) {
    if (!isOfType(counts, json::json_type::array)) return;
    double self = 0;
    eachItem(counts, [&](json::value count) { self = numberOf("lines", scalarText(count)); });
    if (self > 0) entry.selfByLine.emplace_back(placeNumber(line, 1), self);
  }

  Dump dump_;
  std::string key_;
  bool isInFrames_ = false;
  bool hasFrames_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<DumpReader>(context); }

} // namespace flamelet::stackprof
