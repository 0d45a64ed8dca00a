// Each def that is followed by a comment gets that diagnostic, and no other def gets one.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"

defvar I8 = llvm_i8_ty;
defvar A0 = ArgIndex<0>;
defvar A1 = ArgIndex<1>;
class With<IntrinsicProperty property, list<LLVMType> operands = [I8]> : Intrinsic<[], operands, [property]>;

def int_past : With<ImmArg<A1>>;
//^ Error: `ImmArg` of `llvm.past`: there is no operand #1, as the intrinsic has 1 operand
def int_before : With<ImmArg<ArgIndex<-2>>>;
//^ Error: `ImmArg` of `llvm.before`: there is no operand #-2, as the intrinsic has 1 operand
def int_past_vararg : With<MultipleOf<A1, 2>, [I8, llvm_vararg_ty]>;
//^ Error: `MultipleOf` of `llvm.past.vararg`: there is no operand #1, as the intrinsic has 1 operand
def int_no_result : With<NoUndef<RetIndex>>;
//^ Error: `NoUndef` of `llvm.no.result`: the intrinsic has no result
def int_empty : With<Range<A0, 4, 4>>;
//^ Error: `Range` of `llvm.empty`: the range [4, 4) is empty
def int_backwards : With<RangeIfConstant<A0, 4, 2>>;
//^ Error: `RangeIfConstant` of `llvm.backwards`: the range [4, 2) is empty
def int_too_high : With<Range<A0, 0, 257>>;
//^ Error: `Range` of `llvm.too.high`: the range [0, 257) does not fit in i8
def int_too_low : With<Range<A0, -129, 0>>;
//^ Error: `Range` of `llvm.too.low`: the range [-129, 0) does not fit in i8
def int_too_wide : With<Range<A0, -128, 256>>;
//^ Error: `Range` of `llvm.too.wide`: the range [-128, 256) does not fit in i8
def int_real : With<Range<A0, 0, 2>, [llvm_float_ty]>;
//^ Error: `Range` of `llvm.real`: operand #0 has type `float`, which is not an integer
def int_any_pointer : With<PowerOfTwo<A0>, [llvm_anyptr_ty]>;
//^ Error: `PowerOfTwo` of `llvm.any.pointer`: operand #0 has type `anyptr`, which is not an integer
def int_struct : Intrinsic<[I8, I8], [], [Range<RetIndex, 0, 2>]>;
//^ Error: `Range` of `llvm.struct`: the result is a struct, not an integer
def int_pointer_immediate : With<ImmArg<A0>, [llvm_ptr_ty]>;
//^ Warning: `ImmArg` is on operand #0 of type `ptr`, which has no immediates
def int_captured : With<NoCapture<A0>>;
//^ Warning: `NoCapture` is on operand #0 of type `i8`, which is not a pointer
def int_unknown : With<IntrinsicProperty<>>;
//^ Warning: ignoring the unknown property `IntrinsicProperty`
def int_zero : With<MultipleOf<A0, 0>>;
//^ Error: `MultipleOf` of `llvm.zero`: the factor 0 is not positive
def int_large : With<ValueIn<A0, [256]>>;
//^ Error: `ValueIn` of `llvm.large`: 256 does not fit in i8
def int_no_values : With<ValueIn<A0, []>>;
//^ Error: `ValueIn` of `llvm.no.values`: the list of values is empty
def int_triple : With<ValueInRanges<A0, [[1, 2, 3]]>>;
//^ Error: `ValueInRanges` of `llvm.triple`: [1, 2, 3] is not a range; write `[lower, upper]`
def int_itself : With<ValuesCompare<A0, "<", A0>>;
//^ Error: `ValuesCompare` of `llvm.itself`: it relates operand #0 to itself
def int_relation : With<ValuesCompare<A0, "=<", A1>, [I8, I8]>;
//^ Error: `ValuesCompare` of `llvm.relation`: "=<" is not one of <, <=, ==, !=, >= and >
def int_not_overloaded : With<OverloadIn<0, [I8]>>;
//^ Error: `OverloadIn` of `llvm.not.overloaded`: there is no overload #0, as the intrinsic has 0 overloads
def int_never : With<OverloadIn<0, [I8]>, [llvm_anyfloat_ty]>;
//^ Error: `OverloadIn` of `llvm.never`: overload #0 is a float or a vector of floats, so it is never `i8`
def int_premise : With<Whenever<AvailableOn<AllOf<[]>>, PowerOfTwo<A0>>>;
//^ Error: `Whenever` of `llvm.premise`: a premise must be a rule about operands or overloads
def int_abstract : With<IntrinsicRule<"">>;
//^ Error: `IntrinsicRule` of `llvm.abstract`: a rule must derive from one of the concrete classes of "tdgen/IntrinsicRules.td"
def int_align : With<Align<A0, 3>, [llvm_ptr_ty]>;
//^ Error: `Align` of `llvm.align`: the alignment 3 is not a power of two

