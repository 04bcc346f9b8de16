#include "base/text.h"
#include "base/utf8.h"
#include "read/common/line_reader.h"
#include "read/signoz/signoz_readers.h"
#include "read/signoz/signoz_span.h"

namespace flamelet::signoz {
namespace {

using Cells = std::vector<std::string>;

// Reads one record of RFC 4180. Returns its size with its line ending, or 0 if that has not come.
size_t readRecord(std::string_view text, char separator, Cells& cells) {
  cells.assign(1, "");
  bool isQuoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"') {
      isQuoted = !isQuoted;
      if (isQuoted && at > 0 && text[at - 1] == '"') cells.back() += '"';
    } else if (isQuoted || (byte != separator && byte != '\n' && byte != '\r')) {
      cells.back() += byte;
    } else if (byte == separator) {
      cells.emplace_back();
    } else {
      return at + 1;
    }
  }
  return 0;
}

// The separator, if the line is the header. A spreadsheet may save the file again with another.
std::optional<char> separatorOfHeader(std::string_view line) {
  if (!line.contains('_')) return std::nullopt;
  Cells cells;
  for (const char separator : {',', ';', '\t'}) {
    readRecord(line, separator, cells);
    for (std::string& cell : cells) cell = plainSpelling(trim(cell));
    if (std::ranges::contains(cells, "spanid") && std::ranges::contains(cells, "durationnano")) return separator;
  }
  return std::nullopt;
}

class CsvReader final : public Reader {
public:
  explicit CsvReader(const ReadContext& context) : sink_(context.warnings) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    const size_t given = bytes.size();
    Cells cells;
    while (!separator_ && bytes.find_first_of("\r\n") != std::string_view::npos) {
      std::string_view rest = bytes;
      const std::string_view line = takeLine(rest);
      separator_ = separatorOfHeader(line);
      if (separator_) break;
      if (!line.empty())
        sink_.warnings().add("skipped-lines",
                             concat("Lines that are no span were skipped, first ", excerpt(line), '.'));
      bytes = rest;
    }
    while (const size_t size = separator_ ? readRecord(bytes, *separator_, cells) : 0) {
      readCells(cells);
      bytes.remove_prefix(size);
    }
    if (bytes.size() > kLargestItem)
      throw BadInput(
          concat("Record ", records_ + 1, " of the CSV is longer than the limit of ", kLargestItemText, "."));
    if (isEnd && separator_ && !bytes.empty()) {
      isCutShort_ = cells.size() < columns_.size() || std::ranges::count(bytes, '"') % 2 == 1;
      if (!isCutShort_) readCells(cells);
    }
    return given - bytes.size();
  }

  Content finish() override {
    if (sink_.builder().spanCount() == 0) throw BadInput("SigNoz's CSV is cut short, or holds no spans.");
    if (isCutShort_) sink_.warnings().add("truncated", "The CSV is cut short. The whole spans before that were read.");
    return std::move(sink_.builder()).finish();
  }

private:
  void readCells(const Cells& cells) {
    if (cells.size() == 1 && trim(cells.front()).empty()) return;
    ++records_;
    if (columns_.empty()) columns_ = cells;
    if (cells == columns_) return;
    if (cells.size() != columns_.size()) {
      return sink_.warnings().add("skipped-lines", [&] {
        return concat("Records with more or fewer cells than the header were skipped, first record ", records_, '.');
      });
    }
    for (size_t column = 0; column < cells.size(); ++column) {
      std::string_view text = trim(cells[column]);
      // SigNoz puts an apostrophe before what a spreadsheet would take for a formula.
      if (startsWithAny(text, {"'=", "'+", "'-", "'@"})) text.remove_prefix(1);
      row_.set(repairedUtf8(trim(columns_[column])), repairedUtf8(text, sink_.warnings()));
    }
    row_.end();
  }

  SpanSink sink_;
  SpanRow row_{&sink_};
  Cells columns_;
  std::optional<char> separator_; // known from the header on
  uint64_t records_ = 0;
  bool isCutShort_ = false;
};

} // namespace

bool matchesCsv(std::string_view head) {
  for (int lines = 0; lines < 10; ++lines) {
    if (const std::string_view line = takeLine(head); !line.contains('{') && separatorOfHeader(line)) return true;
  }
  return false;
}

std::unique_ptr<Reader> makeCsvReader(const ReadContext& context) { return std::make_unique<CsvReader>(context); }

} // namespace flamelet::signoz
