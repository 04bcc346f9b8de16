#include "findings/examination.h"

#include "query/totals.h"
#include "text/quantities.h"

#include <map>

namespace flamelet {
namespace {

template <class Key> Key holdingMost(const std::map<Key, double>& values, double whole) {
  for (const auto& [key, value] : values) {
    if (value > whole / 2) return key;
  }
  return {};
}

class HottestFinder {
public:
  HottestFinder(const Examination* examination, std::vector<Finding>* findings)
      : examination_(*examination), result_(examination->result), tree_(examination->tree), findings_(*findings) {}

  void run() {
    const auto ownCostOf = [&](const FunctionRow& row) {
      return row.own == 0 || examination_.isUnknown(row.group) ? 0 : row.own;
    };
    const FunctionRow& own = *std::ranges::max_element(examination_.functions, {}, ownCostOf);
    const double cost = ownCostOf(own);
    const Elsewhere other = hottestElsewhere();
    // A sliver of own code is not worth leading with, nor is a small function that may not be own code at all.
    const bool isSureAndHot = cost >= kHotShare * examination_.whole && result_.origins().isSurelyOwn(own.group);
    if (cost > 0 && (cost >= other.value / 2 || isSureAndHot)) addOwn(own);
    if (other.value > std::max(cost, examination_.whole / 100)) addElsewhere(other);
  }

private:
  struct Elsewhere {
    GroupId function{};
    double value = 0;
  };

  std::string callChain(NodeId node) const {
    constexpr int kMostFrames = 5;
    if (tree_.parent[node] == kRoot<NodeId>) return "";
    std::string chain;
    for (int shown = 0; node != kRoot<NodeId> && shown < kMostFrames; node = tree_.parent[node]) {
      if (tree_.group[node] == tree_.group[tree_.parent[node]]) continue;
      chain.insert(0, concat(examination_.briefOf(tree_.group[node]), chain.empty() ? "" : " › "));
      ++shown;
    }
    return concat(" Its largest call is ", node == kRoot<NodeId> ? "all › " : "… › ", chain, '.');
  }

  // What most of the library frames under a function do, as in `, mostly in map look-ups`.
  std::string libraryWorkText(const std::predicate<NodeId> auto& isInside, double value) const {
    const bool isBlocked = examination_.isBlocked();
    Column<NodeId, std::pair<GroupId, Activity>> outermost(tree_.parent.size());
    std::map<GroupId, double> byCall;
    std::map<std::string_view, double> byWords;
    for (const NodeId node : parentsFirst(tree_.parent)) {
      if (!isInside(node)) continue;
      const GroupId group = tree_.group[node];
      auto [call, activity] = outermost[tree_.parent[node]];
      if (call == GroupId::Empty && examination_.activityOf(group) != Activity::Trampoline &&
          !isEntryPoint(result_.grouping.names[group]))
        call = group;
      const auto wordsFor = isBlocked ? waitWordsFor : workWordsFor;
      if (wordsFor(activity).empty()) activity = examination_.activityOf(group);
      outermost[node] = {call, activity};
      byCall[call] += tree_.self[node];
      byWords[wordsFor(activity)] += tree_.self[node];
    }
    if (const std::string_view words = holdingMost(byWords, value); !words.empty())
      return isBlocked ? concat(byWords[words] == value ? ", " : ", mostly ", "blocked on ", words)
                       : concat(", mostly in ", words);
    const GroupId call = holdingMost(byCall, value);
    return call == GroupId::Empty ? "" : concat(", mostly in ", examination_.shortNameOf(call));
  }

  // What a dump says that most of a function's threads are doing, as in `, in the state "chan receive"`.
  std::string stateText(const FunctionRow& row) const {
    if (examination_.words.subject != MetricSubject::Threads) return "";
    for (const LabelTotals& label : labelTotals(*result_.profile, metricUnder(result_, result_.metric, row.group))) {
      const auto [state, total] = label.values.front();
      if (label.key == "state" && !state.empty() && total > row.total / 2)
        return concat(total == row.total ? ", " : ", mostly ", "in the state ", excerpt(state));
    }
    return "";
  }

  // The line with the largest part of a function's own cost.
  LineCost hotLineOf(const FunctionRow& row) const {
    if (result_.grouping.by >= GroupBy::Line) return {};
    const StackTree& stacks = result_.stacks;
    Column<StackId, FrameId> ownFrame(stacks.parent.size(), kNone<FrameId>);
    for (const StackId stack : parentsFirst(stacks.parent)) {
      if (!result_.origins().isOwn(stacks.group[stack])) ownFrame[stack] = ownFrame[stacks.parent[stack]];
      if (stacks.group[stack] == row.group) ownFrame[stack] = stacks.frame[stack];
    }
    std::map<FrameId, double> byFrame;
    for (const SampleId sample : stacks.ofSample.ids()) {
      const StackId stack = stacks.ofSample[sample];
      if (stack != kNone<StackId> && ownFrame[stack] != kNone<FrameId>)
        byFrame[ownFrame[stack]] += result_.metric.values[sample];
    }
    return heaviestLine(*result_.profile, byFrame);
  }

  // A title names a line only if it holds most of the cost.
  std::string hotLineText(const FunctionRow& row, const LineCost& line) const {
    const bool isInName = result_.grouping.names[row.group].contains(placeText(line.source));
    return line.source.line == 0 || line.total <= row.own / 2 || isInName ? ""
                                                                          : concat(" (", placeText(line.source), ')');
  }