def int_vararg_first : Intrinsic<[], [llvm_vararg_ty, I8]>;
//^ Error: `llvm.vararg.first`: operand #0 is a vararg (or void), which only the last operand can be
def int_vararg_result : Intrinsic<[llvm_vararg_ty]>;
//^ Error: `llvm.vararg.result`: result #0 is a vararg (or void), which only the last operand can be
def int_unmatched : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<1>]>;
//^ Error: `llvm.unmatched`: operand #0: there is no overload #1, as the intrinsic has 1 overload
def int_glue : Intrinsic<[LLVMType<Glue>]>;
//^ Error: `llvm.glue`: result #0: the value type `Glue` is not a type of LLVM IR
def int_many : Intrinsic<[], !listsplat(llvm_anyint_ty, 33)>;
//^ Error: `llvm.many`: it has 33 overloads, and at most 16 are supported

def unprefixed : Intrinsic<[]>;
//^ Error: the intrinsic `unprefixed` does not start with `int_`
def int_foreign : Intrinsic<[], [], [], "gcc.foreign">;
//^ Error: the name `gcc.foreign` is not of the form `llvm.NAME`
let TargetPrefix = "toy" in def int_other_target : Intrinsic<[]>;
//^ Error: the name `llvm.other.target` does not start with `llvm.toy.`, as its `TargetPrefix` demands
def int_twice : Intrinsic<[]>;
def int_again : Intrinsic<[], [], [], "llvm.twice">;
//^ Error: `int_twice` and `int_again` are both named `llvm.twice`
def int_sum : Intrinsic<[llvm_anyfloat_ty]>;
def int_sum_f32 : Intrinsic<[llvm_float_ty]>;
//^ Error: the name of `int_sum_f32` collides with an overload of `int_sum`: `llvm.sum.f32` reads as `llvm.sum` on the type `f32`
def int_sum_v4f16 : Intrinsic<[]>;
//^ Error: the name of `int_sum_v4f16` collides with an overload of `int_sum`: `llvm.sum.v4f16` reads as `llvm.sum` on the type `v4f16`
def int_sum_fast : Intrinsic<[]>;
def int_owner : ClangBuiltin<"__b">, Intrinsic<[]>;
def int_rival : ClangBuiltin<"__b">, Intrinsic<[]>;
//^ Error: `llvm.owner` and `llvm.rival` both claim the builtin `__b`

def Twice : ImmEnum<[ImmValue<"a", 0>, ImmValue<"a", 1>]>;
//^ Error: `Twice` has two values named `a`
def Alias : ImmEnum<[ImmValue<"a", 0>, ImmValue<"b", 0>]>;
//^ Error: `a` and `b` of `Alias` are both 0
def Empty : ImmEnum<[]>;
//^ Error: `Empty` has no values

def int_overlaid : Intrinsic<[], [I8]>;
def : IntrinsicOverlay<[int_overlaid], [ImmArg<A1>]>;
//^ Error: `ImmArg` of `llvm.overlaid`: there is no operand #1, as the intrinsic has 1 operand

def int_placed : Intrinsic<[], [I8], [MultipleOf<A0, 11>,
                                      MultipleOf<A1, 11>]>;
//^ Error: `MultipleOf` of `llvm.placed`: there is no operand #1, as the intrinsic has 1 operand
def int_placed_again : Intrinsic<[], [llvm_i16_ty], [MultipleOf<A1, 11>]>;
//^ Error: `MultipleOf` of `llvm.placed.again`: there is no operand #1, as the intrinsic has 1 operand

def int_no_value : Intrinsic<[], [I8], [ImmArg<A0>, Range<A0, 1, 4>, MultipleOf<A0, 4>]>;
//^ Warning: `llvm.no.value`: no value of operand #0 meets all its rules
def int_no_power : Intrinsic<[], [I8], [ValueInRanges<A0, [[3, 5], [9, 16]]>, PowerOfTwo<A0>, ValueNotIn<A0, [4]>]>;
//^ Warning: `llvm.no.power`: no value of operand #0 meets all its rules
def int_one_value : Intrinsic<[], [I8], [ValueInRanges<A0, [[1, 25]]>, MultipleOf<A0, 4>, MultipleOf<A0, 6>, ValueNotIn<A0, [12]>]>;
def int_same_bits : Intrinsic<[], [I8], [ValueIn<A0, [-1]>, ValueIn<A0, [255]>]>;
def int_dead_premise : Intrinsic<[], [I8, I8], [ImmArg<A0>, Range<A0, 0, 4>, Whenever<ValueIn<A0, [6]>, PowerOfTwo<A1>>]>;
//^ Warning: `llvm.dead.premise`: the premise "operand #0 is 6" never holds
def int_shift : Intrinsic<[], [I8, I8], [ImmArg<A1>, Range<A0, 0, 32>]>;
//^ Warning: `llvm.shift`: operand #0 has a `Range`, but it is operand #1 that is an `ImmArg`
def int_nowhere : With<AvailableOn<OnProcessors<[]>>>;
//^ Warning: `llvm.nowhere`: no target has it
def int_retired : With<AvailableOn<OnProcessors<[]>, "it was withdrawn">>;
