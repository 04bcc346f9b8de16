#include "read/svg/svg_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "read/common/drawn_frames.h"
#include "read/common/head_tests.h"

#include <charconv>
#include <cmath>

namespace flamelet::svg {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

std::optional<char32_t> characterNamed(std::string_view entity) {
  constexpr std::array<std::pair<std::string_view, char>, 5> kNamed = {
      {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
  for (const auto& [name, character] : kNamed) {
    if (entity == name) return character;
  }
  if (!entity.starts_with('#')) return std::nullopt;
  const bool isHex = entity.starts_with("#x");
  uint32_t code = 0;
  std::from_chars(entity.data() + (isHex ? 2 : 1), entity.data() + entity.size(), code, isHex ? 16 : 10);
  return code == 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? std::nullopt
                                                                           : std::optional<char32_t>(code);
}

std::string withoutEntities(std::string_view text) {
  constexpr size_t kLongestEntity = 10;
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t size = text[at] == '&' ? text.substr(at + 1, kLongestEntity).find(';') : kNotFound;
    const std::optional<char32_t> character =
        size == kNotFound ? std::nullopt : characterNamed(text.substr(at + 1, size));
    if (character) {
      appendUtf8(plain, *character);
      at += size + 1;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

std::optional<double> plainNumber(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char byte) { return byte == ',' || byte == '%'; });
  return parseDecimal(digits).and_then(
      [](double number) { return std::abs(number) < 1e30 ? std::optional(number) : std::nullopt; });
}

std::string_view attributeOf(std::string_view tag, std::string_view name) {
  for (size_t at = tag.find(name); at != kNotFound; at = tag.find(name, at + 1)) {
    const std::string_view rest = tag.substr(at + name.size());
    if (at > 0 && isSpace(tag[at - 1]) && startsWithAny(rest, {"=\"", "='"}))
      return rest.substr(2, rest.find(rest[1], 2) - 2);
  }
  return "";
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

// Reads titles and rectangles, and skips everything else: nothing in the file is run or fetched.
class PictureReader final : public Reader {
public:
  explicit PictureReader(const ReadContext& context) : log_(context.warnings) {}

  size_t consume(std::string_view bytes, bool /*isEnd*/) override {
    for (size_t used = 0;;) {
      used = std::min(bytes.find('<', used), bytes.size());
      const size_t size = readMarkup(bytes.substr(used));
      if (size == 0 && bytes.size() - used > kLargestItem)
        throw BadInput(concat("An element of the SVG is longer than the limit of ", kLargestItemText, "."));
      if (size == 0) return used;
      used += size;
    }
  }

  Content finish() override {
    if (openPictures_ > 0)
      throw BadInput("The SVG is cut short, and its frames come in no order, so it cannot be read in part.");
    if (frames_.empty()) {
      throw BadInput("This SVG is not a flame graph from flamegraph.pl, inferno or py-spy: no box has a title such as "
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
  // Returns the size of the item at the start of the text, or 0 if it is incomplete.
  size_t readMarkup(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kBrackets = {
        {{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<title>", "</title>"}}};
    std::string_view closing = ">";
    for (const auto& [opening, own] : kBrackets) {
      if (text.starts_with(opening)) closing = own;
    }
    const size_t end = text.find(closing);
    if (end == kNotFound) return 0;
    const std::string_view markup = text.substr(0, end);
    if (markup.starts_with("<title>")) readTitle(trim(markup.substr(markup.find('>') + 1)));
    if (markup.starts_with("<rect")) readRectangle(markup);
    if (markup.starts_with("<svg") && !markup.ends_with('/') && openPictures_++ == 0) ++pictures_;
    if (markup.starts_with("<svg") && attributeOf(markup, "class") == "flamelet")
      throw BadInput("Flamelet drew this SVG, and its values are rounded. Open a report or a snapshot instead.");
    if (markup.starts_with("</svg")) --openPictures_;
    return end + closing.size();
  }

  void readTitle(std::string_view text) {
    title_ = parseTitle(text);
    if (!title_ && !frames_.empty())
      log_.warnings().add("skipped-frames", [&] {
        return concat("Boxes whose titles have no count were skipped, first ", excerpt(text), ".");
      });
  }

  void readRectangle(std::string_view tag) {
    if (!title_) return;
    const Title title = std::move(*title_);
    title_.reset();
    // inferno gives the exact counts beside the rounded positions.
    const bool isExact = !attributeOf(tag, "fg:w").empty();
    const std::string_view leftText = attributeOf(tag, isExact ? "fg:x" : "x");
    const std::optional<double> left = plainNumber(leftText);
    const std::optional<double> width = plainNumber(attributeOf(tag, isExact ? "fg:w" : "width"));
    const std::optional<double> row = plainNumber(attributeOf(tag, "y"));
    if (!left || !width || !row)
      throw BadInput(concat("The box of ", excerpt(title.name), " has no position or no width."));
    // A left edge and a width are each rounded to their last digit.
    const size_t dot = leftText.find('.');
    const double decimals =
        dot == kNotFound ? 0 : static_cast<double>(leftText.size() - dot - (leftText.ends_with('%') ? 2 : 1));
    tolerance_ = isExact ? 0 : std::min(tolerance_, 2.01 * std::pow(10.0, -decimals));
    if (title.name == "all") rowsOfAll_.push_back(*row);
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
