#include "export/markup.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "base/utf8.h"
#include "text/quantities.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

constexpr double kWidth = 1200;
constexpr uint32_t kRowHeight = 18;
constexpr uint32_t kLineHeight = 24;
constexpr double kCharacterWidth = 7.3; // of a monospaced font at 12 pixels

std::string textAt(double x, uint32_t y, std::string_view text) {
  return concat(R"(<text x=")", fixedText(x, 0), R"(" y=")", y, R"(">)", escapedMarkup(text), "</text>");
}

std::string labelFor(const Caption& caption, double pixels) {
  const auto room = static_cast<size_t>(std::max(pixels - 6, 0.0) / kCharacterWidth);
  if (room < 3) return "";
  if (characterCount(caption.name) + characterCount(caption.note) + 2 <= room)
    return concat(caption.name, "  ", caption.note);
  return characterCount(caption.name) <= room ? caption.name : shortened(caption.briefName, room);
}

// Appends one pane below `top`, and moves that down.
void appendPane(std::string& svg, const SvgPane& drawn, const SvgOptions& options, uint32_t& top) {
  Pane& pane = *drawn.pane;
  if (!drawn.title.empty()) svg += textAt(3, std::exchange(top, top + kLineHeight) + 16, drawn.title);
  const Viewport viewport{.from = pane.window().from, .to = pane.window().to, .pixels = kWidth};
  const auto pixelOf = [&](double x) { return std::clamp((x - viewport.from) / viewport.pixelWidth(), 0.0, kWidth); };
  const auto widthOf = [&](const Box& box) { return pixelOf(box.place.to) - pixelOf(box.place.from); };
  std::vector<Box> boxes = pane.layout().boxesIn(viewport);
  const bool isBrief = options.mostBoxes != SIZE_MAX;
  if (boxes.size() > options.mostBoxes) {
    sortStably(boxes, std::greater{}, widthOf);
    boxes.resize(options.mostBoxes);
  }
  const std::vector<AxisTick> ticks = pane.source().ticks(pane.window(), 10);
  for (const AxisTick& tick : ticks) svg += textAt(pixelOf(tick.x), top + 14, "|" + tick.label);
  if (!ticks.empty()) top += kLineHeight;
  uint32_t rows = 0;
  for (const Box& box : boxes) rows = std::max(rows, box.place.row + 1);
  for (const AxisGap& gap : pane.source().squeezedGaps(pane.window())) {
    svg += concat("<g><title>A gap of ", gap.label, R"(, squeezed</title><rect x=")", fixedText(pixelOf(gap.from), 1),
                  R"(" y=")", top, R"(" width=")", fixedText(pixelOf(gap.to) - pixelOf(gap.from), 1), R"(" height=")",
                  rows * kRowHeight, R"(" fill="#e9ebef"/></g>)");
  }
  for (const Box& box : boxes) {
    const BoxStyle style = pane.styleOf(box);
    const Caption caption = box.nodes.size() == 1
                                ? pane.source().captionOf(box.nodes.front())
                                : Caption{.name = countText(pane.source().countOfMerged(box.nodes), "narrow frame")};
    const uint32_t y = top + (kRowHeight * (drawn.growsUp ? rows - 1 - box.place.row : box.place.row));
    const double x = pixelOf(box.place.from);
    const std::string title = concat(isBrief ? shortened(caption.name, 60) : caption.name, " (", caption.note,
                                     caption.note.empty() ? "" : ", ", percentText(box.place.to - box.place.from), ')');
    const std::string label = labelFor(caption, widthOf(box));
    svg += concat("<g><title>", escapedMarkup(title), R"(</title><rect x=")", fixedText(x, 1), R"(" y=")", y,
                  R"(" width=")", fixedText(std::max(widthOf(box) - 0.5, 0.5), 1), R"(" height="17" fill=")",
                  style.color < options.fills.size() ? escapedMarkup(options.fills[style.color]) : "#ccc",
                  pane.isSearching() && (style.marks & Mark::kHit) == 0 ? R"(" opacity=".25)" : "",
                  (style.marks & Mark::kError) != 0 ? R"(" stroke="#c9262d)" : "", R"("/>)",
                  label.empty() ? "" : textAt(x + 3, y + 13, isBrief ? shortened(label, 60) : label), "</g>\n");
  }
  top += (rows * kRowHeight) + 6;
}

} // namespace

std::string escapedMarkup(std::string_view text) {
  std::string escaped;
  std::string shown = printable(text);
  const auto isSpecial = [](char byte) {
    return byte == '<' || byte == '>' || byte == '&' || byte == '"' || byte == '\'' || byte == '\xef';
  };
  if (std::ranges::none_of(shown, isSpecial)) return shown;
  for (size_t at = 0; at < shown.size(); ++at) {
    // XML has no way at all to write U+FFFE and U+FFFF.
    if (shown[at] == '\xef' && startsWithAny(std::string_view(shown).substr(at), {"\xef\xbf\xbe", "\xef\xbf\xbf"})) {
      escaped += "\xef\xbf\xbd";
      at += 2;
    } else if (shown[at] != '\xef' && isSpecial(shown[at])) {
      escaped += concat("&#", static_cast<int>(shown[at]), ';');
    } else {
      escaped += shown[at];
    }
  }
  return escaped;
}

std::string asSvg(std::span<const SvgPane> panes, const SvgOptions& options) {
  std::string body = textAt(3, 16, shortened(options.title, static_cast<size_t>(kWidth / kCharacterWidth))) + '\n';
  uint32_t height = kLineHeight;
  for (const SvgPane& pane : panes) appendPane(body, pane, options, height);
  return concat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="flamelet" width="1200" height=")", height,
      R"(" viewBox="0 0 1200 )", height,
      R"(" font-family="monospace" font-size="12" fill="#1b1e25"><rect width="100%" height="100%" fill="#fff"/>)", body,
      "</svg>\n");
}

std::string asHtml(const TablePage& page) {
  std::string html = "<table><tr>";
  for (const TablePage::Heading& heading : page.columns) html += concat("<th>", escapedMarkup(heading.title));
  for (const TablePage::Row& row : page.rows) {
    html += "\n<tr>";
    for (const Figure& figure : row.figures)
      html += concat("<td>", escapedMarkup(concat(figure.text, figure.share.empty() ? "" : ", ", figure.share)));
    html += concat("<td>", escapedMarkup(shortened(row.name, 160)));
  }
  return html + "</table>\n";
}

} // namespace flamelet
