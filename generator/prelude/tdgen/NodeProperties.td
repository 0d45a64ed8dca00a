// The properties that nodes and intrinsics share, under the names that LLVM gives them.

#ifndef TDGEN_NODE_PROPERTIES_TD
#define TDGEN_NODE_PROPERTIES_TD

class SDNodeProperty;

// What nodes and intrinsics derive from.
class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}

// These shape the node, and are verified.
def SDNPHasChain : SDNodeProperty;   // Takes a chain first, and yields one after its results.
def SDNPInGlue : SDNodeProperty;     // Takes glue last.
def SDNPOptInGlue : SDNodeProperty;  // May take glue last.
def SDNPOutGlue : SDNodeProperty;    // Yields glue last.
def SDNPVariadic : SDNodeProperty;   // Takes registers and register masks after its operands.
def SDNPMemOperand : SDNodeProperty; // Has a memory operand.

// These are facts for the compiler to read.
def SDNPCommutative : SDNodeProperty;
def SDNPAssociative : SDNodeProperty;
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;

#endif // TDGEN_NODE_PROPERTIES_TD
