#include "read/svg/svg_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/drawn_frames.h"
#include "read/common/head_tests.h"
#include "read/common/markup_reader.h"

#include <cmath>

namespace flamelet::svg {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

std::optional<double> plainNumber(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char byte) { return byte == ',' || byte == '%'; });
  return parseDecimal(digits).and_then(
      [](double number) { return std::abs(number) < 1e30 ? std::optional(number) : std::nullopt; });
}

// `work (1,315 samples, 12.5%)`, with `; +1.2%` before the parenthesis in a differential.
struct Title {
  std::string name;
  double value = 0;
  std::string countName;
  bool hasChange = false;
};

std::optional<Title> parseTitle(std::string_view text) {
  const size_t open = text.rfind('(');
  const size_t comma = text.rfind(", ");
  if (!text.ends_with("%)") || open == kNotFound || comma == kNotFound || comma < open) return std::nullopt;
  const std::string_view count = text.substr(open + 1, comma - open - 1);
  const size_t space = std::min(count.find(' '), count.size());
  return plainNumber(count.substr(0, space)).transform([&](double value) {
    return Title{.name = withoutEntities(trim(text.substr(0, open))),
                 .value = value,
                 .countName = withoutEntities(trim(count.substr(space))),
                 .hasChange = text.substr(comma).contains(';')};
  });
}

// Reads titles and rectangles, and skips everything else.
class PictureReader final : public MarkupReader {
public:
  explicit PictureReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    if (openPictures_ > 0)
      throw BadInput("The SVG is cut short, and its frames come in no order, so it cannot be read in part.");
    if (frames_.empty()) {
      throw NoRecording(
          "This SVG is not a flame graph from flamegraph.pl, inferno or py-spy: no box has a title such as "
          "\"main (12 samples, 3%)\". Open the data that it was drawn from.");
    }
    if (pictures_ > 1) throw BadInput("The file has several SVGs, one after another. Open them as files of their own.");
    const auto [top, bottom] = std::ranges::minmax_element(frames_, {}, &DrawnFrame::row);
    const auto isRoot = [&](double row) {
      return std::ranges::count(rowsOfAll_, row) == 1 && std::ranges::count(frames_, row, &DrawnFrame::row) == 1;
    };
    const bool growsUp = isRoot(bottom->row);
    const double rootRow = (growsUp ? bottom : top)->row;
    if (!isRoot(rootRow)) throw BadInput("The flame graph has no frame \"all\" at its top or its bottom.");
    for (DrawnFrame& frame : frames_) {
      if (frame.row == rootRow) frame.frame = kNone<FrameId>;
      if (growsUp) frame.row = -frame.row;
    }
    return profileDrawnAs(std::move(frames_), tolerance_, countName_, std::move(log_));
  }

private:
  void readTag(const Tag& tag) override {
    if (tag.name == "title" && !tag.opens) readTitle(trim(tag.textBefore));
    // Before it wrote titles, flamegraph.pl passed the same text to a script. A box's label repeats the call.
    const std::string_view handler = tag.name == "g" || tag.name == "rect" ? tag.attribute("onmouseover") : "";
    if (handler.starts_with("s('") && handler.ends_with("%)')")) readTitle(handler.substr(3, handler.size() - 5));
    if (tag.name == "rect" && tag.opens) readRectangle(tag);
    if (tag.name != "svg") return;
    if (tag.attribute("class") == "flamelet")
      throw NoRecording("Flamelet drew this SVG, and its values are rounded. Open a report or a snapshot instead.");
    if (tag.opens && !tag.closes && openPictures_++ == 0) ++pictures_;
    if (!tag.opens) --openPictures_;
  }

  void readTitle(std::string_view text) {
    title_ = parseTitle(text);
    if (!title_ && !frames_.empty())
      log_.warnings().add("skipped-frames", [&] {
        return concat("Boxes whose titles have no count were skipped, first ", excerpt(text), ".");
      });
  }

  void readRectangle(const Tag& tag) {
    if (!title_) return;
    const Title title = std::move(*title_);
    title_.reset();
    // inferno gives the exact counts beside the rounded positions.
    const bool isExact = !tag.attribute("fg:w").empty();
    const std::string_view leftText = tag.attribute(isExact ? "fg:x" : "x");
    const std::optional<double> left = plainNumber(leftText);
    const std::optional<double> width = plainNumber(tag.attribute(isExact ? "fg:w" : "width"));
    const std::optional<double> row = plainNumber(tag.attribute("y"));
    if (!left || !width || !row)
      throw BadInput(concat("The box of ", excerpt(title.name), " has no position or no width."));
    // A left edge and a width are each rounded to their last digit.
    const size_t dot = leftText.find('.');
    const double decimals =
        dot == kNotFound ? 0 : static_cast<double>(leftText.size() - dot - (leftText.ends_with('%') ? 2 : 1));
    tolerance_ = isExact ? 0 : std::min(tolerance_, 2.01 * std::pow(10.0, -decimals));
    if (isOneOf(title.name, {"all", "all samples"})) rowsOfAll_.push_back(*row);
    if (title.hasChange && !std::exchange(isDifferential_, true))
      log_.warnings().add(
          "differential-picture",
          "This is a differential flame graph. Only its widths, which are the newer profile's counts, were read.");
    if (!frames_.empty() && title.countName != countName_)
      throw BadInput(concat("The boxes mix the units ", excerpt(countName_), " and ", excerpt(title.countName), "."));
    countName_ = title.countName;
    frames_.push_back({.row = *row,
                       .left = *left,
                       .width = *width,
                       .value = title.value,
                       .frame = frameDrawnAs(title.name, FrameKind::Plain, log_.builder())});
  }

  SampleLog log_;
  std::vector<DrawnFrame> frames_;
  std::optional<Title> title_;
  std::string countName_;
  std::vector<double> rowsOfAll_;
  double tolerance_ = INFINITY;
  bool isDifferential_ = false;
  int openPictures_ = 0;
  int pictures_ = 0;
};

} // namespace

bool matches(std::string_view head) {
  return isMarkup(head) && head.find("<svg") < std::min(head.find("<html"), head.find("<body"));
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<PictureReader>(context); }

} // namespace flamelet::svg
