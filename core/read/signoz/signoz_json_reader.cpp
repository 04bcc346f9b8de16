#include "base/text.h"
#include "read/common/span_list_reader.h"
#include "read/signoz/signoz_readers.h"
#include "read/signoz/signoz_span.h"

namespace flamelet::signoz {
namespace {

// A download in JSON Lines, and the waterfall API, have an object for each span.
class ObjectsReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

private:
  void passScalar(std::string_view key, std::string_view token) override {
    if (key == "hasMore" && token == "true")
      sink.warnings().add("partial-trace", "SigNoz sent only a part of this trace. Download it to get all its spans.");
    SpanListReader::passScalar(key, token);
  }

  void readSpan(json::object span) override {
    eachField(span, [&](std::string_view key, json::value value) { row_.set(key, shownText(value, scratch_)); });
    row_.end();
  }

  SpanRow row_{&sink};
  std::string scratch_;
};

// The old API has the names of its `columns`, and in `events` a list of values for each span.
class RowsReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

private:
  Plan plan(std::string_view key, char opening) override {
    isInColumns_ = key == "columns";
    if (isInColumns_) columns_.clear();
    if (opening == '[' && (isInColumns_ || key == "events")) return Plan::Elements;
    return key.empty() || wrapperKeyOf(key) ? Plan::Enter : Plan::Skip;
  }

  void passScalar(std::string_view /*key*/, std::string_view /*token*/) override {}
  void readSpan(json::object /*span*/) override {}

  void read(std::string_view array) override {
    std::string scratch;
    parser.eachValue(array, "span", [&](json::value value) {
      if (isInColumns_) {
        columns_.emplace_back(scalarText(value));
        return;
      }
      std::vector<std::string>& cells = waiting_.emplace_back();
      for (auto element : value.get_array()) {
        const json::value cell = element.value();
        cells.emplace_back(isOfType(cell, json::json_type::null) ? "" : shownText(cell, scratch));
      }
    });
    if (!isInColumns_ && !columns_.empty()) addRows();
  }

  void leave() override {
    if (!columns_.empty()) addRows();
    for (size_t count = std::exchange(waiting_, {}).size(); count > 0; --count) account.skip("a row with no columns");
  }

  void addRows() {
    for (const std::vector<std::string>& cells : std::exchange(waiting_, {})) {
      if (cells.size() != columns_.size()) {
        account.skip("a row with more or fewer values than there are columns");
        continue;
      }
      for (size_t column = 0; column < cells.size(); ++column) row_.set(columns_[column], cells[column]);
      row_.end();
    }
  }

  SpanRow row_{&sink};
  std::vector<std::string> columns_;
  std::vector<std::vector<std::string>> waiting_; // rows, which may come before their columns
  bool isInColumns_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  if (context.json.rule->isWholeDocument) return std::make_unique<RowsReader>(context);
  return std::make_unique<ObjectsReader>(context);
}

} // namespace flamelet::signoz
