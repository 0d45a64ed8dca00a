// Which registers, literals and symbols fit each type.

#ifndef NVPTX_INSTRUCTIONS_COMMON_OPERANDS_TD
#define NVPTX_INSTRUCTIONS_COMMON_OPERANDS_TD

include "instructions/special_registers.td"

def AnyParameter : Described<"a parameter", Either<[sym_kernel_param, sym_input_param,
                                                    sym_return_param, sym_param]>>;
def AnyVariable  : Described<"a variable", Either<[sym_global, sym_shared, sym_const, sym_local,
                                                   AnyParameter]>>;

def OpaqueHandle : Either<[sym_texref, sym_samplerref, sym_surfref]>;

class OneOf<string description, list<OperandKind> kinds> : Described<description, Either<kinds>>;

// ---- Registers. A bit type fits any type of its size, and signs do not matter.

defvar BitRegisters     = [reg_b8, reg_b16, reg_b32, reg_b64, reg_b128];
defvar IntegerRegisters = [reg_u8, reg_u16, reg_u32, reg_u64, reg_s8, reg_s16, reg_s32, reg_s64];
defvar FloatRegisters   = [reg_f16, reg_f32, reg_f64];

def I8Register  : OneOf<"an 8-bit register", [reg_b8, reg_u8, reg_s8]>;
def I16Register : OneOf<"a 16-bit integer register", [reg_b16, reg_u16, reg_s16]>;
// ptxas counts .f16x2 among the integers.
def I32Register : OneOf<"a 32-bit integer register", [reg_b32, reg_u32, reg_s32, reg_f16x2]>;
def I64Register : OneOf<"a 64-bit integer register", [reg_b64, reg_u64, reg_s64]>;

def B16Register : OneOf<"a 16-bit register", [I16Register, reg_f16]>;
def B32Register : OneOf<"a 32-bit register", [I32Register, reg_f32]>;
def B64Register : OneOf<"a 64-bit register", [I64Register, reg_f64]>;

def F16Register   : Either<[reg_f16, reg_b16]>;
def F16x2Register : Either<[reg_f16x2, reg_b32]>;
def F32Register   : Either<[reg_f32, reg_b32]>;
def F64Register   : Either<[reg_f64, reg_b64]>;

// ---- Values: what an instruction can read

def AnyFloatLiteral : OneOf<"a floating-point literal", [FloatLiteral<32>, FloatLiteral<64>]>;

// ptxas takes `register+1` whatever the register's size, and a function's name for any type.
class DisplacedValue<list<OperandKind> bases = []>
    : Unlisted<Displaced<Either<!listconcat(bases, BitRegisters, [SpecialBase])>>>;
class LooseValue<list<OperandKind> bases>
    : Unlisted<Either<[DisplacedValue<bases>, sym_function, sym_kernel]>>;
def LooseBits    : LooseValue<[]>;
def LooseFloat   : LooseValue<FloatRegisters>;
def LooseInteger : LooseValue<!listconcat([AnyVariable, reg_f16x2], IntegerRegisters)>;

def I16Value : Either<[I16Register, IntegerLiteral, LooseInteger]>;
def I32Value : Either<[I32Register, IntegerLiteral, LooseInteger]>;
def I64Value : Either<[I64Register, IntegerLiteral, LooseInteger]>;

def B16Value : Either<[B16Register, IntegerLiteral, LooseInteger, LooseFloat]>;
def B32Value : Either<[B32Register, IntegerLiteral, FloatLiteral<32>, LooseInteger, LooseFloat]>;
def B64Value : Either<[B64Register, IntegerLiteral, FloatLiteral<64>, LooseInteger, LooseFloat]>;

def F16Value : Either<[F16Register, LooseFloat]>;
def F32Value : Either<[F32Register, AnyFloatLiteral, LooseFloat]>;
def F64Value : Either<[F64Register, AnyFloatLiteral, LooseFloat]>;

