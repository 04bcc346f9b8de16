#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace flamelet::snapshot {

// A column is a varint for each row. These codings make most of them small, or alike, for gzip to finish the job.
enum class Coding : uint8_t {
  Plain,
  Signed, // zigzag
  Delta,  // from the row before, signed
  Back,   // a row before this one, as the distance to it; rows count from 1
  Fresh,  // 0 for one more than the largest so far, which starts at 0; else the value and 1
};

class ColumnWriter {
public:
  explicit ColumnWriter(Coding coding) : coding_(coding) {}

  void add(uint64_t value);
  const std::vector<uint8_t>& bytes() const { return bytes_; }

private:
  Coding coding_;
  uint64_t last_ = 0;
  std::vector<uint8_t> bytes_;
};

// Damage is noted in a flag that all the columns of a file share, and gives zeros.
class ColumnReader {
public:
  ColumnReader(std::span<const uint8_t> bytes, Coding coding, bool* isDamaged)
      : bytes_(bytes), coding_(coding), isDamaged_(isDamaged) {}
  ColumnReader(const ColumnReader&) = delete;
  ColumnReader& operator=(const ColumnReader&) = delete;
  // Rows that were never asked for are damage too.
  ~ColumnReader() { *isDamaged_ |= !bytes_.empty(); }

  bool hasMore() const { return !bytes_.empty() && !*isDamaged_; }
  uint64_t next();
  uint32_t nextBelow(size_t limit);

private:
  std::span<const uint8_t> bytes_;
  Coding coding_;
  bool* isDamaged_;
  uint64_t last_ = 0;
};

} // namespace flamelet::snapshot
