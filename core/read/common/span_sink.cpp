#include "read/common/span_sink.h"

#include "base/text.h"

#include <array>

namespace flamelet {

SpanKind spanKindOf(std::string_view text) {
  constexpr std::array<std::string_view, 6> kNames = {"unspecified", "internal", "server",
                                                      "client",      "producer", "consumer"};
  for (size_t kind = 0; kind < kNames.size(); ++kind) {
    const std::string_view name = kNames[kind];
    const bool isThisNumber = text.size() == 1 && text.front() == static_cast<char>('0' + kind);
    const bool endsWithName =
        text.size() >= name.size() && std::ranges::equal(text.substr(text.size() - name.size()), name, {}, toLower);
    if (isThisNumber || endsWithName) return static_cast<SpanKind>(kind);
  }
  return SpanKind::Unspecified;
}

std::optional<int64_t> SpanSink::durationOf(std::string_view text, TimeUnit unit) {
  const std::optional<int64_t> nanoseconds = parseNanoseconds(text, unit);
  if (!nanoseconds) warnOfUnreadableTime(text);
  return nanoseconds;
}

int64_t SpanSink::isoTimeOf(std::string_view text) {
  constexpr std::string_view kUnsetInGo = "0001-01-01T00:00:00Z";
  const std::optional<int64_t> timeNs = parseIsoTime(text);
  if (!timeNs && text != kUnsetInGo) warnOfUnreadableTime(text);
  return timeNs.value_or(kNoTime);
}

void SpanSink::warnOfUnreadableTime(std::string_view text) {
  warnings_->add("unreadable-time", [&] {
    return concat("Times that are malformed, negative or too large were ignored, first ", excerpt(text), ".");
  });
}

void SpanSink::addAttribute(std::string_view key, std::string_view text, DetailKind kind) {
  builder_.addSpanDetail(kind, key, text);
}

void SpanSink::addStatusMessage(std::string_view message) {
  if (!message.empty()) builder_.addSpanDetail(DetailKind::StatusMessage, "", message);
}

void SpanSink::addEvent(std::string_view name, int64_t timeNs) {
  builder_.addSpanDetail(DetailKind::Event, name, timeNs == kNoTime ? "" : std::to_string(timeNs));
}

void SpanSink::addException(const ExceptionText& exception, int64_t timeNs) {
  if (!exception.type.empty()) addAttribute("exception.type", exception.type, DetailKind::EventAttribute);
  if (!exception.message.empty()) addAttribute("exception.message", exception.message, DetailKind::EventAttribute);
  if (!exception.stack.empty()) addAttribute("exception.stacktrace", exception.stack, DetailKind::EventAttribute);
  addEvent("exception", timeNs);
}

void SpanSink::addLink(std::string_view traceId, std::string_view spanId) {
  builder_.addSpanDetail(DetailKind::Link, traceId, spanId);
}

void SpanSink::addResourceAttribute(std::string_view key, std::string_view text) {
  openResource_.push_back(resourceWords_.intern(key));
  openResource_.push_back(resourceWords_.intern(text));
}

ResourceId SpanSink::closeResource() {
  if (openResource_.empty()) return {};
  const StringId list = resourceLists_.intern(
      {reinterpret_cast<const char*>(openResource_.data()), openResource_.size() * sizeof(StringId)});
  if (indexOf(list) == resourceOfList_.size()) {
    std::string_view service;
    for (size_t at = 0; at < openResource_.size(); at += 2) {
      const std::string_view key = resourceWords_[openResource_[at]];
      const std::string_view text = resourceWords_[openResource_[at + 1]];
      if (key == "service.name") service = text;
      builder_.addResourceAttribute(key, text);
    }
    resourceOfList_.add(builder_.addResource(service));
  }
  openResource_.clear();
  return resourceOfList_[list];
}

void SpanSink::addSpan(const SpanFields& span, ResourceId resource, std::string_view scope) {
  const size_t index = builder_.spanCount();
  builder_.addSpan(span);
  builder_.setResourceSince(index, resource);
  if (!scope.empty()) builder_.setScopeSince(index, builder_.string(scope));
}

} // namespace flamelet
