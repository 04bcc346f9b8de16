#include "present/profile/flame_graph.h"

#include "base/text.h"
#include "layout/navigation.h"
#include "present/profile/profile_facts.h"
#include "text/quantities.h"

#include <array>

namespace flamelet {
namespace {

struct KindStyle {
  std::string_view word;
  uint16_t mark;
};

const KindStyle& kindStyleOf(FrameKind kind) {
  static constexpr std::array<KindStyle, kFrameKinds> kStyles = {KindStyle{"", 0},    {"kernel", Mark::kKernel},
                                                                 {"JIT", Mark::kJit}, {"inlined", Mark::kInlined},
                                                                 {"waker", 0},        {"background", Mark::kInlined}};
  return kStyles[static_cast<size_t>(kind)];
}

std::string noticeFor(const QueryResult& result, const CallTree& tree) {
  const Metric& metric = result.metric;
  const Query& query = result.query;
  if (metric.values.empty()) return "This profile has no samples. Record for longer, or while the program is busy.";
  if (tree.width[kRoot<NodeId>] == 0) {
    if (&tree != &result.tree && result.tree.width[kRoot<NodeId>] > 0) return "There is nothing on this side.";
    if (query.range) return "No sample in this range matches. Choose another range, or undo.";
    if (query.span) return "No sample was taken in this span, or none passes the filters.";
    if (isFiltered(query) || !query.files.empty() || query.comparison)
      return "No sample matches. Remove a filter, or undo.";
    return concat("Every value of ", metric.name, " is zero.",
                  result.profile->metrics.size() > 1 ? " Choose another metric." : "");
  }
  if (std::ranges::none_of(tree.self, [](double self) { return self < 0; })) return "";
  return concat("Some values are negative, and have dashed edges. Widths and percentages are of the sizes added up, ",
                quantityText(tree.width[kRoot<NodeId>], metric.unit), ", not of the net total.");
}

} // namespace

FlameGraph::FlameGraph(ProfilePresenter* presenter, PaneSpec spec)
    : presenter_(presenter), spec_(spec), stacks_(&presenter->result().stacks), upright_(&presenter->result().tree),
      values_(&presenter->result().metric.values), functions_(presenter) {
  const QueryResult& result = presenter->result();
  if (spec.role != PaneRole::Whole) buildOwnTree();
  if (spec.isInverted) inverted_ = std::make_unique<InvertedTree>(upright_);
  overview_ = {.subject = result.metric.name,
               .facts = queryFacts(result),
               .notice = noticeFor(result, *upright_),
               .whole = (isOneSide() ? *upright_ : result.tree).width[kRoot<NodeId>]};
}

void FlameGraph::buildOwnTree() {
  const QueryResult& result = presenter_->result();
  const SampleValues* base = result.base ? &result.base->values : nullptr;
  if (spec_.role == PaneRole::Callers || spec_.role == PaneRole::Callees) {
    ownStacks_ = (spec_.role == PaneRole::Callers ? endAtFunction : focusOnFunction)(result.stacks, spec_.function);
    stacks_ = &ownStacks_;
  } else {
    if (spec_.role == PaneRole::BaseSide && base != nullptr) values_ = base;
    base = nullptr;
  }
  ownTree_ = buildCallTree(*result.profile, *stacks_, *values_, base, Pruning::Valueless);
  if (base != nullptr) setBaseScale(ownTree_, result.tree.baseScale);
  upright_ = &ownTree_;
}

TreeSource FlameGraph::source() {
  TreeSource source = sourceFor(upright_, chains_ ? std::optional(chains_->deepestRow) : std::nullopt);
  source.hidesRoot = spec_.role == PaneRole::Callers || spec_.role == PaneRole::Callees;
  source.chains = chains_.get();
  if (!inverted_) return source;
  source.nodes = &inverted_->nodes();
  source.childrenOf = [this](NodeId node) { return inverted_->childrenOf(node); };
  return source;
}

Layout& FlameGraph::layout(Order order) {
  if (!layout_ || order != order_) {
    layout_ = std::make_unique<TreeLayout>(source(), &presenter_->result().grouping.names, order);
    outline_.reorder();
  }
  order_ = order;
  return *layout_;
}

Path FlameGraph::pathOf(NodeId node) const { return presenter_->pathOf(groupsDownTo(nodes(), node)); }

NodeId FlameGraph::nodeAt(const Path& path) {
  const QueryResult& result = presenter_->result();
  NodeId node = kRoot<NodeId>;
  for (const std::string& name : path) {
    const GroupId named = result.grouping.find(name);
    const std::span<const NodeId> children = layout(order_).childrenOf(node);
    node = kNone<NodeId>;
    for (const NodeId child : children) {
      const GroupId group = nodes().group[child];
      const bool isMeant =
          named == kNone<GroupId> ? isNamesake(*result.profile, result.grouping, group, name) : group == named;
      if (isMeant && (node == kNone<NodeId> || nodes().width[child] > nodes().width[node])) node = child;
    }
    if (node == kNone<NodeId>) break;
  }
  return node;
}

BaseAndNew FlameGraph::judgedAt(NodeId node) const {
  return (spec_.colorsBySelf ? selfsOf : totalsOf)(costsAt(nodes(), node));
}

NodeId FlameGraph::hottest() {
  if (inverted_) return neighbourOf(layout(order_), kRoot<NodeId>, kRoot<NodeId>, Direction::Child);
  NodeId hottest = kRoot<NodeId>;
  double most = 0;
  for (const NodeId node : parentsFirst(upright_->parent)) {
    const double self = std::abs(upright_->self[node]);
    if (self <= most || activityOf(presenter_->nameOf(upright_->group[node])) == Activity::Idle) continue;
    hottest = node;
    most = self;
  }
  return hottest;
}

BoxStyle FlameGraph::styleOf(std::span<const NodeId> run) {
  if (run.size() > 1) return {};
  NodeId node = run.front();
  uint16_t marks = roleInChain(node) == ChainRole::ExpandedHead ? Mark::kExpanded : 0;
  if (roleInChain(node) == ChainRole::Head) {
    marks = Mark::kCollapsed;
    if (const NodeId sought = soughtInChain(node); sought != kNone<NodeId>) node = sought;
  }
  const GroupId group = nodes().group[node];
  if (nodes().isDiff())
    return {.group = indexOf(group), .color = presenter_->changeColor(judgedAt(node), group), .marks = marks};
  marks |= kindStyleOf(nodes().kind[node]).mark | (nodes().total[node] < 0 ? Mark::kNegative : 0U);
  return {.group = indexOf(group), .color = presenter_->colorOf(group), .marks = marks};
}

Caption FlameGraph::captionOf(NodeId node) const {
  const GroupId group = nodes().group[node];
  const std::string_view name = presenter_->nameOf(group);
  const std::string_view kind = kindStyleOf(nodes().kind[node]).word;
  const bool isKindShown = !kind.empty() && (!nodes().isDiff() || nodes().kind[node] == FrameKind::Background);
  const std::string value =
      nodes().isDiff() ? presenter_->changeNote(judgedAt(node), group) : figureOnSide(nodes().total[node]).text;
  return {.name = std::string(name),
          .briefName = presenter_->briefOf(group),
          .note = concat(isKindShown ? kind : "", isKindShown && !value.empty() ? " · " : "", value)};
}

Figure FlameGraph::figureOnSide(double value) const {
  return spec_.role == PaneRole::BaseSide ? presenter_->baseFigure(value) : presenter_->figure(value);
}

// Side by side, each pane has only its own side's figures, and says which side that is.
void FlameGraph::addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix) const {
  if (!isOneSide()) return presenter_->addMeasures(card, costs, suffix);
  for (const auto& [label, value] : {std::pair(" total", costs.total), std::pair(" self", costs.self)}) {
    card.measures.push_back({.label = concat(titleOf(spec_.role), label, suffix), .figure = figureOnSide(value)});
  }
}

