#pragma once

#include "read/loader.h"
#include "session/exports.h"
#include "session/reports.h"

#include <memory>
#include <vector>

namespace flamelet {

// All that a host can ask of the core. Files are fed one after another, `open` makes them one document, and only
// then may it be asked anything. A state is a view state as JSON, and so is every reply not said to be text.
class Session {
public:
  explicit Session(PatternCompiler patterns) : patterns_(std::move(patterns)) {}

  // Abandons a file that was begun and not ended.
  void beginFile(const std::string& name);
  std::span<char> inbox(size_t size) { return loader_->inbox(size); }
  Result<void> feed(size_t size) { return loader_->feed(size); }
  Result<void> endFile();
  // The first `baseCount` files will be compared with the rest.
  Result<std::string> open(size_t baseCount = 0);

  // What the command of that name prints.
  Result<std::string> report(std::string_view command, std::string_view state, const ReportOptions& options);
  // Whether the diff that was last reported has a regression of more than this share of the scaled base.
  // With a side that is empty it is an error, so that a mistyped selector cannot pass for good news.
  Result<bool> hasRegressionAbove(double share) const;

  // A `snapshot` of everything, with the state as its view, or one of the formats of `exportOf`. The stage stays as it
  // is.
  Result<Exported> exportAs(std::string_view format, std::string_view state, const ExportOptions& options);

  Result<std::string> apply(std::string_view state);
  Stage& stage() { return *stage_; }

private:
  std::string summary(size_t baseFiles) const;
  Result<Exported> staged(std::string_view format, std::string_view json, ViewState state,
                          const ExportOptions& options);
  // A snapshot goes by the name of what it was made from.
  const std::string& name() const { return document_.cover ? document_.cover->name : document_.name; }
  Result<std::string> studyReport(std::string_view command, const ViewState& state, const ReportOptions& options);

  PatternCompiler patterns_;
  std::unique_ptr<Loader> loader_;
  std::vector<Document> files_;
  Document document_;
  Warnings ofReading_; // without those that opening a snapshot will find again
  std::unique_ptr<Stage> stage_;
};

} // namespace flamelet
