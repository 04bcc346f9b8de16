#include "read/otlp_profiles/otlp_profiles_schema.h"

#include "base/text.h"

#include <array>

namespace flamelet::otlp_profiles {
namespace {

struct SchemaRow {
  Part message;
  uint8_t tag;
  Part part;
  std::string_view key; // in lower case, without underscores
};

// NOLINTBEGIN(modernize-use-designated-initializers)
// In the order of the messages. Revision 1.8 spells `sample` and `line`, and has a profile's attributes at 12.
constexpr std::initializer_list<SchemaRow> kSchema = {
    {Part::Data, 1, Part::ResourceProfiles, "resourceprofiles"},
    {Part::Data, 2, Part::Dictionary, "dictionary"},
    {Part::ResourceProfiles, 1, Part::Resource, "resource"},
    {Part::ResourceProfiles, 2, Part::ScopeProfiles, "scopeprofiles"},
    {Part::Resource, 1, Part::KeyValue, "attributes"},
    {Part::KeyValue, 1, Part::Key, "key"},
    {Part::KeyValue, 2, Part::AnyValue, "value"},
    {Part::KeyValue, 3, Part::KeyIndex, "keystrindex"},
    {Part::AnyValue, 1, Part::TextValue, "stringvalue"},
    {Part::AnyValue, 2, Part::BoolValue, "boolvalue"},
    {Part::AnyValue, 3, Part::IntValue, "intvalue"},
    {Part::AnyValue, 4, Part::RealValue, "doublevalue"},
    {Part::AnyValue, 8, Part::TextIndexValue, "stringvaluestrindex"},
    {Part::ScopeProfiles, 2, Part::Profile, "profiles"},
    {Part::Profile, 1, Part::SampleType, "sampletype"},
    {Part::Profile, 2, Part::Sample, "samples"},
    {Part::Profile, 2, Part::Sample, "sample"},
    {Part::Profile, 3, Part::Time, "timeunixnano"},
    {Part::Profile, 4, Part::Duration, "durationnano"},
    {Part::Profile, 5, Part::PeriodType, "periodtype"},
    {Part::Profile, 6, Part::Period, "period"},
    {Part::Profile, 11, Part::ProfileAttribute, "attributeindices"},
    {Part::Profile, 12, Part::OldProfileAttribute, "attributeindices"},
    {Part::SampleType, 1, Part::TypeIndex, "typestrindex"},
    {Part::SampleType, 2, Part::UnitIndex, "unitstrindex"},
    {Part::PeriodType, 1, Part::TypeIndex, "typestrindex"},
    {Part::PeriodType, 2, Part::UnitIndex, "unitstrindex"},
    {Part::Sample, 1, Part::StackIndex, "stackindex"},
    {Part::Sample, 2, Part::SampleField2, "attributeindices"},
    {Part::Sample, 3, Part::SampleField3, "linkindex"},
    {Part::Sample, 4, Part::SampleField4, "values"},
    {Part::Sample, 5, Part::Timestamp, "timestampsunixnano"},
    {Part::Dictionary, 1, Part::Mapping, "mappingtable"},
    {Part::Dictionary, 2, Part::Location, "locationtable"},
    {Part::Dictionary, 3, Part::Function, "functiontable"},
    {Part::Dictionary, 4, Part::Link, "linktable"},
    {Part::Dictionary, 5, Part::String, "stringtable"},
    {Part::Dictionary, 6, Part::Attribute, "attributetable"},
    {Part::Dictionary, 7, Part::Stack, "stacktable"},
    {Part::Mapping, 1, Part::Start, "memorystart"},
    {Part::Mapping, 2, Part::Limit, "memorylimit"},
    {Part::Mapping, 3, Part::FileOffset, "fileoffset"},
    {Part::Mapping, 4, Part::FileIndex, "filenamestrindex"},
    {Part::Mapping, 5, Part::AttributeIndex, "attributeindices"},
    {Part::Location, 1, Part::MappingIndex, "mappingindex"},
    {Part::Location, 2, Part::Address, "address"},
    {Part::Location, 3, Part::Line, "lines"},
    {Part::Location, 3, Part::Line, "line"},
    {Part::Location, 4, Part::AttributeIndex, "attributeindices"},
    {Part::Line, 1, Part::FunctionIndex, "functionindex"},
    {Part::Line, 2, Part::LineNumber, "line"},
    {Part::Line, 3, Part::Column, "column"},
    {Part::Function, 1, Part::NameIndex, "namestrindex"},
    {Part::Function, 2, Part::SystemNameIndex, "systemnamestrindex"},
    {Part::Function, 3, Part::FileIndex, "filenamestrindex"},
    {Part::Function, 4, Part::LineNumber, "startline"},
    {Part::Link, 1, Part::TraceId, "traceid"},
    {Part::Link, 2, Part::SpanId, "spanid"},
    {Part::Attribute, 1, Part::KeyIndex, "keystrindex"},
    {Part::Attribute, 2, Part::AnyValue, "value"},
    {Part::Attribute, 3, Part::UnitIndex, "unitstrindex"},
    {Part::Stack, 1, Part::LocationIndex, "locationindices"},
};
// NOLINTEND(modernize-use-designated-initializers)
static_assert(std::ranges::is_sorted(kSchema, {}, &SchemaRow::message));

Part partWhere(Part message, const std::predicate<const SchemaRow&> auto& isWanted) {
  const auto* row = std::ranges::lower_bound(kSchema, message, {}, &SchemaRow::message);
  for (; row != kSchema.end() && row->message == message; ++row) {
    if (isWanted(*row)) return row->part;
  }
  return Part::Unread;
}

} // namespace

Part partNumbered(Part message, uint64_t tag) {
  return partWhere(message, [&](const SchemaRow& row) { return row.tag == tag; });
}

Part partNamed(Part message, std::string_view key) {
  const std::string plain = plainSpelling(key);
  return partWhere(message, [&](const SchemaRow& row) { return row.key == plain; });
}

} // namespace flamelet::otlp_profiles
