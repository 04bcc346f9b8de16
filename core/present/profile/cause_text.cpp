#include "present/profile/cause_text.h"

#include "findings/aggregate_findings.h"
#include "findings/metric_words.h"
#include "model/stored_sides.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

std::string shortName(const ProfilePresenter& presenter, GroupId function) {
  return shortNameOf(*presenter.result().profile, presenter.result().grouping, function);
}

// Two selectors or ranges of one recording ran the same code, so nothing in them is new or renamed.
bool isOneBuild(const ProfilePresenter& presenter) {
  const Comparison sides = presenter.result().query.comparison.value_or(Comparison{});
  const Profile& profile = *presenter.result().profile;
  return sides.base.files == sides.next.files && sides.base.metric == sides.next.metric && !sideLabelOf(profile);
}

class CauseWriter {
public:
  CauseWriter(const ProfilePresenter* presenter, const Cause* cause)
      : presenter_(*presenter), cause_(*cause), isWorse_(cause->growth > 0),
        isOfSpans_(presenter->result().profile->isOfSpans()) {}

  Finding run() const {
    const Figure growth = change(cause_.growth);
    const bool isUniform = cause_.kind == ChangeKind::Uniform;
    const bool isLate = !isUniform && isBackground(presenter_.result(), cause_.function);
    return {.kind = isWorse_ ? "regression" : "improvement",
            .title = concat(isUniform ? "Everything" : subject(), isLate ? " (background) " : " ", predicate(), ": ",
                            growth.text, presenter_.isPerRequest() ? " a request" : "",
                            growth.share.empty() ? "" : concat(", ", growth.share, " of the base"), effect()),
            .detail = concat(whatIsCounted(), interval(), '.', libraryWork(), where()),
            .share = growth.fraction,
            .function = isUniform ? "" : std::string(presenter_.nameOf(cause_.function)),
            .path = presenter_.pathOf(std::span(cause_.path).first(cause_.depth)),
            .change = std::string(wordFor(cause_.kind)),
            .place = isWorse_ ? sourcePlaceOf(cause_.place) : std::nullopt};
  }

private:
  Figure change(double growth) const { return presenter_.changeFigure({.next = growth}); }
  std::string_view either(std::string_view worse, std::string_view better) const { return isWorse_ ? worse : better; }
  std::string subject() const {
    return cause_.name == presenter_.nameOf(cause_.function) ? shortName(presenter_, cause_.function) : cause_.name;
  }
  std::string calleeNames() const {
    std::vector<std::string> names;
    names.reserve(cause_.callees.size());
    for (const GroupId callee : cause_.callees) names.push_back(shortName(presenter_, callee));
    return listText(names);
  }

  std::string predicate() const {
    const QueryResult& result = presenter_.result();
    const bool isOfTime = wordsOf(result.metric).isAboutTime();
    // Samples do not count calls.
    const std::string_view hedge = isOfSpans_ ? "" : "probably ";
    switch (cause_.kind) {
    case ChangeKind::NewCode:
      if (isOneBuild(presenter_)) return std::string(either("runs only on the new side", "runs only in the base"));
      return std::string(either(isOfSpans_ ? "is new" : "is new code", "is gone"));
    case ChangeKind::Allocation: return std::string(either("allocates more", "allocates less"));
    case ChangeKind::MoreCalls:
      return concat(hedge, cause_.callees.empty() ? "runs" : "calls " + calleeNames(),
                    either(" more often", " less often"));
    case ChangeKind::Slower:
      // An operation can join the critical path, or leave it, without becoming any slower.
      if (isOfSpans_ && result.metric.name == "critical")
        return concat(either("adds more", "adds less"), " to the critical path");
      if (isOfTime && result.origins().isOwn(cause_.function))
        return concat(either("is slower", "is faster"), cause_.isTotal ? "" : " itself");
      break;
    case ChangeKind::Uniform:
      if (isOfTime) return std::string(either("is slower", "is faster"));
      break;
    case ChangeKind::Overhead: break;
    }
    return std::string(either("grew", "shrank"));
  }

