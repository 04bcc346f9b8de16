#include "session/profile_reports.h"

#include "base/sort.h"
#include "query/totals.h"
#include "view/diff_words.h"
#include "view/profile_scene.h"
#include "write/quantities.h"
#include "write/terminal.h"

namespace flamelet {
namespace {

std::string titleOf(const Study& study) {
  const Metric& metric = study.analysis().metric;
  return printable(concat(metric.name, ": ", study.text(signedTotal(metric)), " in total")) + '\n';
}

void writeHeader(JsonWriter& json, const Metric& metric) {
  json.field("metric", metric.name);
  json.field("unit", metric.unit);
  json.field("total", signedTotal(metric));
}

void writeCost(JsonWriter& json, const Cost& cost) {
  json.field("self", cost.self);
  json.field("total", cost.total);
}

struct CostLine {
  std::string name;
  Cost cost;
  uint32_t depth = 0;
};

std::string costTable(const Study& study, std::string_view heading, const std::vector<CostLine>& lines) {
  constexpr size_t kDeepestIndent = 60;
  TextRows rows = {{"Self", "%", "Total", "%", std::string(heading)}};
  for (const CostLine& line : lines) {
    const Figure self = study.figure(line.cost.self);
    const Figure total = study.figure(line.cost.total);
    rows.push_back({self.text, self.share, total.text, total.share,
                    std::string(std::min<size_t>(line.depth, kDeepestIndent), ' ') + line.name});
  }
  return '\n' + alignColumns({Align::Right, Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows));
}

// The widest nodes, up to the limit, in depth-first order.
std::vector<CostLine> widestNodes(Study& study, const Framing& framing, size_t limit) {
  ProfileScene scene(&study, framing);
  Layout& layout = scene.layout(Order::LeftHeavy);
  std::vector<std::pair<double, NodeId>> frontier;
  std::vector<NodeId> chosen;
  for (NodeId node = kRoot<NodeId>; limit == 0 || chosen.size() < limit; chosen.push_back(node)) {
    for (const NodeId child : layout.childrenOf(node)) {
      frontier.emplace_back(scene.nodes().width[child], child);
      std::ranges::push_heap(frontier);
    }
    if (frontier.empty()) break;
    std::ranges::pop_heap(frontier);
    node = frontier.back().second;
    frontier.pop_back();
  }
  sortStably(chosen, {}, [&](NodeId node) { return std::pair(layout.placeOf(node).from, layout.placeOf(node).row); });
  const uint32_t firstRow = framing.part == Part::Whole ? 1 : 0;
  std::vector<CostLine> lines;
  lines.reserve(chosen.size());
  for (const NodeId node : chosen) {
    const FunctionRow costs = costsAt(scene.nodes(), node);
    lines.push_back({.name = std::string(study.nameOf(costs.group)),
                     .cost = static_cast<const Cost&>(costs),
                     .depth = layout.placeOf(node).row - firstRow});
  }
  return lines;
}

std::vector<CostLine> sourceLines(const Study& study, GroupId function) {
  const Analysis& analysis = study.analysis();
  std::vector<CostLine> lines;
  for (const LineCost& line : costByLine(*analysis.profile, analysis.stacks, analysis.metric.values, function)) {
    lines.push_back({.name = concat(line.source.file, ':', line.source.line), .cost = static_cast<const Cost&>(line)});
  }
  return lines;
}

std::string changeTable(Study& study, const ReportOptions& options) {
  FunctionList list(&study);
  GroupFlags hasChanged(study.analysis().grouping.names.size());
  for (const FunctionRow& row : study.functions()) {
    hasChanged[row.group] = study.judge(totalsOf(row), row.group) != Verdict::Noise ||
                                    study.judge(selfsOf(row), row.group) != Verdict::Noise
                                ? 1
                                : 0;
  }
  list.keepOnly(std::move(hasChanged));
  const TablePage page = list.page({.count = options.limit == 0 ? SIZE_MAX : options.limit});
  if (page.count == 0) return "\nEvery function's change is within the noise.\n";
  TextRows rows(1);
  for (const TablePage::Heading& heading : page.columns) rows[0].push_back(heading.title);
  for (const TablePage::Row& row : page.rows)
    rows.push_back({row.figures[0].text, row.figures[1].text, row.figures[2].text, row.figures[3].text, row.name});
  const std::string rest = restNote(page.rows.size(), page.count, "changed function");
  if (options.style == Style::Text)
    return concat('\n',
                  alignColumns({Align::Right, Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows)),
                  rest);
  std::string text = "\n";
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) text += concat("| ", markdownText(cell), ' ');
    text += &row == rows.data() ? "|\n|--:|--:|--:|--:|:--|\n" : "|\n";
  }
  return concat(text, rest.empty() ? "" : "\n", rest);
}

