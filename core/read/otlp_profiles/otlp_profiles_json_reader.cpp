#include "base/numbers.h"
#include "base/text.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/otlp_profiles/otlp_profiles_message.h"
#include "read/otlp_profiles/otlp_profiles_readers.h"

#include <bit>

namespace flamelet::otlp_profiles {
namespace {

// Numbers of 64 bits are strings.
uint64_t bitsOf(Part part, std::string_view text) {
  if (part == Part::BoolValue) return text == "true" ? 1 : 0;
  if (part == Part::RealValue) return std::bit_cast<uint64_t>(parseDecimal(text).value_or(0));
  const std::optional<uint64_t> size = parseUnsigned(withoutZeroFraction(withoutPrefix(text, "-")));
  if (!size) throw BadInput(concat("The OTLP profile is damaged: ", excerpt(text), " is no whole number."));
  return text.starts_with('-') ? 0 - *size : *size;
}

class ProfilesJsonReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    if (log.metrics().empty()) refuseIfCutShort();
    if (splitter.cutShortAt())
      log.warnings().add("truncated", "The JSON is cut short. The whole requests before that were read.");
    return profileFrom(std::move(log));
  }

private:
  struct Level {
    Part part = Part::Data; // a wrapper, or a list of requests, counts as a request with nothing in it
    bool isList = false;
  };

  Part partOf(std::string_view key) const {
    if (levels_.empty()) return Part::Data;
    if (levels_.back().isList) return levels_.back().part;
    return levels_.back().part == Part::Data && wrapperKeyOf(key) ? Part::Data : partNamed(levels_.back().part, key);
  }

  Plan plan(std::string_view key, char opening) override {
    const Level level{.part = partOf(key), .isList = opening == '['};
    if (level.part == Part::Unread || (!level.isList && !isMessage(level.part))) return Plan::Skip;
    if (!level.isList && level.part != Part::Data) message_.enter(level.part);
    levels_.push_back(level);
    return Plan::Enter;
  }

  void leave() override {
    const Level level = levels_.takeLast();
    if (level.isList || splitter.cutShortAt()) return;
    if (level.part != Part::Data) return message_.leave();
    // Keys, unlike protobuf's numbers, leave no doubt.
    message_.seemsNew = true;
    addSamples(std::exchange(message_, {}), log);
    if (levels_.empty() && !std::exchange(hasProfiles_, false))
      log.warnings().add("skipped-values", "Requests with no profiles, such as logs, metrics and spans, were skipped.");
  }

  void passScalar(std::string_view key, std::string_view token) override {
    const Part part = partOf(key);
    if (part == Part::Unread || isMessage(part)) return;
    hasProfiles_ = true;
    const std::string text = textOfToken(token);
    if (isText(part)) return message_.setText(part, text);
    message_.setNumber(part, bitsOf(part, text));
  }

  void read(std::string_view /*array*/) override {}

  PlainVector<Level> levels_;
  Message message_;
  bool hasProfiles_ = false; // in the top-level value so far
};

} // namespace

std::unique_ptr<Reader> makeJsonReader(const ReadContext& context) {
  return std::make_unique<ProfilesJsonReader>(context);
}

} // namespace flamelet::otlp_profiles