  // Says which figure of the table this is, or why it is none of them.
  std::string whatIsCounted() const {
    if (cause_.kind == ChangeKind::Uniform)
      return "That is all that no other row explains, and a slower machine would do the same";
    if (cause_.kind == ChangeKind::Overhead)
      return concat("That is all garbage collection and scheduling. No function ", either("grew", "shrank"),
                    " enough to explain it");
    if (!cause_.hasOwnPart) return "That is the total of those calls";
    if (!cause_.callees.empty()) return concat("That is its own cost together with its calls of ", calleeNames());
    const FunctionRow* const row = presenter_.rowOf(cause_.function);
    const bool isOwn = !isOfSpans_ && presenter_.result().origins().isOwn(cause_.function);
    auto [column, valueOf] = isOwn ? std::pair("own cost", &ownCostsOf) : std::pair("self value", &selfsOf);
    if (cause_.isTotal) std::tie(column, valueOf) = std::pair("total", &totalsOf);
    if (row == nullptr) return concat("That is its ", column);
    const Figure listed = presenter_.changeFigure(valueOf(*row));
    if (listed.text != change(cause_.growth).text) {
      return concat("The table has ", listed.text, " for its ", column,
                    ". This figure leaves out other rows, and work that was only renamed or moved",
                    isOfSpans_ ? "" : ", and takes in its closures");
    }
    // A function that was only small may have had no sample by chance.
    const bool isOneSided = cause_.kind == ChangeKind::NewCode && !isOfSpans_;
    return concat("That is its ", column,
                  isOneSided ? either(", and the base has no sample of it", ", and the new side has no sample of it")
                             : "");
  }

  std::string interval() const {
    if (!cause_.margin) return "";
    return concat("; the 95% interval is ", change(cause_.growth - *cause_.margin).text, " to ",
                  change(cause_.growth + *cause_.margin).text);
  }

  std::string libraryWork() const {
    std::string text;
    for (const auto& [function, growth] : cause_.libraryWork)
      text +=
          concat(text.empty() ? " Library work: " : ", ", shortName(presenter_, function), ' ', change(growth).text);
    return text.empty() ? "" : text + '.';
  }

  std::string effect() const {
    if (cause_.effect == 0) return "";
    const Figure figure = change(cause_.effect);
    return concat(", and ", figure.share.empty() ? figure.text : figure.share, " in garbage collection and scheduling");
  }

  std::string where() const {
    constexpr size_t kMostFrames = 4;
    const std::string place =
        cause_.place.line == 0 ? "" : concat(" At ", placeText(cause_.place), either("", " of the base"));
    if (cause_.depth < 2) return place.empty() ? "" : place + '.';
    std::string chain = cause_.depth > kMostFrames ? "…" : "";
    for (const GroupId group : std::span(cause_.path).first(cause_.depth).last(std::min(cause_.depth, kMostFrames)))
      chain += concat(chain.empty() ? "" : " › ", presenter_.briefOf(group));
    return concat(place.empty() ? " In " : place + ", in ", chain, '.');
  }

  const ProfilePresenter& presenter_;
  const Cause& cause_;
  bool isWorse_;
  bool isOfSpans_;
};

} // namespace

Finding findingFor(const ProfilePresenter& presenter, const Cause& cause) {
  return CauseWriter(&presenter, &cause).run();
}

Finding findingFor(const ProfilePresenter& presenter, const Move& move) {
  const std::string from = shortName(presenter, move.from);
  const std::string to = shortName(presenter, move.to);
  std::string title = concat("Work moved from ", from, " to ", to);
  if (move.kind == MoveKind::Renamed)
    title = isOneBuild(presenter) ? concat(to, " runs in place of ", from)
                                  : concat(from, " was renamed to ", to, ", or replaced by it");
  if (move.kind == MoveKind::Wrapped)
    title = concat(to, isOneBuild(presenter) ? " wraps " : " is a new wrapper of ", from);
  return {.kind = "move",
          .title = title,
          .detail = concat("That is ", presenter.figure(move.value).text, presenter.isPerRequest() ? " a request" : "",
                           " under another name, and not a regression."),
          .function = std::string(presenter.nameOf(move.to))};
}

} // namespace flamelet
