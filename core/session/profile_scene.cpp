#include "session/profile_scene.h"

#include "base/text.h"
#include "query/names.h"
#include "session/profile_facts.h"
#include "write/quantities.h"

#include <array>
#include <cmath>

namespace flamelet {
namespace {

struct KindStyle {
  std::string_view word;
  uint16_t mark;
};

const KindStyle& styleOf(FrameKind kind) {
  static constexpr std::array<KindStyle, kFrameKinds> kStyles = {
      KindStyle{"", 0}, {"kernel", Mark::kKernel}, {"JIT", Mark::kJit}, {"inlined", Mark::kInlined}, {"waker", 0}};
  return kStyles[static_cast<size_t>(kind)];
}

std::string noticeFor(const Profile& profile, const Metric& metric, const CallTree& tree) {
  if (metric.values.empty()) return "This profile has no samples. Record for longer, or while the program is busy.";
  if (tree.width[kRoot<NodeId>] == 0) {
    return concat("Every value of ", metric.name, " is zero.",
                  profile.metrics.size() > 1 ? " Choose another metric." : "");
  }
  if (std::ranges::none_of(tree.self, [](double self) { return self < 0; })) return "";
  return concat("Some values are negative, and are hatched. Widths and percentages are of the sizes added up, ",
                quantityText(tree.width[kRoot<NodeId>], metric.unit), ", not of the net total.");
}

} // namespace

ProfileScene::ProfileScene(const Profile* profile, const Metric* metric)
    : profile_(profile), metric_(metric), grouping_(groupByRawName(*profile)),
      tree_(buildCallTree(*profile, *metric, grouping_)), overview_{.subject = metric->name,
                                                                    .facts = profileFacts(*profile, *metric),
                                                                    .notice = noticeFor(*profile, *metric, tree_),
                                                                    .whole = tree_.width[kRoot<NodeId>]},
      colors_(profile, &grouping_, tree_) {}

Layout& ProfileScene::layout(Order order) {
  if (!layout_ || order != order_) layout_ = std::make_unique<TreeLayout>(&tree_, &grouping_.names, order);
  order_ = order;
  return *layout_;
}

Path ProfileScene::pathOf(NodeId node) const {
  Path path;
  for (; node != kRoot<NodeId>; node = tree_.parent[node]) path.emplace_back(nameOf(node));
  std::ranges::reverse(path);
  return path;
}

NodeId ProfileScene::nodeAt(const Path& path) const {
  NodeId node = kRoot<NodeId>;
  for (const std::string& name : path) {
    const std::span<const NodeId> children = tree_.children[indexOf(node)];
    const auto child =
        std::ranges::find(children, grouping_.names.find(name), [&](NodeId one) { return tree_.group[one]; });
    if (child == children.end() || tree_.width[*child] == 0) return kNone<NodeId>;
    node = *child;
  }
  return node;
}

std::string_view ProfileScene::nameOf(NodeId node) const {
  return node == kRoot<NodeId> ? "all" : grouping_.names[tree_.group[node]];
}

Look ProfileScene::lookOf(std::span<const NodeId> nodes) {
  if (nodes.size() > 1) return {};
  const NodeId node = nodes.front();
  const auto marks =
      static_cast<uint16_t>(styleOf(tree_.kind[node]).mark | (tree_.total[node] < 0 ? Mark::kNegative : 0));
  return {.group = indexOf(tree_.group[node]), .color = colors_.of(tree_.group[node]), .marks = marks};
}

Caption ProfileScene::captionOf(NodeId node) const {
  const std::string_view kind = styleOf(tree_.kind[node]).word;
  return {.name = std::string(nameOf(node)),
          .briefName = std::string(splitName(nameOf(node)).brief),
          .note = concat(kind, kind.empty() ? "" : " · ", quantityText(tree_.total[node], metric_->unit))};
}

Card ProfileScene::cardOf(NodeId node, Depth depth) {
  Card card{.title = std::string(nameOf(node)), .color = colors_.of(tree_.group[node])};
  card.measures.push_back({.label = "Total", .figure = figure(tree_.total[node])});
  if (node == kRoot<NodeId>) {
    if (tree_.self[node] != 0) card.measures.push_back({.label = "No stack", .figure = figure(tree_.self[node])});
    return card;
  }
  card.measures.push_back({.label = "Self", .figure = figure(tree_.self[node])});
  describeFrames(node, depth, card);
  const FunctionRow* const function = depth == Depth::Full ? rowOf(tree_.group[node]) : nullptr;
  if (function != nullptr && (function->total != tree_.total[node] || function->self != tree_.self[node])) {
    card.measures.push_back({.label = "Total, all calls", .figure = figure(function->total)});
    card.measures.push_back({.label = "Self, all calls", .figure = figure(function->self)});
  }
  return card;
}

void ProfileScene::describeFrames(NodeId node, Depth depth, Card& card) const {
  const auto placeOf = [&](const Frame& frame, bool isBrief) {
    const std::string_view file = profile_->strings[profile_->functions[frame.function].file];
    return concat(isBrief ? baseName(file) : file,
                  frame.line == 0 ? "" : concat(file.empty() ? "line " : ":", frame.line),
                  frame.address == 0 ? "" : concat(" 0x", toHex(frame.address)));
  };
  const std::vector<FrameShare> shares = framesOf(*profile_, tree_, node);
  card.subtitle = trim(placeOf(profile_->frames[shares.front().frame], false));
  if (tree_.kind[node] != FrameKind::Plain) card.tags.emplace_back(styleOf(tree_.kind[node]).word);
  if (shares.size() == 1) return;

  const size_t shown = std::min<size_t>(shares.size(), depth == Depth::Full ? 500 : 5);
  Section& section = card.sections.emplace_back(Section{.title = "Made up of"});
  for (const FrameShare& share : std::span(shares).first(shown)) {
    const Frame& frame = profile_->frames[share.frame];
    const std::string label(trim(concat(placeOf(frame, true), ' ', styleOf(frame.kind).word)));
    section.entries.push_back(
        {.label = label.empty() ? "not annotated" : label, .text = quantityText(share.width, metric_->unit)});
  }
  if (shown < shares.size()) section.entries.push_back({.label = concat("and ", shares.size() - shown, " more")});
}

Card ProfileScene::cardOfMerged(std::span<const NodeId> nodes) const {
  double total = 0;
  for (const NodeId node : nodes) total += tree_.total[node];
  return {.title = countText(nodes.size(), "narrow frame"), .measures = {{.label = "Total", .figure = figure(total)}}};
}

std::optional<Scene::FunctionCard> ProfileScene::cardOfFunction(std::string_view name) {
  const FunctionRow* const row = rowOf(grouping_.names.find(name));
  if (row == nullptr) return std::nullopt;
  return FunctionCard{.group = indexOf(row->group),
                      .card = {.title = std::string(name),
                               .subtitle = std::string(fileOf(*profile_, grouping_, row->group)),
                               .color = colors_.of(row->group),
                               .tags = {"all calls"},
                               .measures = {{.label = "Total", .figure = figure(row->total)},
                                            {.label = "Self", .figure = figure(row->self)}}}};
}

std::optional<Hits> ProfileScene::search(const Matcher& matches) {
  listedBy_.reset();
  isMatch_ = {};
  if (!matches) return std::nullopt;
  isMatch_ = matchNames(grouping_.names, matches);
  return searchCallTree(tree_, isMatch_);
}

const std::vector<FunctionRow>& ProfileScene::functions() {
  if (!functions_) functions_ = functionTable(tree_, grouping_);
  return *functions_;
}

const FunctionRow* ProfileScene::rowOf(GroupId group) {
  const auto row = std::ranges::find(functions(), group, &FunctionRow::group);
  return row == functions().end() ? nullptr : &*row;
}

void ProfileScene::listFunctions(const Sort& sort) {
  if (listedBy_ == sort) return;
  listedBy_ = sort;
  listed_ = functions();
  if (!isMatch_.empty()) std::erase_if(listed_, [&](const FunctionRow& row) { return isMatch_[row.group] == 0; });
  if (sort.column == "total")
    std::ranges::stable_sort(listed_, {}, [](const FunctionRow& row) { return -std::abs(row.total); });
  if (sort.column == "name")
    std::ranges::sort(listed_, std::greater{}, [&](const FunctionRow& row) { return grouping_.names[row.group]; });
  if (!sort.isDescending) std::ranges::reverse(listed_);
}

TablePage ProfileScene::table(const TableQuery& query) {
  listFunctions(query.sort);
  TablePage page{.columns = {{"self", "Self"}, {"total", "Total"}, {"name", "Function"}},
                 .sortedBy = isOneOf(query.sort.column, {"total", "name"}) ? query.sort.column : "self",
                 .count = listed_.size(),
                 .first = query.first};
  for (size_t index = 0; index < listed_.size(); ++index) {
    const FunctionRow& row = listed_[index];
    if (indexOf(row.group) == query.selectedGroup) page.selected = index;
    if (index < query.first || index - query.first >= query.count) continue;
    const std::string name(grouping_.names[row.group]);
    page.rows.push_back({.key = name,
                         .name = name,
                         .briefName = std::string(splitName(name).brief),
                         .detail = std::string(fileOf(*profile_, grouping_, row.group)),
                         .group = indexOf(row.group),
                         .color = colors_.of(row.group),
                         .figures = {figure(row.self), figure(row.total)}});
  }
  return page;
}

} // namespace flamelet
