#pragma once

#include "base/patterns.h"
#include "snapshot/snapshot.h"
#include "state/view_state.h"

namespace flamelet {

// Replaces paths and label values with numbered stand-ins. The mapping is one to one, so no figure changes.
class Redactor final : public RedactionPolicy, public StateRedaction {
public:
  // Both must outlive the redactor.
  Redactor(const Content* content, const PatternCompiler* patterns);

  std::string functionName(std::string_view name) override;
  std::string sourceFile(std::string_view path) override;
  std::string recordingName(std::string_view name) override;
  std::string labelValue(std::string_view key, std::string_view value) override;

  // A filter on a profile's labels gets the stand-ins; a filter on span attributes is removed.
  std::string selector(std::string_view text) override;
  std::string frameName(std::string_view name, std::string_view groupKey) override;
  bool keepsLabel(std::string_view key) const override;

  // These return JSON. The first is the same view of the redacted data.
  std::string viewState(const ViewState& state);
  // The second keeps only the metric and which files are compared.
  std::string bareView(const Query& query);

private:
  std::string withoutAttributes(std::string_view frame);
  std::string withoutPaths(std::string_view name);
  std::optional<std::string> groupNameAfterRedaction(std::string_view name);

  const Content* content_;
  const PatternCompiler* patterns_;
  StringPool files_;
  StringPool recordings_;
  StringPool values_;
  StringPool spanNames_;
  StringPool namedForFiles_;
  Column<StringId, std::string_view> fileOfName_{1};
  std::unique_ptr<Profile> redacted_;
  std::array<std::pair<std::optional<Grouping>, std::optional<Grouping>>, 5> groupings_; // before and after, by GroupBy
};

} // namespace flamelet
