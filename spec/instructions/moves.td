// Copies between registers, with packing and unpacking, and the taking of addresses.

#ifndef NVPTX_INSTRUCTIONS_MOVES_TD
#define NVPTX_INSTRUCTIONS_MOVES_TD

include "instructions/common/arithmetic.td"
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
    Fit<[_u64],             OpaqueHandle>,
    Fit<[_b128],            Unlisted<Either<[IntegerLiteral, LooseInteger, LooseFloat,
                                             AddressedVariable]>>>]>]>;

// ---- The parts of a value of a bit type

// Integers and floats do not mix in one vector, so `elements` has a kind for each.
class PartsIn<int count, int width, list<OperandKind> elements>
    : OneOf<"a vector of " # count # " parts of " # width # " bits",
            !foreach(element, elements, VectorOf<element, count>)>;

class PartsByType<list<OperandKind> of8, list<OperandKind> of16, list<OperandKind> of32,
                  list<OperandKind> of64> : GivenBy<DataType, [
  Fit<[_b16],  PartsIn<2, 8, of8>>,
  Fit<[_b32],  Either<[PartsIn<2, 16, of16>, PartsIn<4, 8, of8>]>>,
  Fit<[_b64],  Either<[PartsIn<2, 32, of32>, PartsIn<4, 16, of16>]>>,
  Fit<[_b128], Either<[PartsIn<2, 64, of64>, PartsIn<4, 32, of32>]>>]>;

def PackedSource : PartsByType<
  [Either<[I8Register, IntegerLiteral]>],
  [Either<[I16Register, IntegerLiteral]>,            F16Register],
  [Either<[I32Register, IntegerLiteral, Special32]>, Either<[F32Register, FloatLiteral<32>]>],
  [Either<[I64Register, IntegerLiteral, Special64]>, Either<[F64Register, FloatLiteral<64>]>]>;

def UnpackedResult : PartsByType<
  [Either<[I8Register, Sink]>],
  [Either<[I16Register, Sink]>, Either<[F16Register, Sink]>],
  [Either<[I32Register, Sink]>, Either<[F32Register, Sink]>],
  [Either<[I64Register, Sink]>, Either<[F64Register, Sink]>]>;

// ---- Forms

def MovesBits : AnyOf<[_b16, _b32, _b64, _b128]>;

class OnePart<OperandKind kind> : When<MovesBits, Unlisted<VectorOf<kind, 1>>>;

def Mov : Form<"mov", [TypeIn<[_pred] # PlainTypes # [_b128]>], [Branches<[
  Branch<[Out<"d", RegisterOf<>>,
          In<"a", Either<[MovSource, PackedSource, OnePart<MovSource>]>>]>,
  Branch<[Out<"d", Either<[UnpackedResult, OnePart<RegisterOf<>>]>>,
          In<"a", MovSource>], MovesBits>]>],
  "Copies a value or an address into a register, or packs or unpacks a vector.">;

let Mnemonics = [Mov] in
def : NeedsTarget<_b128, Since<sm_70, ptx83>>;

class MovedVector<OperandKind element> : Either<[
  SizedVector<element>,
  // In a vector, ptxas takes integer registers for bits.
  When<_f32, Unlisted<SizedVector<U32Register>>>,
  When<_f64, Unlisted<SizedVector<I64Register>>>]>;

def MovedElement : Either<[PlainValue, GivenBy<DataType, [
  Fit<[_b16, _u16, _s16], SpecialOnce16Bits>, Fit<[_b32, _u32, _s32], Special32>,
  Fit<[_b64, _u64, _s64], Special64>]>]>;

def MovVector : Form<"mov", [Mandatory<Only<Vector, [_v2, _v4]>>, TypeIn<PlainTypes>], [
  Out<"d", MovedVector<Either<[RegisterOf<>, Sink]>>>,
  In<"a", Either<[MovedVector<MovedElement>,
                  When<AllOf<[_v4, Of16Bits]>, SpecialVectorOnce16Bits>,
                  Unlisted<Either<[CodeAddress, MovSource]>>]>>],
  "Copies a vector.">;

let Mnemonics = [MovVector] in
def : Excludes<_v4, Of64Bits, "a vector has at most 128 bits, so use .v2">;

#endif // NVPTX_INSTRUCTIONS_MOVES_TD
