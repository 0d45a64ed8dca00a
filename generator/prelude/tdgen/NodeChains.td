// The two halves of SDNPHasChain, which LLVM cannot declare apart.
// "tdgen/Nodes.td" includes this file; with LLVM's classes, include it after them.

#ifndef TDGEN_NODE_CHAINS_TD
#define TDGEN_NODE_CHAINS_TD

def SDNPInChain : SDNodeProperty;  // Takes a chain first.
def SDNPOutChain : SDNodeProperty; // Yields a chain after its results.

#endif // TDGEN_NODE_CHAINS_TD
