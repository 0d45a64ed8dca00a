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

// Words that ptxas passes over on some instructions.
class IgnoresScopes      : Ignores<["cta", "cluster", "gpu", "sys"]>;
class IgnoresOpaqueTypes : Ignores<["pred", "texref", "samplerref", "surfref"]>;

// ---- Addresses

def NarrowRegister : Unlisted<Either<[I16Register, I8Register]>>;

// A 32-bit register as a global or generic address asks for 32-bit code, which ptxas cannot make.
def AccessRegister : Either<[I64Register, When<Not<MayBeGlobal>, U32Register>, NarrowRegister]>;

// `[base]` or `[base+offset]`, where the base is one of `bases`.
class AddressFrom<list<OperandKind> bases>
    : AddressOf<[Either<[Either<bases>, Unlisted<Displaced<Either<bases>>>]>]>;

def DataAddress : AddressFrom<[AccessRegister, SymbolBy<Space>]>;

// An address that is read may be marked as the same on every device: `[a].unified`.
class MaybeUnified<OperandKind address, OperandKind register = AccessRegister>
    : Either<[address,
              Unlisted<When<MayBeGlobal, Suffixed<AddressFrom<[register]>, ["unified"]>>>]>;

// The newer instructions take a register of 32 or 64 bits in any space.
def WordRegister : Either<[I64Register, U32Register]>;
def AsyncAddress : AddressFrom<[WordRegister, SymbolBy<Space>]>;

// Where an operation that names its space signals that it is done.
def SignalAddress : AddressFrom<[WordRegister, SymbolBy<Space>,
                                 When<InSharedSpace, NarrowRegister>]>;

// What the instructions take that ptxas expands into others.
def StrictAddress : AddressFrom<[I64Register, SymbolBy<Space>]>;

// ---- Sizes, counts and masks, whose type no modifier gives

class CountOperand<OperandKind literal> : Either<[U32Register, literal, LooseU32]>;
class U16Operand<OperandKind literal = IntegerLiteral>
    : Either<[I16Register, literal, Unlisted<Displaced<I16Register>>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD
