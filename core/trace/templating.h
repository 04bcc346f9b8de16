#pragma once

#include <string>
#include <string_view>

namespace flamelet {

// Replaces the parts of a span's name that vary between requests: `GET /users/{id}`, `SELECT * FROM t WHERE id = ?`.
// Anything that might be a word is kept, since merging different operations is worse than splitting one.
std::string templated(std::string_view name);

} // namespace flamelet
