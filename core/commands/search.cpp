#include "commands/search.h"

#include "commands/printing.h"
#include "query/search.h"
#include "text/quantities.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

struct Found {
  Hits hits;
  std::vector<FunctionRow> functions;
};

Result<Found> findMatches(const CommandInput& input) {
  return compileSearch(input.state->search, *input.patterns)
      .transform_error([](Error error) {
        error.message = "The pattern is not valid: " + error.message;
        return error;
      })
      .transform([&](const Matcher& matches) {
        const QueryResult& result = input.presenter->result();
        const GroupFlags isMatch = matchGroups(*result.profile, result.grouping, matches);
        Found found{.hits = searchCallTree(result.tree, isMatch)};
        for (const FunctionRow& row : input.presenter->functions()) {
          if (isMatch[row.group] != 0) found.functions.push_back(row);
        }
        return found;
      });
}

} // namespace

Result<SearchResult> searchResult(const CommandInput& input) {
  return findMatches(input).transform([&](const Found& found) {
    return SearchResult{
        {headerOf(*input.presenter), functionCosts(input, found.functions)}, found.hits.count(), found.hits.covered};
  });
}

Result<std::string> searchText(const CommandInput& input) {
  return findMatches(input).transform([&](const Found& found) {
    const std::string title = titleLine(*input.presenter);
    if (found.functions.empty())
      return concat(title, "No function matches.", printable(nearestFunction(*input.presenter, input.state->search)),
                    '\n');
    const Figure covered = input.presenter->figure(found.hits.covered);
    return concat(title, countText(found.hits.count(), "hit"), ", covering ", printable(covered.text),
                  covered.share.empty() ? "" : concat(" (", covered.share, ')'), '\n',
                  functionLines(input, found.functions));
  });
}

} // namespace flamelet
