#pragma once

#include "otlp_text.h"

#include <sstream>

namespace flamelet {

// Traces as OTLP, from lines such as ` db|SELECT users|10|20|error|client|host=a`: indented under the parent, with the
// service, the name, the start, the end and anything else. A start of `-` is none. An empty line begins the next trace.
// A span's id is the number of its line, and a trace's its own number.
inline std::string otlpOf(std::string_view outline) {
  std::string text;
  std::vector<uint64_t> ancestors;
  uint64_t trace = 1;
  uint64_t id = 0;
  std::istringstream lines{std::string(outline)};
  for (std::string line; std::getline(lines, line);) {
    ++id;
    if (line.empty()) {
      ++trace;
      continue;
    }
    ancestors.resize(line.find_first_not_of(' '));
    std::vector<std::string> fields;
    std::istringstream parts(line.substr(ancestors.size()));
    for (std::string field; std::getline(parts, field, '|');) fields.push_back(field);
    std::string more;
    std::string attributes;
    for (const std::string& field : std::span(fields).subspan(4)) {
      if (const size_t sign = field.find('='); sign != std::string::npos) {
        attributes += concat(attributes.empty() ? "" : ",", R"({"key":")", field.substr(0, sign),
                             R"(","value":{"stringValue":")", field.substr(sign + 1), R"("}})");
      } else if (field == "error") {
        more += R"(,"status":{"code":2,"message":"it broke"})";
      } else {
        more += concat(R"(,"kind":)", std::ranges::find(kSpanKindNames, field) - kSpanKindNames.begin());
      }
    }
    const auto timeOf = [&](size_t field) { return fields[2] == "-" ? -kEpoch : std::stoll(fields[field]); };
    std::string span = spanText(id, ancestors.empty() ? 0 : ancestors.back(), fields[1], timeOf(2), timeOf(3),
                                concat(more, R"(,"attributes":[)", attributes, ']'));
    span.replace(span.find(toHex(1, 32)), 32, toHex(trace, 32));
    text += concat('{', resourceText(fields[0]), R"(,"scopeSpans":)", scopesText({span}), "}\n");
    ancestors.push_back(id);
  }
  return text;
}

// The longest trace of some text, in any format.
struct AnalysedTrace {
  explicit AnalysedTrace(std::string_view text, Clocks clocks = Clocks::AsRecorded, size_t chunkSize = kAtOnce)
      : document(load(text, chunkSize)), set(document.content.traces.get(), document.warnings),
        analysis(&set.forest(), orFail(set.find(std::nullopt)), clocks) {}

  // `name value` for each span, depth first.
  std::string show(const std::invocable<NodeId> auto& valueOf) const {
    std::string text;
    for (const NodeId node : parentsFirst(analysis.tree().parent))
      text += concat(text.empty() ? "" : ", ", analysis.tree().name(node), ' ',
                     exactText(static_cast<double>(valueOf(node))));
    return text;
  }

  Document document;
  TraceSet set;
  TraceAnalysis analysis;
};

// Every string that a key has in some JSON, in order.
inline std::string stringsUnder(std::string_view json, std::string_view key) {
  const std::string start = concat('"', key, "\":\"");
  std::string text;
  for (size_t at = json.find(start); at != std::string_view::npos; at = json.find(start, at)) {
    at += start.size();
    text += concat(json.substr(at, json.find('"', at) - at), ';');
  }
  return text;
}

} // namespace flamelet
