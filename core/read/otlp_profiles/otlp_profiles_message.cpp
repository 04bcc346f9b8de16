#include "read/otlp_profiles/otlp_profiles_message.h"

#include "base/numbers.h"
#include "base/text.h"

#include <bit>

namespace flamelet::otlp_profiles {

void Numbers::set(Part part, uint64_t value) {
  for (auto& [own, number] : values_) {
    if (own != part && own != Part::Data) continue;
    own = part;
    number = value;
    return;
  }
}

uint64_t Numbers::operator[](Part part) const {
  for (const auto& [own, number] : values_) {
    if (own == part) return number;
  }
  return 0;
}

void Message::enter(Part message) {
  path.push_back(message);
  switch (message) {
  case Part::ResourceProfiles: resources.emplace_back(); break;
  case Part::KeyValue: resources.back().emplace_back(); break;
  case Part::Profile: profiles.push_back({.resource = resources.size() - 1, .firstSample = sampleStacks.size()}); break;
  case Part::Sample:
    sampleStacks.push_back(0);
    for (NumberLists& field : sampleFields) field.beginRow();
    timestamps.beginRow();
    break;
  case Part::Dictionary: hasDictionary = true; break;
  case Part::Mapping: mappings.emplace_back(); break;
  case Part::Location: locations.emplace_back(); break;
  case Part::Line: locations.back().lines.emplace_back(); break;
  case Part::Function: functions.emplace_back(); break;
  case Part::Link: links.emplace_back(); break;
  case Part::Attribute: attributes.emplace_back(); break;
  case Part::Stack: stacks.beginRow(); break;
  default: break;
  }
}

AttributeEntry& Message::attribute() {
  return path[1] == Part::Dictionary ? attributes.back() : resources.back().back();
}

void Message::setNumber(Part part, uint64_t number) {
  switch (path.back()) {
  case Part::Sample:
    if (part == Part::StackIndex) {
      sampleStacks.back() = number;
    } else {
      (part == Part::Timestamp ? timestamps
                               : sampleFields[static_cast<size_t>(part) - static_cast<size_t>(Part::SampleField2)])
          .add(number);
    }
    break;
  case Part::Profile:
    if (part == Part::ProfileAttribute) return profiles.back().attributes.push_back(number);
    if (part == Part::OldProfileAttribute) return profiles.back().oldAttributes.push_back(number);
    return profiles.back().numbers.set(part, number);
  case Part::SampleType: return profiles.back().sampleType.set(part, number);
  case Part::PeriodType: return profiles.back().periodType.set(part, number);
  case Part::Mapping:
  case Part::Location: {
    LocationEntry& entry = path.back() == Part::Mapping ? mappings.back() : locations.back();
    return part == Part::AttributeIndex ? entry.attributes.push_back(number) : entry.numbers.set(part, number);
  }
  case Part::Line: return locations.back().lines.back().set(part, number);
  case Part::Function: return functions.back().set(part, number);
  case Part::Stack: return stacks.add(number);
  case Part::AnyValue:
    attribute().valueKind = part;
    if (part == Part::BoolValue) attribute().text = number == 0 ? "false" : "true";
    if (part == Part::IntValue) attribute().text = concat(static_cast<int64_t>(number));
    if (part == Part::RealValue) attribute().text = exactText(std::bit_cast<double>(number));
    if (part == Part::TextIndexValue) attribute().numbers.set(part, number);
    break;
  default: attribute().numbers.set(part, number);
  }
}

void Message::setText(Part part, std::string_view text) {
  if (part == Part::String) strings.emplace_back(text);
  if (part == Part::TraceId) links.back().first = text;
  if (part == Part::SpanId) links.back().second = text;
  if (part == Part::Key) attribute().key = text;
  if (part != Part::TextValue) return;
  attribute().text = text;
  attribute().valueKind = part;
}

} // namespace flamelet::otlp_profiles
