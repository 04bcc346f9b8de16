#pragma once

#include "read/loader.h"
#include "session/reports.h"
#include "session/view.h"

#include <memory>
#include <vector>

namespace flamelet {

// All that a host can ask of the core. Files are fed one after another, `open` makes them one document, and only
// then may it be asked anything. A state is a view state as JSON, and so is every reply not said to be text.
class Session {
public:
  explicit Session(PatternCompiler patterns) : patterns_(std::move(patterns)) {}

  // Abandons a file that was begun and not ended.
  void beginFile(std::string name) { loader_ = std::make_unique<Loader>(std::move(name), patterns_); }
  std::span<char> inbox(size_t size) { return loader_->inbox(size); }
  Result<void> feed(size_t size) { return loader_->feed(size); }
  Result<void> endFile();
  Result<std::string> open();

  Result<std::string> info(std::string_view state, Style style) const;
  Result<std::string> top(std::string_view state, size_t limit, Style style) const;
  Result<std::string> trace(std::string_view state, size_t limit, Style style) const;

  Result<std::string> apply(std::string_view state);
  // As the last successful `apply` left it.
  View& view() { return *view_; }

private:
  const Profile& profile() const { return std::get<Profile>(document_.content); }
  std::string summary() const;
  Result<void> showSubject(const ViewState& state);

  PatternCompiler patterns_;
  std::unique_ptr<Loader> loader_;
  std::vector<Document> files_;
  Document document_;
  std::unique_ptr<TraceSet> traceSet_; // only for spans
  std::unique_ptr<View> view_;
};

} // namespace flamelet
