#pragma once

#include <string>
#include <string_view>

namespace flamelet {

// With what differs from request to request taken out: `GET /users/{id}`, `SELECT * FROM t WHERE id = ?`. To merge
// what differs is worse than to keep apart what does not, so whatever might be a word stays.
std::string templated(std::string_view name);

} // namespace flamelet
