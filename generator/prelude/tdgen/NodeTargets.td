// What nodes need of the target. Include this file after "tdgen/Nodes.td" or LLVM's classes.

#ifndef TDGEN_NODE_TARGETS_TD
#define TDGEN_NODE_TARGETS_TD

include "tdgen/Targets.td"

// The opcodes of `nodes` exist only on `targets`. Several of these for one opcode must all hold.
class NodesNeedTarget<list<SDNode> nodes, Condition targets, string reason = ""> {
  list<SDNode> NeedyNodes = nodes;
  Condition Targets = targets;
  string Reason = reason;
}

#endif // TDGEN_NODE_TARGETS_TD
