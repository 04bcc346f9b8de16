#pragma once

#include "present/common/view_models.h"

namespace flamelet {

// Cuts a card down to what a browser can lay out at once: a span may have a value of megabytes, or 50,000 attributes.
// Returns the whole texts. An entry that stands for one has its index.
std::vector<std::string> abridge(Card& card);

} // namespace flamelet
