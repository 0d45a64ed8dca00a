// Asynchronous matrix products of a warpgroup, which is four warps.

#ifndef NVPTX_INSTRUCTIONS_WGMMA_TD
#define NVPTX_INSTRUCTIONS_WGMMA_TD

include "instructions/common/matrices.td"

// ---- Shapes

defvar WarpgroupWidths        = !range(8, 257, 8);
defvar IntegerWarpgroupWidths = !filter(n, WarpgroupWidths, !or(!le(n, 32), !eq(!and(n, 15), 0)));

def WarpgroupShape : MandatoryGroup<"a shape">;
foreach k = [8, 16, 32, 64, 256] in
  foreach n = !if(!eq(k, 256), IntegerWarpgroupWidths, WarpgroupWidths) in
    def "_m64n" # n # "k" # k : ProductShape<WarpgroupShape, 64, n, k>;

class WarpgroupShapes<list<int> depths, list<int> widths = WarpgroupWidths> {
  list<Modifier> All = !listflatten(!foreach(k, depths,
    !foreach(n, widths, !cast<Modifier>("_m64n" # n # "k" # k))));
}

// ---- Operands

// The 128 threads share 64 rows of n elements, `packing` to a register.
class WarpgroupAccumulator<list<int> depths, list<int> widths, int packing>
    : ResultVector<AccumulatorRegister<DType>, !foreach(n, widths,
        Extent<AnyOf<WarpgroupShapes<depths, [n]>.All>, !div(!mul(64, n), !mul(128, packing))>),
        sink = NoOperand>;

def ZeroOrOne : IntegerIn<[0, 1]>;
def Negation  : IntegerIn<[1, -1], "-1 negates the matrix">;

def SixteenBitFactors : Is<AType, [_f16, _bf16]>;

defvar AfterFactorA = [
  In<"b", MatrixDescriptor>,
  If<_sp, [In<"metadata", OpaqueWord>,
           In<"selector", Either<[When<Is<AType, [_f16, _bf16, _tf32]>, ZeroOrOne>,
                                  When<Not<Is<AType, [_f16, _bf16, _tf32]>>, IntegerIn<[0]>>]>>]>,
  In<"scale d", Either<[reg_pred, Prefixed<"!", reg_pred>, ZeroOrOne]>>]<OperandItem>;

class WgmmaForm<string spelling, list<ModifierChoice> takes, list<OperandItem> operands,
                string summary, list<ModifierChoice> before = []>
    : Form<"wgmma." # spelling, before # [Mandatory<_sync>, _aligned] # takes, operands, summary> {
  let Targets = OnProcessors<[sm_90a]>;
}

// ---- Products. A comes from registers or shared memory, and B from shared memory.

defvar FloatDepths = [8, 16, 32, 64];
defvar Negations   = [In<"scale a", Negation>, In<"scale b", Negation>]<OperandItem>;
defvar TransposeB  = In<"transpose b", ZeroOrOne>;

def WgmmaMmaAsyncFloat : WgmmaForm<"mma_async", [
  Only<WarpgroupShape, WarpgroupShapes<FloatDepths>.All>, Only<DType, [_f16, _f32]>,
  Only<AType, [_f16, _bf16, _tf32] # Floats8>, Only<BType, [_f16, _bf16, _tf32] # Floats8>], [
  InOut<"d", GivenBy<DType, [Fit<[_f16], WarpgroupAccumulator<FloatDepths, WarpgroupWidths, 2>>,
                             Fit<[_f32], WarpgroupAccumulator<FloatDepths, WarpgroupWidths, 1>>]>>,
  Branches<[
    Branch<!listconcat([In<"a", MatrixDescriptor>], AfterFactorA, Negations,
                       [If<SixteenBitFactors, [In<"transpose a", ZeroOrOne>, TransposeB]>])>,
    Branch<!listconcat([In<"a", SourceVector<F16x2Register, [Exactly<4>]>>], AfterFactorA,
                       Negations, [If<SixteenBitFactors, [TransposeB]>])>]>],
  "Starts to multiply two matrices of floats into an accumulator.", [Only<Sparsity, [_sp]>]>;

class IntegerWgmmaForm<list<int> depths, list<ModifierChoice> takes, string summary,
                       list<ModifierChoice> before = []>
    : WgmmaForm<"mma_async",
        !listconcat([Only<WarpgroupShape, WarpgroupShapes<depths, IntegerWarpgroupWidths>.All>],
                    takes),
        !listconcat([InOut<"d", WarpgroupAccumulator<depths, IntegerWarpgroupWidths, 1>>,
                     In<"a", Either<[MatrixDescriptor, SourceWords<[Exactly<4>], SpecialWord>]>>],
                    AfterFactorA), summary, before>;

def WgmmaMmaAsyncInteger : IntegerWgmmaForm<[32, 64],
  [_satfinite, Only<DType, [_s32]>, Only<AType, Integers8>, Only<BType, Integers8>],
  "Starts to multiply two matrices of 8-bit integers into an accumulator.",
  [Only<Sparsity, [_sp]>]>;

def WgmmaMmaAsyncBits : IntegerWgmmaForm<[256],
  [Only<DType, [_s32]>, Only<AType, [_b1]>, Only<BType, [_b1]>, Only<BitOperation, [_and]>,
   Only<BitSum, [_popc]>],
  "Starts to count the bits that rows and columns share, into an accumulator.">;

// A dense row of A has 256 bits, and a sparse one stands for twice as many.
class WarpgroupDepths<list<Condition> factors, int k, list<int> widths = WarpgroupWidths> {
  list<list<list<Condition>>> Rows = [
    [[Not<Sparsity>], WarpgroupShapes<[k], widths>.All,          factors],
    [[_sp],           WarpgroupShapes<[!mul(k, 2)], widths>.All, factors]];
}

let Mnemonics = [WgmmaMmaAsyncFloat] in {
  def : LegalTuples<[DType, AType, BType], [
    [[_f16, _f32], [_f16],  [_f16]],
    [[_f32],       [_bf16], [_bf16]],
    [[_f32],       [_tf32], [_tf32]],
    [[_f16, _f32], Floats8, Floats8],
  ], "a and b have one type unless both have 8 bits, and .bf16 and .tf32 are summed in .f32">;
  def : LegalTuples<[Sparsity, WarpgroupShape, AType],
    WarpgroupDepths<[_tf32], 8>.Rows # WarpgroupDepths<[_f16, _bf16], 16>.Rows
      # WarpgroupDepths<Floats8, 32>.Rows,
    "k is 8 for .tf32, 16 for 16-bit floats and 32 for 8-bit floats, or twice that with .sp">;
}

let Mnemonics = [WgmmaMmaAsyncInteger] in {
  def : LegalTuples<[Sparsity, WarpgroupShape, AType],
                    WarpgroupDepths<Integers8, 32, IntegerWarpgroupWidths>.Rows,
                    "k is 32, or 64 with .sp">;
  def : NeedsTarget<AllOf<[_u8, _s8]>, AtLeast<ptx84>>;
}

let Mnemonics = [WgmmaMmaAsyncFloat, WgmmaMmaAsyncInteger] in
def : NeedsTarget<_sp, AtLeast<ptx82>>;

// ---- Ordering

def WgmmaFence : WgmmaForm<"fence", [], [],
  "Orders earlier uses of registers before the products that follow.">;
def WgmmaCommitGroup : WgmmaForm<"commit_group", [], [],
  "Makes a group of the products that were started since the last one.">;
def WgmmaWaitGroup : WgmmaForm<"wait_group", [], [In<"pending", AtLeastInteger<0>>],
  "Waits until no more than a given number of the latest groups are unfinished.">;

#endif // NVPTX_INSTRUCTIONS_WGMMA_TD
