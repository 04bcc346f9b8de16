#pragma once

#include "base/string_pool.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// What is kept of one process's profile until all of it has been read, since its parts come in any order.
namespace flamelet::firefox {

// A processed table is an object of columns. Firefox's own is a list of rows, whose `schema` names their positions.
struct Table {
  struct Cells {
    std::string name;
    PlainVector<double> numbers; // NaN for null
  };

  std::vector<Cells> columns;
  std::string weightType;

  // Empty if there is no such column.
  std::span<const double> column(std::string_view name) const;
};

// The value of a column's row. Returns nothing for null, or if the column is too short.
std::optional<double> cellAt(std::span<const double> column, size_t row);
// The same, for a cell that is the index of a row of another table. -1 is none too.
std::optional<size_t> indexAt(std::span<const double> column, size_t row);

enum class TableKind : uint8_t {
  Samples,
  JsAllocations,
  NativeAllocations,
  Stacks,
  Frames,
  Functions,
  Resources,
  Sources
};

// A thread's own, or those that all threads share.
struct Tables {
  std::array<Table, 8> byKind;
  std::vector<StringId> strings; // the profile builder's

  const Table& operator[](TableKind kind) const { return byKind[static_cast<size_t>(kind)]; }
};

struct Library {
  std::string name;
  std::string path;
  std::string breakpadId;
  std::string codeId;
  // Only in Firefox's own format, whose addresses are absolute.
  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t offset = 0;
};

struct Thread {
  std::string name;
  std::string tid;
  std::string processName;
  std::string pid;
  Tables tables;
  std::vector<Library> libraries; // in old versions; else they are the process's
};

struct Process {
  double startMs = 0; // since 1970
  double intervalMs = 1;
  std::string cpuUnit;
  std::string product;
  std::vector<std::string> categories;
  std::vector<Library> libraries;
  Tables shared;
  std::vector<Thread> threads;
};

} // namespace flamelet::firefox
