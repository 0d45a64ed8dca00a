// The vocabulary of SelectionDAG nodes, for a spec that stands alone, under the
// names that LLVM gives it. Include either this file or "llvm/Target/Target.td".

#ifndef TDGEN_NODES_TD
#define TDGEN_NODES_TD

include "tdgen/ValueTypes.td"
include "tdgen/NodeProperties.td"
include "tdgen/NodeChains.td"

// ---- Types that depend on the hardware mode

class HwMode;

// Stands for every mode that a type does not list.
def DefaultMode : HwMode;

class ValueTypeByHwMode<list<HwMode> modes, list<ValueType> types> : ValueType<0> {
  list<HwMode> Modes = modes;
  list<ValueType> Objects = types;
}

// ---- Constraints
//
// An index counts the results and then the operands, from 0, without chain and glue.

class SDTypeConstraint<int index> { int OperandNum = index; }

class SDTCisVT<int a, ValueType type> : SDTypeConstraint<a> { ValueType VT = type; }
class SDTCVecEltisVT<int a, ValueType element> : SDTypeConstraint<a> { ValueType VT = element; }
class SDTCisPtrTy<int a> : SDTypeConstraint<a>;
class SDTCisInt<int a> : SDTypeConstraint<a>; // Or a vector of integers.
class SDTCisFP<int a> : SDTypeConstraint<a>;  // Or a vector of floats.
class SDTCisVec<int a> : SDTypeConstraint<a>;

// Each reads from left to right: "a is an element of the vector b".
class SDTCisSameAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisSameNumEltsAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisSameSizeAs<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisOpSmallerThanOp<int a, int b> : SDTypeConstraint<a> { int BigOperandNum = b; }
class SDTCisVTSmallerThanOp<int a, int b> : SDTypeConstraint<a> { int OtherOperandNum = b; }
class SDTCisEltOfVec<int a, int b> : SDTypeConstraint<a> { int OtherOpNum = b; }
class SDTCisSubVecOfVec<int a, int b> : SDTypeConstraint<a> { int OtherOpNum = b; }

// ---- Profiles

// The counts leave out chain and glue. With -1 operands, a node takes any number of any kind.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

// One result, and `operands` operands of its type.
class SDTUniform<int operands, list<SDTypeConstraint> more = []>
    : SDTypeProfile<1, operands, !foreach(i, !range(operands), SDTCisSameAs<0, !add(i, 1)>) # more>;

def SDTNone : SDTypeProfile<0, 0, []>;
def SDTUnaryOp : SDTypeProfile<1, 1, []>;
def SDTIntUnaryOp : SDTUniform<1, [SDTCisInt<0>]>;
def SDTIntBinOp : SDTUniform<2, [SDTCisInt<0>]>;
def SDTFPUnaryOp : SDTUniform<1, [SDTCisFP<0>]>;
def SDTFPBinOp : SDTUniform<2, [SDTCisFP<0>]>;
def SDTFPTernaryOp : SDTUniform<3, [SDTCisFP<0>]>;

// ---- Nodes

// `opcode` is "Namespace::Name". Records with one opcode are alternatives.
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = [],
             string cpp_class = "SDNode"> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
  string SDClass = cpp_class; // Not read.
  bit IsStrictFP = false;
  bits<32> TSFlags = 0;
  string Description = ""; // Becomes rustdoc.
}

#endif // TDGEN_NODES_TD