Card FlameGraph::cardOf(NodeId node, CardDetail detail) {
  const FunctionRow costs = costsAt(nodes(), node);
  Card card{.title = std::string(presenter_->nameOf(costs.group)), .color = styleOf({&node, 1}).color};
  addMeasures(card, costs);
  if (node == kRoot<NodeId>) {
    card.measures.resize(card.measures.size() / 2);
    if (costs.self == 0) return card;
    card.measures.push_back({.label = isOneSide() ? concat(titleOf(spec_.role), ", no stack") : "No stack",
                             .figure = figureOnSide(costs.self)});
    return card;
  }
  if (inverted_ || nodes().isDiff()) {
    card.subtitle = presenter_->fileOf(costs.group);
  } else if (presenter_->result().profile->isOfSpans()) {
    if (nodes().kind[node] == FrameKind::Background) card.tags.emplace_back("background");
  } else {
    describeFrames(node, detail, card);
  }
  const FunctionRow* const function = detail == CardDetail::Full ? presenter_->rowOf(costs.group) : nullptr;
  if (function == nullptr) return card;
  const FunctionRow allCalls = spec_.role == PaneRole::BaseSide ? FunctionRow{function->base} : *function;
  if (allCalls.total != costs.total || allCalls.self != costs.self) addMeasures(card, allCalls, ", all calls");
  if (!isOneSide()) presenter_->addOwnCost(card, *function, ", all calls");
  presenter_->addOriginTag(card, costs.group);
  return card;
}

