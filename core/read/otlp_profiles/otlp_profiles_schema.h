#pragma once

#include <cstdint>
#include <string_view>

// The fields that are read, once for both encodings.
namespace flamelet::otlp_profiles {

// Each names a field. One that holds a message also stands for that message's type.
enum class Part : uint8_t {
  // Messages.
  Data,
  ResourceProfiles,
  Resource,
  KeyValue,
  AnyValue,
  ScopeProfiles,
  Profile,
  SampleType,
  PeriodType,
  Sample,
  Dictionary,
  Mapping,
  Location,
  Line,
  Function,
  Link,
  Attribute,
  Stack,
  // Strings, and bytes.
  Key,
  TextValue,
  String,
  TraceId,
  SpanId,
  // Numbers of a fixed size.
  Time,
  Timestamp,
  RealValue,
  // Other numbers.
  KeyIndex,
  BoolValue,
  IntValue,
  TextIndexValue,
  Duration,
  Period,
  ProfileAttribute,
  OldProfileAttribute,
  TypeIndex,
  UnitIndex,
  StackIndex,
  SampleField2,
  SampleField3,
  SampleField4,
  Start,
  Limit,
  FileOffset,
  FileIndex,
  MappingIndex,
  Address,
  AttributeIndex,
  FunctionIndex,
  LineNumber,
  Column,
  NameIndex,
  SystemNameIndex,
  LocationIndex,
  Unread,
};

inline bool isMessage(Part part) { return part <= Part::Stack; }
inline bool isText(Part part) { return part >= Part::Key && part <= Part::SpanId; }
inline bool isFixed(Part part) { return part >= Part::Time && part <= Part::RealValue; }

// These give Part::Unread for any other field. A key may be in camelCase or in snake_case.
Part partNumbered(Part message, uint64_t tag);
Part partNamed(Part message, std::string_view key);

} // namespace flamelet::otlp_profiles
