#include "symbols/addresses.h"

#include "symbols/frame_rewriter.h"

namespace flamelet {
namespace {

BinaryMatch matchOf(const Profile& profile, const Mapping& mapping, const SymbolTable& table, std::string_view name) {
  const std::string id = plainSpelling(profile.strings[mapping.buildId]);
  // perf pads a short build id with zeros.
  const auto isSame = [&](const std::string& own) {
    return !own.empty() && id.starts_with(own) && id.find_first_not_of('0', own.size()) == std::string::npos;
  };
  if (std::ranges::any_of(table.ids, isSame)) return BinaryMatch::ByBuildId;
  if (baseName(profile.strings[mapping.path]) != name) return BinaryMatch::None;
  return id.empty() ? BinaryMatch::ByName : BinaryMatch::OtherBuild;
}

// Converts an address in the process to the one that the binary's symbols use.
std::optional<uint64_t> linkedAddress(const SymbolTable& table, const Mapping& mapping, uint64_t address) {
  constexpr uint64_t kPage = 4096;
  const bool hasRange = mapping.limit > mapping.start;
  const uint64_t offset = hasRange ? address - mapping.start + mapping.fileOffset : address;
  const auto isInCode = [&](uint64_t linked) {
    return std::ranges::any_of(table.segments, [&](const SymbolTable::Segment& segment) {
      return segment.isCode && linked - segment.address < segment.size;
    });
  };
  if (table.segments.empty()) return offset;
  if (table.hasFixedAddresses && isInCode(address)) return address;
  // samply's addresses count from the start of the library.
  if (!hasRange) return address + table.segments.front().address;
  for (const SymbolTable::Segment& segment : table.segments) {
    if (!segment.isCode) continue;
    if (segment.hasBytes) {
      if (offset - segment.fileOffset < segment.size) return offset - segment.fileOffset + segment.address;
      continue;
    }
    // A debug file has lost the offsets. The mapping is then either the code's pages, or all of the binary.
    const uint64_t firstPage = segment.address / kPage * kPage;
    const bool isWholeBinary =
        mapping.fileOffset == 0 && mapping.limit - mapping.start >= segment.address + segment.size - firstPage + kPage;
    return address - mapping.start + (isWholeBinary ? table.segments.front().address : firstPage);
  }
  return std::nullopt;
}

const SymbolTable::Symbol* symbolAt(const SymbolTable& table, uint64_t address) {
  const auto after = std::ranges::upper_bound(table.symbols, address, {}, &SymbolTable::Symbol::start);
  return after != table.symbols.begin() && address < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

} // namespace

NamedAddresses nameAddresses(Profile& profile, const SymbolTable& table, std::string_view path) {
  const std::string_view name = table.binaryName.empty() ? withoutSuffix(baseName(path), ".debug") : table.binaryName;
  NamedAddresses result;
  Column<MappingId, BinaryMatch> matches;
  for (const Mapping& mapping : profile.mappings) {
    const BinaryMatch match = matches[matches.add(matchOf(profile, mapping, table, name))];
    if (match >= result.match) result.buildId = profile.strings[mapping.buildId];
    result.match = std::max(result.match, match);
  }
  if (result.match < BinaryMatch::ByName) return result;

  FrameRewriter rewriter(&profile);
  for (const FrameId id : profile.frames.ids()) {
    Frame frame = profile.frames[id];
    // The kernel is loaded at a random address that its mapping does not give.
    if (!frame.isAddressOnly || frame.mapping == kNone<MappingId> || frame.kind == FrameKind::Kernel ||
        matches[frame.mapping] != result.match)
      continue;
    ++result.unnamed;
    const Mapping& mapping = profile.mappings[frame.mapping];
    const std::optional<uint64_t> address = linkedAddress(table, mapping, frame.address);
    const SymbolTable::Symbol* const symbol = address ? symbolAt(table, *address) : nullptr;
    if (symbol == nullptr || table.textAt(symbol->name).empty()) continue;
    ++result.named;
    frame.isAddressOnly = false;
    const auto add = [&](uint32_t function, std::string_view file) {
      const std::string_view text = table.textAt(function);
      rewriter.add(id,
                   {.name = rewriter.string(text.empty() ? table.textAt(symbol->name) : text),
                    .file = file.empty() ? mapping.path : rewriter.string(file)},
                   frame);
    };
    if (symbol->callCount == 0) add(symbol->name, "");
    for (const SymbolTable::Call& call : std::span(table.calls).subspan(symbol->firstCall, symbol->callCount)) {
      frame.line = call.line;
      add(call.function, table.textAt(call.file));
      frame.kind = FrameKind::Inlined;
    }
  }
  std::move(rewriter).finish();
  return result;
}

} // namespace flamelet
