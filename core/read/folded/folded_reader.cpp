#include "read/folded/folded_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"
#include "read/folded/folded_stacks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flamelet::folded {
namespace {

struct Weighted {
  std::string_view rest;
  double weight;
};

// Takes the weight from the right, since names may contain spaces.
std::optional<Weighted> splitWeight(std::string_view text) {
  if (text.empty() || (!isDigit(text.back()) && text.back() != '.')) return std::nullopt;
  size_t start = text.size();
  while (start > 0 && !isSpace(text[start - 1]) && text[start - 1] != ';') --start;
  if (start == 0 || text[start - 1] == ';') return std::nullopt;
  const std::optional<double> weight = parseDecimal(text.substr(start));
  if (!weight) return std::nullopt;
  return Weighted{.rest = trimEnd(text.substr(0, start)), .weight = *weight};
}

Metric countMetric(std::string name, Column<SampleId, double> values) {
  // Weights are not sample counts if they total 10^8 or more, or are all multiples of 100.
  constexpr double kMostSamples = 1e8;
  const auto areAllMultiplesOf = [&](double step) {
    return std::ranges::all_of(values, [&](double value) { return std::fmod(value, step) == 0; });
  };
  const bool couldBeSamples = areAllMultiplesOf(1) &&
                              std::accumulate(values.begin(), values.end(), 0.0) < kMostSamples &&
                              (values.size() < 20 || !areAllMultiplesOf(100));
  return {.name = std::move(name),
          .unit = "count",
          .kind = couldBeSamples ? MetricKind::Sampled : MetricKind::Unknown,
          .valuePerSample = couldBeSamples ? 1.0 : 0.0,
          .values = std::move(values),
          .isUnitAssumed = true};
}

// A collapser writes each stack once, in any order. If a stack recurs, the lines are in the order of sampling.
bool returnsToStacks(const Profile& profile) {
  Column<StackId, uint8_t> isSeen(profile.stacks.parent.size());
  StackId last = kNone<StackId>;
  return std::ranges::any_of(profile.samples.stack, [&](StackId stack) {
    return std::exchange(last, stack) != stack && std::exchange(isSeen[stack], 1) != 0;
  });
}

// A semicolon that has a space after it, or is within quotes, is more likely punctuation than a call.
size_t countStacksWithCalls(const Profile& profile) {
  const auto& [parents, frames] = profile.stacks;
  const auto nameOf = [&](StackId stack) {
    return profile.strings[profile.functions[profile.frames[frames[stack]].function].name];
  };
  Column<StackId, uint8_t> hasCall(parents.size());
  for (const StackId stack : parentsFirst(parents)) {
    const StackId caller = parents[stack];
    if (caller == kRoot<StackId>) continue;
    hasCall[stack] =
        hasCall[caller] != 0 || (!nameOf(stack).starts_with(' ') && std::ranges::count(nameOf(caller), '"') % 2 == 0)
            ? 1
            : 0;
  }
  return std::ranges::count_if(profile.samples.stack, [&](StackId stack) { return hasCall[stack] != 0; });
}

// A line such as `Sampling process 4711` has the shape of a stack of one frame.
void warnIfFirstIsBanner(const Profile& profile, Warnings& warnings) {
  const auto& [parents, frames] = profile.stacks;
  const StackId first = profile.samples.stack[SampleId{0}];
  const auto isAlone = [&](StackId stack) { return stack != kRoot<StackId> && parents[stack] == kRoot<StackId>; };
  if (!isAlone(first) || profile.samples.stack.size() == 1) return;
  const std::string_view name = profile.strings[profile.functions[profile.frames[frames[first]].function].name];
  if (!name.contains(' ') || std::ranges::find(parents, first) != parents.end() ||
      std::ranges::count_if(profile.samples.stack, isAlone) > 1)
    return;
  warnings.add("possible-banner",
               concat(excerpt(name), " was read as a stack. If it is a tool's banner, delete its line."));
}

class FoldedReader final : public LineReader {
public:
  explicit FoldedReader(const ReadContext& context)
      : warnings_(context.warnings), whatIsRead_(context.whatIsRead), builder_(context.warnings) {}

