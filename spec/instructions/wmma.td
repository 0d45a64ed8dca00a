// Matrix products of a warp on fragments whose layout is hidden, with their loads and stores.

#ifndef NVPTX_INSTRUCTIONS_WMMA_TD
#define NVPTX_INSTRUCTIONS_WMMA_TD

include "instructions/common/matrices.td"

defvar WmmaShapes = [_m16n16k16, _m8n32k16, _m32n8k16];

// Every .f16 factor fills eight registers, with its elements repeated.
defvar HalfFactorLength = Extent<_f16, 8>;

def WmmaHalves : ProductTable<[Product<WmmaShapes, [_f16], 2, InHalves # InSingles>]>;

defvar OtherWmmaFloats = [
  Product<WmmaShapes,  [_bf16], 2, InSingles>,
  Product<[_m16n16k8], [_tf32], 1, InSingles>,
  Product<[_m8n8k4],   [_f64],  1, InDoubles>];

defvar WmmaIntegerProducts = [
  Product<WmmaShapes, [_u8], 4, InIntegers>,
  Product<WmmaShapes, [_s8], 4, InIntegers>,
  Product<[_m8n8k32], [_u4], 8, InIntegers>,
  Product<[_m8n8k32], [_s4], 8, InIntegers>];

def WmmaFloats   : ProductTable<OtherWmmaFloats>;
def WmmaIntegers : ProductTable<WmmaIntegerProducts>;
def WmmaBits     : ProductTable<[Product<[_m8n8k128], [_b1], 32, InIntegers>]>;

def WmmaTyped : ProductTable<OtherWmmaFloats # WmmaIntegerProducts # WmmaBits.Products>;
def WmmaAll   : ProductTable<WmmaHalves.Products # WmmaTyped.Products>;

// ptxas also moves .f32 accumulators in the shapes that only integers can multiply.
def WmmaAccumulators : ProductTable<[
  Product<WmmaShapes,            [], 1, InHalves # InSingles # InIntegers>,
  Product<[_m16n16k8],           [], 1, InSingles>,
  Product<[_m8n8k4],             [], 1, InDoubles>,
  Product<[_m8n8k32, _m8n8k128], [], 1, InIntegers # InSingles>]>;

def SubByteShape : AnyOf<[_m8n8k32, _m8n8k128]>, Called<"a shape for elements under 8 bits">;

class WmmaForm<string spelling, list<ModifierChoice> takes, list<OperandItem> operands,
               string summary, list<ModifierChoice> before = []>
    : Form<"wmma." # spelling, before # [Mandatory<_sync>, _aligned] # takes, operands, summary> {
  let Targets = AtLeast<sm_70>;
}

// ---- Loads and stores

def WmmaAddress : In<"address", AsyncAddress>;
def WmmaSource  : In<"address", MaybeUnified<AsyncAddress, WordRegister>>;
def WmmaStride  : Maybe<[In<"stride", U32Value>]>;

class WmmaMove<string spelling, list<Modifier> types, list<OperandItem> operands, string summary>
    : WmmaForm<spelling, [MatrixLayout, Only<MatrixShape, WmmaAll.Shapes>,
                          Only<Space, [_global, _shared, _shared_cta]>, TypeIn<types>],
               operands # [WmmaStride], summary>;

def LoadedFactor : GivenBy<DataType, [
  Fit<[_f16], F16x2Register>, Fit<[_bf16, _tf32], reg_b32>, Fit<[_f64], F64Register>,
  Fit<Integers8, U32Register>, Fit<Integers4 # [_b1], SomeWord>]>;

class WmmaFactorLoad<string matrix> : WmmaMove<"load." # matrix, WmmaAll.Factors, [
  Out<"d", ResultVector<LoadedFactor, [HalfFactorLength]
                                      # FactorLengths<WmmaTyped, DataType, !eq(matrix, "a")>.All,
                        [Alike<SubByteShape, reg_f32>, Alike<SubByteShape, reg_f16x2>], NoOperand>>,
  WmmaSource], "Loads the fragments of the factor " # !toupper(matrix) # ".">;

def WmmaLoadA : WmmaFactorLoad<"a">;
def WmmaLoadB : WmmaFactorLoad<"b">;

defvar MovedAccumulatorLengths = AccumulatorLengths<WmmaAccumulators, DataType>.All;

def WmmaLoadC : WmmaMove<"load.c", WmmaAccumulators.Results, [
  Out<"d", ResultVector<AccumulatorRegister<DataType>, MovedAccumulatorLengths, [], NoOperand>>,
  WmmaSource],
  "Loads the fragments of the addend C.">;

def WmmaStoreD : WmmaMove<"store.d", WmmaAccumulators.Results, [
  WmmaAddress, In<"d", SourceVector<AccumulatorValue<DataType>, MovedAccumulatorLengths,
                                    [SinglesAsDoubles], NoOperand>>],
  "Stores the fragments of the result D.">;

let Mnemonics = [WmmaLoadA, WmmaLoadB] in
def : LegalTuples<[MatrixShape, DataType],
                  !foreach(row, WmmaAll.Products, [row.Shapes, row.Factors]<list<Condition>>),
                  "k is 16 for types of 8 or 16 bits, 8 for .tf32, 4 for .f64, 32 for 4-bit types "
                  "and 128 for .b1">;

let Mnemonics = [WmmaLoadA] in
def : Needs<SubByteShape, _row, "such elements are packed along k">;

let Mnemonics = [WmmaLoadB] in
def : Needs<SubByteShape, _col, "such elements are packed along k">;

let Mnemonics = [WmmaLoadC, WmmaStoreD] in
def : LegalTuples<[MatrixShape, DataType],
                  !foreach(row, WmmaAccumulators.Products,
                           [row.Shapes, ProductTable<[row]>.Results]<list<Condition>>),
                  ".f64 goes with .m8n8k4, .f16 needs a k of 16, and .s32 a k of 16 or more">;

// ---- Products

def WmmaFactor : GivenBy<AType, [
  Fit<[_bf16, _tf32], reg_b32>, Fit<[_f64], DoubleWord>,
  Fit<Integers8 # Integers4 # [_b1], U32Register>,
  // ptxas takes a literal where it expands the product.
  Fit<Integers8, Unlisted<OnTargets<Before<sm_80>, IntegerLiteral>>>,
  Fit<Integers4, Unlisted<OnTargets<AtLeast<sm_90>, IntegerLiteral>>>]>;

def WidenedAddend  : AllOf<[Is<DType, [_f32]>, Is<CType, [_f16]>]>;
def NarrowedResult : AllOf<[Is<DType, [_f16]>, Is<CType, [_f32]>]>;

// Where ptxas takes the elements of a register apart, it takes no special register.
def SpecialFactor : Either<[When<Not<_s32>, SpecialWord>,
                            When<Is<AType, Integers8>, OnTargets<AtLeast<sm_80>, SpecialWord>>]>;
def SpecialAddend : Either<[When<Not<AnyOf<[SubByteShape, WidenedAddend]>>, SpecialWord>,
                            When<SubByteShape, OnTargets<Before<sm_90>, SpecialWord>>]>;

// A literal may stand beside a register, unless `isSplit` leaves it alone in its part.
class FactorVector<list<Extent> extents, Condition isSplit> : Either<[
  When<AllOf<[Is<AType, Integers8>, Not<isSplit>]>,
       Unlisted<Containing<VectorBy<IntegerWord, extents>, U32Register>>>,
  SplitVector<WmmaFactor, extents, [SinglesAsDoubles], SpecialFactor>]>;

class WmmaFactors<ProductTable table, ModifierGroup role, bit isA>
    : FactorVector<FactorLengths<table, role, isA>.All, AnyOf<!if(isA, [], [_m16n16k16])>>;

class WmmaProduct<ProductTable table, list<ModifierChoice> takes, string summary,
                  list<ModifierChoice> before = [],
                  OperandKind a = WmmaFactors<table, AType, true>,
                  OperandKind b = WmmaFactors<table, BType, false>,
                  OperandKind special = SpecialWord, OperandKind sink = When<Not<_tf32>, Sink>>
    : WmmaForm<"mma", [ALayout, BLayout, Only<MatrixShape, table.Shapes>] # takes, [
        Out<"d", SplitResult<AccumulatorRegister<DType>, AccumulatorLengths<table, DType>.All,
                             [Alike<_f64, I64Register>], special, sink>>,
        In<"a", a>, In<"b", b>,
        In<"c", SplitVector<AccumulatorValue<CType>, AccumulatorLengths<table, CType>.All,
                            [IntegersAsDoubles, SinglesAsDoubles], SpecialAddend>>],
      summary, before>;

