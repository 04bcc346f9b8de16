#include "commands/findings.h"

#include "commands/printing.h"
#include "present/profile/diff_text.h"

namespace flamelet {

Result<FindingsResult> findingsResult(const CommandInput& input) {
  return FindingsResult{headerOf(*input.presenter), repliesFor(findingsIn(*input.presenter))};
}

Result<std::string> findingsText(const CommandInput& input) {
  const std::vector<Finding> findings = findingsIn(*input.presenter);
  return concat(titleLine(*input.presenter), '\n',
                findings.empty() ? "Nothing stands out.\n" : findingLines(findings, input.output.style));
}

} // namespace flamelet
