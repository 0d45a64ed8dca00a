// A made-up vector unit, whose instructions use every class for roles, forms and operands.

include "tdgen/Intrinsics.td"
include "tdgen/Immediates.td"

def rev1  : TargetVersion<1>;
def rev2  : TargetVersion<2>;
def wren  : TargetProcessor<10>;
def heron : TargetProcessor<20>;
def crane : TargetProcessor<30> { let KnownIn = AtLeast<rev2>; }

def Element : MandatoryGroup<"an element type">;
def byte    : Modifier<Element, "byte">;
def word    : Modifier<Element, "word">;
def real    : Modifier<Element, "real">;
def To      : Role<Element, "the result type">;
def From    : Role<Element, "the source type">;

def Rounding : ModifierGroup<"a rounding mode">;
def even     : Modifier<Rounding, "even">;
def down     : Modifier<Rounding, "down">;

// More than a word of mask, and more than a byte of value.
def Lanes : MandatoryGroup<"a number of lanes">;
foreach count = 1...300 in
  def x#count : Modifier<Lanes, "x"#count>;

def Bank  : MandatoryGroup<"a bank">;
def left  : Modifier<Bank, "left">;
def right : Modifier<Bank, "right">;

def Saturate : ModifierFlag<"sat">;
def Together : ModifierFlag<"all">;
let AddsOperand = "stride" in
def Ahead : ModifierFlag<"ahead">, Hint<1>;

def gpr  : RegisterType<"gpr">;
def fpr  : RegisterType<"fpr">;
def flag : RegisterType<"flag", AtLeast<rev2>>;

def Clock    : NamedRegister<"$clock", gpr, AtLeast<heron>, "Counts cycles.">;
def Zero     : NamedRegister<"$zero", gpr>;
def Position : NamedRegister<"$position", gpr, AllOf<[]>, "Where the unit is.", 2>;

def Label : SymbolKind<"label", "a label">;
def Data  : SymbolKind<"data", "a variable">;

def Integers : AnyOf<[byte, word]>, Called<"an integer type">;

class Register<ModifierGroup role> : GivenBy<role, [Fit<[Integers], gpr>, Fit<[real], fpr>]>;
class Value<ModifierGroup role> : GivenBy<role, [
  Fit<[byte], Either<[gpr, IntegerRange<0, 256>]>>,
  Fit<[word], Either<[gpr, NamedRegistersOf<[gpr]>, IntegerLiteral]>>,
  Fit<[real], Either<[fpr, FloatLiteral<32>, Unlisted<FloatLiteral<64>>]>>,
]>;

def Offset  : IntegerWith<[RangeIfConstant<Itself, -64, 64>, MultipleOf<Itself, 4, "words are aligned">]>;
def Base    : Described<"a base", Either<[gpr, Data]>>;
def Address : AddressOf<[Either<[Base, Displaced<Base, Offset>]>]>;
def Test    : Either<[flag, Prefixed<"!", flag>]>;

def Convert : Form<"convert", [Rounding, To, From],
                   [Out<"d", Register<To>>, In<"a", Value<From>>], "Changes the type.">;
let Mnemonics = [Convert] in {
  def : Needs<AllOf<[Is<To, [Integers]>, Is<From, [real]>]>, Rounding, "a real need not be whole">;
  def : LegalTuples<[To, From], [[[word], [byte, real]], [[byte, real], [word]]],
                    "a conversion goes through a word">;
  def : NeedsTarget<byte, AtLeast<rev2>>;
}

defvar Sum = [Out<"d", Register<Element>>, In<"a", Value<Element>>, In<"b", Value<Element>>];
def AddInteger : Form<"add", [Saturate, Only<Element, [byte, word]>], Sum>;
def AddReal    : Form<"add", [Mandatory<Rounding>, Only<Element, [real]>],
                      Sum # [Maybe<[In<"c", OnTargets<AtLeast<heron>, fpr, "wren has two ports">>], even>]>;

let Mnemonics = [AddInteger] in
def : Ignores<["legacy", "down"]>;
def : Repeatable<[Saturate, even]>;

let Mnemonics = [Convert] in
def : IgnoresIf<Not<Rounding>, ["byte", "exact"], after = From>;

def Compare : Form<"compare", [Optional<Element>], [
  Out<"p", Either<[flag, PairOf<flag, Either<[flag, Sink]>>]>>,
  In<"a", Either<[gpr, Suffixed<gpr, ["b[0-3]", "low"]>]>>,
]>;

def Gather : Form<"lanes.gather", [Mandatory<Together>, Ahead, Bank, Lanes], [
  InOut<"d", Either<!foreach(count, [1, 2, 70, 300],
                             When<!cast<Modifier>("x"#count), VectorOf<gpr, count>>)>>,
  In<"address", Address>,
  If<Ahead, [In<"stride", IntegerIn<[4, 8]>>]>,
]> {
  let Targets = AtLeast<heron>;
}
let Mnemonics = [Gather] in {
  def : LegalTuples<[Bank, Lanes], [[[left], [x1, x2, x70]], [[right], [x1, x300]]], "each bank has its ports">;
  def : Excludes<Ahead, x300, "a whole row leaves nothing to read ahead">;
  def : SameInFunction<Bank, "a function keeps to one bank">;
}

def Spread : Form<"lanes.spread::wide", [Lanes], [
  In<"a", Containing<VectorOf<Either<[gpr, NamedRegistersOf<[gpr]>, Sink]>, 2>, gpr>>,
  In<"place", Either<[AddressOf<[Data, VectorOf<NamedRegistersOf<[gpr]>, 2>]>, Zero,
                      TupleOf<[gpr, IntegerLiteral]>]>>,
]>;

def Jump : Form<"jump", [], [Branches<[
  Branch<[In<"target", Label>, Maybe<[In<"test", Test>]>]>,
  Branch<[In<"callee", gpr>, In<"arguments", ListOf<Either<[gpr, fpr]>>>]>,
]>]>;
