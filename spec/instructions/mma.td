// Matrix products that a warp computes from fragments in its registers.

#ifndef NVPTX_INSTRUCTIONS_MMA_TD
#define NVPTX_INSTRUCTIONS_MMA_TD

include "instructions/common/matrices.td"

// ---- What all forms share

// For some targets, ptxas expands these products into others, and is then stricter.
def ExpandedFloats   : AllOf<[Is<AType, Floats8>, Is<BType, Floats8>, Not<_block_scale>]>;
def ExpandedNibbles  : Is<AType, Integers4 # [_b1]>;
def ExpandedDoubles  : AllOf<[_f64, Not<_m8n8k4>]>;
def ExpandedQuadPair : AllOf<[_f16, _m8n8k4]>;

class IfNative<OperandKind kind> : Either<[
  When<Not<AnyOf<[ExpandedFloats, ExpandedNibbles, ExpandedDoubles, ExpandedQuadPair, _m8n8k16]>>,
       kind>,
  When<ExpandedFloats,   OnTargets<AnyOf<[Before<sm_90>, AtLeast<sm_120>]>, kind>>,
  When<ExpandedQuadPair, OnTargets<Before<sm_80>, kind>>,
  When<ExpandedNibbles,  OnTargets<Before<sm_90>, kind>>,
  When<AnyOf<[ExpandedDoubles, _m8n8k16]>, OnTargets<Before<sm_100>, kind>>]>;

