#pragma once

#include "layout/layout.h"
#include "state/view_state.h"
#include "view/colors.h"
#include "write/json_writer.h"

#include <array>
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
  std::optional<double> value;
};

Figure figureOf(double value, std::string_view unit, double whole = 0);

struct Entry {
  std::string label;
  std::string text;
};

// Leads to a trace, and there to a span if one is named.
struct TraceLink {
  std::string trace;
  std::string span;
};

struct Section {
  std::string title;
  std::vector<Entry> entries;
  std::optional<TraceLink> link;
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

struct AxisTick {
  double x = 0;
  std::string label;
};

// Some rows of a table that has figures and a name.
struct TablePage {
  struct Heading {
    std::string id;
    std::string title;
    std::string_view unit; // of its figures' values
  };
  // Where a row is in a tree.
  struct Branch {
    std::vector<std::string> path;
    uint32_t depth = 0;
    std::optional<bool> isOpen; // nothing for a leaf
  };
  // A span in a waterfall, across which the zoomed part of the trace runs from 0 to 1.
  struct Bar {
    std::array<double, 2> extent{};
    bool isTimed = true;
    std::vector<double> events;
    std::vector<std::array<double, 2>> critical;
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
    std::string badge; // a service's type, or how many children a span has
    bool isError = false;
    bool isFaded = false;
    std::optional<TraceLink> link;
    std::string selector; // for this row's samples alone
    std::optional<Bar> bar;
  };

  std::vector<Heading> columns;
  Sort sort;
  size_t count = 0;
  size_t first = 0;
  std::optional<size_t> selected;
  std::vector<Row> rows;
  std::vector<AxisTick> ticks;
  std::string note; // on what the rows are, or why there are none

  // As is wanted if the table has that column, and else by the one given.
  const Sort& sortAs(const Sort& wanted, size_t ownColumn = 0);
  // The rows that were asked for, of those there are.
  auto asked(size_t most) const {
    return std::views::iota(std::min(first, count), count) | std::views::take(std::min(most, count));
  }
};

// As fields of the object that is being written.
void writePlace(JsonWriter& json, const Place& place);

void writeJson(JsonWriter& json, const Figure& figure);
void writeJson(JsonWriter& json, const Place& place);
void writeJson(JsonWriter& json, const TimeRange& range);
void writeJson(JsonWriter& json, const Entry& entry);
void writeJson(JsonWriter& json, const Card& card);
void writeJson(JsonWriter& json, const TraceLink& link);
void writeJson(JsonWriter& json, const AxisTick& tick);
void writeJson(JsonWriter& json, const TablePage& page);

} // namespace flamelet
