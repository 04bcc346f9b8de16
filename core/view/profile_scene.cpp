#include "view/profile_scene.h"

#include "base/text.h"
#include "layout/navigation.h"
#include "view/profile_facts.h"
#include "write/quantities.h"

#include <array>

namespace flamelet {
namespace {

struct KindStyle {
  std::string_view word;
  uint16_t mark;
};

const KindStyle& styleOf(FrameKind kind) {
  static constexpr std::array<KindStyle, kFrameKinds> kStyles = {KindStyle{"", 0},    {"kernel", Mark::kKernel},
                                                                 {"JIT", Mark::kJit}, {"inlined", Mark::kInlined},
                                                                 {"waker", 0},        {"background", Mark::kInlined}};
  return kStyles[static_cast<size_t>(kind)];
}

std::string noticeFor(const Analysis& analysis, const CallTree& tree) {
  const Metric& metric = analysis.metric;
  const Query& query = analysis.query;
  if (metric.values.empty()) return "This profile has no samples. Record for longer, or while the program is busy.";
  if (tree.width[kRoot<NodeId>] == 0) {
    if (&tree != &analysis.tree && analysis.tree.width[kRoot<NodeId>] > 0) return "There is nothing on this side.";
    if (query.range) return "No sample in this range matches. Choose another range, or undo.";
    if (!query.selector.empty() || !query.transforms.empty() || query.comparison)
      return "No sample matches. Remove a filter, or undo.";
    return concat("Every value of ", metric.name, " is zero.",
                  analysis.profile->metrics.size() > 1 ? " Choose another metric." : "");
  }
  if (std::ranges::none_of(tree.self, [](double self) { return self < 0; })) return "";
  return concat("Some values are negative, and have dashed edges. Widths and percentages are of the sizes added up, ",
                quantityText(tree.width[kRoot<NodeId>], metric.unit), ", not of the net total.");
}

} // namespace

ProfileScene::ProfileScene(Study* study, Framing framing)
    : study_(study), framing_(framing), stacks_(&study->analysis().stacks), upright_(&study->analysis().tree),
      values_(&study->analysis().metric.values), functions_(study) {
  const Analysis& analysis = study->analysis();
  if (framing.part != Part::Whole) buildOwnTree();
  if (framing.isInverted) inverted_ = std::make_unique<InvertedTree>(upright_);
  const bool isSide = framing.part == Part::BaseSide || framing.part == Part::NewSide;
  const Metric* base = analysis.base ? &*analysis.base : nullptr;
  overview_ = {.subject = analysis.metric.name,
               .facts = analysis.profile->isOfSpans() ? foldedFacts(analysis)
                                                      : profileFacts(*analysis.profile, analysis.metric, base),
               .notice = noticeFor(analysis, *upright_),
               .whole = (isSide ? *upright_ : analysis.tree).width[kRoot<NodeId>]};
}

void ProfileScene::buildOwnTree() {
  const Analysis& analysis = study_->analysis();
  const SampleValues* base = analysis.base ? &analysis.base->values : nullptr;
  if (framing_.part == Part::Callers || framing_.part == Part::Callees) {
    ownStacks_ = (framing_.part == Part::Callers ? endAtFunction : focusOnFunction)(analysis.stacks, framing_.function);
    stacks_ = &ownStacks_;
  } else {
    if (framing_.part == Part::BaseSide && base != nullptr) values_ = base;
    base = nullptr;
  }
  ownTree_ = buildCallTree(*analysis.profile, *stacks_, *values_, base, Pruning::Valueless);
  if (base != nullptr) setBaseScale(ownTree_, analysis.tree.baseScale);
  upright_ = &ownTree_;
}

TreeSource ProfileScene::source() {
  TreeSource source = sourceFor(upright_);
  source.hidesRoot = framing_.part == Part::Callers || framing_.part == Part::Callees;
  if (!inverted_) return source;
  source.nodes = &inverted_->nodes();
  source.childrenOf = [this](NodeId node) { return inverted_->childrenOf(node); };
  return source;
}

Layout& ProfileScene::layout(Order order) {
  if (!layout_ || order != order_) {
    layout_ = std::make_unique<TreeLayout>(source(), &study_->analysis().grouping.names, order);
    outline_.reorder();
  }
  order_ = order;
  return *layout_;
}

Path ProfileScene::pathOf(NodeId node) const { return study_->pathOf(groupsDownTo(nodes(), node)); }

NodeId ProfileScene::nodeAt(const Path& path) {
  NodeId node = kRoot<NodeId>;
  for (const std::string& name : path) {
    const std::span<const NodeId> children = layout(order_).childrenOf(node);
    const auto child = std::ranges::find(children, study_->analysis().grouping.names.find(name),
                                         [&](NodeId one) { return nodes().group[one]; });
    if (child == children.end()) return kNone<NodeId>;
    node = *child;
  }
  return node;
}

Pair ProfileScene::judgedAt(NodeId node) const {
  return (framing_.colorsBySelf ? selfsOf : totalsOf)(costsAt(nodes(), node));
}

Look ProfileScene::lookOf(std::span<const NodeId> run) {
  if (run.size() > 1) return {};
  const NodeId node = run.front();
  const GroupId group = nodes().group[node];
  if (nodes().isDiff()) return {.group = indexOf(group), .color = study_->changeColor(judgedAt(node), group)};
  const auto marks =
      static_cast<uint16_t>(styleOf(nodes().kind[node]).mark | (nodes().total[node] < 0 ? Mark::kNegative : 0));
  return {.group = indexOf(group), .color = study_->colorOf(group), .marks = marks};
}

Caption ProfileScene::captionOf(NodeId node) const {
  const GroupId group = nodes().group[node];
  const std::string_view name = study_->nameOf(group);
  const std::string_view kind = styleOf(nodes().kind[node]).word;
  const bool isKindShown = !kind.empty() && (!nodes().isDiff() || nodes().kind[node] == FrameKind::Background);
  const std::string value =
      nodes().isDiff() ? study_->changeNote(judgedAt(node), group) : study_->text(nodes().total[node]);
  return {.name = std::string(name),
          .briefName = std::string(study_->briefOf(group)),
          .note = concat(isKindShown ? kind : "", isKindShown && !value.empty() ? " · " : "", value)};
}

Card ProfileScene::cardOf(NodeId node, Depth depth) {
  const FunctionRow costs = costsAt(nodes(), node);
  Card card{.title = std::string(study_->nameOf(costs.group)), .color = lookOf({&node, 1}).color};
  if (study_->diff() && !nodes().isDiff()) {
    const std::string& unit = study_->analysis().metric.unit;
    card.measures = {{.label = "Total", .figure = figureOf(costs.total, unit, overview_.whole)},
                     {.label = "Self", .figure = figureOf(costs.self, unit, overview_.whole)}};
  } else {
    study_->addMeasures(card, costs);
  }
  if (node == kRoot<NodeId>) {
    card.measures.resize(card.measures.size() / 2);
    if (costs.self != 0) card.measures.push_back({.label = "No stack", .figure = study_->figure(costs.self)});
    return card;
  }
  if (inverted_ || nodes().isDiff()) {
    card.subtitle = study_->fileOf(costs.group);
  } else if (study_->analysis().profile->isOfSpans()) {
    if (nodes().kind[node] == FrameKind::Background) card.tags.emplace_back("background");
  } else {
    describeFrames(node, depth, card);
  }
  const FunctionRow* const function = depth == Depth::Full ? study_->rowOf(costs.group) : nullptr;
  if (function != nullptr && (function->total != costs.total || function->self != costs.self))
    study_->addMeasures(card, *function, ", all calls");
  return card;
}

void ProfileScene::describeFrames(NodeId node, Depth depth, Card& card) {
  const Profile& profile = *study_->analysis().profile;
  const auto placeOf = [&](FrameId frame, bool isBrief) {
    const auto [file, line] = sourceOf(profile, frame);
    const uint64_t address = profile.frames[frame].address;
    return concat(isBrief ? baseName(file) : file, line == 0 ? "" : concat(file.empty() ? "line " : ":", line),
                  address == 0 ? "" : concat(" 0x", toHex(address)));
  };
  if (!frames_) frames_ = std::make_unique<NodeFrames>(stacks_, *upright_, *values_);
  const std::vector<FrameShare> shares = frames_->of(node);
  if (shares.empty()) return;
  card.subtitle = trim(placeOf(shares.front().frame, false));
  if (upright_->kind[node] != FrameKind::Plain) card.tags.emplace_back(styleOf(upright_->kind[node]).word);
  if (shares.size() == 1) return;

  const size_t shown = std::min<size_t>(shares.size(), depth == Depth::Full ? 500 : 5);
  Section& section = card.sections.emplace_back(Section{.title = "Made up of"});
  for (const FrameShare& share : std::span(shares).first(shown)) {
    const std::string label(
        trim(concat(placeOf(share.frame, true), ' ', styleOf(profile.frames[share.frame].kind).word)));
    section.entries.push_back({.label = label.empty() ? std::string(storedNameOf(profile, share.frame)) : label,
                               .text = study_->text(share.width)});
  }
  if (shown < shares.size()) section.entries.push_back({.label = concat("and ", shares.size() - shown, " more")});
}

Card ProfileScene::cardOfMerged(std::span<const NodeId> run) const {
  double total = 0;
  for (const NodeId node : run) total += nodes().total[node];
  return {.title = countText(run.size(), "narrow frame"),
          .measures = {{.label = "Total", .figure = figureOf(total, study_->analysis().metric.unit, overview_.whole)}}};
}

std::optional<Scene::FunctionCard> ProfileScene::cardOfFunction(std::string_view name) {
  const FunctionRow* const row = study_->rowOf(study_->analysis().grouping.names.find(name));
  if (row == nullptr) return std::nullopt;
  return FunctionCard{.group = indexOf(row->group), .card = study_->cardOf(*row)};
}

// Hits are counted in the upright tree, since the inverted one is never built whole.
std::optional<Hits> ProfileScene::search(const Search& search) {
  const Matcher& matches = search.matches;
  isMatch_ = matches ? matchGroups(*study_->analysis().profile, study_->analysis().grouping, matches) : GroupFlags();
  functions_.keepOnly(isMatch_);
  return matches ? std::optional(searchCallTree(*upright_, isMatch_)) : std::nullopt;
}

bool ProfileScene::showsHit(const Box& box, const Hits& hits) const {
  if (!inverted_) return Scene::showsHit(box, hits);
  return std::ranges::any_of(box.nodes, [&](NodeId node) { return isMatch_[nodes().group[node]] != 0; });
}

NodeId ProfileScene::nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) {
  if (!inverted_) return hitAt(layout, hits, index);
  TreeLayout upright(sourceFor(upright_), &study_->analysis().grouping.names, order_);
  return inverted_->counterpartOf(hitAt(upright, hits, index));
}

TablePage ProfileScene::table(const TableQuery& query) {
  return query.kind == TableKind::Tree ? outlinePage(query) : functions_.page(query);
}

TablePage ProfileScene::outlinePage(const TableQuery& query) {
  Layout& tree = layout(order_);
  const std::vector<Outline::Line>& lines = outline_.lines(tree, parents(), query.selectedNode);
  TablePage page{.columns = headingsFor(*study_), .count = lines.size(), .first = query.first};
  for (size_t index = 0; index < lines.size(); ++index) {
    const auto [node, depth] = lines[index];
    if (node == query.selectedNode) page.selected = index;
    if (index < query.first || index - query.first >= query.count) continue;
    TablePage::Row& row = page.rows.emplace_back(tableRowFor(*study_, costsAt(nodes(), node)));
    row.branch = {.path = pathOf(node),
                  .depth = depth,
                  .isOpen = tree.childrenOf(node).empty() ? std::nullopt : std::optional(outline_.isOpen(node))};
  }
  return page;
}

} // namespace flamelet