  // Says how an own cost differs from the self value in the table.
  std::string splitText(const FunctionRow& row, const std::predicate<NodeId> auto& isInside) const {
    if (percentText(row.self / examination_.whole) == percentText(row.own / examination_.whole) ||
        examination_.words.subject == MetricSubject::Threads)
      return "";
    Column<GroupId, double> selfs(result_.grouping.names.size());
    for (const NodeId node : parentsFirst(tree_.parent))
      selfs[tree_.group[node]] += isInside(node) ? tree_.self[node] : 0;
    const GroupId most = std::ranges::max(selfs.ids(), {}, [&](GroupId group) { return selfs[group]; });
    const bool namesLeaf = !examination_.isBlocked() && row.self < row.own / 2 && selfs[most] < row.own / 2;
    return concat("That is its own cost: ",
                  row.self == 0
                      ? "all of it is"
                      : concat(percentText(row.self / examination_.whole), " is its self value, and the rest is"),
                  " in library or system code that it calls",
                  namesLeaf ? concat(", where ", examination_.briefOf(most), " has the most, ",
                                     percentText(selfs[most] / examination_.whole))
                            : "",
                  '.');
  }

  void addOwn(const FunctionRow& row) {
    const NodeId call = examination_.widestCall(row.group, ownValues());
    const auto isInside = [&](NodeId node) {
      return examination_.owners[node] != node && tree_.group[examination_.owners[node]] == row.group;
    };
    const std::string work = libraryWorkText(isInside, row.own);
    const LineCost line = hotLineOf(row);
    add(call,
        concat(examination_.shortNameOf(row.group), ' ', examination_.words.verb, ' ',
               examination_.portionText(row.own), work.empty() ? stateText(row) : work, hotLineText(row, line)),
        concat(splitText(row, isInside), callChain(call)), row.own);
    findings_.back().place = sourcePlaceOf(line.source);
  }

  Column<NodeId, double> ownValues() const {
    Column<NodeId, double> values(tree_.parent.size());
    for (const NodeId node : tree_.parent.ids()) values[examination_.owners[node]] += tree_.self[node];
    return values;
  }

  // The function with the largest self value that mostly runs with no own code above it. Every wait ends in the same
  // few functions, so for waiting it is the outermost frame, such as a process's name.
  Elsewhere hottestElsewhere() const {
    const bool isBlocked = examination_.isBlocked();
    Column<GroupId, double> values(result_.grouping.names.size());
    Column<NodeId, NodeId> charged(tree_.parent.size(), kRoot<NodeId>);
    for (const NodeId node : parentsFirst(tree_.parent)) {
      const NodeId above = charged[tree_.parent[node]];
      const Activity activity = examination_.activityOf(tree_.group[node]);
      const bool isOverhead =
          activity == Activity::Gc || activity == Activity::Idle || activity == Activity::Trampoline;
      charged[node] = isBlocked && above != kRoot<NodeId> && !isEntryPoint(result_.grouping.names[tree_.group[above]])
                          ? above
                          : node;
      if (examination_.owners[node] == kRoot<NodeId> && !isOverhead)
        values[tree_.group[charged[node]]] += tree_.self[node];
    }
    Elsewhere best;
    for (const FunctionRow& row : examination_.functions) {
      const double value = isBlocked ? values[row.group] : row.self;
      if (value <= best.value || values[row.group] <= value / 2 || examination_.isUnknown(row.group)) continue;
      if (isBlocked || examination_.originOf(row.group) != Origin::Synthetic)
        best = {.function = row.group, .value = value};
    }
    return best;
  }

  void addElsewhere(Elsewhere hottest) {
    const bool isBlocked = examination_.isBlocked();
    const NodeId call = examination_.widestCall(hottest.function, isBlocked ? tree_.total : tree_.self);
    Column<NodeId, uint8_t> isUnder(tree_.parent.size());
    for (const NodeId node : parentsFirst(tree_.parent)) {
      const NodeId parent = tree_.parent[node];
      isUnder[node] = isBlocked && (isUnder[parent] != 0 || tree_.group[parent] == hottest.function) ? 1 : 0;
    }
    const auto isInside = [&](NodeId node) { return isUnder[node] != 0 && examination_.owners[node] == kRoot<NodeId>; };
    constexpr std::array<std::string_view, 5> kWhose = {"", "a dependency's", "the runtime's", "the kernel's", ""};
    const std::string_view whose = kWhose[static_cast<size_t>(examination_.originOf(hottest.function))];
    add(call,
        concat(examination_.shortNameOf(hottest.function), ' ', examination_.words.verb, ' ',
               examination_.portionText(hottest.value), libraryWorkText(isInside, hottest.value)),
        concat(whose.empty() ? "" : concat("It is ", whose, " code, and mostly runs with no own code above it."),
               callChain(call)),
        hottest.value);
  }

  void add(NodeId call, std::string title, std::string_view detail, double value) {
    findings_.push_back(examination_.at(call, {.kind = "hottest",
                                               .title = std::move(title),
                                               .detail = std::string(trim(detail)),
                                               .share = value / examination_.whole}));
  }

  const Examination& examination_;
  const QueryResult& result_;
  const CallTree& tree_;
  std::vector<Finding>& findings_;
};

} // namespace

void addHottest(const Examination& examination, std::vector<Finding>& findings) {
  HottestFinder(&examination, &findings).run();
}

} // namespace flamelet