void FlameGraph::describeFrames(NodeId node, CardDetail detail, Card& card) {
  const Profile& profile = *presenter_->result().profile;
  const auto placeOf = [&](FrameId frame, bool isBrief) {
    const auto [file, line] = runningLineOf(profile, frame);
    const uint64_t address = profile.frames[frame].isAddressOnly ? profile.frames[frame].address : 0;
    return concat(isBrief ? baseName(file) : file, line == 0 ? "" : concat(file.empty() ? "line " : ":", line),
                  address == 0 ? "" : concat(" 0x", toHex(address)));
  };
  if (!frames_) frames_ = std::make_unique<NodeFrames>(profile, stacks_, *upright_, *values_);
  const std::vector<FrameShare> shares = frames_->of(node);
  if (shares.empty()) return;
  card.subtitle = trim(placeOf(shares.front().frame, false));
  if (upright_->kind[node] != FrameKind::Plain) card.tags.emplace_back(kindStyleOf(upright_->kind[node]).word);
  if (shares.size() == 1) return;

  const size_t shown = std::min<size_t>(shares.size(), detail == CardDetail::Full ? 500 : 5);
  const auto isRunning = [&](const FrameShare& share) {
    const Frame& frame = profile.frames[share.frame];
    return frame.runningLine != 0 && frame.runningLine != frame.line;
  };
  const bool hasRunningLines = std::ranges::any_of(shares, isRunning);
  Section& section = card.sections.emplace_back(
      Section{.title = isOneSide() ? concat(titleOf(spec_.role), ": made up of") : "Made up of"});
  for (const FrameShare& share : std::span(shares).first(shown)) {
    const std::string place = hasRunningLines && !isRunning(share) ? "elsewhere in it" : placeOf(share.frame, true);
    const std::string label(trim(concat(place, ' ', kindStyleOf(profile.frames[share.frame].kind).word)));
    section.entries.push_back({.label = label.empty() ? std::string(storedNameOf(profile, share.frame)) : label,
                               .text = figureOnSide(share.width).text});
  }
  if (shown < shares.size()) section.entries.push_back({.label = concat("and ", shares.size() - shown, " more")});
}

Card FlameGraph::cardOfMerged(std::span<const NodeId> run) const {
  FunctionRow sum;
  for (const NodeId node : run) {
    sum.total += nodes().total[node];
    if (nodes().isDiff()) sum.base.total += nodes().base.total[node];
  }
  Card card{.title = countText(run.size(), "narrow frame")};
  addMeasures(card, sum);
  // A merged box shows only totals, because self values and a verdict would mix several functions.
  card.measures.resize(nodes().isDiff() ? 2 : 1);
  return card;
}