  Content finish() override {
    refuseIfNotStacks();
    std::vector<Metric> metrics;
    if (!undecided_.empty()) {
      metrics.push_back(countMetric("before", settleAsTwoCounts()));
      metrics.push_back(countMetric("after", std::move(weights_)));
    } else {
      warnIfMostlyTwoCounts();
      metrics.push_back(soleMetric());
    }
    const size_t last = metrics.size() - 1;
    Profile profile =
        std::move(builder_).finish(std::move(metrics), last, Column<RecordingId, Recording>(1, recording_));
    if (last == 0 && returnsToStacks(profile)) profile.chronology = Chronology::Order;
    warnIfDoubtful(profile); // before the rest, since the viewer leads with the first warning
    warnings_->add("skipped-lines",
                   concat("Lines that do not end in a weight were skipped, first ", firstSkipped(), "."), skipped());
    warnIfFirstIsBanner(profile, *warnings_);
    return profile;
  }

  bool startsRecord(std::string_view /*line*/, bool /*followsBlankLine*/) const override { return true; }

  // How a line with two numbers is read depends on all the others, so both sides must start with a line that has one.
  bool sendPart(Transfer& out) override {
    if (!startsWithOneNumber() || skipped() > 0 || !recording_.comments.empty()) return false;
    Profile part = std::move(builder_).finish({}, 0, {});
    uint64_t lines = lineNumber();
    out(part, weights_, lines, linesWithTwoNumbers_);
    return true;
  }

  bool addPart(Transfer& in) override {
    if (!startsWithOneNumber()) return false;
    Profile part;
    Column<SampleId, double> weights;
    uint64_t lines = 0;
    uint64_t withTwoNumbers = 0;
    in(part, weights, lines, withTwoNumbers);
    const Column<StackId, StackId> stacks = builder_.copyStacks(part);
    for (const StackId stack : part.samples.stack) builder_.addSample(stacks[stack], kRoot<LabelSetId>);
    weights_.append(std::move(weights));
    countLines(lines);
    linesWithTwoNumbers_ += withTwoNumbers;
    return true;
  }

private:
  bool startsWithOneNumber() const { return !weights_.empty() && leaves_.size() == 1; }

  // `a;worker 1 20` has two counts only if every line of the file does. While that is still possible, a line's leaf is
  // held here.
  struct Undecided {
    FoldedStacks::Position caller;
    StringId leafAndNumber;
  };

  void readLine(std::string_view line) override {
    if (line.empty() || line == "#") return;
    if (line.starts_with("# ")) return readComment(line.substr(2));
    const std::optional<Weighted> weighted = splitWeight(line);
    if (!weighted) return skip(line);
    const std::string_view frames = trimStart(weighted->rest);
    const bool hasTwoNumbers = splitWeight(frames).has_value();
    const bool allHadTwoNumbers = linesWithTwoNumbers_ == weights_.size();
    if (hasTwoNumbers && allHadTwoNumbers) {
      const size_t leafStart = frames.rfind(';') + 1;
      undecided_.push_back({.caller = stacks_.descend({}, frames.substr(0, leafStart)),
                            .leafAndNumber = leaves_.intern(frames.substr(leafStart))});
    } else {
      if (allHadTwoNumbers) settleAsOneCount();
      addSample({}, frames);
    }
    linesWithTwoNumbers_ += hasTwoNumbers ? 1 : 0;
    weights_.add(weighted->weight);
  }

  void readComment(std::string_view comment) {
    constexpr size_t kCommentsKept = 20;
    if (recording_.comments.size() < kCommentsKept)
      recording_.comments.push_back(shortened(repairedUtf8(comment, *warnings_), 200));
  }

  void addSample(FoldedStacks::Position from, std::string_view frames) {
    builder_.addSample(stacks_.descend(from, frames).stack, kRoot<LabelSetId>);
  }

