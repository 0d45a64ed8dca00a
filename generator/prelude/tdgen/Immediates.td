// Integer operands of instructions, with the rules that intrinsics have for theirs. Include it after
// "tdgen/Intrinsics.td" or "llvm/IR/Intrinsics.td".

#ifndef TDGEN_IMMEDIATES_TD
#define TDGEN_IMMEDIATES_TD

include "tdgen/Instructions.td"
include "tdgen/IntrinsicRules.td"

// Stands for the literal where a rule asks which operand it is about.
def Itself : ArgIndex<0>;

// An integer literal, taken at 64 bits, that meets all of `rules`:
//
//   IntegerWith<[RangeIfConstant<Itself, 24, 257>, MultipleOf<Itself, 8>]>
class IntegerWith<list<OperandValueRule> rules> : OperandKind {
  list<OperandValueRule> Rules = rules;
}

class IntegerIn<list<int> values, string reason = "">
    : IntegerWith<[ValueIn<Itself, values, reason>]>;

// From `lower`, up to but not including `upper`.
class IntegerRange<int lower, int upper, string reason = "">
    : IntegerWith<[RangeIfConstant<Itself, lower, upper, reason>]>;

#endif // TDGEN_IMMEDIATES_TD
