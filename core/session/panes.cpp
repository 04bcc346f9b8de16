#include "session/panes.h"

namespace flamelet {

// A sandwich is of the selected function, or else of the hottest, which then becomes the selection.
std::vector<Framing> framingsFor(Study& study, ViewState& state) {
  const bool bySelf = state.colorsBySelf;
  if (state.mode == Mode::Sandwich && !study.functions().empty()) {
    const FunctionRow* row = study.rowOf(study.analysis().grouping.names.find(state.selectedName()));
    if (row == nullptr) row = &study.functions().front();
    state.selectedFunction = study.nameOf(row->group);
    state.selectedFrame.reset();
    state.zoomFrame.reset();
    return {{.part = Part::Callees, .function = row->group, .colorsBySelf = bySelf},
            {.part = Part::Callers, .function = row->group, .isInverted = true}};
  }
  if (state.mode == Mode::Time && study.analysis().profile->chronology != Chronology::None)
    return {{.part = Part::InTime}};
  if (state.mode == Mode::Flame && state.isSideBySide && study.diff()) {
    return {{.part = Part::NewSide, .isInverted = state.isInverted},
            {.part = Part::BaseSide, .isInverted = state.isInverted}};
  }
  return {{.isInverted = state.isInverted, .colorsBySelf = bySelf}};
}

} // namespace flamelet
