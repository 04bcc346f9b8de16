#include "view/span_card.h"

#include "base/numbers.h"
#include "write/quantities.h"

#include <array>

namespace flamelet {
namespace {

void addSection(Card& card, std::string title, std::vector<Entry> entries) {
  if (!entries.empty()) card.sections.push_back({.title = std::move(title), .entries = std::move(entries)});
}

std::vector<Entry> entriesOfKind(const Traces& traces, const std::vector<Detail>& details, DetailKind kind) {
  std::vector<Entry> entries;
  for (const Detail& detail : details) {
    if (detail.kind == kind)
      entries.push_back({.label = std::string(traces.strings[detail.key]), .text = std::string(detail.text)});
  }
  return entries;
}

void addEventsAndLinks(Card& card, const Traces& traces, const std::vector<Detail>& details, int64_t traceStartNs) {
  std::vector<Entry> entries;
  for (const Detail& detail : details) {
    const std::string key(traces.strings[detail.key]);
    if (detail.kind == DetailKind::EventAttribute || detail.kind == DetailKind::LinkAttribute) {
      entries.push_back({.label = key, .text = std::string(detail.text)});
    } else if (detail.kind == DetailKind::Event) {
      const std::optional<uint64_t> time = traceStartNs == kNoTime ? std::nullopt : parseUnsigned(detail.text);
      const std::string when = time ? concat(" at ", durationText(static_cast<int64_t>(*time) - traceStartNs)) : "";
      card.sections.push_back({.title = concat("Event: ", key, when), .entries = std::exchange(entries, {})});
    } else if (detail.kind == DetailKind::Link) {
      entries.insert(entries.begin(),
                     {{.label = "trace", .text = key}, {.label = "span", .text = std::string(detail.text)}});
      addSection(card, "Link", std::exchange(entries, {}));
    }
  }
}

} // namespace

Card spanCard(const TraceSet& set, const TraceSummary& trace, SpanId span, Depth depth) {
  constexpr std::array<std::string_view, 6> kKinds = {"", "internal", "server", "client", "producer", "consumer"};
  const Traces& traces = set.traces();
  const auto& spans = traces.spans;
  Card card{.title = std::string(traces.strings[spans.name[span]]),
            .subtitle = std::string(traces.strings[serviceOf(traces, span)]),
            .color = set.colorOf(serviceOf(traces, span))};
  if (spans.isError[span] != 0) card.tags.emplace_back("error");
  if (spans.kind[span] != SpanKind::Unspecified) card.tags.emplace_back(kKinds[static_cast<size_t>(spans.kind[span])]);
  if (const std::optional<int64_t> duration = durationOf(traces, span)) {
    const auto whole = static_cast<double>(trace.durationNs().value_or(0));
    card.measures = {
        {.label = "Duration", .figure = figureOf(static_cast<double>(*duration), "ns", whole)},
        {.label = "Starts at", .figure = figureOf(static_cast<double>(spans.startNs[span] - trace.startNs), "ns")}};
  } else {
    card.tags.emplace_back("no times");
  }

  const std::vector<Detail> details = spans.details.of(span);
  std::vector<Entry> status = entriesOfKind(traces, details, DetailKind::StatusMessage);
  std::erase_if(status, [](const Entry& entry) { return entry.text.empty(); });
  addSection(card, "Status", std::move(status));
  if (depth == Depth::Tooltip) return card;

  addSection(card, "Attributes", entriesOfKind(traces, details, DetailKind::Attribute));
  addEventsAndLinks(card, traces, details, trace.startNs);
  std::vector<Entry> identity = {{.label = "id", .text = printedId(traces, set.forest(), span)}};
  if (spans.scope[span] != StringId::Empty)
    identity.push_back({.label = "scope", .text = std::string(traces.strings[spans.scope[span]])});
  addSection(card, "Span", std::move(identity));
  addSection(card, "Resource",
             entriesOfKind(traces, traces.resources.details.of(spans.resource[span]), DetailKind::Attribute));
  return card;
}

} // namespace flamelet
