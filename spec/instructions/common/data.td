// The vectors of data that fit each type in a load, a store or an atomic update.
//
// The elements of a vector have one size, and do not mix integers with floats. ptxas takes a vector
// of integers for one of bits, and likewise any vector that has a bit register in it.

#ifndef NVPTX_INSTRUCTIONS_COMMON_DATA_TD
#define NVPTX_INSTRUCTIONS_COMMON_DATA_TD

include "instructions/common/accesses.td"

// As many of `element` as the vector size says. A scalar in braces is a vector of one.
class Lanes<OperandKind element>
    : Either<[SizedVector<element>, When<Scalar, Unlisted<VectorOf<element, 1>>>]>;

// At least one element is a `register`. The rest may also be `others`.
class LanesOf<OperandKind register, list<OperandKind> others, OperandKind needed = register>
    : Containing<Lanes<Either<!listconcat([register], others)>>, needed>;

def SpecialLane32 : Unlisted<NamedRegistersOf<[reg_u32, reg_b32]>>;
def SpecialLane64 : Unlisted<NamedRegistersOf<[reg_u64, reg_b64]>>;

// The vectors of each kind of register, in which `sink` or a literal may stand for some.
class DataVectors<OperandKind sink, list<OperandKind> integerLiterals = [],
                  list<OperandKind> singleLiterals = [], list<OperandKind> doubleLiterals = []> {
  defvar unused   = [sink];
  defvar integers = unused # integerLiterals;
  OperandKind I8    = LanesOf<I8Register, integers>;
  OperandKind I16   = LanesOf<I16Register, integers>;
  OperandKind I32   = LanesOf<Either<[U32Register, SpecialLane32]>, integers>;
  OperandKind I64   = LanesOf<Either<[I64Register, SpecialLane64]>, integers>;
  OperandKind F16   = LanesOf<F16Register, unused>;
  OperandKind F16x2 = LanesOf<Either<[F16x2Register, SpecialLane32]>, unused>;
  OperandKind F32   = LanesOf<F32Register, unused # singleLiterals # [SpecialLane32]>;
  OperandKind F64   = LanesOf<F64Register, unused # doubleLiterals # [SpecialLane64]>;
  OperandKind B16   = LanesOf<B16Register, unused, reg_b16>;
  OperandKind B32   = LanesOf<B32Register, unused # singleLiterals # [SpecialLane32], reg_b32>;
  OperandKind B64   = LanesOf<B64Register, unused # doubleLiterals, reg_b64>;
  OperandKind B128  = LanesOf<reg_b128, integers>;
}

def OfSmallElements : AnyOf<[Of8Bits, Of16Bits, HalfPrecision]>;

// A load may discard elements. A store may skip them only at 256 bits.
def UnusedLane     : When<Vector, Sink>;
def UnwrittenLane  : When<Wide, Sink>;
def WrittenVectors : DataVectors<UnusedLane>;
def ReadVectors    : DataVectors<UnwrittenLane, [IntegerLiteral],
                                 [When<Not<OfSmallElements>, AnyFloatLiteral>],
                                 [When<Of64Bits, AnyFloatLiteral>]>;

def LiteralVector : GivenBy<DataType, [
  Fit<[Of8Bits, Of16Bits, _b32, _u32, _s32, _b64, _u64, _s64], Lanes<IntegerLiteral>>,
  Fit<[_f32, _f64], Lanes<AnyFloatLiteral>>,
  Fit<[_b32],       Lanes<FloatLiteral<32>>>,
  Fit<[_b64],       Lanes<FloatLiteral<64>>>]>;

// Messages would otherwise list every kind of register.
class Summarised<OperandKind vector> : Either<[
  When<Vector, Described<"a vector of that length whose elements fit the type and each other",
                         vector>>,
  When<Scalar, Unlisted<vector>>]>;

// ---- In registers of exactly the type's size

class ExactVector<DataVectors of> : GivenBy<DataType, [
  Fit<[_f32, _b32, _e4m3x4, _e5m2x4],         of.F32>,
  Fit<[Of32Bits, _e4m3x4, _e5m2x4],           of.I32>,
  Fit<[_f16x2, _b32, _u32, _s32, _e4m3x4, _e5m2x4], of.F16x2>,
  Fit<[_f64, _b64],                           of.F64>,
  Fit<[Of64Bits],                             of.I64>,
  Fit<[_f16, _e4m3x2, _e5m2x2],               Either<[of.F16, of.I16]>>,
  Fit<[_e4m3, _e5m2],                         of.I8>,
  Fit<[_bf16],                                of.B16>,
  Fit<[_bf16x2],                              of.B32>,
  Fit<[_f16, _e4m3x2, _e5m2x2],               of.B16>,
  Fit<[Of32Bits, _f16x2],                     of.B32>,
  Fit<[Of64Bits],                             of.B64>]>;

// Where `braces` holds, a scalar may be written as a vector of one.
class ExactResult<Condition braces = Vector>
    : Either<[When<Scalar, RegisterOf<>>, When<braces, Summarised<ExactVector<WrittenVectors>>>]>;
class ExactData<Condition braces = Vector, OperandKind literals = LiteralVector>
    : Either<[When<Scalar, ValueOf<>>,
              When<braces, Summarised<Either<[ExactVector<ReadVectors>, literals]>>>]>;

// ---- In registers of that size or more

def UpTo16Bits : AnyOf<[Of8Bits, Of16Bits]>;
def UpToWord   : AnyOf<[UpTo16Bits, _b32, _u32, _s32]>;
def UpTo32Bits : AnyOf<[UpToWord, _f32]>;
def UpTo64Bits : AnyOf<[UpTo32Bits, Of64Bits]>;

class WiderVector<DataVectors of> : GivenBy<DataType, [
  Fit<[_b8, _b16, _b32, _f32],       of.F32>,
  Fit<[UpTo32Bits],                  of.I32>,
  Fit<[_b8, _b16, _b32, _b64, _f64], of.F64>,
  Fit<[UpToWord, Of64Bits],          of.I64>,
  Fit<[UpTo16Bits],                  of.I16>,
  Fit<[Of8Bits],                     of.I8>,
  Fit<[_b8, _b16],                   of.F16>,
  Fit<[UpToWord],                    of.F16x2>,
  Fit<[UpTo16Bits],                  of.B16>,
  Fit<[UpTo32Bits],                  of.B32>,
  Fit<[UpTo64Bits],                  of.B64>,
  Fit<[UpTo64Bits, _b128],           of.B128>]>;

def WiderResult : Either<[When<Scalar, WiderRegisterOf<>>,
                          Summarised<WiderVector<WrittenVectors>>]>;
def WiderData   : Either<[When<Scalar, WiderValueOf<>>,
                          Summarised<Either<[WiderVector<ReadVectors>, LiteralVector]>>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_DATA_TD
