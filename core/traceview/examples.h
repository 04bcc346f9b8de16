#pragma once

#include "fold/fold.h"
#include "view/study.h"

namespace flamelet {

// As JSON: a few of the spans behind a box of the folded graph, or behind all the boxes of an operation, each with
// what leads to it in its trace. `isBehind` is asked about the study's stacks.
std::string exampleSpans(const SpanForest& forest, const Folded& folded, const Analysis& analysis,
                         const std::function<bool(StackId)>& isBehind);

} // namespace flamelet