std::string diffJson(Study& study, const Diff& diff) {
  const Analysis& analysis = study.analysis();
  return jsonObject([&](JsonWriter& json) {
    json.field("metric", analysis.metric.name);
    json.field("unit", analysis.metric.unit);
    json.field("baseTotal", analysis.tree.base.total[kRoot<NodeId>]);
    json.field("newTotal", analysis.tree.total[kRoot<NodeId>]);
    json.field("scale", diff.noise.scale);
    json.field("scaleKind", wordFor(diff.scaleKind));
    json.field("otherScale", diff.otherScale);
    json.field("caveats", diffCaveats(study, diff));
    std::vector<FunctionRow> rows = study.functions();
    sortStably(rows, std::greater{},
               [&](const FunctionRow& row) { return std::abs(diff.noise.growthOf(totalsOf(row))); });
    json.key("functions").objects(rows, [&](const FunctionRow& row) {
      json.field("name", study.nameOf(row.group));
      json.key("base").object([&] { writeCost(json, row.base); });
      json.key("new").object([&] { writeCost(json, row); });
      json.field("verdict", wordFor(study.judge(totalsOf(row), row.group)));
      json.field("selfVerdict", wordFor(study.judge(selfsOf(row), row.group)));
    });
    json.key("regressions").objects(study.regressions(), [&](const Regression& regression) {
      json.field("name", study.nameOf(regression.function));
      json.field("path", study.pathOf(regression.path));
      json.field("delta", regression.growth);
      json.field("verdict", wordFor(regression.verdict));
    });
  });
}

// A raw name is as it is stored, even where the function is one of several that are told apart by their places.
void writeName(JsonWriter& json, const Study& study, GroupId group) {
  const Analysis& analysis = study.analysis();
  const FrameId frame = analysis.grouping.firstFrame[group];
  if (analysis.query.by != GroupBy::Raw || frame == kNone<FrameId> || !analysis.profile->frames[frame].isToldApart)
    return json.field("name", study.nameOf(group));
  const auto [file, line] = sourceOf(*analysis.profile, frame);
  json.field("name", storedNameOf(*analysis.profile, frame));
  json.field("file", file);
  json.field("line", line);
}

} // namespace

std::string topReport(Study& study, const ReportOptions& options) {
  const Analysis& analysis = study.analysis();
  const std::vector<FunctionRow>& all = study.functions(options.limited(SIZE_MAX));
  const std::span<const FunctionRow> shown = std::span(all).first(options.limited(all.size()));
  if (options.style == Style::Json) {
    return jsonObject([&](JsonWriter& json) {
      writeHeader(json, analysis.metric);
      json.key("functions").objects(shown, [&](const FunctionRow& row) {
        writeName(json, study, row.group);
        writeCost(json, row);
      });
    });
  }
  if (all.empty()) {
    const Query& query = analysis.query;
    if (query.range) return titleOf(study) + "No sample matches. A range counts from the first sample.\n";
    if (!query.transforms.empty()) return titleOf(study) + "No function is left.\n";
    if (!query.selector.empty()) return titleOf(study) + "No sample matches.\n";
    const std::string& other = metricWorthShowing(*analysis.profile).name;
    return concat(titleOf(study), "No function has any value.",
                  other == analysis.metric.name ? "" : printable(concat(" Try --metric ", other)), '\n');
  }
  std::vector<CostLine> lines;
  for (const FunctionRow& row : shown)
    lines.push_back({.name = std::string(study.nameOf(row.group)), .cost = static_cast<const Cost&>(row)});
  return concat(titleOf(study), costTable(study, headingsFor(study).back().title, lines),
                restNote(shown.size(), all.size(), "function"));
}

