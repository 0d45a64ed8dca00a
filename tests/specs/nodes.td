// Each kind of shape and constraint, with uses and their verdicts.
//
// A line `//? QUERY => ANSWER` is put to `tdgen check` and to the compiled code.
// ANSWER is `ok`, or the message after the name of the node.

include "tdgen/Nodes.td"

class N<string name, int results, int operands, list<SDTypeConstraint> constraints = [],
        list<SDNodeProperty> properties = []>
    : SDNode<"T::" # name, SDTypeProfile<results, operands, constraints>, properties>;

// ---- Counts, chain and glue

def : N<"LINKED", 1, 1, [SDTCisVT<1, i32>], [SDNPHasChain, SDNPInGlue, SDNPOutGlue]>;
//? T::LINKED (ch, i32, glue) -> (f32, ch, glue) => ok
//? T::LINKED (ch, i32, glue) -> (f32, ch) => invalid number of results; expected 3, got 2
//? T::LINKED (ch, i32, glue) -> (f32, glue, ch) => result #1 has invalid type; expected ch, got glue
//? T::LINKED (ch, i32, glue) -> (f32, ch, i1) => result #2 has invalid type; expected glue, got i1
//? T::LINKED (ch, i32) -> (f32, ch, glue) => invalid number of operands; expected 3, got 2
//? T::LINKED (ch, i32, glue, glue) -> (f32, ch, glue) => invalid number of operands; expected 3, got 4
//? T::LINKED (i32, ch, glue) -> (f32, ch, glue) => operand #0 has invalid type; expected ch, got i32
//? T::LINKED (vt:i8, i32, glue) -> (f32, ch, glue) => operand #0 has invalid type; expected ch, got vt:i8
//? T::LINKED (ch, i32, i32) -> (f32, ch, glue) => operand #2 has invalid type; expected glue, got i32
//? T::LINKED (ch, i64, glue) -> (f32, ch, glue) => operand #1 must have type i32, but has type i64
//? T::LINKED (ch, reg:i32, glue) -> (f32, ch, glue) => ok
//? T::LINKED (ch, i32, glue) -> (glue, ch, glue) => result #0 has invalid type; expected a value, got glue

def : N<"OPTIONAL", 0, 1, [], [SDNPOptInGlue]>;
//? T::OPTIONAL (i32) -> () => ok
//? T::OPTIONAL (i32, glue) -> () => ok
//? T::OPTIONAL (i32, i32) -> () => operand #1 has invalid type; expected glue, got i32
//? T::OPTIONAL (i32, glue, glue) -> () => invalid number of operands; expected at most 2, got 3
//? T::OPTIONAL () -> () => invalid number of operands; expected 1, got 0
//? T::OPTIONAL (glue) -> () => operand #0 has invalid type; expected a value, got glue

def : N<"BOTH_GLUES", 0, 0, [], [SDNPInGlue, SDNPOptInGlue]>;
//? T::BOTH_GLUES (glue) -> () => ok
//? T::BOTH_GLUES (glue, glue) -> () => invalid number of operands; expected 1, got 2

def : N<"GLUE_BY_TYPE", 1, 1, [SDTCisVT<0, Glue>, SDTCisVT<1, Glue>]>;
//? T::GLUE_BY_TYPE (glue) -> (glue) => ok

def : N<"CHAIN_IN", 1, 1, [SDTCisSameAs<0, 1>], [SDNPInChain]>;
//? T::CHAIN_IN (ch, i8) -> (i8) => ok
//? T::CHAIN_IN (ch, i8) -> (i8, ch) => invalid number of results; expected 1, got 2

def : N<"CHAIN_OUT", 1, 1, [SDTCisVT<1, i8>], [SDNPOutChain]>;
//? T::CHAIN_OUT (i8) -> (i8, ch) => ok
//? T::CHAIN_OUT (i1) -> (i8, ch) => operand #0 must have type i8, but has type i1
//? T::CHAIN_OUT (ch, i8) -> (i8, ch) => invalid number of operands; expected 1, got 2

def : N<"MEMORY", 0, 0, [], [SDNPMemOperand]>;
//? T::MEMORY () -> () mem => ok
//? T::MEMORY () -> () => must have a memory operand, but has none
//? T::OPTIONAL (i32) -> () mem => must not have a memory operand, but has one

// ---- Variadic operands

