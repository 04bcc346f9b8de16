#include "json/json_splitter.h"

#include "base/numbers.h"
#include "base/simd.h"
#include "base/text.h"
#include "json/json_scan.h"

#include <algorithm>

namespace flamelet {

using Plan = JsonHandler::Plan;

size_t JsonSplitter::consume(std::string_view bytes, bool isEnd) {
  bytes_ = bytes;
  isEnd_ = isEnd;
  at_ = 0;
  while (!isStopped_ && step()) {
  }
  if (isStopped_) return at_;
  if (bytes.size() - at_ > kLargestItem) {
    checkSyntax(bytes.size() - at_);
    throw BadInput(concat("The JSON value at ", describe(at_), " is longer than the limit of ", kLargestItemText, "."));
  }
  if (isEnd && (at_ < bytes.size() || !containers_.empty())) endInsideValue();
  start_ = positionAt(at_);
  return at_;
}

// NOLINTBEGIN(misc-no-recursion): checkSyntax walks a copy that skips everything, so it goes one level deep.
bool JsonSplitter::step() {
  while (at_ < bytes_.size() && isSpace(bytes_[at_])) ++at_;
  if (at_ == bytes_.size()) return false;
  const char next = bytes_[at_];
  const bool mayClose =
      expect_ == Expect::ValueOrClose || expect_ == Expect::KeyOrClose || expect_ == Expect::CommaOrClose;
  if (mayClose && next == containers_.back().closing) {
    ++at_;
    close();
    return true;
  }
  switch (expect_) {
  case Expect::Value:
  case Expect::ValueOrClose: return readValue();
  case Expect::Key:
  case Expect::KeyOrClose: return readKey();
  case Expect::Colon:
    if (next != ':') unexpected("':'");
    expect_ = Expect::Value;
    break;
  case Expect::CommaOrClose:
    if (next != ',') unexpected(concat("',' or '", containers_.back().closing, "'"));
    // Allows a trailing comma in an array, which programs that append events as they run often write.
    expect_ = containers_.back().closing == '}' ? Expect::Key : Expect::ValueOrClose;
    break;
  }
  ++at_;
  return true;
}

bool JsonSplitter::readValue() {
  const char opening = bytes_[at_];
  if (containers_.empty()) {
    // Joining files leaves their byte-order marks between the documents.
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    const std::string_view rest = bytes_.substr(at_);
    const std::optional<size_t> text = rest.starts_with(kMark) ? kMark.size() : textBeforeJson(rest, isEnd_);
    if (text != 0) return text && handler_ != nullptr && skipText(*text);
  }
  if (opening == ']' || opening == '}' || opening == ',') unexpected("a value");
  const Plan outer = containers_.empty() ? Plan::Enter : containers_.back().plan;
  if (outer == Plan::Elements) return handOver(kBatchSize);
  if (opening != '{' && opening != '[') return skipScalar();
  const Plan plan = outer == Plan::Skip || handler_ == nullptr ? Plan::Skip : handler_->plan(key_, opening);
  if (plan == Plan::Objects && !containers_.empty() && containers_.back().closing == ']')
    return handOver(kBatchSize, true);
  if (plan == Plan::Whole || plan == Plan::Objects) return handOver(1);
  open(plan);
  return true;
}

bool JsonSplitter::handOver(size_t enough, bool objectsOnly) {
  size_t size = wholeElementsSize(bytes_.substr(at_), enough, objectsOnly);
  if (const std::string_view whole = trimEnd(bytes_.substr(at_, size)); whole.ends_with(',')) size = whole.size() - 1;
  if (size == 0) return false;
  batch_.resize(std::max(batch_.size(), size + 2 + simd::kPadding));
  batch_[0] = '[';
  bytes_.copy(&batch_[1], size, at_);
  batch_[size + 1] = ']';
  try {
    handler_->read({batch_.data(), size + 2});
  } catch (const BadJsonValue& fault) {
    checkSyntax(std::min(size + 1, bytes_.size() - at_));
    throw BadInput(
        concat(fault.what(), " (near ", describe(at_ + std::clamp<size_t>(fault.offset(), 1, size) - 1), ")."));
  }
  at_ += size;
  valueEnded();
  return true;
}

// Walks the text again to find the exact position of a syntax error, which neither the scan nor simdjson reports.
void JsonSplitter::checkSyntax(size_t size) const {
  JsonSplitter strict = *this;
  strict.handler_ = nullptr;
  strict.bytes_ = bytes_.substr(0, at_ + size);
  for (Container& container : strict.containers_) container.plan = Plan::Skip;
  while (strict.step()) {
  }
}
// NOLINTEND(misc-no-recursion)

bool JsonSplitter::readKey() {
  if (bytes_[at_] != '"') unexpected("a key in quotes");
  const size_t size = stringSize();
  if (size == 0) return false;
  key_ = bytes_.substr(at_ + 1, size - 2);
  at_ += size;
  expect_ = Expect::Colon;
  return true;
}

bool JsonSplitter::skipScalar() {
  const std::string_view rest = bytes_.substr(at_);
  const size_t size = rest.front() == '"' ? stringSize() : rest.find_first_of(",]} \t\r\n");
  if (size == 0 || size == std::string_view::npos) return false;
  const std::string_view word = rest.substr(0, size);
  if (rest.front() != '"' && !isOneOf(word, {"true", "false", "null"}) && !parseDecimal(word)) unexpected("a value");
  if (containers_.back().plan == Plan::Enter && word != "null") handler_->passScalar(key_, word);
  at_ += size;
  valueEnded();
  return true;
}

bool JsonSplitter::skipText(size_t size) {
  const std::string_view text = bytes_.substr(at_, size);
  // JSON punctuation after a complete value means unbalanced brackets, and is not a log line.
  if (hasHadValue_ && std::string_view(",]}:\"").contains(text.front())) unexpected("'{' or '['");
  if (warnings_ != nullptr && text != "\xef\xbb\xbf" && !text.starts_with("```")) {
    warnings_->add("skipped-lines", [&] {
      return concat("Text that is not JSON was skipped, first in line ", positionAt(at_).line, ": ", excerpt(text),
                    ".");
    });
  }
  at_ += size;
  return true;
}

// Returns the size of the string with its quotes, or 0 if it is incomplete.
size_t JsonSplitter::stringSize() const {
  const std::string_view rest = bytes_.substr(at_);
  for (size_t at = 1; at < rest.size(); at += 2) {
    at += simd::find<'"', '\\', '\n'>(rest.substr(at));
    if (at == rest.size()) break;
    if (rest[at] == '"') return at + 1;
    if (rest[at] == '\n')
      throw BadInput(concat("The JSON is broken at ", describe(at_), ": the string is not closed on its line."));
  }
  return 0;
}

void JsonSplitter::open(Plan plan) {
  if (containers_.size() == kDeepestNesting) {
    throw BadInput(
        concat("The JSON at ", describe(at_), " is nested deeper than the limit of ", kDeepestNesting, " levels."));
  }
  const bool isObject = bytes_[at_++] == '{';
  containers_.push_back({.closing = isObject ? '}' : ']', .plan = plan});
  expect_ = isObject ? Expect::KeyOrClose : Expect::ValueOrClose;
  key_.clear();
}

void JsonSplitter::close() {
  if (containers_.back().plan == Plan::Enter) handler_->leave();
  containers_.pop_back();
  valueEnded();
}

void JsonSplitter::valueEnded() {
  hasHadValue_ = true;
  key_.clear();
  expect_ = containers_.empty() ? Expect::Value : Expect::CommaOrClose;
}

void JsonSplitter::endInsideValue() {
  // A missing quote also makes the rest look unfinished. That must be reported as damage, and not as truncation.
  checkSyntax(bytes_.size() - at_);
  cutShortAt_ = describe(bytes_.size());
  while (!containers_.empty()) close();
}

JsonSplitter::Position JsonSplitter::positionAt(size_t offset) const {
  const std::string_view before = bytes_.substr(0, offset);
  const size_t lines = simd::count<'\n'>(before);
  if (lines == 0) return {.line = start_.line, .column = start_.column + offset};
  return {.line = start_.line + lines, .column = offset - before.rfind('\n')};
}

std::string JsonSplitter::describe(size_t offset) const {
  const Position position = positionAt(offset);
  return concat("line ", position.line, ", column ", position.column);
}

void JsonSplitter::unexpected(std::string_view expected) const {
  const std::string_view found = bytes_.substr(at_, 12);
  throw BadInput(concat("The JSON is broken at ", describe(at_), ": expected ", expected, ", but found ",
                        excerpt(found.substr(0, found.find_first_of("\r\n"))), "."));
}

} // namespace flamelet
