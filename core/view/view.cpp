#include "view/view.h"

#include "base/utf8.h"
#include "write/quantities.h"

#include <ranges>

namespace flamelet {
namespace {

// Well above the precision of a double, and on a time axis ten nanoseconds.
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

void View::apply(ViewState state, const PatternCompiler& patterns, JsonWriter& json) {
  const bool isNewSearch = state.search != state_.search;
  state_ = std::move(state);
  if (isNewSearch) search(patterns);
  json.field("subject", overview().subject);
  json.field("facts", overview().facts);
  json.field("notice", overview().notice);
  json.field("isTimeline", overview().axis.has_value());
  json.field("rows", layout().rowCount());
  json.field("narrowest", narrowestWindow(overview()));
  scene_->apply(state_, json);
  writeZoom(json);
  writeSelection(json);
  writeSearch(json);
}

void View::search(const PatternCompiler& patterns) {
  const Result<Matcher> matcher = state_.search.empty() ? Matcher() : compileSearch(state_.search, patterns);
  searchFault_ = matcher ? "" : matcher.error().message;
  hits_ = scene_->search({.query = state_.search, .matches = matcher.value_or(Matcher())});
}

// Under another metric a frame may be gone, and then its nearest caller stands in.
NodeId View::nearestNode(Path path) {
  const NodeId node = scene_->nodeAt(path);
  if (node != kNone<NodeId>) return node;
  const auto exists = [&](size_t size) {
    return scene_->nodeAt({path.begin(), path.begin() + static_cast<ptrdiff_t>(size)}) != kNone<NodeId>;
  };
  const auto sizes = std::views::iota(size_t{0}, path.size());
  path.resize(*std::ranges::prev(std::ranges::partition_point(sizes, exists)));
  return scene_->nodeAt(path);
}

void View::writeTarget(JsonWriter& json, NodeId node) {
  json.field("path", scene_->pathOf(node));
  writePlace(json, layout().placeOf(node));
}

void View::writeZoom(JsonWriter& json) {
  Window window = state_.zoomWindow;
  NodeId node = kRoot<NodeId>;
  if (state_.zoomFrame) {
    node = nearestNode(*state_.zoomFrame);
    window = {.from = layout().placeOf(node).from, .to = layout().placeOf(node).to};
  } else if (window.to - window.from < 1) {
    node = deepestCovering(layout(), window.from, window.to);
  }
  window = window_ = widened(window, narrowestWindow(overview()));
  json.field("zoom", Place{.from = window.from, .to = window.to, .row = layout().placeOf(node).row});
  scene_->annotateZoom(window, json);

  constexpr size_t kCrumbs = 4;
  std::vector<NodeId> crumbs;
  for (; node != kRoot<NodeId> && crumbs.size() < kCrumbs; node = scene_->parents()[node]) crumbs.push_back(node);
  json.field("hasMoreCrumbs", node != kRoot<NodeId>);
  crumbs.push_back(kRoot<NodeId>);
  json.key("crumbs").objects(crumbs | std::views::reverse, [&](NodeId crumb) {
    const Caption caption = scene_->captionOf(crumb);
    json.field("name", caption.name);
    json.field("briefName", caption.briefName);
    json.field("path", scene_->pathOf(crumb));
  });
}

void View::writeSelection(JsonWriter& json) {
  selected_ = state_.selectedFrame ? scene_->nodeAt(*state_.selectedFrame) : kNone<NodeId>;
  selectedGroup_.reset();
  const auto function = state_.selectedFunction ? scene_->cardOfFunction(*state_.selectedFunction) : std::nullopt;
  json.key("selection");
  if (selected_ != kNone<NodeId>) {
    selectedGroup_ = scene_->lookOf({&selected_, 1}).group;
    json.object([&] {
      json.field("card", scene_->cardOf(selected_, Depth::Full));
      json.field("place", layout().placeOf(selected_));
    });
  } else if (function) {
    selectedGroup_ = function->group;
    json.object([&] {
      json.field("card", function->card);
      json.field("group", function->group);
    });
  } else {
    json.value(std::nullopt);
  }
}

void View::writeSearch(JsonWriter& json) const {
  json.key("search");
  if (state_.search.empty()) return json.value(std::nullopt);
  json.object([&] {
    json.field("fault", searchFault_);
    json.field("hits", hits_ ? hits_->count() : 0);
    json.field("count", countText(hits_ ? hits_->count() : 0, hits_ && hits_->isLoose ? "loose hit" : "hit"));
    json.field("share", hits_ && overview().whole > 0 ? percentText(hits_->covered / overview().whole) : "");
  });
}

Picture View::picture(const Viewport& viewport) {
  const std::vector<Box> boxes = layout().boxesIn(viewport);
  Picture picture = pictureOf(*scene_, layout(), boxes, hits_);
  picture.words = jsonObject([&](JsonWriter& json) { writeWords(json, boxes, viewport); });
  return picture;
}

void View::writeWords(JsonWriter& json, const std::vector<Box>& boxes, const Viewport& viewport) const {
  constexpr double kLeastPixelsForCaption = 20;
  constexpr double kPixelsForTick = 110;
  constexpr size_t kLongestCaption = 400;
  const auto hasRoom = [&](size_t index) {
    const Box& box = boxes[index];
    return box.nodes.size() == 1 && box.place.to - box.place.from >= kLeastPixelsForCaption * viewport.pixelWidth();
  };
  json.key("captions")
      .objects(std::views::iota(size_t{0}, boxes.size()) | std::views::filter(hasRoom), [&](size_t index) {
        const Caption caption = scene_->captionOf(boxes[index].nodes.front());
        json.field("box", index);
        json.field("name", shortened(caption.name, kLongestCaption));
        json.field("briefName", shortened(caption.briefName, kLongestCaption));
        json.field("note", caption.note);
      });
  json.field("ticks", ticksOn(overview().axis.value_or(Interval{}), {.from = viewport.from, .to = viewport.to},
                              viewport.pixels / kPixelsForTick));
  scene_->annotate(boxes, viewport, json);
}

std::string View::pick(const Viewport& viewport, double x, uint32_t row) {
  const std::optional<Box> box = hitTest(layout(), viewport, x, row);
  if (!box) return toJson(std::nullopt);
  return jsonObject([&](JsonWriter& json) {
    json.field("group", scene_->lookOf(box->nodes).group);
    if (box->nodes.size() == 1) {
      writeTarget(json, box->nodes.front());
      json.field("card", scene_->cardOf(box->nodes.front(), Depth::Tooltip));
    } else {
      json.field("path", std::nullopt);
      writePlace(json, box->place);
      json.field("card", scene_->cardOfMerged(box->nodes));
    }
  });
}

std::string View::walk(Direction direction) {
  const bool isStarting = selected_ == kNone<NodeId>;
  NodeId node = neighbourOf(layout(), scene_->parents(), isStarting ? kRoot<NodeId> : selected_,
                            isStarting ? Direction::Child : direction);
  if (node == kRoot<NodeId> && !isStarting) node = selected_;
  return jsonObject([&](JsonWriter& json) { writeTarget(json, node); });
}

std::string View::hit(int32_t index) {
  if (!hits_ || hits_->count() == 0) return toJson(std::nullopt);
  const Hits& hits = *hits_;
  const int64_t count = hits.count();
  const auto wrapped = static_cast<uint32_t>(((index % count) + count) % count);
  const NodeId node = scene_->nodeOfHit(layout(), hits, wrapped);
  return jsonObject([&](JsonWriter& json) {
    json.field("index", wrapped);
    json.field("ordinal", fullQuantityText(wrapped + 1, ""));
    writeTarget(json, node);
  });
}

TableQuery View::queryFor(TableKind kind, size_t first, size_t count) const {
  return {.kind = kind,
          .sort = state_.sort,
          .window = window_,
          .selectedGroup = selectedGroup_,
          .selectedNode = selected_,
          .first = first,
          .count = count};
}

} // namespace flamelet