def HalfFactor : SplitVector<F16x2Register, [Exactly<HalfFactorLength.Length>], [], SpecialWord>;

def WmmaMmaHalf : WmmaProduct<WmmaHalves,
  [Only<DType, [_f16, _f32]>, Only<CType, [_f16, _f32]>, _satfinite],
  "Multiplies two matrices of .f16 and adds a third.", a = HalfFactor, b = HalfFactor,
  special = When<Not<NarrowedResult>, SpecialWord>,
  sink = OnTargets<AtLeast<sm_80>, Sink>>;

def WmmaMmaFloat : WmmaProduct<WmmaFloats,
  !listconcat([Only<Rounding, [_rn, _rz, _rm, _rp]>], WmmaFloats.Types),
  "Multiplies two matrices of .bf16, .tf32 or .f64 and adds a third.">;

def WmmaMmaInteger : WmmaProduct<WmmaIntegers, WmmaIntegers.Types # [_satfinite],
  "Multiplies two matrices of narrow integers and adds a third.">;

def WmmaMmaBits : WmmaProduct<WmmaBits, WmmaBits.Types,
  "Combines rows and columns of single bits, and adds the counts of set bits to a matrix.",
  [Only<BitOperation, [_xor, _and]>, Only<BitSum, [_popc]>]>;

