#include "source/listing.h"

#include "model/stored_sides.h"
#include "query/recordings.h"
#include "source/line_checks.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

class Lister {
public:
  Lister(const QueryResult* result, GroupId function)
      : result_(*result), profile_(*result->profile), name_(declaredNameOf(profile_, result->grouping, function)),
        costs_(lineCostsOf(profile_, result->stacks, result->metric.values, function)) {
    if (result->base) base_ = lineCostsOf(profile_, result->stacks, result->base->values, function);
    if (!costs_.hasCost()) costs_ = {.file = base_.file, .declaration = base_.declaration};
  }

  Listing run(std::span<const SuppliedSource> supplied) && {
    listing_.file = costs_.file;
    listing_.declaration = costs_.declaration;
    if (costs_.lines.empty() && base_.lines.empty() && costs_.declaration == 0) {
      listing_.file.clear();
      listing_.warnings.emplace_back("The profile has no line numbers for this function.");
    } else {
      findText(supplied);
    }
    listing_.hasText = !text_.empty();
    for (LineCosts* const side : {&costs_, &base_}) unplaceInlinedLines(*side, text_);
    listing_.hasBase = result_.base && !differsBetweenSides();
    if (result_.base && !listing_.hasBase) {
      listing_.warnings.push_back(concat(fileName(),
                                         " differs between the two sides, so these are the new side's lines",
                                         costs_.hasCost() ? "." : ", and it has no samples of this function."));
      if (!costs_.hasCost()) return std::move(listing_);
      if (isTextSupplied_) listing_.warnings.back() += " The source must be of that side too.";
      base_ = {};
    }
    if (const std::string misfit = text_.empty() ? "" : misfitOf(costs_, text_, name_); !misfit.empty()) {
      listing_.warnings.push_back(
          concat("The line numbers do not fit this ", fileName(), ": ", misfit, ". It may be another version."));
    }
    addLines();
    return std::move(listing_);
  }

private:
  std::string_view fileName() const { return costs_.file.empty() ? "The file" : baseName(costs_.file); }

  void findText(std::span<const SuppliedSource> supplied) {
    text_ = storedText(profile_, costs_.file, recordingsOf(profile_, result_.metric));
    if (text_.empty()) text_ = storedText(profile_, costs_.file, recordingsWith(profile_, {}));
    const bool isStored = !text_.empty();
    const SuppliedSource* const used = completeText(text_, costs_.file, supplied);
    isTextSupplied_ = used != nullptr && !isStored;
    const auto offered = std::ranges::find(supplied, costs_.file, &SuppliedSource::file);
    if (offered == supplied.end()) return;
    listing_.path = offered->path;
    if (!offered->fault.empty() && text_.empty())
      listing_.warnings.push_back(concat(fileName(), " could not be read. ", offered->fault));
    if (used != nullptr && !used->others.empty()) {
      listing_.warnings.push_back(concat("The match is ambiguous. This is ", used->path, ", but ", costs_.file,
                                         " could as well be ", listText(used->others), '.'));
    } else if (used != nullptr && used->isByNameOnly) {
      listing_.warnings.push_back(concat("This is ", used->path, ". Only its name matches ", costs_.file, '.'));
    }
  }

  bool differsBetweenSides() const {
    if (!result_.base) return false;
    const std::vector<RecordingId> ofBase = recordingsOf(profile_, *result_.base);
    const std::vector<RecordingId> ofNew = recordingsOf(profile_, result_.metric);
    if (ofBase == ofNew && !sideLabelOf(profile_) && !hasBeforeAndAfter(profile_)) return false;
    const SourceText baseText = storedText(profile_, base_.hasCost() ? base_.file : costs_.file, ofBase);
    const bool fitsOnlyNew =
        !text_.empty() && !misfitOf(base_, text_, name_).empty() && misfitOf(costs_, text_, name_).empty();
    return !baseText.agreesWith(text_) || fitsOnlyNew || hasMovedLines(result_, costs_.file);
  }

  void addLines() {
    for (const auto& [number, cost] : base_.lines) costs_.lines.try_emplace(number);
    for (const uint32_t number : linesToList(costs_, text_, name_)) {
      listing_.lines.push_back({.number = number, .text = text_.line(number).transform(shownLine)});
      if (!costs_.lines.contains(number)) continue;
      listing_.lines.back().cost = costs_.lines[number];
      listing_.lines.back().base = {.self = base_.lines[number].self, .total = base_.lines[number].total};
    }
    listing_.unplaced = {.cost = costs_.unplaced, .base = {.self = base_.unplaced.self, .total = base_.unplaced.total}};
    const bool isOfCalls = costs_.unplaced.self == 0 && base_.unplaced.self == 0;
    listing_.unplacedText =
        isOfCalls ? "calls from lines that the profiler did not record" : "at no known line of this file";
    if (!isOfCalls && costs_.isOfV8)
      listing_.unplacedText = "in calls and in inlined functions, whose lines V8 does not place";
    if (!costs_.otherFile.empty())
      listing_.unplacedText = concat("in code from other files, such as ", baseName(costs_.otherFile));
    const auto hasRunningLine = [](const Frame& frame) { return frame.runningLine != 0; };
    if (hasRanges(result_.query) && std::ranges::any_of(profile_.frames, hasRunningLine))
      listing_.warnings.emplace_back("V8 counts lines over the whole recording, so within a range they are estimates.");
  }

  const QueryResult& result_;
  const Profile& profile_;
  std::string name_;
  LineCosts costs_;
  LineCosts base_;
  SourceText text_;
  Listing listing_;
  bool isTextSupplied_ = false;
};

} // namespace

Listing listingOf(const QueryResult& result, GroupId function, std::span<const SuppliedSource> supplied) {
  return Lister(&result, function).run(supplied);
}

} // namespace flamelet
