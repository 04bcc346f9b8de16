#pragma once

#include "present/common/finding_reply.h"
#include "present/common/pane.h"

namespace flamelet {

struct MetricTotal {
  std::string name;
  std::string total;

  JSON_FIELDS(MetricTotal, name, total)
};

// The heading of the flame graph of a span's samples.
struct SpanProfileInfo {
  std::string span;
  std::string trace;
  std::string name;
  std::string amount;
  std::string caveat;
  std::string peers;                 // how many other spans its operation has; empty for none
  std::optional<Comparison> compare; // with those
  uint32_t trunk = 0;                // the last row that all of its samples go through

  JSON_FIELDS(SpanProfile, span, trace, name, amount, caveat, peers, compare, trunk)
};

// The reply to a new view state.
struct Applied {
  std::vector<PaneInfo> panes;
  Omittable<std::string> scaleLine; // a diff's totals and scale
  // Replaces the totals of the summary where those would add two sides together.
  Omittable<std::vector<MetricTotal>> metrics;
  Omittable<SpanProfileInfo> spanProfile; // the second pane is then its graph

  JSON_FIELDS(Applied, panes, scaleLine, metrics, spanProfile)
};

// The panes and panels for a view state. A screen keeps its panes, and so their expanded rows, while a new state asks
// for the same ones. A state that fails leaves it unchanged.
class Screen {
public:
  virtual ~Screen() = default;

  virtual Result<Applied> apply(ViewState state) = 0;

  // The rest requires that a state was applied, and answers for the latest one.
  const ViewState& state() const { return state_; }
  size_t paneCount() const { return panes_.size(); }
  // An index that is out of range gives the first pane, since the shell may still ask for one that has just gone.
  Pane& pane(size_t index = 0) { return index == 1 && inset_ ? *inset_ : *panes_[index < panes_.size() ? index : 0]; }

  // Empty if this screen has no such table.
  virtual std::optional<TablePage> table(TableKind kind, size_t first, size_t count) = 0;
  virtual std::vector<FindingReply> findings() = 0;
  // True if the files hold a base and a new side, and what is shown adds them together.
  virtual bool addsSides() const = 0;

protected:
  void clearPanes() { panes_.clear(); }
  void addPane(std::unique_ptr<GraphSource> source) { panes_.push_back(std::make_unique<Pane>(std::move(source))); }
  // A second pane that the view state's zoom, search and selection do not apply to. Exports leave it out.
  void setInset(std::unique_ptr<Pane> inset) { inset_ = std::move(inset); }

  Applied applyToPanes(ViewState state, const PatternCompiler& patterns) {
    state_ = std::move(state);
    Applied applied;
    for (const std::unique_ptr<Pane>& pane : panes_) applied.panes.push_back(pane->apply(state_, patterns));
    return applied;
  }

private:
  ViewState state_;
  std::vector<std::unique_ptr<Pane>> panes_;
  std::unique_ptr<Pane> inset_;
};

} // namespace flamelet
