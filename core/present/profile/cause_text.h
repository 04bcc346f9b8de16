#pragma once

#include "findings/findings.h"
#include "present/profile/profile_presenter.h"

namespace flamelet {

// A regression or an improvement, in words.
Finding findingFor(const ProfilePresenter& presenter, const Cause& cause);

Finding findingFor(const ProfilePresenter& presenter, const Move& move);

} // namespace flamelet