let Mnemonics = [WmmaMmaHalf] in
def : NeedsTarget<_satfinite, Before<ptx65>, "floats can no longer be saturated">;

let Mnemonics = [WmmaMmaFloat] in {
  def : LegalProducts<WmmaFloats,
    "k is 16 for .bf16 and 8 for .tf32, which are summed in .f32, and 4 for .f64">;
  def : Needs<Rounding, _f64, "the other types have no choice of rounding">;
}

let Mnemonics = [WmmaMmaInteger] in
def : LegalProducts<WmmaIntegers, "a and b have one type; k is 16 at 8 bits and 32 at 4 bits">;

let Mnemonics = [WmmaMmaInteger, WmmaMmaBits] in
def : Needs<SubByteShape, RowByColumn, "such elements are packed along k">;

let Mnemonics = [WmmaMmaBits] in
def : NeedsTarget<_and, Since<sm_80, ptx71>>;

// ---- Targets

defvar WmmaMoves = [WmmaLoadA, WmmaLoadB, WmmaLoadC, WmmaStoreD]<Mnemonic>;

def OblongShape     : AnyOf<[_m8n32k16, _m32n8k16]>;
def IntegerMatrices : AnyOf<[_u8, _s8, _s32]>, Called<"integer matrices">;

let Mnemonics = WmmaMoves # [WmmaMmaHalf, WmmaMmaFloat, WmmaMmaInteger, WmmaMmaBits] in {
  def : NeedsTarget<_aligned, AtLeast<ptx63>>;
  def : NeedsTarget<Not<_aligned>, Before<ptx63>, "later versions need .aligned">;
}

let Mnemonics = WmmaMoves # [WmmaMmaHalf] in
def : NeedsTarget<OblongShape, AtLeast<ptx61>>;

let Mnemonics = WmmaMoves # [WmmaMmaInteger] in
def : NeedsTarget<IntegerMatrices, Since<sm_72, ptx63>>;

let Mnemonics = WmmaMoves # [WmmaMmaInteger, WmmaMmaBits] in
def : NeedsTarget<SubByteShape, Since<sm_75, ptx63>>;

def LaterWmmaFloats : AnyOf<[_bf16, _m16n16k8, _m8n8k4]>, Called<".bf16, .tf32 or .f64">;

let Mnemonics = WmmaMoves # [WmmaMmaFloat] in
def : NeedsTarget<LaterWmmaFloats, Since<sm_80, ptx70>>;

#endif // NVPTX_INSTRUCTIONS_WMMA_TD
