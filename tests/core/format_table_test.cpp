#include "files.h"
#include "read/formats.h"
#include "support.h"

#include <filesystem>
#include <set>

namespace flamelet::format_table {
namespace {

TEST_CASE("each row of the format table is either read or refused with advice") {
  for (const Format& format : formatTable()) {
    INFO(std::string(format.title));
    CHECK_FALSE(format.title.empty());
    CHECK(format.name.empty() != format.advice.empty());
    CHECK(format.name.empty() == std::empty(format.howToRecord));
    if (format.name == "snapshot") continue;
    CHECK(format.name.empty() == (format.makeReader == nullptr));
    CHECK(format.head.size() + format.json.size() > 0);
  }
}

TEST_CASE("the readable formats are listed once each, profiles first, and a refusal names them all") {
  const std::vector<FormatInfo> formats = readableFormats();
  CHECK(formats.front().name == "folded");
  CHECK(formats.back().name == "snapshot");
  CHECK(std::ranges::is_partitioned(formats, [](const FormatInfo& format) { return format.holds == "profile"; }));
  std::set<std::string_view> names;
  for (const FormatInfo& format : formats) {
    CHECK(names.insert(format.name).second);
    for (const std::string_view unknown : {"Dear reader,\n", "{\"a\":1}", "\x89PNG\x01\x02\x03"})
      CHECK(refusalOf(unknown) == Contains(std::string(format.title).c_str()));
  }
}

TEST_CASE("docs/formats.md names each readable format") {
  const std::string page = contentsOf(FUZZ_INPUTS "/../../../docs/formats.md");
  for (const FormatInfo& format : readableFormats())
    CHECK_MESSAGE(page.contains(concat('`', format.name, '`')), std::string(format.name));
}

TEST_CASE("each readable format has a fuzzer's seed, which holds what the table says") {
  std::set<std::string> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(FUZZ_INPUTS)) {
    if (!entry.path().filename().string().starts_with("seed")) continue;
    const Result<Document> document = tryLoad(contentsOf(entry.path()));
    if (!document) continue;
    found.insert(concat(document->format, document->content.profile ? " profile" : " traces"));
    found.insert(concat(document->format, " either"));
  }
  for (const FormatInfo& format : readableFormats())
    CHECK_MESSAGE(found.contains(concat(format.name, ' ', format.holds)), std::string(format.name));
}

} // namespace
} // namespace flamelet::format_table
