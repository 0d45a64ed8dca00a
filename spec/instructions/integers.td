// Integer arithmetic, with and without the carry flag.

#ifndef NVPTX_INSTRUCTIONS_INTEGERS_TD
#define NVPTX_INSTRUCTIONS_INTEGERS_TD

include "instructions/common/arithmetic.td"

def _cc : ModifierFlag<"cc">;

def IntegerType : TypeIn<IntegerTypes>;
def Int32Type   : TypeIn<[_u32, _s32]>;

defvar IntegerPairTypes = [_u16x2, _s16x2];
defvar IntegerQuadTypes = [_u8x4, _s8x4];

def IntegerPair : AnyOf<IntegerPairTypes>;
def IntegerQuad : AnyOf<IntegerQuadTypes>;

def HasByteArithmetic : OnProcessorsSince<Family107 # Family120, ptx92>;

// ---- Sums

def AddInteger
    : BinaryForm<"add", [_sat, _cc, TypeIn<IntegerTypes # IntegerPairTypes # IntegerQuadTypes>],
                 "Adds integers, and with .cc keeps the carry.">;
def SubInteger : BinaryForm<"sub", [_sat, _cc, TypeIn<IntegerTypes # IntegerQuadTypes>],
                            "Subtracts integers, and with .cc keeps the borrow.">;

def Addc : BinaryForm<"addc", [_sat, _cc, IntegerType], "Adds integers and the carry.">;
def Subc : BinaryForm<"subc", [_sat, _cc, IntegerType], "Subtracts an integer and the borrow.">;

def Sad : TernaryForm<"sad", [IntegerType], "Adds the distance between a and b to c.">;

// ---- Products

def MulLo : BinaryForm<"mul.lo", [IntegerType], "Gives the low half of a product.">;
def MulHi : BinaryForm<"mul.hi", [IntegerType], "Gives the high half of a product.">;

def MadLo : TernaryForm<"mad.lo", [_cc, IntegerType], "Adds c to the low half of a product.">;
def MadHi : TernaryForm<"mad.hi", [_sat, _cc, IntegerType],
                        "Adds c to the high half of a product.">;

def MadcLo : TernaryForm<"madc.lo", [_cc, IntegerType],
                         "Adds c and the carry to the low half of a product.">;
def MadcHi : TernaryForm<"madc.hi", [_sat, _cc, IntegerType],
                         "Adds c and the carry to the high half of a product.">;

def WidenedType : TypeIn<[_u16, _u32, _s16, _s32]>;

class TwiceAsWide<OperandKind for16, OperandKind for32>
    : GivenBy<DataType, [Fit<[_u16, _s16], for16>, Fit<[_u32, _s32], for32>]>;

def MulWide : Form<"mul.wide", [WidenedType], [
  Out<"d", TwiceAsWide<I32Register, I64Register>>, In<"a", ValueOf<>>, In<"b", ValueOf<>>],
  "Gives the whole of a product.">;
def MadWide : Form<"mad.wide", [WidenedType], [
  Out<"d", TwiceAsWide<I32Register, I64Register>>, In<"a", ValueOf<>>, In<"b", ValueOf<>>,
  In<"c", TwiceAsWide<I32Value, I64Value>>],
  "Adds c to the whole of a product.">;

def Mul24Lo : BinaryForm<"mul24.lo", [Int32Type],
                         "Gives the low 32 bits of a product of 24-bit numbers.">;
def Mul24Hi : BinaryForm<"mul24.hi", [Int32Type],
                         "Gives the high 32 bits of a product of 24-bit numbers.">;
def Mad24Lo : TernaryForm<"mad24.lo", [Int32Type], "Adds c to the result of mul24.lo.">;
def Mad24Hi : TernaryForm<"mad24.hi", [_sat, Int32Type], "Adds c to the result of mul24.hi.">;

class CarrylessForm<string spelling, string summary> : Form<spelling, [TypeIn<[_u64, _s64]>], [
  Out<"d", I64Register>,
  In<"a", U64Value>, In<"b", U64Value>, In<"c", U64Value>], summary> {
  let Targets = Since<sm_80, ptx93>;
}

def ClmadLo : CarrylessForm<"clmad.lo", "Gives the low half of a carry-less multiply-add.">;
def ClmadHi : CarrylessForm<"clmad.hi", "Gives the high half of a carry-less multiply-add.">;

class DotProductForm<string spelling, string summary>
    : Form<spelling, [Only<AType, [_u32, _s32]>, Only<BType, [_u32, _s32]>], [
        Out<"d", U32Register>, In<"a", I32Value>, In<"b", I32Value>, In<"c", U32Value>], summary> {
  let Targets = Since<sm_61, ptx50>;
}

def Dp4a   : DotProductForm<"dp4a", "Adds c to the dot product of the bytes of a and b.">;
def Dp2aLo : DotProductForm<"dp2a.lo",
                            "Adds c to the dot product of a's halves and b's low bytes.">;
def Dp2aHi : DotProductForm<"dp2a.hi",
                            "Adds c to the dot product of a's halves and b's high bytes.">;

// ---- Quotients, signs and extremes

// At 16 bits, a function's name makes ptxas crash.
def DividedValue : Either<[
  PlainIf<Not<Of32Bits>>,
  When<Of16Bits, DisplacedValue<!listconcat([AnyVariable], IntegerRegisters)>>]>;

def DivInteger : BinaryForm<"div", [IntegerType], "Divides integers.", DividedValue>;
def Rem        : BinaryForm<"rem", [IntegerType], "Gives the remainder of a division.",
                            DividedValue>;

def AbsInteger : UnaryForm<"abs", [TypeIn<[_s16, _s32, _s64]>], "Gives an integer's magnitude.">;
def NegInteger : UnaryForm<"neg", [TypeIn<[_s16, _s32, _s64, _s8x4]>], "Negates an integer.">;

def OrderedIntegerType : TypeIn<IntegerTypes # IntegerPairTypes # IntegerQuadTypes>;

def MinInteger : BinaryForm<"min", [_relu, OrderedIntegerType], "Picks the smaller integer.">;
def MaxInteger : BinaryForm<"max", [_relu, OrderedIntegerType], "Picks the larger integer.">;

// ---- Rules

def CarryingType : AnyOf<[_u32, _s32, _u64, _s64]>;

let Mnemonics = [AddInteger, SubInteger, Addc, Subc, MadLo, MadHi, MadcLo, MadcHi] in {
  def : Needs<_cc, CarryingType, "only 32-bit and 64-bit arithmetic sets the carry">;
  def : NeedsTarget<AllOf<[_cc, Of64Bits]>, AtLeast<ptx43>>;
}

let Mnemonics = [AddInteger, SubInteger, Addc, Subc, MadHi, MadcHi] in
def : Excludes<_sat, _cc, "a result either saturates or carries">;

let Mnemonics = [Addc, Subc, MadHi, MadcHi, Mad24Hi] in
def : Needs<_sat, _s32, "other types wrap around">;

let Mnemonics = [SubInteger] in
def : Needs<_sat, AnyOf<[_s32, IntegerQuad]>, "other types wrap around">;

let Mnemonics = [AddInteger] in {
  def : Needs<_sat, AnyOf<[_s32, _u32, IntegerPair, IntegerQuad]>, "other types wrap around">;
  def : NeedsTarget<AllOf<[_sat, AnyOf<[_u32, IntegerPair]>]>, HasByteArithmetic>;
}

let Mnemonics = [MinInteger, MaxInteger] in {
  def : Needs<_relu, AnyOf<[_s32, _s16x2, _s8x4]>, "only these are clamped at zero">;
  def : NeedsTarget<_relu, Since<sm_90, ptx80>>;
}

let Mnemonics = [AddInteger, MinInteger, MaxInteger] in
def : NeedsTarget<IntegerPair, Since<sm_90, ptx80>>;

let Mnemonics = [AddInteger, SubInteger, NegInteger, MinInteger, MaxInteger] in
def : NeedsTarget<IntegerQuad, HasByteArithmetic>;

#endif // NVPTX_INSTRUCTIONS_INTEGERS_TD
