#include "base/numbers.h"
#include "base/text.h"
#include "export/stack_formats.h"

namespace flamelet {
namespace {

// The frames of the line that is being written, which the next line shares most of.
class FoldedLine {
public:
  // Replaces all from `start` on. The name is padded (see simd.h). Returns true if it had to be changed.
  bool setLastFrame(size_t start, std::string_view name, std::string_view suffix) {
    bytes_.resize(start, 0);
    // A line that starts with `# ` would be read as a comment. A leading `;` prevents that, and readers skip it.
    if (start > 0 || name.starts_with("# ")) bytes_.push_back(';');
    const std::span<char> copy(bytes_.extend(name.size()), name.size());
    std::ranges::copy(name, copy.begin());
    const bool hasSeparator = simd::find<';', '\n', '\r'>(name) < name.size();
    for (char& byte : copy.first(hasSeparator ? copy.size() : 0)) {
      if (byte == ';') byte = ':';
      if (byte == '\n' || byte == '\r') byte = ' ';
    }
    for (const char byte : suffix) bytes_.push_back(byte);
    return hasSeparator;
  }

  std::string_view text() const { return {bytes_.begin(), bytes_.size()}; }

  // A last word that is a number would be read as a count.
  bool needsEnd() const {
    size_t start = bytes_.size();
    const auto isBlank = [](char byte) { return byte == ' ' || byte == '\t'; };
    while (start > 0 && !isBlank(bytes_[start - 1]) && bytes_[start - 1] != ';') --start;
    return bytes_.empty() || ((start == 0 || isBlank(bytes_[start - 1])) && parseDecimal(text().substr(start)));
  }

private:
  PlainVector<char> bytes_;
};

} // namespace

Exported asFolded(const QueryResult& result, const Spill& spill) {
  constexpr std::array<std::string_view, kFrameKinds> kSuffixes = {"", "_[k]", "_[j]", "_[i]", "_[w]", ""};
  const CallTree& tree = result.tree;
  Exported exported;
  FoldedLine line;
  std::vector<std::pair<NodeId, size_t>> pending = {{kRoot<NodeId>, 0}};
  while (!pending.empty()) {
    const auto [node, start] = pending.back();
    pending.pop_back();
    if (line.setLastFrame(start, result.grouping.names[tree.group[node]],
                          kSuffixes[static_cast<size_t>(tree.kind[node])]))
      exported.loss = "In names, semicolons became colons and line breaks became spaces.";
    for (const NodeId child : tree.children()[indexOf(node)] | std::views::reverse)
      pending.emplace_back(child, line.text().size());
    const double base = tree.isDiff() ? tree.base.self[node] : 0;
    if (tree.self[node] == 0 && base == 0) continue;
    exported.bytes.append(line.text()).append(line.needsEnd() ? "; " : " ");
    if (tree.isDiff()) exported.bytes.append(exactText(base)).append(" ");
    exported.bytes.append(exactText(tree.self[node])).append("\n");
    spillIfLong(exported.bytes, spill);
  }
  return exported;
}

} // namespace flamelet
