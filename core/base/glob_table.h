#pragma once

#include "base/string_pool.h"
#include "base/text.h"

#include <optional>

namespace flamelet {

// `globs` is a list of patterns, split by `|`. A `*` at either end of a pattern stands for any text.
bool matchesAny(std::string_view text, std::string_view globs);

// Rows of such lists, indexed so that a look-up tries only a few of their patterns.
class GlobTable {
public:
  // The text must outlive the table. Rows are numbered from 0.
  void addRow(std::string_view globs);
  // The first row that has a match.
  std::optional<size_t> find(std::string_view text) const;

private:
  struct Glob {
    std::string_view pattern;
    size_t row = 0;
    ByteSet bytes;
  };
  static constexpr size_t kBuckets = 1024;

  size_t rows_ = 0;
  std::vector<std::vector<Glob>> byStart_{kBuckets};
  std::vector<std::vector<Glob>> byEnd_{kBuckets};
  std::vector<Glob> others_;
};

} // namespace flamelet
