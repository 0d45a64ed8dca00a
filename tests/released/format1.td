// The spec of format1.rs, which stands for code that a user generated and committed.
// It must compile with every later runtime, so it is never generated again.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/Modifiers.td"
include "tdgen/Nodes.td"

def v1 : TargetVersion<1>;
def v2 : TargetVersion<2>;
def small : TargetProcessor<1>;
def big : TargetProcessor<2> { let KnownIn = AtLeast<v2>; }

defvar A0 = ArgIndex<0>;
defvar A1 = ArgIndex<1>;
def Level : ImmEnum<[ImmValue<"near", 1>, ImmValue<"far", 2>]>;

def int_toy_sleep : ClangBuiltin<"__sleep">, Intrinsic<[], [llvm_i32_ty], [ImmArg<A0>, Range<A0, 1, 9>]>;
def int_toy_mix
    : Intrinsic<[llvm_anyint_ty], [llvm_i32_ty, llvm_i32_ty, LLVMExtendedType<0>, llvm_v2f16_ty, llvm_ptr_ty],
                [IntrNoMem, NamedValues<A0, Level>, MultipleOf<A1, 2>, ValuesCompare<A0, "<", A1>,
                 OverloadNotIn<0, [llvm_i1_ty]>, Whenever<ValueIn<A0, [2]>, AvailableOn<AtLeast<big>>>]>;

def Wide : HwMode;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def f8 : VTFP<8>;

def : SDNode<"ToyISD::NEG", SDTIntUnaryOp>;
def : SDNode<"ToyISD::MIX",
             SDTypeProfile<1, -1, [SDTCisVT<0, Word>, SDTCisPtrTy<1>, SDTCVecEltisVT<2, f8>, SDTCisSameSizeAs<0, 2>]>,
             [SDNPHasChain, SDNPMemOperand]>;

def fast : ModifierFlag<"fast">, Hint<1>;
def exact : ModifierFlag<"exact">;
def Rounding : ModifierGroup<"a rounding mode">;
def up : Modifier<Rounding, "up">;
def down : Modifier<Rounding, "down">;
def Div : Mnemonic<"div", [fast, exact, Rounding]>;

def : Excludes<fast, exact, "speed costs precision">;
def : Needs<up, exact, "only an exact quotient is rounded up">;
def : LegalTuples<[fast, Rounding], [[[Not<fast>], [Rounding, Not<Rounding>]], [[fast], [Not<Rounding>]]], "a fast division truncates">;
def : NeedsTarget<down, Since<big, v2>>;
