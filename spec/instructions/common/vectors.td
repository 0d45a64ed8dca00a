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

def AnyWord     : Either<[B32Register, Unlisted<FloatLiteral<32>>]>;
def IntegerWord : Either<[U32Register, IntegerLiteral]>;
def FloatWord   : Either<[F32Register, FloatLiteral<32>]>;

// ptxas gives a vector one type. With a .b32 register in it that is .b32, which fits any word.
class WordsAmongBits<OperandKind word, list<Extent> extents>
    : Unlisted<When<Not<_f64>, Containing<VectorBy<word, extents>, reg_b32>>>;

def ReadWord    : Either<[B32Register, IntegerLiteral, AnyFloatLiteral,
                          NamedRegistersOf<[reg_u32]>]>;
def WrittenWord : Either<[B32Register, Sink]>;

class SourceVector<OperandKind element, list<Extent> extents>
    : Either<[VectorBy<element, extents>, WordsAmongBits<ReadWord, extents>]>;

// `_` discards an element, but not all of them.
class RegistersOrSinks<OperandKind register, list<Extent> extents>
    : Either<[VectorBy<register, extents>,
              Unlisted<Containing<VectorBy<Either<[register, Sink]>, extents>, register>>]>;

class ResultVector<OperandKind register, list<Extent> extents>
    : Either<[RegistersOrSinks<register, extents>, WordsAmongBits<WrittenWord, extents>]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_VECTORS_TD
