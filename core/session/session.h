#pragma once

#include "read/loader.h"
#include "session/reports.h"
#include "view/profile_scene.h"
#include "view/view.h"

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
  Result<std::string> open();

  // What the command of that name prints.
  Result<std::string> report(std::string_view command, std::string_view state, const ReportOptions& options);
  // Whether the diff that was last reported has a regression of more than this share of the scaled base.
  // With a side that is empty it is an error, so that a mistyped selector cannot pass for good news.
  Result<bool> hasRegressionAbove(double share) const;

  Result<std::string> apply(std::string_view state);
  // These answer for the last successful `apply`. A pane that is not there is taken as the first.
  View& view(size_t pane = 0) { return *views_[pane < views_.size() ? pane : 0]; }
  std::string findings() const;
  std::string labels(std::string_view filter) const;
  std::string checkSelector(std::string_view text) const;

private:
  const Profile& profile() const { return std::get<Profile>(document_.content); }
  std::string summary() const;
  Result<void> prepareStudy(const Query& query);
  Result<std::string> profileReport(std::string_view command, const ViewState& state, const ReportOptions& options);
  Result<void> prepareViews(ViewState& state);

  PatternCompiler patterns_;
  std::unique_ptr<Loader> loader_;
  std::vector<Document> files_;
  Document document_;
  std::unique_ptr<TraceSet> traceSet_; // only for spans
  std::unique_ptr<Study> study_;       // only for a profile
  std::vector<Framing> framings_;
  std::vector<std::unique_ptr<View>> views_;
  std::string selectedName_;
};

} // namespace flamelet
