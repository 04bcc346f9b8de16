#include "read/pprof/pprof_drop_rule.h"

#include "base/text.h"

namespace flamelet::pprof {
namespace {

// The patterns are written for names without a leading dot or an argument list.
std::string_view bareName(std::string_view name) {
  if (name.starts_with('.')) name.remove_prefix(1);
  for (size_t at = name.find('('); at != std::string_view::npos; at = name.find('(', at + 1)) {
    const bool isCallOperator = name.substr(0, at).ends_with("operator") && name.substr(at).starts_with("()");
    if (!isCallOperator && !name.substr(at).starts_with("(anonymous namespace)")) return name.substr(0, at);
  }
  return name;
}

} // namespace

DropRule::DropRule(std::string_view drop, std::string_view keep, const ReadContext& context) {
  const auto compile = [&](std::string_view source, Matcher& matcher) {
    Result<Matcher> compiled = (*context.patterns)({.source = source, .wholeText = true});
    if (compiled) {
      matcher = std::move(*compiled);
    } else {
      context.warnings->add("bad-drop-frames", concat("No frames were dropped, as the profile's pattern ",
                                                      excerpt(source), " is not valid: ", compiled.error().message));
    }
    return compiled.has_value();
  };
  if (!drop.empty() && (keep.empty() || compile(keep, keep_))) compile(drop, drop_);
}

bool DropRule::drops(std::string_view function) const {
  if (!drop_ || function.empty()) return false;
  const std::string_view name = bareName(function);
  return drop_(name) && !(keep_ && keep_(name));
}

} // namespace flamelet::pprof