  void settleAsOneCount() {
    firstLineWithOneNumber_ = lineNumber();
    for (const Undecided& line : std::exchange(undecided_, {})) addSample(line.caller, leaves_[line.leafAndNumber]);
  }

  Column<SampleId, double> settleAsTwoCounts() {
    Column<SampleId, double> before;
    for (const Undecided& line : undecided_) {
      const Weighted leaf = splitWeight(leaves_[line.leafAndNumber]).value_or(Weighted{});
      addSample(line.caller, leaf.rest);
      before.add(leaf.weight);
    }
    return before;
  }

  // In a log or a listing some lines happen to end in a number, but they do not form stacks.
  void refuseIfNotStacks() {
    if (weights_.empty() && skipped() == 0) throw BadInput("The file holds no stacks, only comments or blank lines.");
    const auto isNested = [](StackId parent) { return parent != kRoot<StackId>; };
    const bool hasCalls =
        std::ranges::any_of(builder_.stacks().parents(), isNested) ||
        std::ranges::any_of(undecided_, [](const Undecided& line) { return line.caller.stack != kRoot<StackId>; });
    if (skipped() <= weights_.size() * (hasCalls ? 20 : 1)) return;
    if (!hasCalls)
      throw BadInput(
          concat("This text is not a profile or a trace in any known format (", firstSkipped(), "). ", whatIsRead_));
    throw BadInput(concat("This is not a profile: only ", weights_.size(), " of its ", weights_.size() + skipped(),
                          " lines could be folded stacks, and not ", firstSkipped(),
                          ". If it is a log with stacks in it, cut those out."));
  }

  void warnIfDoubtful(const Profile& profile) {
    const size_t lines = profile.samples.stack.size();
    const size_t nested = countStacksWithCalls(profile);
    if (nested * 10 >= lines && skipped() <= lines) return;
    const std::string evidence = skipped() > lines
                                     ? concat("only ", lines, " of its ", lines + skipped(), " lines end in a number")
                                     : concat(nested == 0 ? "none" : concat("only ", nested), " of its lines ",
                                              nested <= 1 ? "has" : "have", " two frames");
    warnings_->add("doubtful-format",
                   concat("This was read as folded stacks, but it may be no profile: ", evidence, "."));
  }

  void warnIfMostlyTwoCounts() {
    if (linesWithTwoNumbers_ * 2 <= weights_.size()) return;
    warnings_->add("ambiguous-counts",
                   concat("Most lines end in two numbers, but line ", firstLineWithOneNumber_,
                          " ends in one, so the first number was read as part of the name and not as a count before."),
                   linesWithTwoNumbers_);
  }

  // Austin's header comment is the only one that gives the weights' unit.
  Metric soleMetric() {
    const auto says = [&](std::string_view start) {
      return std::ranges::any_of(recording_.comments,
                                 [&](const std::string& comment) { return comment.starts_with(start); });
    };
    for (const std::string_view mode : {"wall", "cpu"}) {
      if (says("austin: ") && says(concat("mode: ", mode))) {
        return {.name = std::string(mode), .unit = "microseconds", .values = std::move(weights_)};
      }
    }
    return countMetric("samples", std::move(weights_));
  }

  Warnings* warnings_;
  std::string_view whatIsRead_;
  ProfileBuilder builder_;
  FoldedStacks stacks_{&builder_};
  Recording recording_;
  Column<SampleId, double> weights_;
  std::vector<Undecided> undecided_;
  StringPool leaves_;
  uint64_t linesWithTwoNumbers_ = 0;
  uint64_t firstLineWithOneNumber_ = 0;
};

} // namespace

bool matches(std::string_view head) {
  int lead = 0;
  for (std::string_view rest = head; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const size_t weight = line.find_last_not_of("0123456789.");
    if (!line.empty()) lead += line.contains(';') && weight + 1 < line.size() && isSpace(line[weight]) ? 1 : -1;
  }
  return lead > 0 && isText(head);
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<FoldedReader>(context); }

} // namespace flamelet::folded
