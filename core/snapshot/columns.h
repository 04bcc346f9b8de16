#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace flamelet::snapshot {

// A column is a varint for each row. These codings make most varints small or repetitive, so that they gzip well.
enum class Coding : uint8_t {
  Plain,
  Signed, // zigzag
  Delta,  // the zigzagged difference from the previous row
  Back,   // the distance back to an earlier row; rows count from 1
  Fresh,  // 0 for one more than the largest so far, which starts at 0; else the value plus 1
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

// On damaged data it returns zeros, and sets a flag that all the columns of a file share.
class ColumnReader {
public:
  // An absent column is an optional one that the file leaves out. It is 0 in every row.
  ColumnReader(std::span<const uint8_t> bytes, Coding coding, bool* isDamaged, bool isAbsent = false)
      : bytes_(bytes), coding_(coding), isAbsent_(isAbsent), isDamaged_(isDamaged) {}
  ColumnReader(const ColumnReader&) = delete;
  ColumnReader& operator=(const ColumnReader&) = delete;
  // A column with rows left over is damaged too.
  ~ColumnReader() { *isDamaged_ |= !bytes_.empty(); }

  bool hasMore() const { return !bytes_.empty() && !*isDamaged_; }
  uint64_t next();
  uint32_t nextBelow(size_t limit);

private:
  std::span<const uint8_t> bytes_;
  Coding coding_;
  bool isAbsent_;
  bool* isDamaged_;
  uint64_t last_ = 0;
};

} // namespace flamelet::snapshot
