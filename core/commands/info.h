#pragma once

#include "commands/command.h"

namespace flamelet {

struct MetricInfo {
  std::string name;
  std::string unit;
  double total = 0;

  JSON_FIELDS(MetricInfo, name, unit, total)
};

struct TraceCounts {
  size_t count = 0;
  size_t spans = 0;
  uint64_t errors = 0;
  Dictionary<uint32_t> services; // each one's number of spans

  JSON_FIELDS(TraceCounts, count, spans, errors, services)
};

struct InfoResult {
  std::string format;
  std::vector<MetricInfo> metrics;
  std::string defaultMetric;
  Dictionary<Dictionary<double>> labels;
  std::vector<Warning> warnings;
  Omittable<TraceCounts> traces;
  Omittable<bool> addsSides;

  JSON_FIELDS(Info, format, metrics, defaultMetric, labels, warnings, traces, addsSides)
};

Result<InfoResult> infoResult(const CommandInput& input);
Result<std::string> infoText(const CommandInput& input);

} // namespace flamelet
