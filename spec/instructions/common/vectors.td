// Vectors in braces whose length follows from the modifiers.

#ifndef NVPTX_INSTRUCTIONS_COMMON_VECTORS_TD
#define NVPTX_INSTRUCTIONS_COMMON_VECTORS_TD

include "instructions/common/arithmetic.td"

// A vector has `length` elements if `when` holds.
class Extent<Condition when, int length> {
  Condition When = when;
  int Length = length;
}

class Exactly<int length> : Extent<TdgenAlways, length>;

class VectorBy<OperandKind element, list<Extent> extents>
    : Either<!foreach(extent, extents, When<extent.When, VectorOf<element, extent.Length>>)>;

def FloatWord : Either<[F32Register, FloatLiteral<32>]>;

// ---- ptxas gives a vector one type, so integers, floats and .f16x2 do not mix in it

// Where `when` holds, a vector may also be made of `element`.
class Alike<Condition when, OperandKind element> {
  Condition When = when;
  OperandKind Element = element;
}

class VectorsOf<list<Alike> others, list<Extent> extents>
    : Either<!foreach(other, others, When<other.When, VectorBy<other.Element, extents>>)>;

// An instruction that takes any words has `SomeWord` as its element, and `OtherWords` beside it.
def SomeWord : Described<"a 32-bit register, all of one type", U32Register>;
class OtherWords<Condition when = TdgenAlways> {
  list<Alike> All = [Alike<when, FloatWord>, Alike<when, reg_f16x2>];
}

// The type is .b32, which fits any word, if one element is of that type or two differ.
class BitVector<OperandKind words, OperandKind special> : When<Not<_f64>, Either<[
  Containing<words, Either<[reg_b32, special]>>,
  Containing<Containing<words, U32Register>, IntegerLiteral>,
  Containing<Containing<words, reg_u32>, reg_s32>,
  Containing<Containing<words, reg_f32>, FloatLiteral<64>>]>>;

// ptxas counts a special register as .b32 here, even in a result. An instruction that it expands
// into others takes none.
def SpecialWord : Either<[Special32]>;

def NoOperand : Either<[]>;

// What a vector of .b32 may hold. Where it takes a special register, it takes a predicate too.
class WordRegisters<OperandKind special>
    : Either<[B32Register, special, !if(!eq(special, NoOperand), NoOperand, reg_pred)]>;

class ReadWord<OperandKind special>
    : Either<[WordRegisters<special>, IntegerLiteral,
              !if(!eq(special, NoOperand), FloatLiteral<32>, AnyFloatLiteral)]>;

class SourceVector<OperandKind element, list<Extent> extents, list<Alike> others = [],
                   OperandKind special = SpecialWord>
    : Either<[VectorBy<element, extents>, Unlisted<Either<[
        VectorsOf<others, extents>,
        BitVector<VectorBy<ReadWord<special>, extents>, special>]>>]>;

// `_` discards an element, but not all of them.
class RegistersOrSinks<OperandKind register, list<Extent> extents, OperandKind sink = Sink>
    : Either<[VectorBy<register, extents>,
              Unlisted<Containing<VectorBy<Either<[register, sink]>, extents>, register>>]>;

class OtherResults<list<Alike> others, list<Extent> extents, OperandKind sink>
    : Either<!foreach(other, others,
                      When<other.When, RegistersOrSinks<other.Element, extents, sink>>)>;

class ResultVector<OperandKind register, list<Extent> extents, list<Alike> others = [],
                   OperandKind special = SpecialWord, OperandKind sink = Sink>
    : Either<[RegistersOrSinks<register, extents, sink>, Unlisted<Either<[
        OtherResults<others, extents, sink>,
        BitVector<VectorBy<Either<[WordRegisters<special>, sink]>, extents>, special>]>>]>;

// Where ptxas hands parts of a vector on to other instructions, each part must fit by itself.
class SplitVector<OperandKind element, list<Extent> extents, list<Alike> others = [],
                  OperandKind special = NoOperand>
    : Either<[VectorBy<element, extents>, Unlisted<Either<[
        VectorsOf<others, extents>,
        When<Not<_f64>, Either<[VectorBy<Either<[element, special]>, extents>,
                                Containing<VectorBy<ReadWord<special>, extents>, reg_b32>]>>]>>]>;

class SplitResult<OperandKind register, list<Extent> extents, list<Alike> others,
                  OperandKind special, OperandKind sink>
    : Either<[RegistersOrSinks<register, extents, sink>, Unlisted<Either<[
        OtherResults<others, extents, sink>,
        When<Not<_f64>, Either<[
          VectorBy<Either<[register, special]>, extents>,
          Containing<VectorBy<Either<[WordRegisters<special>, sink]>, extents>, reg_b32>]>>]>>]>;

// Some operands that hold one word are not checked for being scalars.
defvar AnyLength = [Exactly<1>, Exactly<2>, Exactly<4>];

// Vectors of words of any one type.
class SourceWords<list<Extent> extents, OperandKind special = NoOperand>
    : SourceVector<SomeWord, extents, OtherWords<>.All, special>;
class ResultWords<list<Extent> extents, OperandKind special = NoOperand, OperandKind sink = Sink>
    : ResultVector<SomeWord, extents,
                   [Alike<TdgenAlways, reg_f32>, Alike<TdgenAlways, reg_f16x2>], special, sink>;

#endif // NVPTX_INSTRUCTIONS_COMMON_VECTORS_TD
