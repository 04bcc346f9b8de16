#include "present/profile/pane_specs.h"

namespace flamelet {

namespace {

// The selected function, or else the hottest; the empty group if there is none.
GroupId functionToOpen(ProfilePresenter& presenter, const ViewState& state) {
  const CallTree& tree = presenter.result().tree;
  const GroupId selected = presenter.result().grouping.find(state.selection.name());
  const auto isCall = [&](NodeId node) { return tree.group[node] == selected && tree.width[node] > 0; };
  if (selected != GroupId::Empty && std::ranges::any_of(parentsFirst(tree.parent), isCall)) return selected;
  return presenter.functions(1).empty() ? GroupId::Empty : presenter.functions(1).front().group;
}

} // namespace

std::vector<PaneSpec> paneSpecsFor(ProfilePresenter& presenter, ViewState& state) {
  const Comparison sides = state.query.comparison.value_or(Comparison{});
  const bool bySelf = sides.color == DiffColor::Self;
  if (const GroupId function = state.view == ViewKind::Sandwich ? functionToOpen(presenter, state) : GroupId::Empty;
      function != GroupId::Empty) {
    state.selection = {.function = std::string(presenter.nameOf(function))};
    state.zoom.frame.reset();
    return {{.role = PaneRole::Callees, .function = function, .colorsBySelf = bySelf},
            {.role = PaneRole::Callers, .function = function, .isInverted = true}};
  }
  if (state.view == ViewKind::Time && presenter.result().profile->chronology != Chronology::None)
    return {{.role = PaneRole::InTime}};
  if (state.view == ViewKind::Flame && sides.display == DiffDisplay::SideBySide) {
    return {{.role = PaneRole::NewSide, .isInverted = state.isInverted},
            {.role = PaneRole::BaseSide, .isInverted = state.isInverted}};
  }
  return {{.isInverted = state.isInverted, .colorsBySelf = bySelf}};
}

} // namespace flamelet
