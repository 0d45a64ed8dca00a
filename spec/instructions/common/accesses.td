// What the instructions that access memory share: their addresses, data and ordering.

#ifndef NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD
#define NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD

include "instructions/common/operands.td"

class SemanticsIn<list<Modifier> semantics> : Only<Semantics, semantics>;
class SpaceIn<list<Modifier> spaces> : Only<Space, spaces>;

defvar SharedSpaces = [_shared, _shared_cta, _shared_cluster];
defvar Reductions   = [_and, _or, _xor, _inc, _dec, _add, _min, _max];

def Ordered      : AnyOf<[_relaxed, _acquire, _release]>;
def MayBeGlobal  : AnyOf<[Not<Space>, _global]>;
def Wide         : AnyOf<[AllOf<[_v8, Of32Bits]>, AllOf<[_v4, Of64Bits]>]>,
                   Called<"a width of 256 bits">;

// The rules of an instruction whose ordering and scope come together or not at all.
multiclass OrderedWithinScope<list<Mnemonic> forms> {
  let Mnemonics = forms in {
    def : Needs<Ordered, Scope, "an ordering holds among the threads of a scope">;
    def : Needs<Scope, Ordered, "only an ordered access has a scope">;
  }
}

// ---- Addresses

// A 32-bit register as a global or generic address asks for 32-bit code, which ptxas cannot make.
def AccessRegister : Either<[
  I64Register,
  When<Not<MayBeGlobal>, I32Register>,
  Unlisted<Either<[I16Register, I8Register, NamedRegistersOf<[reg_u32, reg_u64]>]>>]>;

class AccessAddress<OperandKind symbol> : AddressOf<[MaybeDisplaced<Either<[AccessRegister, symbol]>>]>;
def DataAddress : AccessAddress<SymbolBy<Space>>;

// An address that is read may be marked as the same on every device: `[a].unified`.
class MaybeUnified<OperandKind address>
    : Either<[address, When<MayBeGlobal, Suffixed<address, ["unified"]>>]>;

// An element of an array, `name[1]`, needs no brackets around it.
def ArrayElement : Displaced<When<Not<InParamSpace>, Either<[
  When<MayBeGlobal, sym_global>,
  When<AnyOf<[Not<Space>, InSharedSpace]>, sym_shared>,
  When<AnyOf<[Not<Space>, _local]>, sym_local>,
  When<_const, sym_const>]>>>;

// The newer instructions take a register of 32 or 64 bits in any space.
class WordAddress<list<OperandKind> symbols>
    : AddressOf<[MaybeDisplaced<Either<!listconcat([I64Register, I32Register], symbols)>>]>;
def AsyncAddress : WordAddress<[SymbolBy<Space>]>;

// ---- Sizes, counts and masks, whose type no modifier gives

class CountOperand<OperandKind literal> : Either<[U32Register, literal, LooseU32]>;
class U16Operand<OperandKind literal = IntegerLiteral> : Either<[I16Register, literal]>;

// ---- Vectors of data

// The vectors that fit each type. The elements of one have the same size, and do not mix integers
// with floats; ptxas takes a vector of integers for one of bits, so it fits a float type too.
class DataVectors<list<OperandKind> integers, list<OperandKind> floats,
                  list<OperandKind> special = []> {
  list<OperandKind> I8    = !listconcat([I8Register], integers);
  list<OperandKind> I16   = !listconcat([I16Register], integers);
  list<OperandKind> I32   = !listconcat([U32Register], integers, special);
  list<OperandKind> I64   = !listconcat([I64Register], integers);
  list<OperandKind> F16   = !listconcat([F16Register], floats);
  list<OperandKind> F16x2 = !listconcat([F16x2Register], special);
  list<OperandKind> F32   = !listconcat([F32Register], floats, special);
  list<OperandKind> F64   = !listconcat([F64Register], floats);
}

def UnusedLane     : When<Vector, Sink>;
def UnwrittenLane  : When<Wide, Sink>;
def WrittenVectors : DataVectors<[UnusedLane], [UnusedLane]>;
def ReadVectors    : DataVectors<[IntegerLiteral, UnwrittenLane], [AnyFloatLiteral, UnwrittenLane],
                                 [Unlisted<NamedRegistersOf<[reg_u32, reg_b32]>>]>;

class Lanes<list<OperandKind> elements> : SizedVector<Either<elements>>;

class ExactVector<DataVectors of> : GivenBy<DataType, [
  Fit<[_f32],           Either<[Lanes<of.F32>, Unlisted<Lanes<of.I32>>]>>,
  Fit<[_f64],           Either<[Lanes<of.F64>, Unlisted<Lanes<of.I64>>]>>,
  Fit<[_u32, _s32],     Either<[Lanes<of.I32>, Unlisted<Lanes<of.F16x2>>]>>,
  Fit<[_u64, _s64],     Lanes<of.I64>>,
  Fit<[_b32, _e4m3x4, _e5m2x4], Either<[Lanes<of.I32>, Lanes<of.F32>, Lanes<of.F16x2>]>>,
  Fit<[_b64],           Either<[Lanes<of.I64>, Lanes<of.F64>]>>,
  Fit<[_f16, _e4m3x2, _e5m2x2], Either<[Lanes<of.F16>, Lanes<of.I16>]>>,
  Fit<[_f16x2],         Lanes<of.F16x2>>,
  Fit<[_bf16],          Lanes<[reg_b16]>>,
  Fit<[_bf16x2],        Lanes<[reg_b32]>>,
  Fit<[_e4m3, _e5m2],   Lanes<[reg_b8]>>]>;

// A scalar or a vector, in registers of exactly the type's size.
def ExactResult : Either<[When<Scalar, RegisterOf<>>, ExactVector<WrittenVectors>]>;
def ExactData   : Either<[When<Scalar, ValueOf<>>, ExactVector<ReadVectors>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD
