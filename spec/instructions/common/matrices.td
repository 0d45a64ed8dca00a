// What the matrix instructions share: shapes, layouts, kinds of element and fragments.

#ifndef NVPTX_INSTRUCTIONS_COMMON_MATRICES_TD
#define NVPTX_INSTRUCTIONS_COMMON_MATRICES_TD

include "instructions/common/vectors.td"

// ---- Modifiers

// D = A * B + C, where A is m by k, B is k by n, and C and D are m by n.
class ProductShape<ModifierGroup group, int m, int n, int k>
    : Modifier<group, "m" # m # "n" # n # "k" # k> {
  int M = m;
  int N = n;
  int K = k;
}

def MatrixShape : MandatoryGroup<"a shape">;
foreach k = [4, 16, 32, 128] in
  def _m8n8k#k : ProductShape<MatrixShape, 8, 8, k>;
foreach k = [4, 8, 16, 32, 64, 128, 256] in
  def _m16n8k#k : ProductShape<MatrixShape, 16, 8, k>;
def _m16n16k8  : ProductShape<MatrixShape, 16, 16, 8>;
def _m16n16k16 : ProductShape<MatrixShape, 16, 16, 16>;
def _m8n32k16  : ProductShape<MatrixShape, 8, 32, 16>;
def _m32n8k16  : ProductShape<MatrixShape, 32, 8, 16>;

def MatrixLayout : MandatoryGroup<"a layout">;
defm _ : Members<MatrixLayout, ["row", "col"]>;

def ALayout : Role<MatrixLayout, "a layout for a">;
def BLayout : Role<MatrixLayout, "a layout for b">;

def RowByColumn : AllOf<[Is<ALayout, [_row]>, Is<BLayout, [_col]>]>, Called<".row.col">;

// A has two zeros in every four elements, and is stored without them.
def Sparsity : ModifierGroup<"a kind of sparsity">;
defm _ : Members<Sparsity, ["sp", "sp::ordered_metadata"]>;

def ElementKind : ModifierGroup<"a kind of elements">;
defm _ : Members<ElementKind, ["kind::f16", "kind::tf32", "kind::f8f6f4", "kind::i8", "kind::ti16",
                               "kind::mxf8f6f4", "kind::mxf4", "kind::mxf4nvf4"]>;

defvar ScaledKinds = [_kind_mxf8f6f4, _kind_mxf4, _kind_mxf4nvf4];

def FourBitKind : AnyOf<[_kind_mxf4, _kind_mxf4nvf4]>;

def _block_scale : ModifierFlag<"block_scale">;

// How many scale factors a row has, or how many elements share one.
def ScaleVector : ModifierGroup<"a number of scale factors">;
defm _ : Members<ScaleVector, ["scale_vec::1X", "scale_vec::2X", "scale_vec::4X",
                               "block16", "block32"]>;

// A product of single bits combines them with one operation and sums them with `.popc`.
def BitOperation : Role<Operation, "an operation on bits">;
def BitSum       : Role<Operation, ".popc">;

def Repetition : MandatoryGroup<"a number of repetitions">;
class Times<int count> : Modifier<Repetition, "x" # count> {
  int Count = count;
}
foreach count = [1, 2, 4, 8, 16, 32, 64, 128] in
  def _x#count : Times<count>;

// Rows of 6-bit or 4-bit elements are widened from the source format to `.b8x16`.
def SourceFormat : Role<DataType, "a format in memory">;

defvar SyncAligned = [Mandatory<_sync>, Mandatory<_aligned>]<ModifierChoice>;

defvar Floats8    = [_e4m3, _e5m2];
defvar Floats8To4 = Floats8 # [_e3m2, _e2m3, _e2m1];
defvar Integers8  = [_u8, _s8];
defvar Integers4  = [_u4, _s4];

def EightBitFloats : AnyOf<Floats8>, Called<"8-bit floats">;
def NarrowerFloats : AnyOf<[_e3m2, _e2m3, _e2m1]>, Called<"floats of 6 or 4 bits">;

// ---- Fragments: the registers in which a thread holds its part of a matrix

class AccumulatorRegister<ModifierGroup role> : GivenBy<role, [
  Fit<[_f16], F16x2Register>, Fit<[_f32], F32Register>, Fit<[_s32], U32Register>,
  Fit<[_f64], F64Register>]>;

