#include "read/firefox/firefox_stacks.h"

#include "base/bad_input.h"
#include "base/numbers.h"
#include "base/sort.h"
#include "read/common/source_place.h"
#include "symbols/placed_name.h"

namespace flamelet::firefox {
namespace {

uint32_t placeAt(std::span<const double> column, size_t row) {
  return static_cast<uint32_t>(indexAt(column, row).value_or(0));
}

class FrameReader {
public:
  // Some versions share the strings and the sources, and not yet the other tables.
  FrameReader(const Tables* tables, const Process* process, std::span<const Library> libraries, ProfileBuilder* builder)
      : tables_(*tables), frames_((*tables)[TableKind::Frames]), sources_(process->shared[TableKind::Sources]),
        strings_(tables->strings.empty() ? process->shared.strings : tables->strings), libraries_(libraries),
        builder_(*builder), isFirefox_(process->product.starts_with("Firefox")) {
    for (const Library& library : libraries) byStart_.push_back(&library);
    sortStably(byStart_, {}, &Library::start);
  }

  // None for the label that Firefox puts at the root of every stack.
  FrameId frameAt(size_t row) {
    const Frame place{.line = placeAt(frames_.column("line"), row), .column = placeAt(frames_.column("column"), row)};
    if (const std::optional<size_t> function = indexAt(frames_.column("func"), row))
      return processedFrame(place, row, *function);
    const std::optional<size_t> location = indexAt(frames_.column("location"), row);
    if (!location) refuseMissingRow("frame", row);
    return frameAtLocation(place, textAt(location));
  }

private:
  std::string_view textAt(std::optional<size_t> index) const {
    if (index >= strings_.size()) refuseMissingRow("string", index.value_or(0));
    return index ? builder_.text(strings_[*index]) : "";
  }

  MappingId mappingOf(const Library& library) {
    return builder_.mapping({.path = builder_.string(library.path.empty() ? library.name : library.path),
                             .buildId = builder_.string(library.codeId.empty() ? library.breakpadId : library.codeId),
                             .start = library.start,
                             .limit = library.end,
                             .fileOffset = library.offset});
  }

  FrameId named(Frame frame, std::string_view name, SourcePlace declaration) {
    if (name == "(root)") return kNone<FrameId>;
    if (frame.kind == FrameKind::Plain) frame.kind = builder_.kindIn(frame.mapping);
    if (name.starts_with("0x") && parseHex(name)) return builder_.unsymbolizedFrame(frame);
    // In Firefox, what is neither a script's nor a binary's is a label in the browser's own code.
    if (isFirefox_ && !frame.isToldApart && frame.mapping == kNone<MappingId> && declaration.file.empty())
      frame = {.mapping = builder_.mapping({.path = builder_.string("libxul")})};
    frame.function = builder_.function({.name = builder_.string(name.empty() ? "(anonymous)" : name),
                                        .file = builder_.string(declaration.file),
                                        .line = declaration.line,
                                        .column = declaration.column});
    return builder_.frame(frame);
  }

  FrameId processedFrame(Frame frame, size_t row, size_t function) {
    const Table& functions = tables_[TableKind::Functions];
    const std::optional<size_t> name = indexAt(functions.column("name"), function);
    if (!name) refuseMissingRow("function", function);
    std::optional<size_t> file = indexAt(functions.column("fileName"), function);
    if (const std::optional<size_t> source = indexAt(functions.column("source"), function))
      file = indexAt(sources_.column("filename"), *source);
    std::optional<size_t> library = indexAt(frames_.column("lib"), row);
    if (const std::optional<size_t> resource = indexAt(functions.column("resource"), function); resource && !library)
      library = indexAt(tables_[TableKind::Resources].column("lib"), *resource);
    if (library && *library < libraries_.size()) {
      // The address is relative to the library, so the mapping has no range.
      Library unplaced = libraries_[*library];
      unplaced.start = unplaced.end = unplaced.offset = 0;
      frame.mapping = mappingOf(unplaced);
    }
    frame.address = static_cast<uint64_t>(std::clamp(cellAt(frames_.column("address"), row).value_or(0), 0.0, 1e19));
    if (indexAt(frames_.column("inlineDepth"), row) > 0) frame.kind = FrameKind::Inlined;
    frame.isToldApart = indexAt(functions.column("isJS"), function) > 0;
    // Processing names a script's top level `(root scope) URL`.
    return named(frame, textAt(name).starts_with("(root scope) ") ? kTopLevel : textAt(name),
                 {.file = textAt(file),
                  .line = placeAt(functions.column("lineNumber"), function),
                  .column = placeAt(functions.column("columnNumber"), function)});
  }