// Where no type word describes an operand, such as a count of bits, .f16x2 is no integer.
def U32Register : OneOf<"a 32-bit integer register", [reg_b32, reg_u32, reg_s32]>;
def LooseU32    : Unlisted<Displaced<Either<[U32Register, AnyVariable, SpecialBase32]>>>;
def U32Value    : Either<[U32Register, IntegerLiteral, LooseU32]>;
def U64Value    : Either<[I64Register, IntegerLiteral,
                          Unlisted<Displaced<Either<[I64Register, SpecialBase64]>>>]>;

def DisplacedWord : Unlisted<Displaced<Either<[B32Register, AnyVariable, SpecialBase32]>>>;

def IntegerWord : Either<[U32Register, IntegerLiteral]>;

// The end of a range is not in it, so the greatest integer is named by itself.
class AtLeastInteger<int least> : Described<"an integer of " # least # " or more", Either<[
  IntegerRange<least, 0x7fffffffffffffff>, IntegerIn<[0x7fffffffffffffff]>]>>;

def PredicateValue : Either<[reg_pred, Prefixed<"!", reg_pred>, IntegerLiteral]>;

// Arithmetic also takes `p+1`. On other instructions, that sends ptxas into a loop.
def LoosePredicate : Either<[PredicateValue, Unlisted<Displaced<reg_pred>>]>;

// ---- What fits a type exactly

class TypeFit<list<Condition> types, OperandKind register, OperandKind value> {
  list<Condition> Types = types;
  OperandKind Register = register;
  OperandKind Value = value;
}

// A type that no register is declared with lives in a bit register, and has no literals.
class PackedFit<list<Condition> types, OperandKind register>
    : TypeFit<types, register, Either<[register, LooseBits, Unlisted<Displaced<register>>]>>;

defvar ExactFits = [
  TypeFit<[_pred],         reg_pred,    LoosePredicate>,
  TypeFit<[_b8, _u8, _s8], I8Register,  Either<[I8Register, IntegerLiteral, LooseInteger]>>,
  TypeFit<[_b16],          B16Register, B16Value>,
  TypeFit<[_b32],          B32Register, B32Value>,
  TypeFit<[_b64],          B64Register, B64Value>,
  TypeFit<[_u16, _s16],    I16Register, I16Value>,
  TypeFit<[_u32, _s32],    I32Register, I32Value>,
  TypeFit<[_u64, _s64],    I64Register, I64Value>,
  TypeFit<[_f16],          F16Register, F16Value>,
  TypeFit<[_f32],          F32Register, F32Value>,
  TypeFit<[_f64],          F64Register, F64Value>,
  PackedFit<[_f16x2, _u16x2, _s16x2, _u8x4, _s8x4], F16x2Register>,
  PackedFit<[_e2m1x2], reg_b8>,
  PackedFit<[_bf16, _e4m3x2, _e5m2x2, _e2m3x2, _e3m2x2, _e2m1x4, _ue8m0x2, _ue5m3x2, _s2f6x2],
            reg_b16>,
  PackedFit<[_bf16x2, _tf32, _e4m3x4, _e5m2x4, _e2m3x4, _e3m2x4, _e2m1p4x4, _ue8m0x4], reg_b32>,
  PackedFit<[_f32x2], reg_b64>,
  TypeFit<[_b128], reg_b128, Either<[reg_b128, IntegerLiteral]>>,
];

class RegisterFitting<ModifierGroup role, list<TypeFit> fits>
    : GivenBy<role, !foreach(fit, fits, Fit<fit.Types, fit.Register>)>;
class ValueFitting<ModifierGroup role, list<TypeFit> fits>
    : GivenBy<role, !foreach(fit, fits, Fit<fit.Types, fit.Value>)>;

// A register, or any value, of the type in `role`.
class RegisterOf<ModifierGroup role = DataType> : RegisterFitting<role, ExactFits>;
class ValueOf<ModifierGroup role = DataType>    : ValueFitting<role, ExactFits>;

