#include "read/detection.h"

#include "base/text.h"
#include "read/common/head_tests.h"
#include "read/common/json_formats.h"
#include "read/formats.h"
#include "read/json_detection.h"

#include <string>
#include <vector>

namespace flamelet {
namespace {

std::string describeReadableFormats() {
  const std::vector<FormatInfo> formats = readableFormats();
  std::string sentence = "Flamelet reads ";
  for (const FormatInfo& format : formats) {
    if (&format != &formats.front()) sentence += &format == &formats.back() ? " and " : ", ";
    sentence += format.title;
  }
  return sentence + '.';
}

bool passes(const HeadRule& rule, std::string_view head) {
  return head.starts_with(rule.prefix) && head.contains(rule.text) &&
         (rule.lineStart.empty() || hasLineStarting(head, rule.lineStart)) &&
         (rule.matches == nullptr || rule.matches(head));
}

// Returns null if no rule of this pass matches.
std::unique_ptr<Reader> tryPass(Pass pass, std::string_view head, const ReadContext& context) {
  for (const Format& format : formatTable()) {
    for (const HeadRule& rule : format.head) {
      if (rule.pass != pass || !passes(rule, head)) continue;
      if (!format.advice.empty()) throw BadInput(std::string(format.advice));
      *context.format = format.name;
      return (rule.makeReader == nullptr ? format.makeReader : rule.makeReader)(context);
    }
  }
  return nullptr;
}

} // namespace

std::unique_ptr<Reader> openReader(std::string_view head, ReadContext context) {
  static const std::string kWhatIsRead = describeReadableFormats();
  static const JsonFormats kJsonFormats(formatTable());
  context.whatIsRead = kWhatIsRead;
  context.jsonFormats = &kJsonFormats;

  if (head.size() < kHeadSize && trim(head).empty()) throw BadInput("The file is empty.");
  using enum Pass;
  for (const Pass pass : {Magic, Binary, CertainText, Markup, Text, Fallback, LastResort}) {
    if ((pass == Markup && startsAsJson(head)) || (pass == Fallback && hasJson(head))) return makeJsonReader(context);
    if (std::unique_ptr<Reader> reader = tryPass(pass, head, context)) return reader;
  }
  std::string start;
  for (const char byte : head.substr(0, 8)) start += concat(' ', toHex(static_cast<uint8_t>(byte), 2));
  throw BadInput(concat("This is binary data in an unknown format (at offset 0:", start, "). ", kWhatIsRead));
}

} // namespace flamelet
