// Conversions between the ordinary types, and from them to pairs of halves and packed integers.

#ifndef NVPTX_INSTRUCTIONS_CONVERSIONS_TD
#define NVPTX_INSTRUCTIONS_CONVERSIONS_TD

include "instructions/common/arithmetic.td"
include "instructions/special_registers.td"

def ToType   : Role<DataType, "a type to convert to">;
def FromType : Role<DataType, "a type to convert from">;

def _pzo : ModifierFlag<"pzo">;

class Converts<list<Condition> to, list<Condition> from>
    : AllOf<[Is<ToType, to>, Is<FromType, from>]>;

// ---- One number

defvar ConvertedIntegers = [_u8, _u16, _u32, _u64, _s8, _s16, _s32, _s64];
defvar ConvertedFloats   = [_f16, _bf16, _f32, _f64];

def SpecialSource : When<Is<ToType, ConvertedIntegers>, GivenBy<FromType, [
  Fit<[_u8, _u16, _u32, _s8, _s16, _s32], Special32>, Fit<ConvertedIntegers, Special64>]>>;

// A register may be wider than its type, unless ptxas expands the conversion.
def IsExpanded : AnyOf<[AnyBf16, AllOf<[_ftz, Of64Bits]>]>;

class WiderUnlessExpanded<OperandKind wider, OperandKind exact>
    : Either<[When<Not<IsExpanded>, wider>, When<IsExpanded, exact>]>;

def ConvertedValue : WiderUnlessExpanded<WiderValueOf<FromType>, ValueOf<FromType>>;

def Cvt : Form<"cvt", [Only<Rounding, [_rn, _rz, _rm, _rp, _rni, _rzi, _rmi, _rpi]>,
                       _ftz, _sat, _relu, _satfinite, _pzo,
                       Only<ToType, ConvertedIntegers # ConvertedFloats>,
                       Only<FromType, ConvertedIntegers # ConvertedFloats>], [
  Out<"d", WiderUnlessExpanded<WiderRegisterOf<ToType>, RegisterOf<ToType>>>,
  In<"a", Either<[ConvertedValue, SpecialSource]>>],
  "Converts a number to another type, or rounds a float to a whole number.">;

def RoundsToFloat   : AnyOf<[_rn, _rz, _rm, _rp]>;
def RoundsToInteger : AnyOf<[_rni, _rzi, _rmi, _rpi]>;

def BetweenIntegers : Converts<ConvertedIntegers, ConvertedIntegers>,
                      Called<"a conversion between integers">;
def FloatToInteger  : Converts<ConvertedIntegers, ConvertedFloats>,
                      Called<"a conversion from float to integer">;
def IntegerToFloat  : Converts<ConvertedFloats, ConvertedIntegers>,
                      Called<"a conversion from integer to float">;
def SingleToHalf    : Converts<[_f16, _bf16], [_f32]>,
                      Called<"a conversion from .f32 to .f16 or .bf16">;
def ToNarrowerFloat : AnyOf<[SingleToHalf, Converts<[_f16, _bf16, _f32], [_f64]>]>,
                      Called<"a conversion to a narrower float">;
def ToWiderFloat    : AnyOf<[Converts<[_f32, _f64], [_f16]>, Converts<[_f64], [_f32]>]>,
                      Called<"a conversion to a wider float">;
def ToSameFloat     : AnyOf<!foreach(type, ConvertedFloats, Converts<[type], [type]>)>,
                      Called<"a conversion of a float to its own type">;

def KeepsIntegerRange : AnyOf<[
  Converts<[_u8],  [_u8]>,
  Converts<[_u16], [_u8, _u16]>,
  Converts<[_u32], [_u8, _u16, _u32]>,
  Converts<[_u64], [_u8, _u16, _u32, _u64]>,
  Converts<[_s8],  [_s8]>,
  Converts<[_s16], [_s8, _s16, _u8]>,
  Converts<[_s32], [_s8, _s16, _s32, _u8, _u16]>,
  Converts<[_s64], [_s8, _s16, _s32, _s64, _u8, _u16, _u32]>,
]>, Called<"a result that holds every value of the source">;

def ClampsToHalf : AnyOf<[_relu, _satfinite]>;

