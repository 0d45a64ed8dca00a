// Accesses to a multimem address, which stands for a location on each of several devices.

#ifndef NVPTX_INSTRUCTIONS_MULTIMEM_TD
#define NVPTX_INSTRUCTIONS_MULTIMEM_TD

include "instructions/atomics.td"

defvar MultimemFloat8 = [_e4m3, _e4m3x2, _e4m3x4, _e5m2, _e5m2x2, _e5m2x4];
defvar MultimemOperations = Only<Operation, [_and, _or, _xor, _add, _min, _max]>;

def Accumulation : ModifierGroup<"a precision to accumulate in">;
defm _ : Members<Accumulation, ["acc::f16", "acc::f32"]>;

def OfFloat8   : AnyOf<MultimemFloat8>, Called<"an 8-bit float type">;
def OfFloat8x1 : AnyOf<[_e4m3, _e5m2]>;
def OfFloat8x2 : AnyOf<[_e4m3x2, _e5m2x2]>;
def OfFloat8x4 : AnyOf<[_e4m3x4, _e5m2x4]>;

def MultimemFloat : AnyOf<[HalfPrecision, OfFloat8, _f32, _f64]>;
def PackedFloat8  : When<Scalar, When<OfFloat8x4, B32Register>>;

def MultimemLiterals : When<AnyOf<[_f32, _f64]>, Lanes<AnyFloatLiteral>>;
def LooseFloat8      : When<AllOf<[Scalar, OfFloat8x4]>,
                            Unlisted<Either<[IntegerLiteral, FloatLiteral<32>, LooseU32]>>>;

let Targets = Since<sm_90, ptx81> in {
  def MultimemLdReduce : Form<"multimem.ld_reduce", [
    SemanticsIn<[_weak, _relaxed, _acquire]>, Scope, SpaceIn<[_global]>, MultimemOperations,
    Accumulation, Vector, TypeIn<ReducedTypes # MultimemFloat8>
  ], [
    Out<"d", Either<[ExactResult<MultimemFloat>, PackedFloat8,
                     When<AllOf<[Scalar, OfFloat8x4]>, Unlisted<reg_pred>>]>>,
    In<"a", MaybeUnified<Either<[DataAddress, SpecialAddress]>>>
  ], "Loads from every device, and combines the values.">;

  def MultimemSt : Form<"multimem.st", [
    SemanticsIn<[_weak, _relaxed, _release]>, Scope, SpaceIn<[_global]>,
    Vector, TypeIn<ReducedTypes # MultimemFloat8>
  ], [In<"a", DataAddress>,
      In<"b", Either<[ExactData<MultimemFloat, MultimemLiterals>, PackedFloat8, LooseFloat8]>>],
    "Stores to every device.">;

  def MultimemRed : Form<"multimem.red", [
    SemanticsIn<[_relaxed, _release]>, Scope, SpaceIn<[_global]>, MultimemOperations,
    Vector, TypeIn<ReducedTypes>
  ], [In<"a", Either<[StrictAddress, WideSpecialAddress]>>, In<"b", ExactData<>>],
    "Updates memory atomically on every device.">;
}

defm : OrderedWithinScope<[MultimemLdReduce, MultimemSt, MultimemRed]>;

def WholeWord  : AnyOf<[Of32Bits, Of64Bits, _f16x2, _bf16x2, OfFloat8x4]>;
def HalfWord   : AnyOf<[_f16, _bf16, OfFloat8x2]>;
def PartWord   : AnyOf<[HalfWord, OfFloat8x1]>;
def PackedWord : AnyOf<[_f32, _f16x2, _bf16x2, OfFloat8x4]>;

let Mnemonics = [MultimemLdReduce, MultimemSt, MultimemRed] in
def : LegalTuples<[Vector, DataType], [
  [[Scalar], [WholeWord]],
  [[_v2],    [PackedWord, HalfWord]],
  [[_v4],    [PackedWord, PartWord]],
  [[_v8],    [PartWord]],
], "an access has 32, 64 or 128 bits, and only floats of up to 32 bits form vectors">;

def NarrowFloat : AnyOf<[HalfPrecision, OfFloat8]>;

let Mnemonics = [MultimemLdReduce, MultimemRed] in
def : LegalTuples<[Operation, DataType], [
  [[_and, _or, _xor], [_b32, _b64]],
  [[_add],            [_u32, _s32, _u64, _f32, _f64, NarrowFloat]],
  [[_min, _max],      [_u32, _s32, _u64, _s64, NarrowFloat]],
], "the operation is not defined for this type">;

let Mnemonics = [MultimemRed] in
def : Needs<AllOf<[AnyOf<[_min, _max]>, HalfPrecision]>, Vector,
            "half-precision extremes are for vectors only">;

let Mnemonics = [MultimemLdReduce] in {
  def : Needs<Accumulation, _add, "only a sum accumulates">;
  def : Needs<_acc_f32, HalfPrecision, "only 16-bit floats accumulate in 32 bits">;
  def : Needs<_acc_f16, OfFloat8, "only 8-bit floats accumulate in 16 bits">;

  def : NeedsTarget<_acc_f32, AtLeast<ptx82>>;
}

let Mnemonics = [MultimemLdReduce, MultimemSt] in
def : NeedsTarget<OfFloat8, OnProcessors<Family100 # Family110 # [sm_120a, sm_121a]>>;

#endif // NVPTX_INSTRUCTIONS_MULTIMEM_TD
