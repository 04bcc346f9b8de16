#pragma once

#include "base/fields.h"
#include "base/string_pool.h"

#include <optional>
#include <string_view>

namespace flamelet {

enum class Origin : uint8_t { Own, Dependency, Runtime, Kernel, Synthetic };
JSON_CHOICES(Origin, "own", "dependency", "runtime", "kernel", "synthetic")

// What an origin was concluded from, the weakest first.
enum class Evidence : uint8_t {
  None,  // no rule applies, so the function is taken for own code
  Weak,  // its binary or its callers, or a path that could as well be a library's
  Strong // its name or its source path
};

struct Provenance {
  Origin origin = Origin::Own;
  Evidence evidence = Evidence::None;
  // True if such a function never calls back into the program, so its callees are of its origin too.
  bool isClosed = false;
};

// All but the name may be empty. The name is demangled, and has no source place in it.
struct CodePlace {
  std::string_view name;
  std::string_view sourceFile;
  std::string_view binary;
};

// Looks functions up in the origin table. `provenancesOf` adds what their callers say.
class OriginTable {
public:
  Provenance provenanceOf(CodePlace place);

private:
  // Many functions share a path, and matching one is slow.
  struct PathCache {
    std::optional<Provenance> of(std::string_view path, std::optional<Provenance> (*lookUp)(std::string_view));

    StringPool paths;
    Column<StringId, std::optional<Provenance>> found{1};
  };

  PathCache sources_;
  PathCache binaries_;
};

// The origin of all code in a source file or a binary, if its path shows that it is not own code.
std::optional<Origin> originOfPath(std::string_view path);

// True for a function at which a thread, or the kernel's work for one, starts.
bool isEntryPoint(std::string_view name);
bool isKernelEntry(std::string_view name);

} // namespace flamelet
