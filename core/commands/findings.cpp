#include "commands/findings.h"

#include "commands/printing.h"
#include "present/profile/diff_text.h"

namespace flamelet {

Result<FindingsResult> findingsResult(const CommandInput& input) {
  return FindingsResult{headerOf(*input.presenter), repliesFor(findingsIn(*input.presenter))};
}

Result<std::string> findingsText(const CommandInput& input) {
  std::vector<Finding> findings = findingsIn(*input.presenter);
  for (Finding& finding : findings) {
    if (input.output.style == Style::Markdown && finding.place && !finding.place->file.empty())
      finding.advice +=
          concat(finding.advice.empty() ? "" : " ", "Source: ", finding.place->file, ':', finding.place->line);
  }
  return concat(titleLine(*input.presenter, input.output.style), '\n',
                findings.empty() ? "Nothing stands out.\n" : findingLines(findings, input.output.style));
}

} // namespace flamelet