Result<std::string> treeReport(Study& study, const ViewState& state, const ReportOptions& options) {
  struct Listing {
    std::string_view key;
    std::string heading;
    std::vector<CostLine> lines;
  };
  std::vector<Listing> listings;
  if (state.selectedFunction) {
    const FunctionRow* const row = study.rowOf(study.analysis().grouping.names.find(*state.selectedFunction));
    if (row == nullptr)
      return badRequest(
          concat("There is no function ", excerpt(*state.selectedFunction), "; `flamelet top` lists their names."));
    listings = {
        {"callers", "Callers",
         widestNodes(study, {.part = Part::Callers, .function = row->group, .isInverted = true}, options.limit)},
        {"callees", "Callees", widestNodes(study, {.part = Part::Callees, .function = row->group}, options.limit)},
        {"lines", "Line", sourceLines(study, row->group)}};
  } else {
    listings = {{"nodes", state.isInverted ? "Leaf, then its callers" : headingsFor(study).back().title,
                 widestNodes(study, {.isInverted = state.isInverted}, options.limit)}};
  }
  if (options.style != Style::Json) {
    std::string text = titleOf(study);
    for (const Listing& listing : listings)
      text += listing.lines.empty() ? "" : costTable(study, listing.heading, listing.lines);
    return text;
  }
  return jsonObject([&](JsonWriter& json) {
    writeHeader(json, study.analysis().metric);
    for (const Listing& listing : listings) {
      json.key(listing.key).objects(listing.lines, [&](const CostLine& line) {
        json.field("name", line.name);
        json.field("depth", line.depth);
        writeCost(json, line.cost);
      });
    }
  });
}

Result<std::string> searchReport(Study& study, std::string_view query, const PatternCompiler& patterns) {
  return compileSearch(query, patterns).transform([&](const Matcher& matches) {
    const Analysis& analysis = study.analysis();
    const GroupFlags isMatch = matchGroups(*analysis.profile, analysis.grouping, matches);
    const Hits hits = searchCallTree(analysis.tree, isMatch);
    return jsonObject([&](JsonWriter& json) {
      writeHeader(json, analysis.metric);
      json.field("hits", hits.count());
      json.field("covered", hits.covered);
      json.key("functions")
          .objects(study.functions() |
                       std::views::filter([&](const FunctionRow& row) { return isMatch[row.group] != 0; }),
                   [&](const FunctionRow& row) {
                     json.field("name", study.nameOf(row.group));
                     writeCost(json, row);
                   });
    });
  });
}

std::string findingsReport(const Study& study, const ReportOptions& options) {
  const std::vector<Finding> findings = findingsIn(study);
  if (options.style != Style::Json)
    return concat(titleOf(study), '\n',
                  findings.empty() ? "Nothing stands out.\n" : findingLines(findings, options.style));
  return jsonObject([&](JsonWriter& json) {
    writeHeader(json, study.analysis().metric);
    json.field("findings", findings);
  });
}

std::string diffReport(Study& study, const Diff& diff, const ReportOptions& options) {
  if (options.style == Style::Json) return diffJson(study, diff);
  const std::string title = concat(study.analysis().metric.name, ": ", scaleLine(study, diff));
  return concat(options.style == Style::Markdown ? "### " + markdownText(title) : printable(title), "\n\n",
                findingLines(findingsIn(study), options.style), changeTable(study, options));
}

} // namespace flamelet
