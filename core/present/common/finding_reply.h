#pragma once

#include "findings/findings.h"
#include "state/state_parts.h"

namespace flamelet {

struct SideSelectors {
  std::string base;
  std::string next;

  JSON_FIELDS(SideSelectors, base, next)
};

// A finding as the shell and the command line's JSON have it.
struct FindingReply {
  std::string kind;
  std::string title;
  std::string detail;
  std::string advice;
  double share = 0;
  std::optional<std::string> function;
  Path path;
  Omittable<std::string> span;
  Omittable<std::string> service;
  Omittable<std::string> change;
  std::optional<SideSelectors> compare; // a comparison that shows the finding
  Omittable<FindingPlace> place;
  Omittable<Comparison> sides;

  JSON_FIELDS(Finding, kind, title, detail, advice, share, function, path, span, service, change, compare, place, sides)
};

std::vector<FindingReply> repliesFor(const std::vector<Finding>& findings);

} // namespace flamelet
