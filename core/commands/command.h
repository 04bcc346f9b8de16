#pragma once

#include "model/document.h"
#include "present/profile/profile_presenter.h"
#include "query/totals.h"
#include "screen/query_cache.h"
#include "source/source_text.h"

// What the commands share. Their JSON keys are a contract, which docs/command-line.md lists.
namespace flamelet {

enum class Style : uint8_t { Json, Text, Markdown };
JSON_CHOICES(Style, "json", "text", "markdown")

struct OutputOptions {
  Style style = Style::Json;
  size_t limit = 0;                // the most rows; 0 is no limit
  std::optional<double> failAbove; // the percentage at which a diff's gate fails
  std::vector<SuppliedSource> sources;

  JSON_FIELDS(OutputOptions, style, limit, failAbove, sources)

  size_t limited(size_t count) const { return limit == 0 ? count : std::min(count, limit); }
};

// What a command runs on. Its row in the command table says which of `presenter` and `analysis` is set.
struct CommandInput {
  const Document* document;
  const TraceSet* traces; // null if the document has no spans
  const ViewState* state;
  const PatternCompiler* patterns;
  QueryCache* cache;
  OutputOptions output;
  ProfilePresenter* presenter = nullptr;
  TraceAnalysis* analysis = nullptr;
  bool addsSides = false; // the query sums the two sides of a comparison
};

// The keys that the results of most commands start with.
struct MetricHeader {
  std::string metric;
  std::string unit;
  double total = 0;
  Omittable<bool> addsSides;
};

inline MetricHeader headerOf(const ProfilePresenter& presenter) {
  const Metric& metric = presenter.result().metric;
  return {.metric = metric.name, .unit = metric.unit, .total = signedTotal(metric)};
}

} // namespace flamelet
