// Floating-point arithmetic on one type, from half to double precision.

#ifndef NVPTX_INSTRUCTIONS_FLOATS_TD
#define NVPTX_INSTRUCTIONS_FLOATS_TD

include "instructions/common/arithmetic.td"

def _approx  : ModifierFlag<"approx">;
def _oob     : ModifierFlag<"oob">;
def _xorsign : ModifierFlag<"xorsign">;
def _2pi     : ModifierFlag<"2pi">, RustName<"TwoPi">;

def F32Type         : TypeIn<[_f32]>;
def F32OrF64Type    : TypeIn<[_f32, _f64]>;
def F32OrHalfType   : TypeIn<[_f32] # HalfTypes>;
def FloatType       : TypeIn<[_f32, _f64] # HalfTypes>;
def FloatOrPairType : TypeIn<[_f32, _f32x2, _f64] # HalfTypes>;

// ---- Sums and products

defvar SumModifiers = [FloatRoundingMode, _ftz, _sat, FloatOrPairType];

def AddFloat : BinaryForm<"add", SumModifiers, "Adds floats.">;
def SubFloat : BinaryForm<"sub", SumModifiers, "Subtracts floats.">;
def MulFloat : BinaryForm<"mul", SumModifiers, "Multiplies floats.">;

def FmaFloat
    : TernaryForm<"fma", [Mandatory<FloatRoundingMode>, _oob, _ftz, _sat, _relu, FloatOrPairType],
                  "Multiplies and adds, and rounds once.">;
def MadFloat : TernaryForm<"mad", [Mandatory<FloatRoundingMode>, _ftz, _sat, F32OrF64Type],
                           "An older name of fma.">;

def DirectedRounding : AnyOf<[_rz, _rm, _rp]>;
def SaturatingFloat  : AnyOf<[_f32, _f16, _f16x2]>;

let Mnemonics = [AddFloat, SubFloat, MulFloat, FmaFloat, MadFloat] in
def : Needs<_sat, SaturatingFloat, "other types are not clamped to [0, 1]">;

let Mnemonics = [AddFloat, SubFloat, MulFloat] in {
  def : Excludes<DirectedRounding, HalfPrecision, "these round with .rn alone">;
  def : NeedsTarget<AnyBf16, HasFullBf16>;
}

let Mnemonics = [FmaFloat] in {
  def : Excludes<DirectedRounding, AnyF16, "these round with .rn alone">;
  def : Needs<AnyOf<[_relu, _oob]>, HalfPrecision, "wider types have no such variant">;
  def : Excludes<_relu, _sat, ".sat already clamps at zero">;
  def : Excludes<_oob, _ftz, "fma.oob keeps subnormal numbers">;
  def : NeedsTarget<AnyOf<[AnyBf16, _relu]>, Since<sm_80, ptx70>>;
  def : NeedsTarget<_oob, Since<sm_90, ptx81>>;
}

let Mnemonics = [AddFloat, SubFloat, MulFloat, FmaFloat] in {
  def : NeedsTarget<AnyF16, HasF16Arithmetic>;
  def : NeedsTarget<_f32x2, Since<sm_100, ptx86>>;
}

// ---- Signs and classes

def AbsFloat : UnaryForm<"abs", [_ftz, FloatType], "Clears a float's sign.">;
def NegFloat : UnaryForm<"neg", [_ftz, FloatType], "Flips a float's sign.">;
def Copysign : BinaryForm<"copysign", [F32OrF64Type], "Gives b the sign of a.">;

let Mnemonics = [AbsFloat] in
def : NeedsTarget<AnyF16, Since<sm_53, ptx65>>;
let Mnemonics = [NegFloat] in
def : NeedsTarget<AnyF16, Since<sm_53, VoltaPtx>>;
let Mnemonics = [AbsFloat, NegFloat] in
def : NeedsTarget<AnyBf16, Since<sm_80, ptx70>>;

// The manual requires one, but ptxas does not.
def FloatClass : ModifierGroup<"a class of floats">;
defm Class_ : Members<FloatClass, ["finite", "infinite", "number", "notanumber",
                                   "normal", "subnormal"]>;

def Testp : Form<"testp", [FloatClass, F32OrF64Type], [Out<"p", reg_pred>, In<"a", ValueOf<>>],
                 "Tests whether a float is of a class.">;

// ---- Extremes

def HasThreeWayExtremes : Since<sm_100, ptx88>;
def OfMagnitudes        : AllOf<[_abs, Not<_xorsign>]>, Called<".abs without .xorsign">;