  // A location is `0x7f12`, `name (in library) + 12`, `name (url:line:column)[3]`, `url:line`, or a label.
  FrameId frameAtLocation(Frame frame, std::string_view text) {
    if (const std::optional<uint64_t> address = text.starts_with("0x") ? parseHex(text) : std::nullopt) {
      const auto after = std::ranges::upper_bound(byStart_, *address, {}, &Library::start);
      if (after != byStart_.begin() && *address < (*std::prev(after))->end)
        frame.mapping = mappingOf(**std::prev(after));
      frame.address = *address;
      return named(frame, text, {});
    }
    if (const size_t in = text.rfind(" (in "); in != std::string_view::npos && text.substr(in).contains(')')) {
      frame.mapping = builder_.mapping({.path = builder_.string(text.substr(in + 5, text.find(')', in) - in - 5))});
      return named(frame, text.substr(0, in), {});
    }
    const std::string_view script = text.ends_with(']') ? text.substr(0, text.rfind('[')) : text;
    const size_t open = script.ends_with(')') ? script.find(" (") : std::string_view::npos;
    const bool isNamed = open != std::string_view::npos;
    const SourcePlace place = sourcePlaceIn(isNamed ? script.substr(open + 2, script.size() - open - 3) : script);
    if (place.line == 0 || (!isNamed && (place.file.contains(' ') || !place.file.contains('/'))))
      return named(frame, text, {});
    frame.isToldApart = true;
    return named(frame, isNamed ? script.substr(0, open) : kTopLevel, place);
  }

  const Tables& tables_;
  const Table& frames_;
  const Table& sources_;
  std::span<const StringId> strings_;
  std::span<const Library> libraries_;
  std::vector<const Library*> byStart_;
  ProfileBuilder& builder_;
  bool isFirefox_;
};

} // namespace

void refuseMissingRow(std::string_view noun, size_t row) {
  throw BadInput(concat("The Firefox Profiler's JSON is damaged: ", noun, ' ', row, " is used but not defined."));
}

std::vector<Stack> stacksOf(const Tables& tables, const Process& process, std::span<const Library> libraries,
                            ProfileBuilder& builder) {
  const Table& table = tables[TableKind::Stacks];
  const std::span<const double> frameRows = table.column("frame");
  const std::span<const double> prefixes = table.column("prefix");
  const std::span<const double> offsets = table.column("prefixOffset");
  const std::span<const double> categories = tables[TableKind::Frames].column("category");
  FrameReader reader(&tables, &process, libraries, &builder);
  Interner<uint32_t, size_t> seen;
  PlainVector<FrameId> frames;
  std::vector<Stack> stacks;
  for (size_t row = 0; row < frameRows.size(); ++row) {
    const size_t offset = indexAt(offsets, row).value_or(0);
    const std::optional<size_t> prefix = offset > 0 ? row - offset : indexAt(prefixes, row);
    if (prefix >= row) refuseMissingRow("stack", prefix.value_or(0));
    Stack stack = prefix ? stacks[*prefix] : Stack{};
    const size_t frameRow = indexAt(frameRows, row).value_or(UINT32_MAX);
    const uint32_t index = seen.intern(frameRow);
    if (index == frames.size()) frames.push_back(reader.frameAt(frameRow));
    if (frames[index] != kNone<FrameId>) stack.id = builder.stacks().child(stack.id, frames[index]);
    if (const std::optional<size_t> category = indexAt(categories, frameRow)) stack.category = category;
    stacks.push_back(stack);
  }
  return stacks;
}

} // namespace flamelet::firefox
