#include "read/samply_symbols/samply_symbols_reader.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/common/json_profile_reader.h"

namespace flamelet::samply_symbols {
namespace {

constexpr uint64_t kNoString = UINT64_MAX;

struct Row {
  struct Frame {
    uint64_t function = kNoString;
    uint64_t file = kNoString;
    uint64_t line = 0;
  };

  uint64_t symbol = kNoString;
  std::vector<Frame> frames; // the innermost first
};

struct Library {
  SymbolTable table;
  std::vector<Row> rows;
  std::vector<uint64_t> known; // pairs of an address and a row
};

uint64_t wholeNumber(json::value value) {
  const std::string_view text = scalarText(value);
  if (const std::optional<uint64_t> number = parseUnsigned(text)) return *number;
  throw BadJsonValue(concat(excerpt(text), " is not a whole number"), 0);
}

Row readRow(json::value object) {
  Row row;
  eachField(object, [&](std::string_view key, json::value value) {
    if (key == "symbol") row.symbol = wholeNumber(value);
    if (key != "frames") return;
    eachItem(value, [&](json::value item) {
      Row::Frame& frame = row.frames.emplace_back();
      eachField(item, [&](std::string_view member, json::value number) {
        if (member == "function") frame.function = wholeNumber(number);
        if (member == "file") frame.file = wholeNumber(number);
        if (member == "line") frame.line = wholeNumber(number);
      });
    });
  });
  return row;
}

// A debug id has dashes, and leaves out an age of 0.
std::string plainId(std::string_view text, bool isDebugId) {
  std::string id;
  for (const char byte : text) id.append(byte == '-' ? 0 : 1, toLower(byte));
  return isDebugId && id.size() == 32 ? id + '0' : id;
}

class SymbolsReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    Content content;
    std::vector<SymbolTable>& tables = content.symbols.emplace();
    for (Library& library : libraries_) tables.push_back(tableOf(library));
    return content;
  }

private:
  Plan plan(std::string_view key, char opening) override {
    if (key.empty()) return Plan::Enter;
    isInStrings_ = key == "string_table";
    return opening == '[' && (isInStrings_ || key == "data") ? Plan::Elements : Plan::Skip;
  }

  void leave() override {}
  void passScalar(std::string_view /*key*/, std::string_view /*token*/) override {}

  void read(std::string_view array) override {
    parser.eachValue(array, "symbol table", [&](json::value value) {
      if (isInStrings_) {
        strings_.emplace_back(scalarText(value));
        return;
      }
      Library& library = libraries_.emplace_back();
      eachField(value, [&](std::string_view key, json::value member) { readMember(library, key, member); });
    });
  }

  static void readMember(Library& library, std::string_view key, json::value value) {
    if (key == "debug_name") library.table.binaryName = scalarText(value);
    if (key == "debug_id" || key == "code_id")
      library.table.ids.push_back(plainId(scalarText(value), key == "debug_id"));
    if (key == "symbol_table") eachItem(value, [&](json::value row) { library.rows.push_back(readRow(row)); });
    if (key != "known_addresses") return;
    eachItem(value, [&](json::value pair) {
      eachItem(pair, [&](json::value number) { library.known.push_back(wholeNumber(number)); });
    });
  }

  [[noreturn]] static void refuseAsDamaged() {
    throw BadInput("samply's symbols are damaged: they use a row or a string that is not defined.");
  }

  SymbolTable tableOf(Library& library) const {
    SymbolTable& table = library.table;
    table.strings = '\0';
    Interner<uint32_t, uint64_t> used;
    std::vector<uint32_t> offsets;
    const auto textFor = [&](uint64_t index) -> uint32_t {
      if (index == kNoString) return 0;
      if (index >= strings_.size()) refuseAsDamaged();
      const uint32_t place = used.intern(index);
      if (place == offsets.size()) {
        offsets.push_back(static_cast<uint32_t>(table.strings.size()));
        table.strings += concat(strings_[index], '\0');
      }
      return offsets[place];
    };
    std::vector<SymbolTable::Symbol> ofRow;
    for (const auto& [symbol, frames] : library.rows) {
      ofRow.push_back({.name = textFor(symbol),
                       .firstCall = static_cast<uint32_t>(table.calls.size()),
                       .callCount = static_cast<uint32_t>(frames.size())});
      for (const auto& [function, file, line] : frames | std::views::reverse) {
        table.calls.push_back({.function = textFor(function == kNoString ? symbol : function),
                               .file = textFor(file),
                               .line = static_cast<uint32_t>(line)});
      }
    }
    for (size_t at = 0; at < library.known.size(); at += 2) {
      if (at + 1 == library.known.size() || library.known[at + 1] >= ofRow.size()) refuseAsDamaged();
      SymbolTable::Symbol& symbol = table.symbols.emplace_back(ofRow[library.known[at + 1]]);
      symbol.start = library.known[at];
      symbol.end = symbol.start + 1;
    }
    sortStably(table.symbols, {}, &SymbolTable::Symbol::start);
    return std::move(table);
  }

  bool isInStrings_ = false;
  std::vector<std::string> strings_;
  std::vector<Library> libraries_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<SymbolsReader>(context); }

} // namespace flamelet::samply_symbols