class ExtremeForm<string spelling, string summary>
    : Form<spelling, [_ftz, _NaN, _xorsign, _abs, FloatType], [
        Out<"d", RegisterOf<>>, In<"a", ValueOf<>>, In<"b", ValueOf<>>,
        Branches<[Branch<[], Not<OfMagnitudes>>,
                  Branch<[In<"c", OnTargets<HasThreeWayExtremes, F32Value>>],
                         AllOf<[_f32, Not<_xorsign>]>>]>], summary>;

def MinFloat : ExtremeForm<"min", "Picks the smallest of two or three floats.">;
def MaxFloat : ExtremeForm<"max", "Picks the largest of two or three floats.">;

let Mnemonics = [MinFloat, MaxFloat] in {
  def : Excludes<AnyOf<[_NaN, _xorsign, _abs]>, _f64, "doubles take no other modifier">;
  def : Needs<_xorsign, _abs, "the sign is computed apart from the magnitudes">;
  def : Needs<OfMagnitudes, _f32, "it takes three sources; with two, write .xorsign.abs">;
  def : NeedsTarget<AnyOf<[HalfPrecision, _NaN]>, Since<sm_80, ptx70>>;
  def : NeedsTarget<_xorsign, Since<sm_86, ptx72>>;
  def : NeedsTarget<OfMagnitudes, HasThreeWayExtremes>;
}

// ---- Quotients and roots

def Accuracy : MandatoryGroup<"a rounding mode or .approx">;
defm Accuracy_ : Members<Accuracy, ["approx", "rn", "rz", "rm", "rp"]>;

// ptxas expands the rounded operations, but leaves those that round to nearest to its back end.
class RoundedSource<Condition isExpanded>
    : Either<[PlainIf<AllOf<[isExpanded, Not<Accuracy_approx>]>>, When<Accuracy_rn, LooseBits>]>;

def DivFloat : BinaryForm<"div", [Accuracy, _ftz, F32OrF64Type], "Divides floats.",
                          RoundedSource<TdgenAlways>>;
def DivFull  : BinaryForm<"div.full", [_ftz, F32Type],
                          "Approximates a quotient, over the whole range of the type.">;
def Rcp      : UnaryForm<"rcp", [Accuracy, _ftz, F32OrF64Type], "Gives the reciprocal.",
                         RoundedSource<_f64>>;
def Sqrt     : UnaryForm<"sqrt", [Accuracy, _ftz, F32OrF64Type], "Gives the square root.",
                         RoundedSource<_f64>>;
def Rsqrt    : UnaryForm<"rsqrt", [Mandatory<_approx>, _ftz, F32OrF64Type],
                         "Approximates the reciprocal of the square root.">;

let Mnemonics = [DivFloat, Sqrt] in
def : Needs<Accuracy_approx, _f32, "a double is rounded with .rn, .rz, .rm or .rp">;

let Mnemonics = [Rcp] in
def : Needs<AllOf<[Accuracy_approx, _f64]>, _ftz, "the approximation has no subnormal numbers">;

def FlushingFloat : AnyOf<[_f32, _f32x2, _f16, _f16x2]>;

let Mnemonics = [AddFloat, SubFloat, MulFloat, FmaFloat, MadFloat, AbsFloat, NegFloat,
                 MinFloat, MaxFloat, DivFloat, Sqrt] in
def : Needs<_ftz, FlushingFloat, "other types keep their subnormal numbers">;

// ---- Transcendental functions

def Sin  : UnaryForm<"sin", [Mandatory<_approx>, _ftz, _2pi, F32Type], "Approximates the sine.">;
def Cos  : UnaryForm<"cos", [Mandatory<_approx>, _ftz, _2pi, F32Type], "Approximates the cosine.">;
def Lg2  : UnaryForm<"lg2", [Mandatory<_approx>, _ftz, F32Type],
                     "Approximates the logarithm to base 2.">;
def Ex2  : UnaryForm<"ex2", [Mandatory<_approx>, _ftz, F32OrHalfType],
                     "Approximates a power of 2.">;
let Targets = Since<sm_75, ptx70> in
def Tanh : UnaryForm<"tanh", [Mandatory<_approx>, F32OrHalfType],
                     "Approximates the hyperbolic tangent.">;

let Mnemonics = [Sin, Cos] in {
  def : Needs<_2pi, _ftz, "this variant has no subnormal numbers">;
  def : NeedsTarget<_2pi, AtLeast<ptx95>>;
}

let Mnemonics = [Ex2] in {
  def : Excludes<_ftz, AnyF16, "these keep their subnormal numbers">;
  def : Needs<AnyBf16, _ftz, "the approximation has no subnormal numbers">;
  def : NeedsTarget<AnyF16, Since<sm_75, ptx70>>;
}

let Mnemonics = [Ex2, Tanh] in
def : NeedsTarget<AnyBf16, HasFullBf16>;

#endif // NVPTX_INSTRUCTIONS_FLOATS_TD
