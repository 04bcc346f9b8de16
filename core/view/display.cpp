#include "view/display.h"

#include "write/quantities.h"

#include <algorithm>

namespace flamelet {
namespace {

void writeBar(JsonWriter& json, const TablePage::Bar& bar) {
  json.key("bar").object([&] {
    json.field("extent", bar.extent);
    json.field("isTimed", bar.isTimed);
    json.field("events", bar.events);
    json.field("critical", bar.critical);
  });
}

} // namespace

Figure figureOf(double value, std::string_view unit, double whole) {
  Figure figure{.text = quantityText(value, unit), .exact = fullQuantityText(value, unit), .value = value};
  if (whole > 0) {
    figure.fraction = value / whole;
    figure.share = percentText(figure.fraction);
  }
  return figure;
}

void writeJson(JsonWriter& json, const Figure& figure) {
  json.object([&] {
    json.field("text", figure.text);
    json.field("exact", figure.exact);
    json.field("share", figure.share);
    json.field("fraction", figure.fraction);
  });
}

void writePlace(JsonWriter& json, const Place& place) {
  json.field("from", place.from);
  json.field("to", place.to);
  json.field("row", place.row);
}

void writeJson(JsonWriter& json, const Place& place) {
  json.object([&] { writePlace(json, place); });
}

void writeJson(JsonWriter& json, const TimeRange& range) {
  json.object([&] {
    json.field("from", range.from);
    json.field("to", range.to);
  });
}

void writeJson(JsonWriter& json, const Entry& entry) {
  json.object([&] {
    json.field("label", entry.label);
    json.field("text", entry.text);
  });
}

void writeJson(JsonWriter& json, const Card& card) {
  json.object([&] {
    json.field("title", card.title);
    json.field("subtitle", card.subtitle);
    json.field("color", card.color);
    json.field("tags", card.tags);
    json.key("measures").objects(card.measures, [&](const Card::Measure& measure) {
      json.field("label", measure.label);
      json.field("figure", measure.figure);
    });
    json.key("sections").objects(card.sections, [&](const Section& section) {
      json.field("title", section.title);
      json.field("entries", section.entries);
      json.field("link", section.link);
    });
  });
}

void writeJson(JsonWriter& json, const TraceLink& link) {
  json.object([&] {
    json.field("trace", link.trace);
    json.field("span", link.span.empty() ? std::nullopt : std::optional(link.span));
  });
}

void writeJson(JsonWriter& json, const AxisTick& tick) {
  json.object([&] {
    json.field("x", tick.x);
    json.field("label", tick.label);
  });
}

const Sort& TablePage::sortAs(const Sort& wanted, size_t ownColumn) {
  const bool isKnown = std::ranges::find(columns, wanted.column, &Heading::id) != columns.end();
  sort = isKnown ? wanted : Sort{.column = columns[ownColumn].id};
  return sort;
}

void writeJson(JsonWriter& json, const TablePage& page) {
  json.object([&] {
    json.key("columns").objects(page.columns, [&](const TablePage::Heading& column) {
      json.field("id", column.id);
      json.field("title", column.title);
    });
    json.field("sortedBy", page.sort.column);
    json.field("isDescending", page.sort.isDescending);
    json.field("ticks", page.ticks);
    json.field("note", page.note);
    json.field("count", page.count);
    json.field("first", page.first);
    json.field("selected", page.selected);
    json.key("rows").objects(page.rows, [&](const TablePage::Row& row) {
      json.field("key", row.key);
      json.field("name", row.name);
      json.field("briefName", row.briefName);
      json.field("detail", row.detail);
      json.field("group", row.group);
      json.field("color", row.color);
      json.field("figures", row.figures);
      json.field("badge", row.badge);
      json.field("isError", row.isError);
      json.field("isFaded", row.isFaded);
      json.field("link", row.link);
      json.field("selector", row.selector);
      if (row.bar) writeBar(json, *row.bar);
      if (!row.branch) return;
      const TablePage::Branch& branch = *row.branch;
      json.key("branch").object([&] {
        json.field("path", branch.path);
        json.field("depth", branch.depth);
        json.field("isOpen", branch.isOpen);
      });
    });
  });
}

} // namespace flamelet
