// Floating-point arithmetic whose operands differ in type.

#ifndef NVPTX_INSTRUCTIONS_MIXED_PRECISION_TD
#define NVPTX_INSTRUCTIONS_MIXED_PRECISION_TD

include "instructions/common/vectors.td"
include "instructions/common/arithmetic.td"

// ---- Halves into a single

defvar MixedTypes = [Only<DType, [_f32]>, Only<AType, [_f16, _bf16]>];

class MixedSumForm<string spelling, string summary>
    : Form<spelling, !listconcat([FloatRoundingMode, _sat], MixedTypes),
           [Out<"d", F32Register>, In<"a", ValueOf<AType>>, In<"c", F32Value>], summary>;

let Targets = Since<sm_100, ptx86> in {
  def AddMixed : MixedSumForm<"add", "Adds a half and a single.">;
  def SubMixed : MixedSumForm<"sub", "Subtracts a single from a half.">;

  def FmaMixed : Form<"fma", !listconcat([Mandatory<FloatRoundingMode>, _sat], MixedTypes), [
    Out<"d", F32Register>, In<"a", ValueOf<AType>>, In<"b", ValueOf<AType>>, In<"c", F32Value>],
    "Adds a single to a product of halves.">;
}

// ---- Pairs

defvar HalfPairTypes  = [_f16x2, _bf16x2];
defvar FloatPairTypes = HalfPairTypes # [_f32x2];

defvar MixedOperands
    = [Out<"d", RegisterOf<DType>>, In<"a", ValueOf<AType>>, In<"b", ValueOf<BType>>];

class MixedPairSumForm<string spelling, string summary>
    : Form<spelling, [FloatRoundingMode, _ftz, Only<DType, FloatPairTypes>,
                      Only<AType, FloatPairTypes>, Only<BType, [_f32x2]>], MixedOperands, summary>;

let Targets = HasSm107Formats in {
  def AddMixedPair : MixedPairSumForm<"add", "Adds pairs of floats, and changes the precision.">;
  def SubMixedPair : MixedPairSumForm<"sub",
                                      "Subtracts pairs of floats, and changes the precision.">;

  def MulMixedPair : Form<"mul", [Only<Rounding, [_rz]>, _ftz, Only<DType, HalfPairTypes>,
                                  Only<AType, FloatPairTypes>, Only<BType, FloatPairTypes>],
                          MixedOperands, "Multiplies pairs of floats into a pair of halves.">;

  def FmaMixedPair : Form<"fma", [Mandatory<FloatRoundingMode>, Only<DType, [_f32x2]>,
                                  Only<AType, HalfPairTypes>, Only<BType, [_f32x2]>,
                                  Only<CType, [_f32x2]>],
                          MixedOperands # [In<"c", ValueOf<CType>>],
                          "Multiplies a pair of halves by a pair of singles, and adds another.">;
}

def NarrowsSingles : Is<AType, [_f32x2]>, Called<".f32x2 as the type for a">;
def NarrowsToF16   : AllOf<[Is<DType, [_f16x2]>, NarrowsSingles]>, Called<".f16x2 from .f32x2">;

let Mnemonics = [AddMixedPair, SubMixedPair] in {
  def : LegalTuples<[DType, AType], [
    [[_f32x2],          [_f16x2, _bf16x2]],
    [[_f16x2, _bf16x2], [_f32x2]],
  ], "of the result and the first source, exactly one is .f32x2">;
  def : Excludes<AnyOf<[_rn, _rm, _rp]>, NarrowsSingles, "halves are rounded with .rz alone">;
}

let Mnemonics = [MulMixedPair] in {
  def : LegalTuples<[DType, AType, BType], [
    [[_f16x2, _bf16x2], [_f32x2],  [_f32x2]],
    [[_f16x2],          [_f16x2],  [_bf16x2]],
    [[_bf16x2],         [_bf16x2], [_f16x2]],
  ], "both sources are .f32x2, or they are the result's type and then the other pair of halves">;
  def : Needs<NarrowsSingles, _rz, "the product does not fit the result">;
  def : Needs<_rz, NarrowsSingles, "a product of halves takes no rounding mode">;
}

let Mnemonics = [AddMixedPair, SubMixedPair, MulMixedPair] in {
  def : Needs<NarrowsToF16, _ftz, "the result has no subnormal numbers">;
  def : Needs<_ftz, NarrowsToF16, "other results keep their subnormal numbers">;
}

// ---- Four floats of 8 bits or fewer

defvar QuadSourceTypes = [_e4m3x4, _e5m2x4, _e2m3x4, _e3m2x4, _e2m1x4, _e2m1p4x4, _ue8m0x4];

// ptxas does not look at the length of a vector here, nor at more than one of its elements.
class QuadVectors<OperandKind element>
    : Either<[VectorOf<element, 1>, VectorOf<element, 2>, VectorOf<element, 4>]>;
class MaybeVector<OperandKind register, OperandKind other, OperandKind special> : Either<[
  register,
  Unlisted<Containing<QuadVectors<Either<[register, other, special]>>, Either<[register, special]>>>]>;

class UnlessNibbles<ModifierGroup role, OperandKind kind> : When<Not<Is<role, [_e2m1x4]>>, kind>;

class QuadSource<string name, ModifierGroup role> : In<name, Either<[
  MaybeVector<RegisterOf<role>, UnlessNibbles<role, ReadWord<SpecialWord>>,
              UnlessNibbles<role, SpecialWord>>,
  Unlisted<Displaced<Either<[RegisterOf<role>, UnlessNibbles<role, SpecialBase32>]>>>]>>;

class QuadForm<string spelling, list<ModifierGroup> roles, list<OperandItem> sources,
               string summary>
    : Form<spelling,
           !listconcat([Only<Rounding, [_rn]>, _satfinite, Only<DType, [_e4m3x4, _e5m2x4]>],
                       !foreach(role, roles, Only<role, QuadSourceTypes>)),
           !listconcat([Out<"d", MaybeVector<reg_b32, B32Register, SpecialWord>>], sources), summary> {
  let Targets = OnProcessorsSince<[sm_100a, sm_103a], ptx94>;
}

def AddQuad : QuadForm<"add", [AType], [QuadSource<"a", AType>, QuadSource<"c", DType>],
                       "Adds four narrow floats to four others.">;
def SubQuad : QuadForm<"sub", [AType], [QuadSource<"a", AType>, QuadSource<"c", DType>],
                       "Subtracts four narrow floats from four others.">;
def MulQuad : QuadForm<"mul", [AType, BType], [QuadSource<"a", AType>, QuadSource<"b", BType>],
                       "Multiplies four narrow floats by four others.">;
def FmaQuad : QuadForm<"fma", [AType, BType],
                       [QuadSource<"a", AType>, QuadSource<"b", BType>, QuadSource<"c", DType>],
                       "Multiplies and adds narrow floats, four at a time.">;

#endif // NVPTX_INSTRUCTIONS_MIXED_PRECISION_TD