// From sm_100 on, it sorts the metadata of these, and A with it.
def IsSorted : AllOf<[_sp, Is<AType, Integers8 # [_f16]>]>;

class IfUnsorted<OperandKind kind>
    : Either<[When<Not<IsSorted>, kind>, OnTargets<Before<sm_100>, kind>]>;

def NativeSpecial  : IfNative<SpecialWord>;
def IntegerResults : Alike<_f64, IfNative<I64Register>>;
def DiscardedLane  : Either<[When<Not<AnyOf<[ExpandedFloats, _f64]>>, Sink>, IfNative<Sink>]>;

// Where `isUntyped` holds, ptxas takes any words for a factor.
class MmaFragments<ProductTable table, OperandKind factor, Condition isUntyped, int sparsity = 1,
                   list<Alike> accumulators = []> {
  defvar doubles = [IntegersAsDoubles, SinglesAsDoubles];
  defvar factors = doubles # OtherWords<isUntyped>.All;
  defvar element = Either<[When<Not<isUntyped>, factor>, When<isUntyped, SomeWord>]>;
  defvar specialFactor = Either<[When<ExpandedFloats, SpecialWord>, NativeSpecial]>;
  list<OperandItem> All = [
    Out<"d", ResultVector<AccumulatorRegister<DType>, AccumulatorLengths<table, DType>.All,
                          [IntegerResults] # accumulators, NativeSpecial, DiscardedLane>>,
    In<"a", SourceVector<element, FactorLengths<table, AType, true, sparsity>.All, factors,
                         IfUnsorted<specialFactor>>>,
    In<"b", SourceVector<element, FactorLengths<table, BType, false>.All, factors,
                         specialFactor>>,
    In<"c", SourceVector<AccumulatorValue<CType>, AccumulatorLengths<table, CType>.All,
                         doubles # accumulators, NativeSpecial>>];
}

def Never : AnyOf<[]>;

defvar RowCol = [Only<ALayout, [_row]>, Only<BLayout, [_col]>]<ModifierChoice>;

class MmaForm<ProductTable table, list<ModifierChoice> options, list<OperandItem> operands,
              string summary, list<ModifierChoice> before = [], list<ModifierChoice> after = []>
    : Form<"mma", before # SyncAligned # [Only<MatrixShape, table.Shapes>] # options # table.Types
                  # after, operands, summary>;

// ptxas takes the kinds of block scaling without it, on 8-bit floats.
def UnscaledKind : Only<ElementKind, [_kind_f8f6f4] # ScaledKinds>;

// ---- Dense products

def DenseFloats : ProductTable<[
  Product<[_m8n8k4],                               [_f16],     2, InHalves # InSingles
                                                                  # [[_f32, _f16]], threads = 8>,
  Product<[_m16n8k8, _m16n8k16],                   [_f16],     2, InHalves # InSingles>,
  Product<[_m16n8k8, _m16n8k16],                   [_bf16],    2, InSingles>,
  Product<[_m16n8k4, _m16n8k8],                    [_tf32],    1, InSingles>,
  Product<[_m16n8k16],                             Floats8,    4, InHalves # InSingles>,
  Product<[_m16n8k32],                             Floats8To4, 4, InHalves # InSingles>,
  Product<[_m8n8k4, _m16n8k4, _m16n8k8, _m16n8k16], [_f64],    1, InDoubles>]>;

def DenseIntegers : ProductTable<[
  Product<[_m8n8k16, _m16n8k16, _m16n8k32], Integers8, 4, InIntegers>,
  Product<[_m8n8k32, _m16n8k32, _m16n8k64], Integers4, 8, InIntegers>]>;

def DenseBits : ProductTable<[Product<[_m8n8k128, _m16n8k128, _m16n8k256], [_b1], 32, InIntegers>]>;

def DenseFloatFactor : GivenBy<AType, [
  Fit<[_f16], F16x2Register>, Fit<[_bf16, _tf32], reg_b32>, Fit<[_f64], DoubleWord>]>;

let Targets = Since<sm_70, ptx64> in
def MmaFloat : MmaForm<DenseFloats,
  [ALayout, BLayout, UnscaledKind, Only<Rounding, [_rn, _rz, _rm, _rp]>],
  MmaFragments<DenseFloats, DenseFloatFactor, Is<AType, Floats8To4>>.All,
  "Multiplies two matrices of floats and adds a third.">;

let Targets = Since<sm_75, ptx65> in
def MmaInteger : MmaForm<DenseIntegers, RowCol # [_satfinite],
  MmaFragments<DenseIntegers, U32Register, Not<_m8n8k16>>.All,
  "Multiplies two matrices of narrow integers and adds a third.">;

let Targets = Since<sm_75, ptx70> in
def MmaBits : MmaForm<DenseBits, RowCol, MmaFragments<DenseBits, U32Register, TdgenAlways>.All,
  "Combines rows and columns of single bits, and adds the counts of set bits to a matrix.",
  after = [Only<BitOperation, [_xor, _and]>, Only<BitSum, [_popc]>]>;

def SixteenRows : AnyOf<[_m16n8k4, _m16n8k8, _m16n8k16, _m16n8k32, _m16n8k64, _m16n8k128,
                         _m16n8k256]>, Called<"a shape with 16 rows">;
def HalfResult  : Is<DType, [_f16]>, Called<"an .f16 result">;

let Mnemonics = [MmaFloat] in {
  def : LegalProducts<DenseFloats,
    "k is 8 or 16 for 16-bit floats, 4 or 8 for .tf32, 32 for narrower floats (or 16 at 8 bits) "
    "and up to 16 for .f64; .m8n8k4 is for .f16 and .f64; c and d have one type">;
  def : Needs<Not<AllOf<[_m8n8k4, _f16]>>, RowByColumn, "only .m8n8k4 of .f16 has other layouts">;
  def : Needs<Rounding, _f64, "the other types have no choice of rounding">;

  def : NeedsTarget<_m16n8k8, Since<sm_75, ptx65>>;
  def : NeedsTarget<AnyOf<[_m16n8k16, _bf16, _tf32, _f64]>, Since<sm_80, ptx70>>;
  def : NeedsTarget<AllOf<[_f64, SixteenRows]>, AtLeast<sm_90>>;
  def : NeedsTarget<AllOf<[EightBitFloats, AnyOf<[_m16n8k16, HalfResult]>]>, AtLeast<ptx87>>;
}

let Mnemonics = [MmaInteger] in
def : LegalProducts<DenseIntegers,
  "8-bit factors take .m8n8k16, .m16n8k16 or .m16n8k32, and 4-bit factors twice that k">;

let Mnemonics = [MmaInteger, MmaBits] in
def : NeedsTarget<SixteenRows, Since<sm_80, ptx70>>;

let Mnemonics = [MmaBits] in
def : NeedsTarget<_and, Since<sm_80, ptx71>>;

// ---- Sparse products

def SparseFloats : ProductTable<[
  Product<[_m16n8k16, _m16n8k32], [_f16],     2, InHalves # InSingles>,
  Product<[_m16n8k16, _m16n8k32], [_bf16],    2, InSingles>,
  Product<[_m16n8k8, _m16n8k16],  [_tf32],    1, InSingles>,
  Product<[_m16n8k64],            Floats8To4, 4, InHalves # InSingles>]>;

def SparseIntegers : ProductTable<[
  Product<[_m16n8k32, _m16n8k64],  Integers8, 4, InIntegers>,
  Product<[_m16n8k64, _m16n8k128], Integers4, 8, InIntegers>]>;

// Of every four threads, one, two or all hold metadata. The selector says which.
def FourSelectors : AnyOf<[AllOf<[_m16n8k16, Is<AType, [_f16, _bf16]>]>, _m16n8k8,
                           AllOf<[_m16n8k32, Is<AType, [_f16]>, _f32]>]>;
def OneSelector   : AnyOf<[_m16n8k128, AllOf<[_m16n8k64, Not<AnyOf<Integers4>>]>]>;

def SparseMetadata : Either<[
  When<ExpandedFloats, Either<[I32Register, LooseU32]>>,
  When<Not<ExpandedFloats>, Either<[B32Register, Unlisted<FloatLiteral<32>>]>>,
  Unlisted<IfUnsorted<IfNative<OpaqueWord>>>]>;

defvar SparseOperands = [
  In<"metadata", SparseMetadata>,
  In<"selector", Either<[
    When<FourSelectors, IntegerRange<0, 4>>, When<OneSelector, IntegerIn<[0]>>,
    When<Not<AnyOf<[FourSelectors, OneSelector]>>, IntegerRange<0, 2>>]>>]<OperandItem>;

// Next to factors of 16 bits or more, ptxas takes any word for an .f32.
def UntypedSingles : AllOf<[_f32, Is<AType, [_f16, _bf16, _tf32]>]>;

let Targets = Since<sm_80, ptx71> in {
  def MmaSparseFloat : MmaForm<SparseFloats, RowCol # [UnscaledKind],
    MmaFragments<SparseFloats, F16x2Register, Not<Is<AType, [_f16]>>, 2,
                 [Alike<UntypedSingles, U32Register>, Alike<UntypedSingles, reg_f16x2>]>.All
      # SparseOperands,
    "Multiplies a sparse matrix of floats by a dense one and adds a third.",
    before = [Mandatory<Sparsity>]>;

  def MmaSparseInteger : MmaForm<SparseIntegers, RowCol # [_satfinite],
    MmaFragments<SparseIntegers, U32Register, TdgenAlways, 2>.All # SparseOperands,
    "Multiplies a sparse matrix of narrow integers by a dense one and adds a third.",
    before = [Mandatory<Sparsity>]>;
}

let Mnemonics = [MmaSparseFloat] in {
  def : LegalProducts<SparseFloats,
    "k is 16 or 32 for 16-bit floats, 8 or 16 for .tf32 and 64 for narrower floats; "
    "c and d have one type">;
  def : Needs<AnyOf<[ElementKind, AllOf<[EightBitFloats, HalfResult]>]>, _sp_ordered_metadata,
              "the newer forms need the indices in order">;
  def : NeedsTarget<AllOf<[EightBitFloats, HalfResult]>, InFamily120>;
}

let Mnemonics = [MmaSparseInteger] in
def : LegalProducts<SparseIntegers,
  "8-bit factors take .m16n8k32 or .m16n8k64, and 4-bit factors twice that k">;

let Mnemonics = [MmaSparseFloat, MmaSparseInteger] in
def : NeedsTarget<_sp_ordered_metadata, AtLeast<ptx85>>;

let Mnemonics = [MmaFloat, MmaSparseFloat] in {
  def : Needs<NarrowerFloats, _kind_f8f6f4, "it says that each element is padded to 8 bits">;
  def : Needs<ElementKind, AnyOf<[EightBitFloats, NarrowerFloats]>, "wider types have no kind">;
  def : NeedsTarget<EightBitFloats, Since<sm_89, ptx84>>;
  def : NeedsTarget<ElementKind, InAnyFamily>;
  def : NeedsTarget<_kind_mxf4nvf4, AtLeast<ptx87>>;
  def : NeedsTarget<NarrowerFloats, InFamily120>;
}

// ---- Products with a scale factor for each block of elements

def ScaleType : Role<DataType, "a type for the scale factors">;

def DenseScaled : ProductTable<[
  Product<[_m16n8k32], Floats8To4, 4, InSingles>,
  Product<[_m16n8k64], [_e2m1],    8, InSingles>]>;

def SparseScaled : ProductTable<[
  Product<[_m16n8k64],  Floats8To4, 4, InSingles>,
  Product<[_m16n8k128], [_e2m1],    8, InSingles>]>;

// `{byte, thread}`: where the scale factors start in a register, and whose register that is.
def FirstScaleByte : Either<[
  I16Register,
  When<_kind_mxf8f6f4, IntegerRange<0, 4>>,
  When<AllOf<[FourBitKind, Not<_scale_vec_4X>]>, IntegerIn<[0, 2], "two factors fill half a word">>,
  When<_scale_vec_4X, IntegerIn<[0], "four factors fill the word">>]>;

class ScaleSelector<int threads>
    : Either<[TupleOf<[FirstScaleByte, Either<[I16Register, IntegerRange<0, threads>]>]>,
              Unlisted<TupleOf<[reg_b16, Either<[reg_f16, AnyFloatLiteral]>]>>]>;

defvar ScaleOperands = [
  In<"scale a", OpaqueWord>, In<"selector a", ScaleSelector<2>>,
  In<"scale b", OpaqueWord>, In<"selector b", ScaleSelector<4>>]<OperandItem>;

class ScaledMmaForm<ProductTable table, list<OperandItem> operands, string summary,
                    list<ModifierChoice> before = []>
    : MmaForm<table, RowCol # [
        Mandatory<Only<ElementKind, ScaledKinds>>, Mandatory<_block_scale>,
        Only<ScaleVector, [_scale_vec_1X, _scale_vec_2X, _scale_vec_4X]>],
      operands # ScaleOperands, summary, before, [Only<ScaleType, [_ue8m0, _ue4m3]>]> {
  let Targets = InFamily120;
}

def MmaBlockScaled : ScaledMmaForm<DenseScaled, MmaFragments<DenseScaled, reg_b32, Never>.All,
  "Scales blocks of two matrices of narrow floats, multiplies them and adds a third.">;

def MmaSparseBlockScaled : ScaledMmaForm<SparseScaled,
  MmaFragments<SparseScaled, reg_b32, Never, 2>.All # SparseOperands,
  "Scales blocks of a sparse and a dense matrix, multiplies them and adds a third.",
  [Mandatory<Only<Sparsity, [_sp_ordered_metadata]>>]>;

foreach form = [MmaBlockScaled, MmaSparseBlockScaled] in {
  defvar rows = !if(!eq(form, MmaBlockScaled), DenseScaled, SparseScaled).Products;
  let Mnemonics = [form] in
  def : LegalTuples<[ElementKind, MatrixShape, AType, BType], [
    [[_kind_mxf8f6f4], rows[0].Shapes, rows[0].Factors, rows[0].Factors],
    [[FourBitKind],    rows[1].Shapes, rows[1].Factors, rows[1].Factors],
  ], ".kind::mxf8f6f4 takes ." # rows[0].Shapes[0].Spelling # ", and the other kinds ."
     # rows[1].Shapes[0].Spelling # " of .e2m1">;
}

let Mnemonics = [MmaBlockScaled, MmaSparseBlockScaled] in {
  def : LegalTuples<[ElementKind, ScaleVector, ScaleType], [
    [[_kind_mxf8f6f4], [_scale_vec_1X, Not<ScaleVector>], [_ue8m0]],
    [[_kind_mxf4],     [_scale_vec_2X, Not<ScaleVector>], [_ue8m0]],
    [[_kind_mxf4nvf4], [_scale_vec_2X],                   [_ue8m0]],
    [[_kind_mxf4nvf4], [_scale_vec_4X],                   [_ue8m0, _ue4m3]],
  ], "mxf8f6f4 has 1X, mxf4 has 2X, and mxf4nvf4 must name 2X or 4X; only 4X takes .ue4m3">;
  def : NeedsTarget<AllOf<[_scale_vec_4X, _ue8m0]>, AtLeast<ptx91>>;
}

let Mnemonics = [MmaSparseFloat, MmaSparseBlockScaled] in
def : NeedsTarget<FourBitKind,
                  OnProcessors<[sm_100a, sm_101a, sm_103a, sm_107a, sm_110a, sm_120a, sm_121a]>>;

#endif // NVPTX_INSTRUCTIONS_MMA_TD
