#include "read/common/json_account.h"

#include "base/text.h"

namespace flamelet {

void JsonAccount::skip(const ObjectKeys& keys, std::string_view listKey) {
  const Format* const known = formats_->match(keys, listKey).format;
  skip(keys.count == 0 ? "an empty object" : concat("an object with the key ", excerpt(keys.first)));
  // Prefer a span in another format as the warning's example, over any log line before it.
  if (known != nullptr && known != format_ && !std::exchange(hasSkippedKnownFormat_, true))
    firstSkipped_ = known->title;
}

void JsonAccount::skip(std::string_view what) {
  if (skipped_++ == 0) firstSkipped_ = what;
}

void JsonAccount::settle(size_t spans, const std::optional<std::string>& cutShortAt, Warnings& warnings) const {
  if (spans == 0) {
    if (cutShortAt) throw BadInput(concat("The JSON is cut short at ", *cutShortAt, ", before any whole span."));
    throw BadInput(concat("Read as ", format_->title, ", the file holds no spans",
                          skipped_ == 0 ? "." : concat(", only other values, such as ", firstSkipped_, ".")));
  }
  if (cutShortAt) {
    warnings.add("truncated",
                 concat("The JSON is cut short at ", *cutShortAt, ". The whole spans before that were read."));
  }
  warnings.add("skipped-values",
               concat("The file was read as ", format_->title, ". Other values in it were skipped, such as ",
                      firstSkipped_, "."),
               skipped_);
}

} // namespace flamelet
