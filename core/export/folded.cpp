#include "base/numbers.h"
#include "base/text.h"
#include "export/stack_formats.h"

namespace flamelet {

namespace {

void appendName(std::string& line, std::string_view name, Exported& exported) {
  // A line that starts with `# ` would be read as a comment. A leading `;` prevents that, and readers skip it.
  if (line.empty() && name.starts_with("# ")) line += ';';
  for (const char byte : name) {
    const bool isSeparator = byte == ';' || byte == '\n' || byte == '\r';
    if (isSeparator) exported.loss = "In names, semicolons became colons and line breaks became spaces.";
    line += isSeparator ? ": "[byte == ';' ? 0 : 1] : byte;
  }
}

} // namespace

Exported asFolded(const QueryResult& result) {
  constexpr std::array<std::string_view, kFrameKinds> kSuffixes = {"", "_[k]", "_[j]", "_[i]", "_[w]", ""};
  const CallTree& tree = result.tree;
  Exported exported;
  std::string line;
  std::vector<std::pair<NodeId, size_t>> pending = {{kRoot<NodeId>, 0}};
  while (!pending.empty()) {
    const auto [node, start] = pending.back();
    pending.pop_back();
    line.resize(start);
    if (start > 0) line += ';';
    const std::string_view name = result.grouping.names[tree.group[node]];
    appendName(line, name, exported);
    line += kSuffixes[static_cast<size_t>(tree.kind[node])];
    for (const NodeId child : tree.children()[indexOf(node)] | std::views::reverse)
      pending.emplace_back(child, line.size());
    const double base = tree.isDiff() ? tree.base.self[node] : 0;
    if (tree.self[node] == 0 && base == 0) continue;
    // A last word that is a number would be read as a count.
    const bool needsEnd = line.empty() || parseDecimal(std::string_view(line).substr(line.find_last_of(" \t") + 1));
    exported.bytes += concat(line, needsEnd ? "; " : " ", tree.isDiff() ? exactText(base) + ' ' : "",
                             exactText(tree.self[node]), '\n');
  }
  return exported;
}

} // namespace flamelet
