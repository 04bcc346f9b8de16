#include "read/source_map/source_map_reader.h"

#include "base/text.h"

namespace flamelet::source_map {
namespace {

class SourceMapReader final : public Reader {
public:
  explicit SourceMapReader(const SourceMapDecoder* decode) : decode_(decode) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    if (bytes.size() > kLargestItem)
      throw NoRecording(concat("The source map is larger than the limit of ", kLargestItemText, '.'));
    if (!isEnd) return 0;
    Result<SourceMap> map = decode_ != nullptr && *decode_ ? (*decode_)(bytes) : badInput("there is no decoder");
    // It is no recording, so a folder that has it still opens.
    if (!map) throw NoRecording(concat("The source map is damaged (", map.error().message, ")."));
    map->contents.resize(map->sources.size());
    const auto isBad = [&](const SourceMap::Segment& segment) {
      return (segment.source != SourceMap::kAbsent && segment.source >= map->sources.size()) ||
             (segment.name != SourceMap::kAbsent && segment.name >= map->names.size());
    };
    if (std::ranges::any_of(map->segments, isBad))
      throw NoRecording("The source map is damaged (its mappings use a source or a name that it does not list).");
    content_.sourceMap = std::make_unique<SourceMap>(*std::move(map));
    return bytes.size();
  }

  Content finish() override { return std::move(content_); }

private:
  const SourceMapDecoder* decode_;
  Content content_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<SourceMapReader>(context.sourceMaps);
}

} // namespace flamelet::source_map
