#include "state/state_parts.h"

#include "base/text.h"

namespace flamelet {
namespace {

constexpr int kStateVersion = 1;

// Writes the members that differ from their defaults, and those in `required`.
template <class Part>
void writeSparse(JsonWriter& json, const Part& part, std::initializer_list<std::string_view> required = {}) {
  const Part defaults;
  std::string_view list = Part::kMemberList;
  const auto writeMember = [&](const auto& member, const auto& usual) {
    if (const std::string_view key = takeKey(list); member != usual || isOneOf(key, required)) json.field(key, member);
  };
  json.object([&] {
    [&]<size_t... Index>(std::index_sequence<Index...>) {
      (writeMember(std::get<Index>(part.fields()), std::get<Index>(defaults.fields())), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(part.fields())>>());
  });
}

} // namespace

Result<void> readJson(const JsonTree& json, StateVersion& /*version*/) {
  double number = 0;
  if (Result<void> read = readJson(json, number); !read || number <= kStateVersion) return read;
  return badRequest("The view was saved by a newer version of Flamelet.");
}

Result<void> readJson(const JsonTree& json, TimeRange& range) {
  // Ignoring a misspelt bound would silently select the whole recording.
  const auto isBound = [](const JsonTree& member) { return isOneOf(member.key, {"from", "to"}); };
  if (json.type != JsonTree::Type::Object || !std::ranges::all_of(json.children, isBound))
    return badRequest("A range is { from, to }, in seconds.");
  if (Result<void> read = readMembers(json, range); !read) return read;
  if (range.from < 0) return badRequest("The start cannot be negative.");
  if (range.from >= range.to) return badRequest("The start must be before the end.");
  return {};
}

Result<void> readJson(const JsonTree& json, Transform& transform) {
  if (Result<void> read = readMembers(json, transform); !read) return read;
  if (transform.kind == TransformKind::Focus && transform.function.empty())
    return badRequest(R"(The transform "focus" needs a "function".)");
  return {};
}

Result<void> readJson(const JsonTree& json, Zoom& zoom) {
  if (Result<void> read = readMembers(json, zoom); !read) return read;
  if (zoom.from < 0 || zoom.from >= zoom.to || zoom.to > 1) return badRequest(R"("zoom" needs 0 <= from < to <= 1.)");
  return {};
}

void writeJson(JsonWriter& json, StateVersion /*version*/) { json.value(kStateVersion); }

void writeJson(JsonWriter& json, const TimeRange& range) { writeSparse(json, range, {"from"}); }

void writeJson(JsonWriter& json, const Transform& transform) {
  writeSparse(json, transform, {"kind", transform.kind == TransformKind::FocusSubtree ? "frame" : ""});
}

void writeJson(JsonWriter& json, const Side& side) {
  side.files.empty() && !side.span && !side.peersOf ? writeSparse(json, side, {"metric", "selector"})
                                                    : writeSparse(json, side);
}

void writeJson(JsonWriter& json, const Comparison& comparison) { writeSparse(json, comparison, {"base", "new"}); }

void writeJson(JsonWriter& json, const Zoom& zoom) {
  zoom.frame ? writeSparse(json, zoom) : writeSparse(json, zoom, {"from", "to"});
}

void writeJson(JsonWriter& json, const Selection& selection) { writeSparse(json, selection); }

void writeJson(JsonWriter& json, const Sort& sort) { writeSparse(json, sort, {"column", "descending"}); }

} // namespace flamelet
