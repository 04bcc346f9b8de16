#pragma once

#include "findings/findings.h"
#include "present/profile/profile_presenter.h"

namespace flamelet {

// `base 8.3 s, new 12.1 s, scale typical ×0.89`
std::string scaleLine(const ProfilePresenter& presenter, const Diff& diff);

// Warnings about the whole comparison: a large scale, a second plausible scale, or no estimate of the noise.
std::vector<Finding> diffCaveats(const ProfilePresenter& presenter, const Diff& diff);

// Set if a regression of this percentage of the base could well go unseen.
std::optional<Finding> weakGateCaveat(const ProfilePresenter& presenter, const Diff& diff, double percent);

// The regressions, caveats, improvements and moves of a diff, or the findings of a single profile.
std::vector<Finding> findingsIn(const ProfilePresenter& presenter);

} // namespace flamelet
