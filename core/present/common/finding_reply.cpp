#include "present/common/finding_reply.h"

namespace flamelet {

std::vector<FindingReply> repliesFor(const std::vector<Finding>& findings) {
  const auto unlessEmpty = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
  std::vector<FindingReply> replies;
  replies.reserve(findings.size());
  for (const Finding& finding : findings) {
    replies.push_back({.kind = finding.kind,
                       .title = finding.title,
                       .detail = finding.detail,
                       .advice = finding.advice,
                       .share = finding.share,
                       .function = unlessEmpty(finding.function),
                       .path = finding.path,
                       .span = unlessEmpty(finding.span),
                       .service = unlessEmpty(finding.service),
                       .change = unlessEmpty(finding.change),
                       .compare = finding.clause.transform([](const Clause& clause) {
                         return SideSelectors{.base = textOf(oppositeOf(clause)), .next = textOf(clause)};
                       }),
                       .place = finding.place,
                       .sides = finding.sides});
  }
  return replies;
}

} // namespace flamelet
