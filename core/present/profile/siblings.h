#pragma once

#include <optional>
#include <span>
#include <string>

namespace flamelet {

// A warning, if a file's name shows that it belongs with the other side's. That is what a shell makes of
// `--base base?.pb.gz new.pb.gz`.
std::optional<std::string> strayFileWarning(std::span<const std::string> base, std::span<const std::string> next);

} // namespace flamelet
