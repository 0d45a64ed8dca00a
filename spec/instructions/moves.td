// Copies between registers, with packing and unpacking, and the taking of addresses.

#ifndef NVPTX_INSTRUCTIONS_MOVES_TD
#define NVPTX_INSTRUCTIONS_MOVES_TD

include "instructions/common/arithmetic.td"
include "instructions/special_registers.td"

// ---- Sources that only mov has

// A variable that is declared for a call has no address.
def NearVariable : OneOf<"a variable outside .global", [
  sym_shared, sym_const, sym_local, sym_kernel_param, sym_input_param, sym_return_param]>;
def AddressedVariable : OneOf<"a variable", [NearVariable, sym_global]>;

def CodeAddress : Either<[
  sym_function, OnTargets<AtLeast<sm_35>, sym_kernel, "only device launches need its address">]>;

def OpaqueHandle : Either<[sym_texref, sym_samplerref, sym_surfref]>;

def SpecialPredicate : Either<[sreg_is_explicit_cluster, Prefixed<"!", sreg_is_explicit_cluster>]>;

// `CodeAddress` comes first, since `ValueOf` takes a kernel on every target.
def MovSource : Either<[
  When<Not<AnyOf<[_pred, _f32, _f64]>>, CodeAddress>,
  ValueOf<>,
  GivenBy<DataType, [
    Fit<[_pred],            SpecialPredicate>,
    Fit<[_b16, _u16, _s16], Either<[SpecialOnce16Bits, Unlisted<AddressedVariable>]>>,
    Fit<[_b32, _u32, _s32], Either<[Special32, Unlisted<sreg_gridid>, NearVariable]>>,
    Fit<[_b64, _u64, _s64], Either<[Special64, AddressedVariable]>>,
    Fit<[_u64],             OpaqueHandle>,
    Fit<[_b128],            Unlisted<Either<[IntegerLiteral, LooseInteger, LooseFloat,
                                             AddressedVariable]>>>]>]>;

// ---- The parts of a value of a bit type. Integers and floats do not mix in one vector.

class PartKinds<list<OperandKind> integers, list<OperandKind> floats, list<OperandKind> others> {
  list<OperandKind> Integers = integers;
  list<OperandKind> Floats = floats;
  // What only a source can be.
  list<OperandKind> IntegerSources = !listconcat(integers, [IntegerLiteral], others);
}

def PartsOf8Bits  : PartKinds<[I8Register], [], []>;
def PartsOf16Bits : PartKinds<[I16Register], [F16Register], []>;
def PartsOf32Bits : PartKinds<[I32Register], [F32Register], [Special32]>;
def PartsOf64Bits : PartKinds<[I64Register], [F64Register], [Special64]>;

class SourceParts<PartKinds parts, int count, list<OperandKind> floatLiterals = []>
    : Either<!listconcat(
        [VectorOf<Either<parts.IntegerSources>, count>],
        !if(!empty(parts.Floats), []<VectorOf>,
            [VectorOf<Either<!listconcat(parts.Floats, floatLiterals)>, count>]))>;

class ResultParts<PartKinds parts, int count>
    : Either<!listconcat(
        [VectorOf<Either<!listconcat(parts.Integers, [Sink])>, count>],
        !if(!empty(parts.Floats), []<VectorOf>,
            [VectorOf<Either<!listconcat(parts.Floats, [Sink])>, count>]))>;

def PackedSource : GivenBy<DataType, [
  Fit<[_b16],  SourceParts<PartsOf8Bits, 2>>,
  Fit<[_b32],  Either<[SourceParts<PartsOf16Bits, 2>, SourceParts<PartsOf8Bits, 4>]>>,
  Fit<[_b64],  Either<[SourceParts<PartsOf32Bits, 2, [FloatLiteral<32>]>,
                       SourceParts<PartsOf16Bits, 4>]>>,
  Fit<[_b128], Either<[SourceParts<PartsOf64Bits, 2, [FloatLiteral<64>]>,
                       SourceParts<PartsOf32Bits, 4, [FloatLiteral<32>]>]>>]>;

def UnpackedResult : GivenBy<DataType, [
  Fit<[_b16],  ResultParts<PartsOf8Bits, 2>>,
  Fit<[_b32],  Either<[ResultParts<PartsOf16Bits, 2>, ResultParts<PartsOf8Bits, 4>]>>,
  Fit<[_b64],  Either<[ResultParts<PartsOf32Bits, 2>, ResultParts<PartsOf16Bits, 4>]>>,
  Fit<[_b128], Either<[ResultParts<PartsOf64Bits, 2>, ResultParts<PartsOf32Bits, 4>]>>]>;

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
  When<_f32, Unlisted<SizedVector<I32Register>>>,
  When<_f64, Unlisted<SizedVector<I64Register>>>]>;

def MovVector : Form<"mov", [Mandatory<Only<Vector, [_v2, _v4]>>, TypeIn<PlainTypes>], [
  Out<"d", MovedVector<Either<[RegisterOf<>, Sink]>>>,
  In<"a", Either<[MovedVector<MovSource>,
                  When<AllOf<[_v4, Of16Bits]>, SpecialVectorOnce16Bits>,
                  Unlisted<MovSource>]>>],
  "Copies a vector.">;

let Mnemonics = [MovVector] in
def : Excludes<_v4, Of64Bits, "a vector has at most 128 bits, so use .v2">;

#endif // NVPTX_INSTRUCTIONS_MOVES_TD
