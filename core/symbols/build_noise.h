#pragma once

#include <cstdint>
#include <string>

// The parts of a name that a compiler, a loader or a cache chooses, and that differ from build to build.
namespace flamelet {

// Removes hashes, addresses, offsets and the suffixes of clones. Names that differ only in those are one function.
void removeBuildNoise(std::string& name);

// Removes the numbers of lambdas and closures, which tell functions apart only within one build. Returns a key that
// sorts as the numbers do, or 0 if there were none.
uint64_t removeClosureNumbers(std::string& name);

// The same for Go's `main.run.func1` and Java's `Cart$1.run`, where the numbers are part of the name that people know.
uint64_t removeFamiliarNumbers(std::string& name);

} // namespace flamelet