def DoubleWord : Either<[F64Register, FloatLiteral<64>]>;

// A product also takes integers and singles for doubles.
def IntegersAsDoubles : Alike<_f64, Either<[I64Register, IntegerLiteral, Special64]>>;
def SinglesAsDoubles  : Alike<_f64, Either<[F64Register, AnyFloatLiteral]>>;

class AccumulatorValue<ModifierGroup role> : GivenBy<role, [
  Fit<[_f16], F16x2Register>, Fit<[_f32], FloatWord>, Fit<[_s32], IntegerWord>,
  Fit<[_f64], DoubleWord>]>;

// Says where a matrix lies in shared memory, and how.
def MatrixDescriptor : Described<"a 64-bit matrix descriptor", U64Value>;

// Sparsity metadata and scale factors. ptxas asks only that they have 32 bits.
def OpaqueWord : Either<[B32Register, Unlisted<Either<[
  FloatLiteral<32>, LooseU32, VectorBy<Either<[B32Register, SpecialWord]>, AnyLength>]>>]>;

// Pairs of types for D and C.
defvar InHalves   = [[_f16, _f16]];
defvar InSingles  = [[_f32, _f32]];
defvar InDoubles  = [[_f64, _f64]];
defvar InIntegers = [[_s32, _s32]];

// A row of a table of products. A and B each have one of `factors`, `packing` to a register, and
// `threads` share each matrix.
class Product<list<ProductShape> shapes, list<Modifier> factors, int packing,
              list<list<Modifier>> accumulators, int threads = 32> {
  list<ProductShape> Shapes = shapes;
  list<Modifier> Factors = factors;
  int Packing = packing;
  list<list<Modifier>> Accumulators = accumulators;
  int Threads = threads;
}

class Distinct<list<Modifier> modifiers> {
  list<Modifier> All = !foldl([]<Modifier>, modifiers, kept, next,
                              !listconcat(!listremove(kept, [next]), [next]));
}

// What follows from a table: the modifiers that it uses, and its rows for `LegalTuples`.
class ProductTable<list<Product> products> {
  defvar accumulators = !listflatten(!foreach(row, products, row.Accumulators));

  list<Product> Products = products;
  list<Modifier> Shapes  = Distinct<!listflatten(!foreach(row, products, row.Shapes))>.All;
  list<Modifier> Factors = Distinct<!listflatten(!foreach(row, products, row.Factors))>.All;
  list<Modifier> Results = Distinct<!foreach(pair, accumulators, pair[0])>.All;

  list<ModifierChoice> Types = [Only<DType, Results>, Only<AType, Factors>, Only<BType, Factors>,
                                Only<CType, Results>];
  list<list<list<Condition>>> Rows = !listflatten(!foreach(row, products,
    !foreach(pair, row.Accumulators,
             [row.Shapes, [pair[0]], row.Factors, row.Factors, [pair[1]]]<list<Condition>>)));
}

class LegalProducts<ProductTable table, string reason>
    : LegalTuples<[MatrixShape, DType, AType, BType, CType], table.Rows, reason>;

// The lengths of A or B, whose type is in `role`. A sparse matrix keeps one element in `sparsity`.
class FactorLengths<ProductTable table, ModifierGroup role, bit isA, int sparsity = 1> {
  list<Extent> All = !listflatten(!foreach(row, table.Products, !foreach(shape, row.Shapes,
    Extent<AllOf<[shape, Is<role, row.Factors>]>,
           !div(!mul(!if(isA, shape.M, shape.N), shape.K),
                !mul(row.Threads, row.Packing, sparsity))>)));
}

// The lengths of C or D, whose type is in `role`. Only .f16 is packed.
class AccumulatorLengths<ProductTable table, ModifierGroup role> {
  list<Extent> All = !listflatten(!foreach(row, table.Products,
    !listflatten(!foreach(shape, row.Shapes,
      !foreach(type, Distinct<!listflatten(row.Accumulators)>.All,
        Extent<AllOf<[shape, Is<role, [type]>]>,
               !div(!mul(shape.M, shape.N), !mul(row.Threads, !if(!eq(type, _f16), 2, 1)))>)))));
}

#endif // NVPTX_INSTRUCTIONS_COMMON_MATRICES_TD
