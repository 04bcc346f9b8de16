#include "present/common/pane.h"

#include "base/utf8.h"
#include "present/common/abridged_card.h"
#include "text/quantities.h"

#include <ranges>

namespace flamelet {
namespace {

// The smallest width of a zoom: well above the precision of a double, and ten nanoseconds on a time axis.
double narrowestWindow(const Overview& overview) {
  constexpr double kLeast = 1e-11;
  return overview.axis ? std::clamp(10 / static_cast<double>(overview.axis->length()), kLeast, 1.0) : kLeast;
}

Window widened(Window window, double narrowest) {
  if (window.to - window.from >= narrowest) return window;
  const double from = std::clamp((window.from + window.to - narrowest) / 2, 0.0, 1 - narrowest);
  return {.from = from, .to = from + narrowest};
}

} // namespace

std::vector<AxisTick> ticksOn(Interval axis, Window window, double most) {
  std::vector<AxisTick> ticks;
  const auto origin = static_cast<double>(axis.from);
  const auto length = static_cast<double>(axis.length());
  if (length == 0) return ticks;
  for (Tick& tick : timeTicks(origin + (window.from * length), origin + (window.to * length), most))
    ticks.push_back({.x = (tick.nanoseconds - origin) / length, .label = std::move(tick.label)});
  return ticks;
}

PaneInfo Pane::apply(ViewState state, const PatternCompiler& patterns) {
  const bool isNewSearch = state.search != state_.search;
  state_ = std::move(state);
  if (isNewSearch) search(patterns);
  source_->apply(state_);
  PaneInfo info{.subject = overview().subject,
                .facts = overview().facts,
                .notice = overview().notice,
                .isTimeline = overview().axis.has_value(),
                .rows = layout().rowCount(),
                .narrowest = narrowestWindow(overview())};
  applyZoom(info);
  info.selection = applySelection();
  info.search = searchInfo();
  source_->describe(info);
  return info;
}

void Pane::search(const PatternCompiler& patterns) {
  const Result<Matcher> matcher = state_.search.empty() ? Matcher() : compileSearch(state_.search, patterns);
  searchFault_ = matcher ? "" : matcher.error().message;
  hits_ = source_->search({.query = state_.search, .matches = matcher.value_or(Matcher()), .patterns = &patterns});
}

// Falls back to the nearest caller, since a frame may not exist under another metric or filter.
NodeId Pane::nearestNode(Path path) {
  const NodeId node = source_->nodeAt(path);
  if (node != kNone<NodeId>) return node;
  const auto exists = [&](size_t size) {
    return source_->nodeAt({path.begin(), path.begin() + static_cast<ptrdiff_t>(size)}) != kNone<NodeId>;
  };
  const auto sizes = std::views::iota(size_t{0}, path.size());
  path.resize(*std::ranges::prev(std::ranges::partition_point(sizes, exists)));
  return source_->nodeAt(path);
}

Target Pane::targetAt(NodeId node) {
  const auto [from, to, row] = layout().placeOf(node);
  return {.path = source_->pathOf(node), .from = from, .to = to, .row = row};
}

void Pane::applyZoom(PaneInfo& info) {
  Window window{.from = state_.zoom.from, .to = state_.zoom.to};
  NodeId node = kRoot<NodeId>;
  if (state_.zoom.frame) {
    node = nearestNode(*state_.zoom.frame);
    window = {.from = layout().placeOf(node).from, .to = layout().placeOf(node).to};
  } else if (window.to - window.from < 1) {
    node = layout().deepestCovering(window.from, window.to);
  }
  window_ = widened(window, narrowestWindow(overview()));
  info.zoom = {.from = window_.from, .to = window_.to, .row = layout().placeOf(node).row};

  constexpr size_t kCrumbs = 4;
  std::vector<NodeId> crumbs;
  for (; node != kRoot<NodeId> && crumbs.size() < kCrumbs; node = source_->parentOf(node)) crumbs.push_back(node);
  info.hasMoreCrumbs = node != kRoot<NodeId>;
  crumbs.push_back(kRoot<NodeId>);
  for (const NodeId crumb : crumbs | std::views::reverse) {
    const Caption caption = source_->captionOf(crumb);
    info.crumbs.push_back({.name = caption.name, .briefName = caption.briefName, .path = source_->pathOf(crumb)});
  }
}

std::optional<SelectionInfo> Pane::applySelection() {
  const auto& [frame, name] = state_.selection;
  selected_ = frame ? source_->nodeAt(*frame) : kNone<NodeId>;
  selectedGroup_.reset();
  if (selected_ != kNone<NodeId>) {
    selectedGroup_ = source_->styleOf({&selected_, 1}).group;
    SelectionInfo info{.card = source_->cardOf(selected_, CardDetail::Full), .place = layout().placeOf(selected_)};
    wholeTexts_ = abridge(info.card);
    if (const NodeId head = source_->headOfChain(selected_); head != kNone<NodeId>) info.chain = source_->pathOf(head);
    return info;
  }
  auto function = name ? source_->cardOfFunction(*name) : std::nullopt;
  if (!function) return std::nullopt;
  selectedGroup_ = function->group;
  return SelectionInfo{.card = std::move(function->card), .group = function->group};
}

std::optional<SearchInfo> Pane::searchInfo() const {
  if (state_.search.empty()) return std::nullopt;
  const uint32_t count = hits_ ? hits_->count() : 0;
  return SearchInfo{.fault = searchFault_,
                    .hits = count,
                    .count = countText(count, hits_ && hits_->isLoose ? "loose hit" : "hit"),
                    .share = hits_ ? source_->shareOf(*hits_) : "",
                    .elsewhere = hits_ ? hits_->elsewhere : ""};
}

VisibleBoxes Pane::picture(const Viewport& viewport) {
  const std::vector<Box> boxes = layout().boxesIn(viewport);
  VisibleBoxes picture = visibleBoxesOf(*source_, layout(), boxes, hits_);
  picture.annotations = annotationsOf(boxes, viewport);
  return picture;
}

Annotations Pane::annotationsOf(const std::vector<Box>& boxes, const Viewport& viewport) const {
  constexpr double kLeastPixelsForCaption = 20;
  constexpr double kPixelsForTick = 110;
  constexpr size_t kLongestCaption = 400;
  const Window window{.from = viewport.from, .to = viewport.to};
  Annotations notes{.ticks = source_->ticks(window, viewport.pixels / kPixelsForTick)};
  if (std::vector<AxisGap> gaps = source_->squeezedGaps(window); !gaps.empty()) notes.gaps = std::move(gaps);
  for (size_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    if (box.nodes.size() > 1 || box.place.to - box.place.from < kLeastPixelsForCaption * viewport.pixelWidth())
      continue;
    Caption caption = source_->captionOfBox(box.nodes.front());
    notes.captions.push_back({.box = index,
                              .name = shortened(caption.name, kLongestCaption),
                              .briefName = shortened(caption.briefName, kLongestCaption),
                              .note = std::move(caption.note)});
  }
  source_->annotate(boxes, viewport, notes);
  return notes;
}

std::optional<HitTestResult> Pane::pick(const Viewport& viewport, double x, uint32_t row) {
  const std::optional<Box> box = hitTest(layout(), viewport, x, row);
  if (!box) return std::nullopt;
  const auto [group, color, marks] = source_->styleOf(box->nodes);
  if (box->nodes.size() > 1) return HitTestResult{box->place, group, std::nullopt, source_->cardOfMerged(box->nodes)};
  const NodeId node = box->nodes.front();
  Card card = source_->tooltipOfBox(node);
  abridge(card);
  return HitTestResult{layout().placeOf(node), group, source_->pathOf(node), std::move(card), marks};
}

// A collapsed chain is one step, to its first frame.
Target Pane::walk(Direction direction) {
  if (direction == Direction::Hottest) return targetAt(source_->hottest());
  const auto neighbour = [&](NodeId node, Direction way) {
    return neighbourOf(layout(), source_->parentOf(node), node, way);
  };
  if (selected_ == kNone<NodeId>) return targetAt(neighbour(kRoot<NodeId>, Direction::Child));
  const auto isTucked = [&](NodeId node) {
    const NodeId parent = source_->parentOf(node);
    return parent != kRoot<NodeId> && layout().placeOf(node).row == layout().placeOf(parent).row;
  };
  const auto boxOf = [&](NodeId node) { return isTucked(node) ? source_->headOfChain(node) : node; };
  NodeId node = neighbour(boxOf(selected_), direction);
  while (direction == Direction::Child && isTucked(node)) node = neighbour(node, direction);
  return targetAt(node == kRoot<NodeId> ? selected_ : boxOf(node));
}

std::optional<Hit> Pane::hit(int32_t index) {
  if (!hits_ || hits_->count() == 0) return std::nullopt;
  const Hits& hits = *hits_;
  const int64_t count = hits.count();
  const auto wrapped = static_cast<uint32_t>(((index % count) + count) % count);
  return Hit{targetAt(source_->nodeOfHit(layout(), hits, wrapped)), wrapped, fullQuantityText(wrapped + 1, "")};
}

TableQuery Pane::queryFor(TableKind kind, size_t first, size_t count) const {
  return {.kind = kind,
          .sort = state_.sort,
          .window = window_,
          .selectedGroup = selectedGroup_,
          .selectedNode = selected_,
          .first = first,
          .count = count};
}

} // namespace flamelet
