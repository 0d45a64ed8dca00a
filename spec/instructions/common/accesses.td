// What the instructions that access memory share: their ordering, sizes and counts.

#ifndef NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD
#define NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD

include "instructions/common/addresses.td"

class SemanticsIn<list<Modifier> semantics> : Only<Semantics, semantics>;
class SpaceIn<list<Modifier> spaces> : Only<Space, spaces>;

defvar SharedSpaces = [_shared, _shared_cta, _shared_cluster];
defvar Reductions   = [_and, _or, _xor, _inc, _dec, _add, _min, _max];

def Ordered      : AnyOf<[_relaxed, _acquire, _release]>;
def Wide         : AnyOf<[AllOf<[_v8, Of32Bits]>, AllOf<[_v4, Of64Bits]>]>,
                   Called<"a width of 256 bits">;

// The rules of an instruction whose ordering and scope come together or not at all.
multiclass OrderedWithinScope<list<Mnemonic> forms> {
  let Mnemonics = forms in {
    def : Needs<Ordered, Scope, "an ordering holds among the threads of a scope">;
    def : Needs<Scope, Ordered, "only an ordered access has a scope">;
  }
}

// ---- Sizes, counts and masks, whose type no modifier gives

class CountOperand<OperandKind literal> : Either<[U32Register, literal, LooseU32]>;
def U16Element : Either<[I16Register, IntegerLiteral]>;
class U16Operand<OperandKind literal = IntegerLiteral>
    : Either<[I16Register, literal, Unlisted<Displaced<I16Register>>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_ACCESSES_TD
