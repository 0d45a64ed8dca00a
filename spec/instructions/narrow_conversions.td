// Conversions to and from the packed formats of 8 bits or fewer for each number.

#ifndef NVPTX_INSTRUCTIONS_NARROW_CONVERSIONS_TD
#define NVPTX_INSTRUCTIONS_NARROW_CONVERSIONS_TD

include "instructions/common/vectors.td"
include "instructions/conversions.td"

// One factor for both numbers of a pair, or one for each.
def Scaling : ModifierGroup<"a scaling">;
defm Scaling_ : Members<Scaling, ["scaled::n1::ue8m0", "scaled::n2::ue8m0"]>;

defvar OneScale  = Scaling_scaled_n1_ue8m0;
defvar TwoScales = Scaling_scaled_n2_ue8m0;

def ScaleRegister : GivenBy<Scaling, [Fit<[OneScale], reg_b8>, Fit<[TwoScales], reg_b16>]>;
def ScaleOperand  : If<Scaling, [
  In<"scale", Either<[ScaleRegister, Unlisted<Displaced<ScaleRegister>>]>>]>;

defvar NarrowPairTypes = [_e4m3x2, _e5m2x2, _e2m3x2, _e3m2x2, _e2m1x2, _ue8m0x2, _ue5m3x2, _s2f6x2];

def Fp8Pair          : AnyOf<[_e4m3x2, _e5m2x2]>;
def SubBytePair      : AnyOf<[_e2m3x2, _e3m2x2, _e2m1x2]>;
def SignedFloatPair  : AnyOf<[Fp8Pair, SubBytePair]>;
def SignedNarrowPair : AnyOf<[SignedFloatPair, _s2f6x2]>;

// ptxas expands these conversions, and checks only the size of the source, or its type exactly.
def FromAnyWord   : AllOf<[_bf16x2, AnyOf<[_e2m1x2, OneScale]>]>;
def FromExactPair : AnyOf<[_f16x2, _e2m1x2, _s2f6x2]>;

def WidePair : Either<[
  When<Not<FromAnyWord>, ValueOf<FromType>>,
  When<FromAnyWord, Either<[reg_b32, DisplacedWord, Unlisted<Either<[
    B32Register, reg_pred, FloatLiteral<32>, VectorOf<reg_b32, 1>, VectorOf<reg_b32, 2>]>>]>>]>;

def NarrowPair : Either<[RegisterOf<FromType>, Unlisted<Displaced<RegisterOf<FromType>>>,
                         When<Not<FromExactPair>, DisplacedValue<>>]>;

def CvtToNarrowPair : Form<"cvt", [
  Mandatory<Only<Rounding, [_rn, _rz, _rp]>>, _satfinite, _relu, _pzo, Scaling,
  Only<ToType, NarrowPairTypes>, Only<FromType, [_f32, _f16x2, _bf16x2]>], [
  Out<"d", Either<[RegisterOf<ToType>, When<_s2f6x2, Unlisted<B16Register>>]>>,
  In<"a", WidePair>, If<_f32, [In<"b", F32Value>]>, ScaleOperand],
  "Converts two singles, or a pair of halves, to a narrow pair.">;

def CvtFromNarrowPair : Form<"cvt", [
  Mandatory<Only<Rounding, [_rn]>>, _satfinite, _relu, Only<Scaling, [TwoScales]>,
  Only<ToType, [_f16x2, _bf16x2]>, Only<FromType, NarrowPairTypes>], [
  Out<"d", RegisterOf<ToType>>,
  In<"a", NarrowPair>, ScaleOperand],
  "Converts a narrow pair to a pair of halves.">;

let Targets = HasStochasticRounding in
def CvtToNarrowQuad : Form<"cvt", [
  Mandatory<Only<Rounding, [_rs]>>, _relu, Mandatory<_satfinite>,
  Only<ToType, [_e4m3x4, _e5m2x4, _e2m3x4, _e3m2x4, _e2m1x4]>, FromSingle], [
  Out<"d", RegisterOf<ToType>>,
  In<"a", SourceVector<Either<[F32Register, AnyFloatLiteral]>, [Exactly<4>]>>, RandomBits],
  "Converts four singles to narrow floats, and rounds them at random.">;

let Mnemonics = [CvtToNarrowPair, CvtFromNarrowPair] in {
  def : Excludes<_f16x2, AnyOf<[_ue8m0x2, _s2f6x2]>, "the halves must be .bf16x2">;
  def : Needs<_relu, SignedNarrowPair, "an unsigned format has nothing below zero">;

  def : NeedsTarget<Fp8Pair, AnyOf<[Since<sm_89, ptx81>, Since<sm_90, ptx78>]>>;
  def : NeedsTarget<AnyOf<[SubBytePair, _ue8m0x2]>, OnProcessorsSince<AllFamilies, ptx86>>;
  def : NeedsTarget<_s2f6x2, OnProcessorsSince<[sm_100a, sm_101a, sm_103a, sm_107a, sm_110a,
                                                sm_120a, sm_121a], ptx91>>;
  def : NeedsTarget<_ue5m3x2, HasSm107Formats>;
}

let Mnemonics = [CvtToNarrowPair] in {
  def : Excludes<_rp, SignedNarrowPair, "round with .rn or .rz">;
  def : Excludes<_rn, _ue8m0x2, "round with .rz or .rp">;
  def : Needs<SignedNarrowPair, _satfinite, "what is out of range is always clamped">;
  def : Needs<_pzo, SignedFloatPair, "other formats have no such variant">;
  def : Needs<OneScale, AnyOf<[SignedFloatPair, _ue5m3x2]>, "only floats take a single factor">;
  def : Needs<TwoScales, _s2f6x2, "floats are scaled with .scaled::n1::ue8m0">;
  def : Excludes<Scaling, _rp, "round with .rn or .rz">;

  def : NeedsTarget<AnyOf<[AllOf<[SubBytePair, _f16x2]>, AllOf<[SignedFloatPair, _bf16x2]>]>,
                    OnProcessorsSince<AllFamilies, ptx91>>;
  def : NeedsTarget<AnyOf<[_pzo, OneScale, AllOf<[_rz, SignedNarrowPair]>]>, HasSm107Formats>;
}

let Mnemonics = [CvtFromNarrowPair] in {
  def : Needs<AnyOf<[_satfinite, Scaling]>, _bf16x2, "a result of .f16x2 is not scaled or clamped">;
  def : Excludes<AnyOf<[_satfinite, Scaling]>, _ue8m0x2, "this format is itself a scale factor">;

  def : NeedsTarget<AllOf<[SignedFloatPair, _bf16x2]>, OnProcessorsSince<AllFamilies, ptx92>>;
}

#endif // NVPTX_INSTRUCTIONS_NARROW_CONVERSIONS_TD