// A register or a literal. ptxas takes nothing looser where it expands an instruction into others.
def PlainValue : Either<[RegisterOf<>, GivenBy<DataType, [
  Fit<[_b16, _b32, _b64, _u16, _u32, _u64, _s16, _s32, _s64], IntegerLiteral>,
  Fit<[_f32, _f64], AnyFloatLiteral>, Fit<[_b32], FloatLiteral<32>>,
  Fit<[_b64], FloatLiteral<64>>]>]>;

// ---- What fits a type in a load, a store or a conversion: a wider register does too

def I64OrWider : OneOf<"an integer register of 64 bits or more", [I64Register, reg_b128]>;
def I32OrWider : OneOf<"an integer register of 32 bits or more", [I32Register, I64OrWider]>;
def I16OrWider : OneOf<"an integer register of 16 bits or more", [I16Register, I32OrWider]>;
def I8OrWider  : OneOf<"an integer register", [I8Register, I16OrWider]>;
def B64OrWider : OneOf<"a register of 64 bits or more", [I64OrWider, reg_f64]>;
def B32OrWider : OneOf<"a register of 32 bits or more", [B32Register, B64OrWider]>;
def B16OrWider : OneOf<"a register of 16 bits or more", [B16Register, B32OrWider]>;
def B8OrWider  : OneOf<"a register of 8 bits or more", [I8Register, B16OrWider]>;

class WiderFit<list<Condition> types, OperandKind register, list<OperandKind> constants>
    : TypeFit<types, register, Either<!listconcat([register], constants)>>;

defvar IntegerConstants = [IntegerLiteral, LooseInteger]<OperandKind>;
defvar BitConstants     = [IntegerLiteral, LooseInteger, LooseFloat]<OperandKind>;
defvar FloatConstants   = [AnyFloatLiteral, LooseFloat]<OperandKind>;

defvar WiderFits = [
  WiderFit<[_b8],        B8OrWider,  BitConstants>,
  WiderFit<[_b16],       B16OrWider, BitConstants>,
  WiderFit<[_b32],       B32OrWider, BitConstants # [FloatLiteral<32>]>,
  WiderFit<[_b64],       B64OrWider, BitConstants # [FloatLiteral<64>]>,
  WiderFit<[_b128],      reg_b128,   IntegerConstants>,
  WiderFit<[_u8, _s8],   I8OrWider,  IntegerConstants>,
  WiderFit<[_u16, _s16], I16OrWider, IntegerConstants>,
  WiderFit<[_u32, _s32], I32OrWider, IntegerConstants>,
  WiderFit<[_u64, _s64], I64OrWider, IntegerConstants>,
  WiderFit<[_f16],       Either<[F16Register, reg_b32, reg_b64, reg_b128]>, [LooseFloat]>,
  WiderFit<[_f32],       Either<[F32Register, reg_b64, reg_b128]>, FloatConstants>,
  WiderFit<[_f64],       Either<[F64Register, reg_b128]>, FloatConstants>,
];

class WiderRegisterOf<ModifierGroup role = DataType> : RegisterFitting<role, WiderFits>;
class WiderValueOf<ModifierGroup role = DataType>    : ValueFitting<role, WiderFits>;

// ---- Vectors

// Only instructions that can take a vector in that place allow `{a}` for `a`.
class MaybeBraced<OperandKind kind> : Either<[kind, Unlisted<VectorOf<kind, 1>>]>;

// As many of `element` as `.v2`, `.v4` or `.v8` says. Nothing fits without one of them.
class SizedVector<OperandKind element>
    : Either<[When<_v2, VectorOf<element, 2>>, When<_v4, VectorOf<element, 4>>,
              When<_v8, VectorOf<element, 8>>]>;

// The operand that comes with `.L2::cache_hint`.
def CachePolicyOperand : If<_L2_cache_hint, [In<"cache policy", U64Value>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_OPERANDS_TD
