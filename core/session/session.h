#pragma once

#include "commands/commands.h"
#include "export/exports.h"
#include "read/common/format.h"
#include "read/loader.h"
#include "screen/active_screen.h"
#include "session/summary.h"

namespace flamelet {

// Owns the open document and the viewer's screen. A host feeds it files one after another, calls `open`, and then asks
// the questions in session/questions.cpp.
class Session {
public:
  explicit Session(PatternCompiler patterns, SourceMapDecoder sourceMaps = {})
      : patterns_(std::move(patterns)), sourceMaps_(std::move(sourceMaps)) {}

  // Abandons a file that was begun and not ended.
  void beginFile(const std::string& name);
  std::span<char> inbox(size_t size) { return loader_->inbox(size); }
  Result<void> feed(size_t size) { return loader_->feed(size); }
  void warn(std::string_view code, std::string_view message, size_t count) { loader_->warn(code, message, count); }
  Result<std::optional<ByteRange>> seek() { return loader_->seek(); }
  // What the file that was begun holds; empty until enough of it has been fed.
  std::optional<Holds> sniff(bool isEnd);
  Result<void> endFile();
  // See Loader.
  std::vector<size_t> wholeRecordsInInbox(size_t size) { return loader_->wholeRecordsInInbox(size); }

  // For engines that read side by side: one sends the file that it ended last, or the part that it is reading, and
  // the other adds that in place of reading it. Only recordings are sent. Returns false if the other must read it after
  // all.
  enum class Handover : uint8_t { SendFile, AddFile, SendPart, AddPart };
  Result<bool> handOver(Handover what, FunctionRef<std::span<char>> copy);

  // Whether the file that was ended last has samples or spans, and is not an attachment.
  bool isLastARecording() const { return !inputs_.empty() && !inputs_.back().content.isAttachment(); }
  // The scripts of the files so far that have no source map. The files that follow are maps that the host found for
  // them unasked.
  std::vector<std::string> startFindingMaps();
  // For a file of a folder or an archive, once it has been read or refused: leaves it out if it is no recording, and
  // returns true if so. `open` lists such files in a warning, and shows any `advice` on how to open one in another.
  bool skipIfNoRecording(const std::string& name, const std::string& advice);
  // Merges the files into one document. The first `baseCount` will be compared with the rest.
  Result<Summary> open(size_t baseCount = 0);

  // The rest requires that `open` succeeded. A `state` is a view state as JSON.
  Result<std::string> runCommand(std::string_view name, std::string_view state, const OutputOptions& output);
  Result<Exported> exportAs(ExportKind kind, std::string_view state, const ExportOptions& options,
                            const Spill& spill = {});

  const Document& document() const { return document_; }
  const OpenFiles& files() const { return files_; }
  QueryCache& cache() { return *cache_; }
  ActiveScreen& screen() { return *screen_; }

private:
  PatternCompiler patterns_;
  SourceMapDecoder sourceMaps_;
  std::unique_ptr<Loader> loader_;
  std::vector<Document> inputs_;
  size_t firstFound_ = SIZE_MAX;
  std::vector<std::string> skipped_;
  Warnings skipAdvice_; // the code is the advice, so that each is given once
  Document document_;
  OpenFiles files_;
  Warnings warningsToStore_; // without those that opening a snapshot will find again
  std::unique_ptr<QueryCache> cache_;
  std::unique_ptr<ActiveScreen> screen_;
};

} // namespace flamelet