let Mnemonics = [Cvt] in {
  def : Needs<FloatToInteger, RoundsToInteger, "the float may not be a whole number">;
  def : Needs<IntegerToFloat, RoundsToFloat, "the integer may not be exact as a float">;
  def : Needs<ToNarrowerFloat, RoundsToFloat, "precision is lost">;
  def : Excludes<Rounding, BetweenIntegers, "there is nothing to round">;
  def : Excludes<Rounding, ToWiderFloat, "the result is exact">;
  def : Excludes<RoundsToFloat, ToSameFloat,
                 "it can only round to a whole number, with .rni, .rzi, .rmi or .rpi">;
  def : Needs<RoundsToInteger, AnyOf<[FloatToInteger, ToSameFloat]>,
              "between two float types, round with .rn, .rz, .rm or .rp">;

  def : Needs<_ftz, _f32, "only singles are flushed to zero">;
  def : Excludes<_sat, _bf16, "conversions of this type do not clamp to [0, 1]">;
  def : Excludes<_sat, KeepsIntegerRange, "nothing can be out of range">;

  def : Needs<AnyOf<[ClampsToHalf, _pzo]>, SingleToHalf, "other scalars have no such variant">;
  def : Needs<ClampsToHalf, AnyOf<[_rn, _rz]>, "this variant has no other rounding mode">;
  def : Excludes<ClampsToHalf, AnyOf<[_ftz, _sat]>, "write one or the other">;
  def : Excludes<_pzo, AllOf<[_f16, AnyOf<[_ftz, _sat]>]>, "write one or the other">;

  def : NeedsTarget<AnyOf<[_relu, Converts<[_bf16], [_f32]>]>, Since<sm_80, ptx70>>;
  def : NeedsTarget<Converts<[_f32], [_bf16]>, Since<sm_80, ptx71>>;
  def : NeedsTarget<AllOf<[_ftz, Is<FromType, [_bf16]>]>, HasFullBf16>;
  def : NeedsTarget<AllOf<[_bf16, Not<_f32>]>, HasFullBf16>;
  def : NeedsTarget<_satfinite, Since<sm_70, ptx81>>;
}

// ---- From singles to .tf32 and to pairs of halves

def FromSingle : Only<FromType, [_f32]>;

def Tf32Source : Either<[When<_rna, Either<[F32Register, FloatLiteral<32>, LooseFloat]>>,
                         When<Not<_rna>, F32Value>]>;

// For stochastic rounding.
def RandomBits            : In<"random bits", Either<[reg_b32, Unlisted<Displaced<reg_b32>>]>>;
def HasStochasticRounding : OnProcessorsSince<[sm_100a, sm_103a, sm_107a], ptx87>;

let Targets = Since<sm_80, ptx70> in {
  def CvtToTf32 : Form<"cvt", [Mandatory<Only<Rounding, [_rn, _rz, _rna]>>, _relu, _satfinite, _pzo,
                               Only<ToType, [_tf32]>, FromSingle],
                       [Out<"d", reg_b32>, In<"a", Tf32Source>],
                       "Rounds a single to the precision of .tf32.">;

  def CvtToHalfPair : Form<"cvt", [Mandatory<Only<Rounding, [_rn, _rz, _rs]>>, _relu, _satfinite,
                                   _pzo, Only<ToType, [_f16x2, _bf16x2]>, FromSingle], [
    Out<"d", WiderUnlessExpanded<Either<[F16x2Register, reg_b64, reg_b128]>, reg_b32>>,
    In<"a", ConvertedValue>, In<"b", ConvertedValue>, If<_rs, [RandomBits]>],
    "Converts two singles to a pair of halves.">;
}

let Mnemonics = [CvtToTf32] in {
  def : Excludes<_rna, AnyOf<[_relu, _pzo]>, "round with .rn or .rz">;
  def : NeedsTarget<AnyOf<[_rn, _rz]>, Since<sm_90, ptx78>>;
  def : NeedsTarget<AllOf<[AnyOf<[_rn, _rz]>, _satfinite]>, Since<sm_100, ptx86>>;
}

let Mnemonics = [CvtToHalfPair] in {
  def : Excludes<_rs, _pzo, "round with .rn or .rz">;
  def : NeedsTarget<_rs, HasStochasticRounding>;
}

let Mnemonics = [CvtToTf32, CvtToHalfPair] in
def : NeedsTarget<_satfinite, AtLeast<ptx81>>;

let Mnemonics = [Cvt, CvtToTf32, CvtToHalfPair] in
def : NeedsTarget<_pzo, HasSm107Formats>;

// ---- Packed integers

let Targets = Since<sm_72, ptx65> in
def CvtPack : Form<"cvt.pack", [Mandatory<_sat>,
                                Only<ToType, [_u16, _s16, _u8, _s8, _u4, _s4, _u2, _s2]>,
                                Only<FromType, [_s32]>, Optional<Only<CType, [_b32]>>], [
  Out<"d", I32OrWider>, In<"a", WiderValueOf<FromType>>, In<"b", WiderValueOf<FromType>>,
  If<CType, [In<"c", WiderValueOf<CType>>]>],
  "Clamps two integers to a narrow type and packs them, with the rest of the word from c.">;

let Mnemonics = [CvtPack] in {
  def : Excludes<CType, Is<ToType, [_u16, _s16]>, "two 16-bit results fill the word">;
  def : Needs<Is<ToType, [_u8, _s8, _u4, _s4, _u2, _s2]>, Is<CType, [_b32]>,
              "a third source fills the rest of the word">;
  def : NeedsTarget<Is<ToType, [_u4, _s4, _u2, _s2]>, AtLeast<sm_75>>;
}

#endif // NVPTX_INSTRUCTIONS_CONVERSIONS_TD
