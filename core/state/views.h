#pragma once

#include "base/fields.h"

#include <cstdint>

namespace flamelet {

enum class TableKind : uint8_t { Functions, Tree, Waterfall, Spans, Traces, Services };
JSON_CHOICES(TableKind, "functions", "tree", "waterfall", "spans", "traces", "services")

// What a view shows when the document holds spans: all traces aggregated into a profile, one trace, or a list.
enum class Subject : uint8_t { Profile, Trace, List };
JSON_CHOICES(Subject, "profile", "trace", "list")

// What a profile must have for a view to be offered. Every view is offered for spans.
enum class Needs : uint8_t { Nothing, Chronology, Labels, Spans };
JSON_CHOICES(Needs, "nothing", "chronology", "labels", "spans")

enum class ViewKind : uint8_t { Traces, Services, Flame, Time, Waterfall, Spans, Map, Sandwich, Table, Tree, Labels };

struct ViewInfo {
  ViewKind kind;
  std::string_view name; // also its folder in web/viewer/views, which has its guide text and its elements
  std::string_view title;
  std::string_view traceTitle; // replaces the title when the view shows one trace
  std::string_view key;        // pressing it again goes to the next view with the same key
  Needs needs = Needs::Nothing;
  Subject subject = Subject::Profile;
  TableKind table = TableKind::Functions; // the table that the state's `sort` applies to

  JSON_FIELDS(ViewInfo, name, title, traceTitle, key, needs, subject, table)
};

// The view table, in the order of the tabs.
inline constexpr auto kViews = std::to_array<ViewInfo>({
    {ViewKind::Traces, "traces", "Traces", "", "9", Needs::Spans, Subject::List, TableKind::Traces},
    {ViewKind::Services, "services", "Services", "", "9", Needs::Spans, Subject::List, TableKind::Services},
    {ViewKind::Flame, "flame", "Flame", "", "1"},
    {ViewKind::Time, "time", "Time", "Timeline", "2", Needs::Chronology, Subject::Trace, TableKind::Waterfall},
    {ViewKind::Waterfall, "waterfall", "Waterfall", "", "6", Needs::Spans, Subject::Trace, TableKind::Waterfall},
    {ViewKind::Spans, "spans", "Spans", "", "7", Needs::Spans, Subject::Trace, TableKind::Spans},
    {ViewKind::Map, "map", "Map", "", "8", Needs::Spans, Subject::Trace, TableKind::Waterfall},
    {ViewKind::Sandwich, "sandwich", "Sandwich", "", "3"},
    {ViewKind::Table, "table", "Table", "", "4"},
    {ViewKind::Tree, "tree", "Tree", "", "4"},
    {ViewKind::Labels, "labels", "Labels", "", "5", Needs::Labels},
});

constexpr const ViewInfo& infoOf(ViewKind view) { return kViews[static_cast<size_t>(view)]; }

static_assert(std::ranges::all_of(kViews, [](const ViewInfo& view) { return &infoOf(view.kind) == &view; }),
              "The rows must be in the order of ViewKind.");

inline Choices choicesOf(ViewKind /*view*/) {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kViews.size()> names;
    std::ranges::transform(kViews, names.begin(), &ViewInfo::name);
    return names;
  }();
  return {.typeName = "ViewKind", .names = kNames};
}

} // namespace flamelet
