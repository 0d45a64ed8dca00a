// The addresses that instructions take, by state space.

#ifndef NVPTX_INSTRUCTIONS_COMMON_ADDRESSES_TD
#define NVPTX_INSTRUCTIONS_COMMON_ADDRESSES_TD

include "instructions/common/operands.td"

def MayBeGlobal : AnyOf<[Not<Space>, _global]>;

// ---- Bases

def WordRegister   : Either<[I64Register, U32Register]>;
def NarrowRegister : Unlisted<Either<[I16Register, I8Register]>>;

// Many instructions take an integer register of any size in any space.
def AddressRegister : Either<[WordRegister, NarrowRegister]>;

// In others, a 32-bit global or generic address asks for 32-bit code, which ptxas cannot make.
def AccessRegister : Either<[I64Register, When<Not<MayBeGlobal>, U32Register>, NarrowRegister]>;

// What an address may name in the space of `role`, or a generic one if there is none.
class SymbolBy<ModifierGroup role = Space> : Either<[
  When<Not<role>, Either<[sym_global, sym_shared, sym_local]>>,
  GivenBy<role, [Fit<[_global],       sym_global>,
                 Fit<[InSharedSpace], sym_shared>,
                 Fit<[_local],        Either<[sym_local, IntegerLiteral]>>,
                 Fit<[_const],        sym_const>,
                 Fit<[InParamSpace],  Either<[sym_kernel_param, sym_input_param]>>]>]>;

// ---- Addresses

class MaybeDisplaced<OperandKind base> : Either<[base, Displaced<base>]>;

// `[base]` or `[base+offset]`, where the base is one of `bases`.
class PlainAddressFrom<list<OperandKind> bases>
    : AddressOf<[Either<[Either<bases>, Unlisted<Displaced<Either<bases>>>]>]>;

// Most instructions also take a special register as the base. Stores make ptxas crash.
def SpecialAddress     : Unlisted<AddressOf<[MaybeDisplaced<SpecialBase>]>>;
def WideSpecialAddress : Unlisted<AddressOf<[MaybeDisplaced<SpecialBase64>]>>;

class AddressFrom<list<OperandKind> bases> : Either<[PlainAddressFrom<bases>, SpecialAddress]>;

class AddressIn<list<OperandKind> symbols> : AddressFrom<!listconcat([AddressRegister], symbols)>;
class AddressBy<ModifierGroup role = Space> : AddressIn<[SymbolBy<role>]>;

def GlobalAddress : AddressIn<[sym_global]>;
def SharedAddress : AddressIn<[sym_shared]>;
def DataAddress   : PlainAddressFrom<[AccessRegister, SymbolBy<Space>]>;

// An address that is the second operand may be marked as the same on every device: `[a].unified`.
class MaybeUnified<OperandKind address, OperandKind register = AccessRegister>
    : Either<[address,
              Unlisted<When<MayBeGlobal, Suffixed<PlainAddressFrom<[register]>, ["unified"]>>>]>;

// The newer instructions take a register of 32 or 64 bits in any space.
def PlainAsyncAddress : PlainAddressFrom<[WordRegister, SymbolBy<Space>]>;
def AsyncAddress      : Either<[PlainAsyncAddress, SpecialAddress]>;

// Some of them take a narrower one too, where they name shared memory.
def SignalAddress : AddressFrom<[WordRegister, SymbolBy<Space>,
                                 When<InSharedSpace, NarrowRegister>]>;

// What the instructions take that ptxas expands into others. It does not check the space of a handle.
def StrictAddress : PlainAddressFrom<[I64Register, SymbolBy<Space>, Unlisted<OpaqueHandle>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_ADDRESSES_TD
