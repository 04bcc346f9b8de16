#pragma once

#include "query/analysis.h"
#include "snapshot/snapshot.h"

namespace flamelet {

// Puts numbered stand-ins for paths and label values. Equal ones stay equal and others apart, so no number changes.
class Redactor final : public Censor {
public:
  // Both outlive it.
  Redactor(const Content* content, const PatternCompiler* patterns) : content_(content), patterns_(patterns) {}

  std::string functionName(std::string_view name) override;
  std::string sourceFile(std::string_view path) override;
  std::string recordingName(std::string_view name) override;
  std::string labelValue(std::string_view key, std::string_view value) override;

  // The same view, of what is left: a filter on a profile's labels names the stand-ins, one on spans' attributes goes.
  // Patterns are not looked at, so a view that has any must not be given.
  Result<std::string> viewState(std::string_view json);
  // Only the metric, and which files are compared.
  std::string bareView(const Query& query);

private:
  std::string selector(std::string_view text);
  std::optional<std::string> inState(std::string_view key, std::string_view text, std::string_view groupKey);
  std::string withoutAttributes(std::string_view frame);
  bool keepsLabel(std::string_view key) const;

  const Content* content_;
  const PatternCompiler* patterns_;
  StringPool files_;
  StringPool recordings_;
  StringPool values_;
  StringPool spanNames_;
};

} // namespace flamelet
