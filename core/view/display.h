#pragma once

#include "view/colors.h"
#include "write/json_writer.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the shell shows, with every number already worked out and worded. web/engine/replies.ts has the twins.
namespace flamelet {

struct Figure {
  std::string text;
  std::string exact;
  std::string share;   // empty if it is a share of nothing
  double fraction = 0; // the share, for a bar
};

Figure figureOf(double value, std::string_view unit, double whole = 0);

struct Entry {
  std::string label;
  std::string text;
};

struct Section {
  std::string title;
  std::vector<Entry> entries;
};

// A tooltip, or the panel on the selection.
struct Card {
  struct Measure {
    std::string label;
    Figure figure;
  };

  std::string title;
  std::string subtitle;
  uint8_t color = kNeutralColor;
  std::vector<std::string> tags;
  std::vector<Measure> measures;
  std::vector<Section> sections;
};

struct LegendEntry {
  std::string label;
  std::string text;
  uint8_t color = kNeutralColor;
};

// Some rows of a table that has figures on the left and a name on the right.
struct TablePage {
  struct Heading {
    std::string id;
    std::string title;
  };
  // Where a row is in a tree.
  struct Branch {
    std::vector<std::string> path;
    uint32_t depth = 0;
    std::optional<bool> isOpen; // nothing for a leaf
  };
  struct Row {
    std::string key; // what to put in the view state to choose this row
    std::string name;
    std::string briefName;
    std::string detail;
    uint32_t group = UINT32_MAX;
    uint8_t color = kNeutralColor;
    std::vector<Figure> figures;
    std::optional<Branch> branch;
  };

  std::vector<Heading> columns;
  std::string sortedBy;
  size_t count = 0;
  size_t first = 0;
  std::optional<size_t> selected;
  std::vector<Row> rows;
};

void writeJson(JsonWriter& json, const Figure& figure);
void writeJson(JsonWriter& json, const Entry& entry);
void writeJson(JsonWriter& json, const Card& card);
void writeJson(JsonWriter& json, const LegendEntry& entry);
void writeJson(JsonWriter& json, const TablePage& page);

} // namespace flamelet
