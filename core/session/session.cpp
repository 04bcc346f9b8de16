#include "session/session.h"

#include "merge/merge.h"
#include "symbols/identity.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// The data of a snapshot is worth showing even if its view state is not valid.
void dropUnreadableView(Document& document) {
  if (!document.header) return;
  const Result<ViewState> view = parseViewState(document.header->viewState);
  if (view) return;
  document.warnings.add("unreadable-view", concat("The snapshot's view was not restored. ", view.error().message));
  SnapshotHeader& header = *document.header;
  header = {.name = header.name, .viewState = "{}", .isRedacted = header.isRedacted, .sides = header.sides};
}

// One warning holds all the advice, since a code has only one message.
void addAdvice(Warnings& warnings, const Warnings& advice) {
  std::string text;
  uint64_t count = 0;
  for (const Warning& one : advice.list()) {
    text += concat(text.empty() ? "" : "; ", one.message);
    count += one.count;
  }
  warnings.add("unopened-file", text, count);
}

} // namespace

void Session::beginFile(const std::string& name) {
  loader_ = std::make_unique<Loader>(name.empty() ? "data" : name, patterns_);
}

Result<void> Session::endFile() {
  return loader_->finish().transform([&](Document&& file) {
    inputs_.push_back(std::move(file));
    loader_.reset();
  });
}

bool Session::skipIfNoRecording(const std::string& name, const std::string& advice) {
  const bool isDoubted = !loader_ && !inputs_.empty() &&
                         std::ranges::contains(inputs_.back().warnings.list(), "doubtful-format", &Warning::code);
  if (!isDoubted && !(loader_ && loader_->isUnrecognised())) return false;
  if (isDoubted) inputs_.pop_back();
  skipped_.push_back(name);
  if (!advice.empty()) skipAdvice_.add(advice, concat(name, " was skipped. ", advice));
  return true;
}

Result<Summary> Session::open(size_t baseCount) {
  std::vector<Document> inputs = std::exchange(inputs_, {});
  if (inputs.empty()) return badRequest("No file was given.");
  std::vector<InputSides> sides;
  std::ranges::transform(inputs, std::back_inserter(sides), inputSidesOf);
  Result<Document> merged = inputs.size() == 1 ? std::move(inputs.front()) : merge(inputs, baseCount);
  if (!merged) return std::unexpected(merged.error());
  inputs.clear();
  screen_.reset();
  cache_.reset();
  document_ = std::move(*merged);
  warningsToStore_ = document_.warnings;
  addAdvice(document_.warnings, std::exchange(skipAdvice_, {}));
  if (const std::vector<std::string> skipped = std::exchange(skipped_, {}); !skipped.empty())
    document_.warnings.add("skipped-file",
                           concat("Skipped, as no recording that Flamelet reads: ", listText(skipped), '.'),
                           skipped.size());
  dropUnreadableView(document_);
  files_ = openFilesOf(document_, sides, baseCount);
  if (document_.content.profile)
    identifyFunctions(*document_.content.profile, files_.sides.value_or(Comparison{}).base.files);
  cache_ = std::make_unique<QueryCache>(&document_.content, files_.sides, document_.warnings, &patterns_);
  screen_ = std::make_unique<ActiveScreen>(cache_.get());
  return summaryOf(document_, files_, cache_->traces());
}

Result<std::string> Session::runCommand(std::string_view name, std::string_view state, const OutputOptions& output) {
  return parseViewState(state).and_then(
      [&](const ViewState& parsed) { return flamelet::runCommand(name, document_, *cache_, parsed, output); });
}

Result<Exported> Session::exportAs(ExportKind kind, std::string_view state, const ExportOptions& options) {
  return exportOf({.document = &document_, .warnings = &warningsToStore_, .cache = cache_.get()}, kind, state, options);
}

} // namespace flamelet
