#include "present/common/abridged_card.h"

#include "base/text.h"
#include "base/utf8.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr size_t kMostEntries = 1000; // sections count too
constexpr size_t kLongestText = 20'000;
constexpr size_t kMostText = 200'000;
constexpr size_t kCharactersOfCutText = 500;

// Removes the entries and sections past the limit, and returns their number and their text.
std::pair<size_t, std::string> takeSurplus(Card& card) {
  size_t room = kMostEntries;
  size_t keptSections = 0;
  std::pair<size_t, std::string> surplus;
  for (Section& section : card.sections) {
    const bool isKept = room > 0;
    const size_t kept = isKept ? std::min(--room, section.entries.size()) : 0;
    room -= kept;
    keptSections += isKept ? 1 : 0;
    if (isKept && kept == section.entries.size()) continue;
    surplus.first += std::max<size_t>(section.entries.size() - kept, 1);
    surplus.second += concat(section.title, '\n');
    for (const Entry& entry : std::span(section.entries).subspan(kept))
      surplus.second += concat("  ", entry.label, ": ", entry.text, '\n');
    section.entries.resize(kept);
  }
  card.sections.resize(keptSections);
  return surplus;
}

} // namespace

std::vector<std::string> abridge(Card& card) {
  std::vector<std::string> wholeTexts;
  auto [count, surplus] = takeSurplus(card);
  size_t shown = 0;
  for (Section& section : card.sections) {
    for (Entry& entry : section.entries) {
      entry.label = shortened(entry.label, kCharactersOfCutText);
      const bool fits = entry.text.size() <= kLongestText && shown + entry.text.size() <= kMostText;
      if (std::string start = fits ? entry.text : shortened(entry.text, kCharactersOfCutText); start != entry.text) {
        entry.whole = WholeText{.index = wholeTexts.size(),
                                .size = quantityText(static_cast<double>(entry.text.size()), "bytes")};
        wholeTexts.push_back(std::exchange(entry.text, std::move(start)));
      }
      shown += entry.text.size();
    }
  }
  if (count == 0) return wholeTexts;
  const WholeText whole{.index = wholeTexts.size(), .size = quantityText(static_cast<double>(surplus.size()), "bytes")};
  card.sections.push_back({.title = "Not shown", .entries = {{.text = countText(count, "more item"), .whole = whole}}});
  wholeTexts.push_back(std::move(surplus));
  return wholeTexts;
}

} // namespace flamelet
