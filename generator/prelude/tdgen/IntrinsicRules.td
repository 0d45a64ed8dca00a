// What tdgen can say about an intrinsic beyond LLVM's vocabulary. Include it
// after "tdgen/Intrinsics.td" or "llvm/IR/Intrinsics.td". The classes are
// properties: list them in an intrinsic, or attach them with an overlay.

#ifndef TDGEN_INTRINSIC_RULES_TD
#define TDGEN_INTRINSIC_RULES_TD

include "tdgen/Targets.td"

// Something that every call must satisfy. `reason` ends the error message.
class IntrinsicRule<string reason> : IntrinsicProperty { string Reason = reason; }

// ---- Rules about one integer operand
//
// They bind a constant and let any other value pass; `ImmArg` is what demands
// a constant. Numbers are taken at the operand's width: -1 and 255 are one i8.
// Arithmetic is unsigned, unless a range or set gives the operand a negative value.

class OperandValueRule<ArgIndex at, string reason> : IntrinsicRule<reason> {
  int ArgNo = at.Value;
}

class MultipleOf<ArgIndex at, int factor, string reason = ""> : OperandValueRule<at, reason> {
  int Factor = factor;
}

class PowerOfTwo<ArgIndex at, string reason = ""> : OperandValueRule<at, reason>;

class ValueIn<ArgIndex at, list<int> values, string reason = ""> : OperandValueRule<at, reason> {
  list<int> Values = values;
}

class ValueNotIn<ArgIndex at, list<int> values, string reason = "">
    : OperandValueRule<at, reason> {
  list<int> Values = values;
}

// Each range is `[lower, upper]`, which holds `lower` but not `upper`.
class ValueInRanges<ArgIndex at, list<list<int>> ranges, string reason = "">
    : OperandValueRule<at, reason> {
  list<list<int>> Ranges = ranges;
}

class RangeIfConstant<ArgIndex at, int lower, int upper, string reason = "">
    : ValueInRanges<at, [[lower, upper]], reason>;

class ImmValue<string name, int value, string description = ""> {
  string Name = name;
  int Value = value;
  string Description = description;
}

// `def CacheLevel : ImmEnum<[..]>` becomes the Rust enum
// `intrinsics::immediates::CacheLevel`.
class ImmEnum<list<ImmValue> values, string description = ""> {
  list<ImmValue> Values = values;
  string Description = description;
}

// The operand is one of the values of `names`.
class NamedValues<ArgIndex at, ImmEnum names, string reason = ""> : OperandValueRule<at, reason> {
  ImmEnum Names = names;
}

// ---- Rules about two integer operands
//
// They bind when both are constants.

class OperandPairRule<ArgIndex left, ArgIndex right, string reason> : IntrinsicRule<reason> {
  int LeftArgNo = left.Value;
  int RightArgNo = right.Value;
}

// `relation` is one of "<", "<=", "==", "!=", ">=" and ">".
class ValuesCompare<ArgIndex left, string relation, ArgIndex right, string reason = "">
    : OperandPairRule<left, right, reason> {
  string Relation = relation;
}

class SumAtMost<ArgIndex left, ArgIndex right, int limit, string reason = "">
    : OperandPairRule<left, right, reason> {
  int Limit = limit;
}

// ---- Other rules

// The operand is a constant of any sort. Unlike `ImmArg`, this admits vectors
// and the addresses of globals.
class ConstantOperand<ArgIndex at, string reason = ""> : IntrinsicRule<reason> {
  int ArgNo = at.Value;
}

// The types that an overload admits. It is numbered as in `LLVMMatchType`, and
// `types` may hold kinds such as `llvm_anyint_ty`.
class OverloadIn<int overload, list<LLVMType> types, string reason = ""> : IntrinsicRule<reason> {
  int Overload = overload;
  list<LLVMType> Types = types;
}

class OverloadNotIn<int overload, list<LLVMType> types, string reason = "">
    : IntrinsicRule<reason> {
  int Overload = overload;
  list<LLVMType> Types = types;
}

// The targets that have the intrinsic. Only `verify_for` checks it.
class AvailableOn<Condition condition, string reason = ""> : IntrinsicRule<reason> {
  Condition Targets = condition;
}

// `rule` binds the calls that are known to satisfy `premise`, which is a rule
// about operands or overloads. Nest it for several premises.
//
//   Whenever<ValueIn<ArgIndex<0>, [2]>, ValueIn<ArgIndex<1>, [0]>>
//   Whenever<OverloadIn<0, [llvm_double_ty]>, AvailableOn<..>>
class Whenever<IntrinsicRule premise, IntrinsicRule rule, string reason = "">
    : IntrinsicRule<reason> {
  IntrinsicRule Premise = premise;
  IntrinsicRule Rule = rule;
}

// ---- Documentation and overlays

// Plain text for the intrinsic's rustdoc. Several are joined in order.
class IntrinsicDoc<string text> : IntrinsicProperty { string Text = text; }

// Adds properties, of any class, to intrinsics that are defined elsewhere:
//
//   def : IntrinsicOverlay<[int_prefetch], [Range<ArgIndex<1>, 0, 2>]>;
class IntrinsicOverlay<list<Intrinsic> intrinsics, list<IntrinsicProperty> properties> {
  list<Intrinsic> Intrinsics = intrinsics;
  list<IntrinsicProperty> IntrProperties = properties;
}

#endif
