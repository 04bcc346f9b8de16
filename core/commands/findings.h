#pragma once

#include "commands/command.h"
#include "present/common/finding_reply.h"

namespace flamelet {

struct FindingsResult : MetricHeader {
  std::vector<FindingReply> findings;

  JSON_FIELDS(Findings, metric, unit, total, findings, addsSides)
};

Result<FindingsResult> findingsResult(const CommandInput& input);
Result<std::string> findingsText(const CommandInput& input);

} // namespace flamelet
