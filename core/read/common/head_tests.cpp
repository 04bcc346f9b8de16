#include "read/common/head_tests.h"

#include "base/text.h"
#include "read/common/line_reader.h"
#include "json/json_scan.h"

#include <algorithm>

namespace flamelet {
namespace {

bool isControl(char byte) { return static_cast<uint8_t>(byte) < ' ' && !isSpace(byte) && byte != '\x1b'; }

bool hasLine(std::string_view head, bool (*startsData)(std::string_view)) {
  for (std::string_view rest = head; !rest.empty(); takeLine(rest)) {
    if (startsData(rest)) return rest.size() == head.size() || isText(head);
  }
  return false;
}

} // namespace

bool hasControlByte(std::string_view head) { return std::ranges::any_of(head, isControl); }

bool isText(std::string_view head) {
  return static_cast<size_t>(std::ranges::count_if(head, isControl)) <= head.size() / 50;
}

bool hasLineStarting(std::string_view head, std::string_view start) {
  if (!head.contains(start)) return false;
  while (!head.empty()) {
    const std::string_view rest = head;
    const std::string_view line = trimStart(takeLine(head));
    if (!line.empty() && rest.substr(line.data() - rest.data()).starts_with(start)) return true;
  }
  return false;
}

bool startsAsJson(std::string_view head) { return textBeforeJson(trimStart(head), true) == 0; }

bool hasJson(std::string_view head) {
  return hasLine(head, [](std::string_view text) {
    return textBeforeJson(text, true) < std::min(text.find_first_of("\r\n"), text.size());
  });
}

bool isMarkup(std::string_view head) {
  return hasLine(head, [](std::string_view text) {
    return startsWithAny(text.substr(std::min(text.find_first_not_of(" \t"), text.size())),
                         {"<?xml", "<svg", "<!DOCTYPE", "<!doctype", "<html", "<HTML", "<head>", "<meta ", "<h1>"});
  });
}

} // namespace flamelet
