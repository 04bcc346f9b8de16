#pragma once

#include "layout/layout.h"
#include "present/common/colors.h"
#include "state/view_state.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Cards and tables for the shell, with every number already computed and formatted.
namespace flamelet {

struct Figure {
  std::string text;
  std::string exact;
  std::string share;           // a percentage; empty if there is no total to divide by
  double fraction = 0;         // the share, for a bar
  std::optional<double> value; // for CSV

  JSON_FIELDS(Figure, text, exact, share, fraction)
};

Figure figureOf(double value, std::string_view unit, double whole = 0);

// Text that is too long to show. The question `wholeText` gives it.
struct WholeText {
  size_t index = 0;
  std::string size;

  JSON_FIELDS(WholeText, index, size)
};

struct Entry {
  std::string label;
  std::string text;
  Omittable<WholeText> whole;

  JSON_FIELDS(Entry, label, text, whole)
};

// Points to a trace, and optionally to one of its spans.
struct TraceLink {
  std::string trace;
  std::optional<std::string> span;

  JSON_FIELDS(TraceLink, trace, span)
};

struct Section {
  std::string title;
  std::vector<Entry> entries;
  std::optional<TraceLink> link;

  JSON_FIELDS(Section, title, entries, link)
};

// A tooltip, or the panel on the selection.
struct Card {
  struct Measure {
    std::string label;
    Figure figure;

    JSON_FIELDS(Measure, label, figure)
  };

  std::string title;
  std::string subtitle;
  uint8_t color = kNeutralColor;
  std::vector<std::string> tags;
  std::vector<Measure> measures;
  std::vector<Section> sections;

  JSON_FIELDS(Card, title, subtitle, color, tags, measures, sections)
};

struct AxisTick {
  double x = 0;
  std::string label;

  JSON_FIELDS(Tick, x, label)
};

// A stretch of a time axis that is drawn shorter than it is.
struct AxisGap {
  double from = 0;
  double to = 0;
  std::string label; // its true length

  JSON_FIELDS(AxisGap, from, to, label)
};

// A range of rows from a table. Each row has several figures and a name.
struct TablePage {
  struct Heading {
    std::string id;
    std::string title;
    std::string_view unit; // of its figures' values

    JSON_FIELDS(TableColumn, id, title)
  };
  // Where a row is in a tree.
  struct Branch {
    std::vector<std::string> path;
    uint32_t depth = 0;
    std::optional<bool> isOpen; // empty for a leaf

    JSON_FIELDS(Branch, path, depth, isOpen)
  };
  // A span's bar in the waterfall. Positions run from 0 to 1 across the zoomed part of the trace.
  struct Bar {
    std::array<double, 2> extent{};
    bool isTimed = true;
    std::vector<double> events;
    std::vector<std::array<double, 2>> critical;

    JSON_FIELDS(SpanBar, extent, isTimed, events, critical)
  };
  struct Row {
    std::string key; // what to put in the view state to choose this row
    std::string name;
    std::string briefName;
    std::string detail;
    uint32_t group = UINT32_MAX;
    uint8_t color = kNeutralColor;
    std::vector<Figure> figures;
    Omittable<Branch> branch;
    std::string badge; // a service's type, or how many children a span has
    bool isError = false;
    Omittable<bool> hasSamples; // for a span
    bool isFaded = false;
    std::optional<TraceLink> link;
    std::string selector; // selects this row's samples
    Omittable<Bar> bar;
    Omittable<std::string> errorsBelow; // these two are under a row that is collapsed
    Omittable<std::string> hitsBelow;

    JSON_FIELDS(TableRow, key, name, briefName, detail, group, color, figures, badge, isError, hasSamples, isFaded,
                link, selector, bar, branch, errorsBelow, hitsBelow)
  };

  std::vector<Heading> columns; // one for each figure, and then the name's
  std::string sortedBy;
  bool isDescending = true;
  size_t count = 0;
  size_t first = 0;
  std::optional<size_t> selected;
  std::vector<Row> rows;
  std::vector<Row> ancestors; // of the first row in a waterfall, from the outermost
  std::vector<AxisTick> ticks;
  std::vector<AxisGap> gaps;
  std::string note; // says what the rows are, or why there are none

  JSON_FIELDS(TablePage, columns, sortedBy, isDescending, ticks, gaps, note, count, first, selected, rows, ancestors)

  // Sets and returns the page's order: `wanted` if the table has that column, or else by the default column.
  Sort sortAs(const Sort& wanted, size_t defaultColumn = 0);
  // The indices of at most this many rows, starting at `first`.
  auto asked(size_t most) const {
    return std::views::iota(std::min(first, count), count) | std::views::take(std::min(most, count));
  }
};

} // namespace flamelet
