// Logic, shifts, and the counting, moving and permuting of bits.

#ifndef NVPTX_INSTRUCTIONS_BITS_TD
#define NVPTX_INSTRUCTIONS_BITS_TD

include "instructions/common/arithmetic.td"

def B32Type     : TypeIn<[_b32]>;
def WideBitType : TypeIn<[_b32, _b64]>;

// ---- Logic

def LogicType : TypeIn<[_pred] # BitTypes>;

def And  : BinaryForm<"and", [LogicType], "Keeps the bits that are set in both sources.">;
def Or   : BinaryForm<"or", [LogicType], "Keeps the bits that are set in either source.">;
def Xor  : BinaryForm<"xor", [LogicType], "Keeps the bits in which the sources differ.">;
def Not  : UnaryForm<"not", [LogicType], "Inverts every bit.">;
def Cnot : UnaryForm<"cnot", [TypeIn<BitTypes>], "Gives 1 for zero, and 0 for anything else.">;

def Lop3Result : Either<[B32Register, Sink]>;

let Targets = Since<sm_50, ptx43> in
def Lop3 : Form<"lop3", [Only<BooleanOperation, [Boolean_and, Boolean_or]>, B32Type], [
  Out<"d", Either<[When<Not<BooleanOperation>, Lop3Result>,
                   When<BooleanOperation, PairOf<Lop3Result, reg_pred>>]>>,
  In<"a", B32Value>, In<"b", B32Value>, In<"c", B32Value>, In<"table", IntegerLiteral>,
  If<BooleanOperation, [In<"q", PredicateValue>]>],
  "Applies a truth table to the bits of three sources.">;

let Mnemonics = [Lop3] in
def : NeedsTarget<BooleanOperation, Since<sm_70, ptx82>>;

// ---- Shifts

class ShiftForm<string spelling, list<Modifier> types, string summary>
    : Form<spelling, [TypeIn<types>],
           [Out<"d", RegisterOf<>>, In<"a", ValueOf<>>, In<"amount", U32Value>], summary>;

def Shl : ShiftForm<"shl", BitTypes, "Shifts left.">;
def Shr : ShiftForm<"shr", BitTypes # IntegerTypes,
                    "Shifts right, and repeats the sign of a signed type.">;

class FunnelShiftForm<string spelling, string summary> : Form<spelling, [Overrange, B32Type], [
  Out<"d", B32Register>, In<"low", B32Value>, In<"high", B32Value>, In<"amount", U32Value>],
  summary> {
  let Targets = AtLeast<sm_32>;
}

def ShfL : FunnelShiftForm<"shf.l", "Shifts two words left as one, and gives the high word.">;
def ShfR : FunnelShiftForm<"shf.r", "Shifts two words right as one, and gives the low word.">;

// ---- Counting and finding

def _shiftamt : ModifierFlag<"shiftamt">;

def WideIntegerType : TypeIn<[_u32, _u64, _s32, _s64]>;

class CountingForm<string spelling, list<ModifierChoice> takes, string summary>
    : Form<spelling, takes, [Out<"d", U32Register>, In<"a", ValueOf<>>], summary>;

def Popc  : CountingForm<"popc", [WideBitType], "Counts the bits that are set.">;
def Clz   : CountingForm<"clz", [WideBitType], "Counts the zeros above the highest set bit.">;
def Bfind : CountingForm<"bfind", [_shiftamt, WideIntegerType],
                         "Finds the highest bit that differs from the sign.">;

let Targets = AtLeast<VoltaPtx> in
def Fns : UniformForm<"fns", [B32Type], ["mask", "base", "offset"],
                      "Finds a set bit, by counting set bits from a base.">;

// ---- Fields

def FieldBound : Either<[U32Register, IntegerRange<0, 256>, LooseU32]>;

def Bfe : Form<"bfe", [WideIntegerType], [
  Out<"d", RegisterOf<>>, In<"a", ValueOf<>>,
  In<"position", FieldBound>, In<"length", FieldBound>],
  "Extracts a field of bits, and extends it.">;

def Bfi : Form<"bfi", [WideBitType], [
  Out<"d", RegisterOf<>>, In<"a", ValueOf<>>, In<"b", ValueOf<>>,
  In<"position", FieldBound>, In<"length", FieldBound>],
  "Replaces a field of b with the low bits of a.">;

let Targets = Since<sm_70, ptx76> in {
  def Bmsk : Form<"bmsk", [Overrange, B32Type], [
    Out<"d", U32Register>, In<"position", U32Value>, In<"length", U32Value>],
    "Makes a run of set bits.">;

  def Szext : Form<"szext", [Overrange, TypeIn<[_u32, _s32]>], [
    Out<"d", I32Register>, In<"a", I32Value>, In<"length", U32Value>],
    "Extends the low bits of a, by sign or by zero.">;
}

// ---- Permutations

def Brev : UnaryForm<"brev", [WideBitType], "Reverses the order of the bits.">;

def PermuteMode : ModifierGroup<"a pattern of bytes">;
defm Permute_ : Members<PermuteMode, ["f4e", "b4e", "rc8", "ecl", "ecr", "rc16"]>;

def Prmt : UniformForm<"prmt", [B32Type, PermuteMode], ["a", "b", "selector"],
                       "Picks four of the eight bytes of a and b.">;

#endif // NVPTX_INSTRUCTIONS_BITS_TD
