// Copies between registers, with packing and unpacking, and the taking of addresses.

#ifndef NVPTX_INSTRUCTIONS_MOVES_TD
#define NVPTX_INSTRUCTIONS_MOVES_TD

include "instructions/common/data.td"
include "instructions/common/vectors.td"
include "instructions/special_registers.td"

// ---- Sources that only mov has

// A variable that is declared for a call has no address. One in .global fits 32 bits only under
// `.address_size 32`, which a statement does not show.
def AddressedVariable : OneOf<"a variable", [
  sym_global, sym_shared, sym_const, sym_local, sym_kernel_param, sym_input_param,
  OnTargets<AtLeast<VoltaPtx>, sym_return_param>]>;

def CodeAddress : Either<[sym_function, OnTargets<AtLeast<sm_35>, sym_kernel>]>;


def SpecialPredicate : Either<[sreg_is_explicit_cluster, Prefixed<"!", sreg_is_explicit_cluster>]>;

// `CodeAddress` comes first, since `ValueOf` takes a kernel on every target.
def MovSource : Either<[
  When<Not<AnyOf<[_pred, _f32, _f64]>>, CodeAddress>,
  ValueOf<>,
  GivenBy<DataType, [
    Fit<[_pred],            SpecialPredicate>,
    Fit<[_b16, _u16, _s16], Either<[SpecialOnce16Bits, Unlisted<AddressedVariable>]>>,
    Fit<[_b32, _u32, _s32], Either<[Special32, Unlisted<sreg_gridid>, AddressedVariable]>>,
    Fit<[_b64, _u64, _s64], Either<[Special64, AddressedVariable]>>,
    Fit<[_u64],             Either<[sym_texref, sym_surfref,
                                    OnTargets<AtLeast<ptx43>, sym_samplerref>]>>,
    Fit<[_b128],            Unlisted<Either<[IntegerLiteral, LooseInteger, LooseFloat,
                                             AddressedVariable]>>>]>]>;

// ---- The parts of a value of a bit type

// Integers, floats and .f16x2 do not mix in one vector, so each has a kind of element. A special
// register counts as bits, even in a result.
class Elements<OperandKind integer, OperandKind single, OperandKind double, OperandKind unused,
               OperandKind special32, OperandKind special64> {
  OperandKind Unused = unused;
  OperandKind I8     = Either<[I8Register, integer]>;
  OperandKind I16    = Either<[I16Register, integer]>;
  OperandKind I32    = Either<[U32Register, integer, special32]>;
  OperandKind I64    = Either<[I64Register, integer, special64]>;
  OperandKind F16    = Either<[F16Register, unused]>;
  OperandKind F16x2  = Either<[F16x2Register, unused, special32]>;
  OperandKind F32    = Either<[F32Register, single, special32]>;
  OperandKind F64    = Either<[F64Register, double, special64]>;
}

def ReadElements    : Elements<IntegerLiteral,
                               Either<[FloatLiteral<32>, When<_f32, FloatLiteral<64>>]>,
                               Either<[FloatLiteral<64>, When<_f64, FloatLiteral<32>>]>,
                               NoOperand, Special32, Special64>;
def WrittenElements : Elements<Sink, Sink, Sink, Sink, Unlisted<Special32>, Unlisted<Special64>>;

class PartsIn<int count, int width, list<OperandKind> elements>
    : OneOf<"a vector of " # count # " parts of " # width # " bits",
            !foreach(element, elements, VectorOf<element, count>)>;

class Parts<Elements of> : GivenBy<DataType, [
  Fit<[_b16],  PartsIn<2, 8, [of.I8]>>,
  Fit<[_b32],  Either<[PartsIn<2, 16, [of.I16, of.F16]>, PartsIn<4, 8, [of.I8]>]>>,
  Fit<[_b64],  Either<[PartsIn<2, 32, [of.I32, of.F16x2, of.F32]>,
                       PartsIn<4, 16, [of.I16, of.F16]>]>>,
  Fit<[_b128], Either<[PartsIn<2, 64, [of.I64, of.F64]>,
                       PartsIn<4, 32, [of.I32, of.F16x2, of.F32]>]>>]>;

// ---- Forms

def MovesBits : AnyOf<[_b16, _b32, _b64, _b128]>;

class OnePart<OperandKind kind> : When<MovesBits, Unlisted<VectorOf<kind, 1>>>;

def Mov : Form<"mov", [TypeIn<[_pred] # PlainTypes # [_b128]>], [Branches<[
  Branch<[Out<"d", RegisterOf<>>,
          In<"a", Either<[MovSource, Parts<ReadElements>, OnePart<MovSource>]>>]>,
  Branch<[Out<"d", Either<[Parts<WrittenElements>, OnePart<RegisterOf<>>]>>,
          In<"a", MovSource>], MovesBits>]>],
  "Copies a value or an address into a register, or packs or unpacks a vector.">;

let Mnemonics = [Mov] in
def : NeedsTarget<_b128, Since<sm_70, ptx83>>;

// In a vector, ptxas takes integer registers for bits.
class FittingVector<Elements of> : GivenBy<DataType, [
  Fit<[Of16Bits],         SizedVector<of.I16>>,
  Fit<[_b16],             SizedVector<of.F16>>,
  Fit<[_b32, _u32, _s32], Either<[SizedVector<of.I32>, SizedVector<of.F16x2>]>>,
  Fit<[_b32, _f32],       SizedVector<of.F32>>,
  Fit<[_b64, _u64, _s64], SizedVector<of.I64>>,
  Fit<[_b64, _f64],       SizedVector<of.F64>>,
  Fit<[_f32],             Unlisted<SizedVector<Either<[U32Register, of.Unused]>>>>,
  Fit<[_f64],             Unlisted<SizedVector<Either<[I64Register, of.Unused]>>>>]>;

class MovedVector<Elements of> : Summarised<FittingVector<of>>;

def MovVector : Form<"mov", [Mandatory<Only<Vector, [_v2, _v4]>>, TypeIn<PlainTypes>], [
  Out<"d", MovedVector<WrittenElements>>,
  In<"a", Either<[MovedVector<ReadElements>,
                  When<AllOf<[_v4, Of16Bits]>, SpecialVectorOnce16Bits>,
                  Unlisted<Either<[CodeAddress, MovSource]>>]>>],
  "Copies a vector.">;

let Mnemonics = [MovVector] in
def : Excludes<_v4, Of64Bits, "a vector has at most 128 bits, so use .v2">;

#endif // NVPTX_INSTRUCTIONS_MOVES_TD