def : N<"CALL", 0, 1, [], [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
//? T::CALL (ch, i64) -> (ch) => ok
//? T::CALL (ch, i64, reg:i32, regmask) -> (ch) => ok
//? T::CALL (ch, i64, reg:i32, regmask, glue) -> (ch) => ok
//? T::CALL (ch) -> (ch) => invalid number of operands; expected at least 2, got 1
//? T::CALL (ch, i64, reg:i32, i32) -> (ch) => variadic operand #3 must be Register or RegisterMask, but is i32
//? T::CALL (ch, i64, glue, regmask) -> (ch) => variadic operand #2 must be Register or RegisterMask, but is glue

def : N<"UNGLUED", 0, 0, [], [SDNPVariadic]>;
//? T::UNGLUED (regmask, glue) -> () => variadic operand #1 must be Register or RegisterMask, but is glue

def : N<"GLUED", 0, 0, [], [SDNPVariadic, SDNPInGlue]>;
//? T::GLUED (regmask, glue) -> () => ok
//? T::GLUED (regmask) -> () => operand #0 has invalid type; expected glue, got regmask

def : N<"OPEN", 0, -1, [SDTCisInt<0>], [SDNPHasChain, SDNPVariadic]>;
//? T::OPEN (ch, i64, f32, vt:i8, regmask) -> (ch) => ok
//? T::OPEN (ch, f32) -> (ch) => operand #1 must have integer type, but has type f32
//? T::OPEN (ch) -> (ch) => invalid number of operands; expected at least 2, got 1

// ---- Constraints on one type

def : N<"ORDER", 1, 2, [SDTCisInt<2>, SDTCisInt<0>, SDTCisInt<1>]>;
//? T::ORDER (f32, f32) -> (f32) => operand #1 must have integer type, but has type f32
//? T::ORDER (f32, nxv2i8) -> (f32) => result #0 must have integer type, but has type f32
//? T::ORDER (v2i8, nxv2i8) -> (i24) => ok

def : N<"FLOAT", 0, 1, [SDTCisFP<0>]>;
//? T::FLOAT (nxv2bf16) -> () => ok
//? T::FLOAT (ch) -> () => operand #0 must have floating-point type, but has type ch

def : N<"VECTOR", 0, 1, [SDTCisVec<0>]>;
//? T::VECTOR (v1i32) -> () => ok
//? T::VECTOR (i32) -> () => operand #0 must have vector type, but has type i32

def : N<"ELEMENT", 0, 1, [SDTCVecEltisVT<0, i1>]>;
//? T::ELEMENT (nxv4i1) -> () => ok
//? T::ELEMENT (i1) -> () => operand #0 must have vector type, but has type i1
//? T::ELEMENT (v4i8) -> () => operand #0 must have i1 element type, but has i8 element type

def : N<"POINTERS", 0, 3, [SDTCisPtrTy<0>, SDTCisVT<1, iPTR>, SDTCVecEltisVT<2, iPTR>]>;
//? T::POINTERS (i16, i64, v2i32) -> () => ok
//? T::POINTERS (i64, i64, v2i64) -> () ptr=64 => ok
//? T::POINTERS (v2i64, i64, v2i64) -> () => operand #0 must have scalar integer (iPTR) type, but has type v2i64
//? T::POINTERS (i32, i64, v2i64) -> () ptr=64 => operand #0 must have type i64 (iPTR), but has type i32
//? T::POINTERS (i32, i64, v2i32) -> () ptr=32 => operand #1 must have type i32 (iPTR), but has type i64
//? T::POINTERS (i32, i32, v2i64) -> () ptr=32 => operand #2 must have i32 (iPTR) element type, but has i64 element type

def f8e4m3 : VTFP<8>;
def f8e5m2 : VTFP<8>;
def : N<"UNUSUAL", 1, 4, [SDTCisVT<0, untyped>, SDTCisVT<1, f8e4m3>, SDTCisVT<2, nxv2f64>, SDTCisVT<3, iAny>, SDTCisVT<4, Any>]>;
//? T::UNUSUAL (f8e4m3, nxv2f64, v2i8, f32) -> (Untyped) => ok
//? T::UNUSUAL (f8e5m2, nxv2f64, v2i8, f32) -> (Untyped) => operand #0 must have type f8e4m3, but has type f8e5m2
//? T::UNUSUAL (f8e4m3, v2f64, v2i8, f32) -> (Untyped) => operand #1 must have type nxv2f64, but has type v2f64
//? T::UNUSUAL (f8e4m3, nxv2f64, f32, f32) -> (Untyped) => operand #2 must have integer type, but has type f32
//? T::UNUSUAL (f8e4m3, nxv2f64, i8, f32) -> (i8) => result #0 must have type Untyped, but has type i8

// ---- Constraints on two types

def : N<"SAME", 1, 1, [SDTCisSameAs<0, 1>], [SDNPHasChain]>;
//? T::SAME (ch, f16) -> (f16, ch) => ok
//? T::SAME (ch, bf16) -> (f16, ch) => result #0 must have the same type as operand #1 (bf16), but has type f16

def : N<"SMALLER", 0, 2, [SDTCisOpSmallerThanOp<0, 1>]>;
//? T::SMALLER (i8, i16) -> () => ok
//? T::SMALLER (f8e4m3, f16) -> () => ok
//? T::SMALLER (v8i16, v1i32) -> () => ok
//? T::SMALLER (v2i32, v4i32) -> () => ok
//? T::SMALLER (nxv4i32, v2i16) -> () => ok
//? T::SMALLER (f16, bf16) -> () => operand #0 must have a smaller type of the same kind than operand #1 (bf16), but has type f16
//? T::SMALLER (i8, f32) -> () => operand #0 must have a smaller type of the same kind than operand #1 (f32), but has type i8
//? T::SMALLER (i8, v2i32) -> () => operand #0 must have a smaller type of the same kind than operand #1 (v2i32), but has type i8

def : N<"CARRIES", 1, 1, [SDTCisVT<1, OtherVT>, SDTCisVTSmallerThanOp<1, 0>]>;
//? T::CARRIES (vt:i8) -> (i32) => ok
//? T::CARRIES (vt:i32) -> (i32) => operand #0 must carry a smaller type of the same kind than result #0 (i32), but carries type i32
//? T::CARRIES (ch) -> (i32) => operand #0 must be a VT operand, which carries a type, but is ch

def : N<"EXTRACT", 1, 1, [SDTCisEltOfVec<0, 1>]>;
//? T::EXTRACT (nxv4i16) -> (i16) => ok
//? T::EXTRACT (v4i16) -> (i32) => result #0 must have the element type of a vector at operand #0 (v4i16), but has type i32
//? T::EXTRACT (i16) -> (i16) => result #0 must have the element type of a vector at operand #0 (i16), but has type i16

def : N<"PART", 1, 1, [SDTCisSubVecOfVec<0, 1>]>;
//? T::PART (v4i32) -> (v3i32) => ok
//? T::PART (v4i32) -> (v4i32) => result #0 must be a shorter vector of the same kind as operand #0 (v4i32), but has type v4i32
//? T::PART (nxv4i32) -> (v2i32) => result #0 must be a shorter vector of the same kind as operand #0 (nxv4i32), but has type v2i32
//? T::PART (v4i32) -> (v2f32) => result #0 must be a shorter vector of the same kind as operand #0 (v4i32), but has type v2f32

def : N<"LENGTH", 1, 1, [SDTCisSameNumEltsAs<0, 1>]>;
//? T::LENGTH (i8) -> (f64) => ok
//? T::LENGTH (nxv2i8) -> (nxv2f64) => ok
//? T::LENGTH (i32) -> (v1i32) => result #0 must have the same number of elements as operand #0 (i32), but has type v1i32
//? T::LENGTH (nxv2i8) -> (v2i8) => result #0 must have the same number of elements as operand #0 (nxv2i8), but has type v2i8

def : N<"SIZE", 1, 1, [SDTCisSameSizeAs<0, 1>]>;
//? T::SIZE (i64) -> (v2f32) => ok
//? T::SIZE (x86mmx) -> (v8i8) => ok
//? T::SIZE (v4294967295i4294967295) -> (v4294967295i4294967295) => ok
//? T::SIZE (x86mmx) -> (i32) => result #0 must have the same size as operand #0 (x86mmx), but has type i32
//? T::SIZE (nxv2i32) -> (v2i32) => result #0 must have the same size as operand #0 (nxv2i32), but has type v2i32
//? T::SIZE (token) -> (ch) => result #0 must have the same size as operand #0 (token), but has type ch

// ---- Hardware modes

def Wide : HwMode;
def Other : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def WideOnly : ValueTypeByHwMode<[Wide], [i128]>;

def : N<"WORDS", 1, 1, [SDTCisVT<0, Word>, SDTCVecEltisVT<1, Word>]>;
//? T::WORDS (v2i32) -> (i32) => ok
//? T::WORDS (v2i64) -> (i64) => ok
//? T::WORDS (v2i32) -> (i64) => operand #0 must have i64 element type, but has i32 element type
//? T::WORDS (v2i64) -> (i64) mode=Wide => ok
//? T::WORDS (v2i32) -> (i32) mode=Wide => result #0 must have type i64, but has type i32
//? T::WORDS (v2i32) -> (i32) mode=Other => ok
//? T::WORDS (v2i64) -> (i64) mode=DefaultMode => result #0 must have type i32, but has type i64

def : N<"QUAD", 1, 0, [SDTCisVT<0, WideOnly>]>;
//? T::QUAD () -> (i128) => ok
//? T::QUAD () -> (i128) mode=Other => does not exist in this hardware mode

// ---- Alternatives

def : N<"EITHER", 1, 1, [SDTCisVT<0, i32>], [SDNPCommutative, SDNPMayLoad]>;
def : N<"EITHER", 1, 1, [SDTCisVec<0>, SDTCisSameAs<0, 1>]>;
//? T::EITHER (f32) -> (i32) => ok
//? T::EITHER (v2f32) -> (v2f32) => ok
//? T::EITHER (f32) -> (f32) => result #0 must have type i32, but has type f32
//? T::EITHER (f32) -> (v2f32) => result #0 must have the same type as operand #0 (f32), but has type v2f32

// ---- Facts that are not verified

let IsStrictFP = true, TSFlags = 0x80000005, Description = "Adds <b>[x]</b>.\n\n    panic!()" in
  def : N<"STRICT", 0, 0, [], [SDNPHasChain, SDNPAssociative]>;
