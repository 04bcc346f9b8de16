#pragma once

#include "findings/findings.h"
#include "present/profile/profile_presenter.h"

namespace flamelet {

// Steps and possible leaks, if the result draws on a series of recordings. Requires a result that is no comparison.
std::vector<Finding> findingsOfSeries(const ProfilePresenter& presenter);

} // namespace flamelet
