#pragma once

#include "read/common/sample_log.h"

namespace flamelet {

// A call tree that a file writes as nested objects, in which a node's name may come after its children.
class NodeTree {
public:
  struct Node {
    NodeId parent{};
    FrameId frame = kNone<FrameId>; // none for a root that stands for all
    double self = 0;
  };

  void enter() { current_ = nodes_.add({.parent = current_}); }
  Node& current() { return nodes_[current_]; }
  void leave() { current_ = current().parent; }
  bool isEmpty() const { return nodes_.size() == 1; }

  void addSamples(size_t metric, SampleLog& log) const {
    Column<NodeId, StackId> stacks(1, kRoot<StackId>);
    for (const NodeId id : idRange<NodeId>(1, nodes_.size())) {
      const Node& node = nodes_[id];
      const StackId callers = stacks[node.parent];
      stacks.add(node.frame == kNone<FrameId> ? callers : log.builder().stacks().child(callers, node.frame));
      if (node.self == 0) continue;
      log.addSample(stacks[id], kRoot<LabelSetId>);
      log.setValue(metric, node.self);
    }
  }

private:
  Column<NodeId, Node> nodes_{1};
  NodeId current_ = kRoot<NodeId>;
};

} // namespace flamelet
