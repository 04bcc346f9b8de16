#include "present/trace/span_card.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "present/trace/readable_values.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

void addSection(Card& card, std::string title, std::vector<Entry> entries) {
  if (!entries.empty()) card.sections.push_back({.title = std::move(title), .entries = std::move(entries)});
}

std::vector<Entry> entriesOfKind(const Traces& traces, const std::vector<Detail>& details, DetailKind kind) {
  std::vector<Entry> entries;
  for (const Detail& detail : details) {
    if (detail.kind == kind)
      entries.push_back({.label = std::string(traces.strings[detail.key]), .text = readableValue(detail.text)});
  }
  return entries;
}

// An event's time, shifted with its span when clock skew is corrected.
std::optional<int64_t> timeOf(const Detail& event, const SpanTree& tree, NodeId node) {
  const std::optional<uint64_t> time = tree.isTimed(node) ? parseUnsigned(event.text) : std::nullopt;
  if (!time) return std::nullopt;
  const uint64_t start = tree.traces->spans.startNs[tree.span[node]];
  return static_cast<int64_t>(*time - start + tree.times[node].from);
}

// Files do not always have events in the order of their times.
void addEventsAndLinks(Card& card, const SpanTree& tree, NodeId node, const std::vector<Detail>& details) {
  std::vector<Entry> entries;
  std::vector<Section> sections;
  std::vector<std::pair<int64_t, size_t>> order;
  for (const Detail& detail : details) {
    const std::string key(tree.traces->strings[detail.key]);
    if (detail.kind == DetailKind::EventAttribute || detail.kind == DetailKind::LinkAttribute) {
      entries.push_back({.label = key, .text = readableValue(detail.text)});
    } else if (detail.kind == DetailKind::Event) {
      const std::optional<int64_t> time = timeOf(detail, tree, node);
      order.emplace_back(time.value_or(INT64_MAX - 1), sections.size());
      sections.push_back({.title = concat("Event: ", key, time ? concat(" at ", durationText(*time)) : ""),
                          .entries = std::exchange(entries, {})});
    } else if (detail.kind == DetailKind::Link) {
      entries.insert(entries.begin(),
                     {{.label = "trace", .text = key}, {.label = "span", .text = std::string(detail.text)}});
      order.emplace_back(INT64_MAX, sections.size());
      sections.push_back(
          {.title = "Link",
           .entries = std::exchange(entries, {}),
           .link = TraceLink{.trace = key,
                             .span = detail.text.empty() ? std::nullopt : std::optional<std::string>(detail.text)}});
    }
  }
  sortStably(order);
  for (const auto& [time, index] : order) card.sections.push_back(std::move(sections[index]));
}

void addMeasures(Card& card, TraceAnalysis& analysis, NodeId node, CardDetail detail) {
  const SpanTree& tree = analysis.tree();
  const auto add = [&](std::string label, auto ns, double whole) {
    card.measures.push_back({.label = std::move(label), .figure = figureOf(static_cast<double>(ns), "ns", whole)});
  };
  const ExecutionTime& execution = analysis.execution();
  add("Duration", tree.times[node].length(), analysis.whole());
  add("Execution", execution.ns[node], analysis.whole());
  if (execution.gapNs[node] > 0) add("of that, a gap", execution.gapNs[node], analysis.whole());
  if (detail == CardDetail::Full) add("Critical path", analysis.critical().ns[node], analysis.whole());
  add("Starts at", tree.times[node].from, 0);
  if (tree.shift(node) != 0) add("Moved for skew", tree.shift(node), 0);
}

} // namespace

std::vector<int64_t> eventTimesOf(const SpanTree& tree, NodeId node) {
  std::vector<int64_t> times;
  tree.traces->spans.details.each(tree.span[node], [&](const Detail& detail) {
    if (const auto time = detail.kind == DetailKind::Event ? timeOf(detail, tree, node) : std::nullopt)
      times.push_back(*time);
  });
  sortStably(times);
  return times;
}

Card spanCard(TraceAnalysis& analysis, NodeId node, CardDetail detail) {
  const SpanTree& tree = analysis.tree();
  const Traces& traces = analysis.traces();
  const auto& spans = traces.spans;
  const SpanId span = tree.span[node];
  const std::string_view service = traces.strings[tree.service(node)];
  Card card{.title = tree.title(node),
            .subtitle = std::string(service),
            .color = serviceColor(analysis.forest().colors, service)};
  if (tree.isError(node)) card.tags.emplace_back("error");
  if (spans.kind[span] != SpanKind::Unspecified)
    card.tags.emplace_back(kSpanKindNames[static_cast<size_t>(spans.kind[span])]);
  if (isSkewed(analysis.forest(), span)) card.tags.emplace_back("clock skew");
  if (isOrphan(analysis.forest(), span)) card.tags.emplace_back("parent missing");
  if (analysis.forest().isSampled(span)) card.tags.emplace_back("has samples");
  if (tree.isTimed(node)) {
    addMeasures(card, analysis, node, detail);
    if (2 * analysis.execution().backgroundNs[node] > analysis.execution().ns[node])
      card.tags.emplace_back("background");
  } else {
    card.tags.emplace_back("no times");
  }

  const std::vector<Detail> details = spans.details.of(span);
  std::vector<Entry> status = entriesOfKind(traces, details, DetailKind::StatusMessage);
  std::erase_if(status, [](const Entry& entry) { return entry.text.empty(); });
  addSection(card, "Status", std::move(status));
  if (detail == CardDetail::Tooltip) return card;

  addSection(card, "Attributes", entriesOfKind(traces, details, DetailKind::Attribute));
  addEventsAndLinks(card, tree, node, details);
  std::vector<Entry> identity = {{.label = "id", .text = analysis.idOf(node)}};
  if (spans.scope[span] != StringId::Empty)
    identity.push_back({.label = "scope", .text = std::string(traces.strings[spans.scope[span]])});
  if (traces.files.size() > 1) identity.push_back({.label = "file", .text = traces.files[fileOf(traces, span)].name});
  addSection(card, "Span", std::move(identity));
  addSection(card, "Resource",
             entriesOfKind(traces, traces.resources.details.of(spans.resource[span]), DetailKind::Attribute));
  return card;
}

} // namespace flamelet
