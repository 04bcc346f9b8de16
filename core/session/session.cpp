#include "session/session.h"

#include "merge/merge.h"
#include "read/formats.h"
#include "session/attachments.h"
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

// Beside a profile, a file of spans is no recording of a side. Like an attachment, it goes with that side's profiles.
std::vector<InputSides> sidesOfAll(std::span<const Document> inputs, size_t baseCount,
                                   std::vector<std::vector<size_t>>& served) {
  const auto hasProfile = [](const Document& input) { return input.content.profile != nullptr; };
  const bool isOfProfiles = std::ranges::any_of(inputs, hasProfile);
  std::vector<InputSides> sides;
  for (size_t index = 0; index < inputs.size(); ++index) {
    const Content& content = inputs[index].content;
    const bool isRecording = content.profile || (content.traces && !isOfProfiles);
    sides.push_back(isRecording ? inputSidesOf(inputs[index]) : InputSides{});
    for (size_t other = 0; !isRecording && content.traces && other < inputs.size(); ++other) {
      if (hasProfile(inputs[other]) && (other < baseCount) == (index < baseCount)) served[index].push_back(other);
    }
  }
  return sides;
}

Result<Document> mergeRecordings(std::vector<Document> inputs, size_t baseCount) {
  const auto isAttachment = [](const Document& input) { return input.content.isAttachment(); };
  const std::span<const Document> base = std::span(inputs).first(std::min(baseCount, inputs.size()));
  for (const std::span<const Document> side : {base, std::span<const Document>(inputs).subspan(base.size())}) {
    if (!side.empty() && std::ranges::all_of(side, isAttachment)) return badInput(needsRecordingText(side.front()));
  }
  baseCount -= std::ranges::count_if(base, isAttachment);
  std::erase_if(inputs, isAttachment);
  return inputs.size() == 1 ? std::move(inputs.front()) : merge(inputs, baseCount);
}

} // namespace

void Session::beginFile(const std::string& name) {
  loader_ = std::make_unique<Loader>(name.empty() ? "data" : name, patterns_, sourceMaps_);
}

std::optional<Holds> Session::sniff(bool isEnd) {
  // Seeking makes the loader decide on what it has.
  if (isEnd) std::ignore = loader_->seek();
  return loader_->format().empty() ? std::nullopt : std::optional(heldBy(loader_->format()));
}

std::vector<std::string> Session::startFindingMaps() {
  firstFound_ = inputs_.size();
  return scriptsWithoutMap(inputs_);
}

Result<void> Session::endFile() {
  return loader_->finish().transform([&](Document&& file) {
    inputs_.push_back(std::move(file));
    loader_.reset();
  });
}

Result<bool> Session::handOver(Handover what, FunctionRef<std::span<char>> copy) {
  const bool isOut = what == Handover::SendFile || what == Handover::SendPart;
  Transfer transfer(isOut ? Transfer::Direction::Out : Transfer::Direction::In, copy);
  if (what == Handover::SendPart) return std::exchange(loader_, nullptr)->sendPart(transfer);
  if (what == Handover::AddPart) return loader_->addPart(transfer);
  Document file;
  if (isOut) {
    file = std::move(inputs_.back());
    inputs_.pop_back();
    if (file.header || file.content.isAttachment() || file.content.sourceMap || file.content.symbols) return false;
  }
  transfer(file.name, file.format, file.warnings, file.content.profile, file.content.traces);
  if (!isOut) inputs_.push_back(std::move(file));
  loader_.reset();
  return true;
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
  Warnings ofAttachments;
  std::vector<std::vector<size_t>> served = applyAttachments(
      inputs, {.baseCount = baseCount, .firstFound = std::exchange(firstFound_, SIZE_MAX)}, ofAttachments);
  const std::vector<InputSides> sides = sidesOfAll(inputs, baseCount, served);
  Result<Document> merged = mergeRecordings(std::move(inputs), baseCount);
  if (!merged) return std::unexpected(merged.error());
  for (const auto& [code, message, count] : ofAttachments.list()) merged->warnings.add(code, message, count);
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
  files_.served = std::move(served);
  if (document_.content.profile)
    identifyFunctions(*document_.content.profile, files_.sides.value_or(Comparison{}).base.files);
  cache_ = std::make_unique<QueryCache>(&document_.content, files_.sides, document_.warnings, &patterns_);
  screen_ = std::make_unique<ActiveScreen>(cache_.get());
  return summaryOf(document_, files_, *cache_);
}

Result<std::string> Session::runCommand(std::string_view name, std::string_view state, const OutputOptions& output) {
  return parseViewState(state).and_then(
      [&](const ViewState& parsed) { return flamelet::runCommand(name, document_, *cache_, parsed, output); });
}

Result<Exported> Session::exportAs(ExportKind kind, std::string_view state, const ExportOptions& options,
                                   const Spill& spill) {
  return exportOf({.document = &document_, .warnings = &warningsToStore_, .cache = cache_.get()}, kind, state, options,
                  spill);
}

} // namespace flamelet
