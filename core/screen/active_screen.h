#pragma once

#include "screen/profile_screen.h"
#include "screen/trace_screen.h"

namespace flamelet {

// Holds the kind of screen that the latest view state asked for. The viewer has one, and each export makes its own.
class ActiveScreen {
public:
  // The cache must outlive this.
  explicit ActiveScreen(QueryCache* cache) : cache_(cache) {}

  Result<Applied> apply(ViewState state) {
    if (cache_->traces() != nullptr && infoOf(state.view).subject != Subject::Profile)
      return applyTo(trace_, profile_, std::move(state), cache_);
    return applyTo(profile_, trace_, std::move(state), cache_);
  }

  // All three are null until a state has been applied; then one of the last two is.
  Screen* get() const { return profile_ ? static_cast<Screen*>(profile_.get()) : trace_.get(); }
  ProfileScreen* profile() const { return profile_.get(); }
  TraceScreen* trace() const { return trace_.get(); }

private:
  template <class Kind>
  static Result<Applied> applyTo(std::unique_ptr<Kind>& screen, auto& other, ViewState state, auto... arguments) {
    if (screen) return screen->apply(std::move(state));
    auto fresh = std::make_unique<Kind>(arguments...);
    Result<Applied> applied = fresh->apply(std::move(state));
    if (applied) {
      screen = std::move(fresh);
      other.reset();
    }
    return applied;
  }

  QueryCache* cache_;
  std::unique_ptr<ProfileScreen> profile_;
  std::unique_ptr<TraceScreen> trace_;
};

} // namespace flamelet