std::optional<GraphSource::FunctionCard> FlameGraph::cardOfFunction(std::string_view name) {
  const FunctionRow* const row = presenter_->rowOf(presenter_->result().grouping.find(name));
  if (row == nullptr) return std::nullopt;
  return FunctionCard{.group = indexOf(row->group), .card = presenter_->cardOf(*row)};
}

// Hits are counted in the upright tree, since the inverted one is never built whole.
std::optional<Hits> FlameGraph::search(const Search& search) {
  const Matcher& matches = search.matches;
  isMatch_ =
      matches ? matchGroups(*presenter_->result().profile, presenter_->result().grouping, matches) : GroupFlags();
  functions_.keepOnly(isMatch_);
  if (!matches) return std::nullopt;
  Hits hits = searchCallTree(*upright_, isMatch_);
  if (hits.count() == 0 && std::ranges::contains(isMatch_, 1))
    hits.elsewhere = "some outside this view";
  else if (hits.count() == 0 && search.query.contains('=') && !presenter_->result().profile->labels.empty())
    hits.elsewhere = "only names here; key=value goes in the filter";
  return hits;
}

// In a comparison, each side's share is of that side's own total, as in the table.
std::string FlameGraph::shareOf(const Hits& hits) const {
  if (!presenter_->diff()) return GraphSource::shareOf(hits);
  const CallTree& whole = presenter_->result().tree;
  const CallTree& tree = isOneSide() ? whole : *upright_;
  Column<NodeId, uint8_t> isCovered(tree.parent.size());
  BaseAndNew covered;
  for (const NodeId node : parentsFirst(tree.parent)) {
    isCovered[node] = isCovered[tree.parent[node]] | isMatch_[tree.group[node]];
    if (isCovered[node] == 0) continue;
    covered.base += tree.base.self[node];
    covered.next += tree.self[node];
  }
  const auto share = [](double part, double total) { return total > 0 ? percentText(part / total) : "–"; };
  return bothSidesText(share(covered.base, whole.base.total[kRoot<NodeId>]),
                       share(covered.next, whole.total[kRoot<NodeId>]));
}

bool FlameGraph::showsHit(const Box& box, const Hits& hits) {
  const auto isHit = [&](NodeId node) { return hits.isHit[node] != 0; };
  if (roleInChain(box.nodes.front()) == ChainRole::Head && !box.hidesDescendants)
    return std::ranges::any_of(framesOfChain(box.nodes.front()), isHit);
  if (!inverted_) return GraphSource::showsHit(box, hits);
  return std::ranges::any_of(box.nodes, [&](NodeId node) { return isMatch_[nodes().group[node]] != 0; });
}

NodeId FlameGraph::nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) {
  if (!inverted_) return hitAt(layout, hits, index);
  TreeLayout upright(sourceFor(upright_), &presenter_->result().grouping.names, order_);
  return inverted_->counterpartOf(hitAt(upright, hits, index));
}

TablePage FlameGraph::table(const TableQuery& query) {
  return query.kind == TableKind::Tree ? outlinePage(query) : functions_.page(query);
}

TablePage FlameGraph::outlinePage(const TableQuery& query) {
  Layout& tree = layout(order_);
  const std::vector<Outline::Line>& lines = outline_.lines(tree, nodes().parent, query.selectedNode);
  TablePage page{.columns = headingsFor(*presenter_), .count = lines.size(), .first = query.first};
  if (inverted_) page.columns.back().title += ", then its callers";
  for (size_t index = 0; index < lines.size(); ++index) {
    const auto [node, depth] = lines[index];
    if (node == query.selectedNode) page.selected = index;
    if (index < query.first || index - query.first >= query.count) continue;
    TablePage::Row& row = page.rows.emplace_back(tableRowFor(*presenter_, costsAt(nodes(), node)));
    row.branch = TablePage::Branch{.path = pathOf(node),
                                   .depth = depth,
                                   .isOpen = tree.childrenOf(node).empty() ? std::nullopt
                                                                           : std::optional(outline_.isOpen(node))};
  }
  return page;
}

} // namespace flamelet
