#pragma once

#include "support.h"

namespace flamelet {

// Times count from here, since 0 means none.
inline constexpr int64_t kEpoch = 1'700'000'000'000'000'001;

inline std::string spanText(uint64_t id, uint64_t parent, std::string_view name, int64_t start, int64_t end,
                            std::string_view more = "") {
  return concat(R"({"traceId":")", toHex(1, 32), R"(","spanId":")", toHex(id, 16), R"(","parentSpanId":")",
                parent == 0 ? "" : toHex(parent, 16), R"(","name":")", name, R"(","startTimeUnixNano":")",
                kEpoch + start, R"(","endTimeUnixNano":")", kEpoch + end, '"', more, '}');
}

inline std::string resourceText(std::string_view service) {
  return concat(R"("resource":{"attributes":[{"key":"service.name","value":{"stringValue":")", service, R"("}}]})");
}

inline std::string scopesText(const std::vector<std::string>& spans) {
  std::string list;
  for (const std::string& span : spans) list += concat(list.empty() ? "" : ",\n", span);
  return concat(R"([{"spans":[)", list, "]}]");
}

inline std::string requestText(const std::vector<std::string>& spans) {
  return concat(R"({"resourceSpans":[{)", resourceText("api"), R"(,"scopeSpans":)", scopesText(spans), "}]}");
}

} // namespace flamelet
