// The SelectionDAG nodes of NVPTX.

include "tdgen/Nodes.td"

// NVPTXISD::<name>
class NVPTXNode<string name, SDTypeProfile profile, list<SDNodeProperty> properties, string description>
    : SDNode<"NVPTXISD::" # name, profile, properties> {
  let Description = description;
}

// A profile in which every type is fixed.
class FixedTypes<list<ValueType> results, list<ValueType> operands>
    : SDTypeProfile<!size(results), !size(operands), []> {
  defvar types = results # operands;
  let Constraints = !foreach(i, !range(types), SDTCisVT<i, types[i]>);
}

include "nodes/arithmetic.td"
include "nodes/calls.td"
include "nodes/memory.td"
include "nodes/tcgen05.td"
