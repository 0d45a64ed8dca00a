// Asynchronous access to the memory of other devices, through logical endpoints of the fabric.

#ifndef NVPTX_INSTRUCTIONS_FABRIC_TD
#define NVPTX_INSTRUCTIONS_FABRIC_TD

include "instructions/multimem.td"
include "instructions/tensor_copies.td"

def _mbarrier_complete_tx_16B : ModifierFlag<"mbarrier::complete_tx::16B">;
def _mbarrier_report_fabric   : ModifierFlag<"mbarrier::report::fabric">;
def _counted_bytes            : ModifierFlag<"counted::bytes">;
def _multimem                 : ModifierFlag<"multimem">;

// Each of these may fail, and reports that to its mbarrier.
class FabricAccess<string spelling, list<ModifierChoice> before, ModifierFlag completion,
                   list<ModifierChoice> options, list<ModifierChoice> after,
                   list<OperandItem> operands, string summary,
                   list<ModifierChoice> ordering = [SemanticsIn<[_relaxed]>, Only<Scope, [_sys]>]>
    : Form<"fabric." # spelling,
           before # [Mandatory<SpaceIn<[_shared_cta]>>, Mandatory<completion>,
                     Mandatory<_mbarrier_report_fabric>]
             # options # ordering # after,
           operands, summary> {
  let Targets = Since<sm_100, ptx93>;
}

// ---- Operands

// An endpoint and an offset in it. With `.counted::bytes`, also the offset of a counter.
class AtEndpoint<list<OperandKind> before = [], list<OperandKind> after = []> : Either<[
  When<Not<_counted_bytes>, AddressOf<before # [U32Register, I64Register] # after>>,
  When<_counted_bytes, AddressOf<before # [U32Register, I64Register, I64Register] # after>>]>;

def FabricCoordinates : CoordinatesOf<IntegerWord>;
def FabricMapPointer  : Either<[I64Register, Unlisted<reg_f64>]>;

// ptxas refuses .u16 registers here.
def FabricExtents : Either<[PerDimension<Either<[reg_b16, reg_s16, IntegerLiteral]>>,
                            Unlisted<PerDimension<I8Register>>]>;

def FabricBox : Either<[
  When<Not<ShapeOverride>, AtEndpoint<[FabricMapPointer], [FabricCoordinates]>>,
  When<_override_global_dim, AtEndpoint<[FabricMapPointer], [FabricExtents, FabricCoordinates]>>,
  When<_override_global_dim_stride, AtEndpoint<[FabricMapPointer], [
    FabricExtents, PerDimension<B32Register, 1>, I16Register, FabricCoordinates]>>]>;

// ptxas lets the brackets be left out.
def FabricBuffer : Either<[AddressFrom<[WordRegister, sym_shared]>, Unlisted<Either<[
  MaybeDisplaced<Either<[WordRegister, sym_shared, reg_f64]>>,
  Displaced<Either<[SpecialBase32, SpecialBase64]>>]>>]>;

def FabricSize : In<"size", Either<[IntegerWord, LooseU32]>>;

// Some instructions hand their mbarrier on to mbarrier.complete_tx, which needs the brackets.
def FabricMbarrier : In<"mbarrier", FabricBuffer>;
def HandedMbarrier : In<"mbarrier", PlainAddressFrom<[AddressRegister, sym_shared]>>;
def BoxMbarrier    : In<"mbarrier", PlainAddressFrom<[WordRegister, sym_shared]>>;

class FabricWrite<OperandKind destination, OperandItem mbarrier = FabricMbarrier> {
  list<OperandItem> Operands = [In<"destination", destination>, In<"source", FabricBuffer>,
                                FabricSize, mbarrier];
}

// ---- Copies

def FabricTryGet : FabricAccess<"try_get.async", [], _mbarrier_complete_tx_bytes,
  [_L2_cache_hint], [TypeIn<[_b128]>],
  [In<"destination", FabricBuffer>, In<"source", AtEndpoint<>>, FabricSize, FabricMbarrier,
   CachePolicyOperand],
  "Starts a copy from an endpoint to shared memory.">;

def FabricTryPut : FabricAccess<"try_put.async", [_multimem], _mbarrier_complete_tx_16B,
  [_counted_bytes, _cp_mask, _L2_cache_hint], [TypeIn<[_b128]>],
  FabricWrite<AtEndpoint<>>.Operands
    # [If<_cp_mask, [ByteMask]>, CachePolicyOperand],
  "Starts a copy from shared memory to an endpoint.">;

let Mnemonics = [FabricTryPut] in
def : Excludes<_counted_bytes, _cp_mask, "only whole copies are counted">;

// ---- Reductions

defvar FabricReductions = [_and, _or, _xor, _add, _min, _max];
defvar FabricIntegers   = [_b32, _b64, _u32, _s32, _u64, _s64];

def FabricTryRed : FabricAccess<"try_red.async", [_multimem], _mbarrier_complete_tx_16B,
  [_counted_bytes, _L2_cache_hint],
  [Only<Operation, FabricReductions>, TypeIn<FabricIntegers # [_f16, _bf16, _f32, _f64]>],
  FabricWrite<AtEndpoint<>>.Operands # [CachePolicyOperand],
  "Starts to combine an array in shared memory with one at an endpoint.">;

def FabricTryPullred : FabricAccess<"try_pullred.async", [Mandatory<_multimem>],
  _mbarrier_complete_tx_bytes, [],
  [Only<Operation, FabricReductions>, Accumulation,
   TypeIn<FabricIntegers # [_f16, _bf16, _f32, _e4m3, _e5m2]>, Mandatory<_sync>],
  [In<"destination", FabricBuffer>, In<"source", AtEndpoint<>>, FabricSize, HandedMbarrier,
   In<"member mask", IntegerIn<[0xffffffff, -1], "the whole warp takes part">>],
  "Starts to combine the arrays of all devices behind an endpoint into shared memory.">;

def FabricTryAtom : FabricAccess<"try_atom.async", [], _mbarrier_complete_tx_16B, [_L2_cache_hint],
  [Only<Operation, FabricReductions # [_exch, _cas]>,
   TypeIn<FabricIntegers # [_b128, _f16x2, _bf16x2, _f32, _f64]>],
  [In<"address", AtEndpoint<>>, In<"old value", FabricBuffer>, In<"source", FabricBuffer>,
   HandedMbarrier, CachePolicyOperand],
  "Starts an atomic operation at an endpoint, with its operands and result in shared memory.",
  [Mandatory<SemanticsIn<[_relaxed]>>, Mandatory<Only<Scope, [_sys]>>]> {
  let Targets = Since<sm_100, ptx94>;
}

class FabricOperations<list<Condition> summed, list<Condition> compared, string reason,
                       list<list<list<Condition>>> others = []>
    : LegalTuples<[Operation, DataType], !listconcat([
        [[_and, _or, _xor], [_b32, _b64]],
        [[_add],            !listconcat([_u32, _u64], summed)],
        [[_min, _max],      !listconcat([_u32, _s32, _u64, _s64], compared)]]<list<list<Condition>>>,
      others), "logic takes .b32 or .b64, .add unsigned integers or floats, and .min and .max "
               # reason>;

let Mnemonics = [FabricTryRed] in
def : FabricOperations<[_f16, _bf16, _f32, _f64], [_f16, _bf16], "integers or 16-bit floats">;

let Mnemonics = [FabricTryAtom] in
def : FabricOperations<[_f16x2, _bf16x2, _f32, _f64], [_f16x2, _bf16x2],
                       "integers or pairs of 16-bit floats; .exch and .cas take bit types",
                       [[[_exch, _cas], [_b32, _b64, _b128]]]>;

let Mnemonics = [FabricTryPullred] in {
  def : FabricOperations<[_f16, _bf16, _f32, _e4m3, _e5m2], [_f16, _bf16, _e4m3, _e5m2],
                         "integers or floats of up to 16 bits">;
  def : Needs<Accumulation, _add, "only a sum accumulates">;
  def : Needs<_acc_f16, OfFloat8, "it must be wider than the elements">;
  def : Needs<_acc_f32, AnyOf<[OfFloat8, HalfPrecision]>, "it must be wider than the elements">;
  def : Needs<AllOf<[_add, OfFloat8]>, Accumulation, "8-bit floats are too narrow for a sum">;
  def : NeedsTarget<AnyOf<[Accumulation, OfFloat8]>, InAnyFamily>;
}

// ---- Boxes of tensors

class FabricTensorAccess<string name, list<ModifierChoice> before, ModifierFlag completion,
                         list<ModifierChoice> options, ModifierChoice last,
                         list<OperandItem> operands, string summary>
    : FabricAccess<name # ".async.tensor", before # [TensorRank, Only<TensorMode, [_tile]>],
                   completion,
                   options # [_L2_cache_hint, Mandatory<_override_global_address>, ShapeOverride],
                   [last], operands # [CachePolicyOperand], summary> {
  let Targets = InFamily107;
}

def FabricTryGetTensor : FabricTensorAccess<"try_get", [], _mbarrier_complete_tx_bytes, [],
  TypeIn<[_b128]>, [In<"destination", FabricBuffer>, In<"source", FabricBox>, FabricMbarrier],
  "Starts a copy of a box of a tensor at an endpoint to shared memory.">;

def FabricTryPutTensor : FabricTensorAccess<"try_put", [_multimem], _mbarrier_complete_tx_16B,
  [_counted_bytes], TypeIn<[_b128]>, FabricWrite<FabricBox, BoxMbarrier>.Operands,
  "Starts a copy from shared memory to a box of a tensor at an endpoint.">;

def FabricTryRedTensor : FabricTensorAccess<"try_red", [_multimem], _mbarrier_complete_tx_16B,
  [_counted_bytes], Only<Operation, FabricReductions>, FabricWrite<FabricBox, BoxMbarrier>.Operands,
  "Starts to combine an array in shared memory with a box of a tensor at an endpoint.">;

let Mnemonics = [FabricTryGetTensor, FabricTryPutTensor, FabricTryRedTensor] in {
  def : Needs<_override_global_dim, Rank_1d, "more dimensions need their strides too">;
  def : Excludes<_override_global_dim_stride, Rank_1d, "one dimension has no stride">;
}

// ---- Ordering

let Mnemonics = [FabricTryGet, FabricTryPut, FabricTryRed, FabricTryPullred, FabricTryGetTensor,
                 FabricTryPutTensor, FabricTryRedTensor] in
def : Needs<_relaxed, _sys, "the fabric spans the system">;

def Submission : ModifierGroup<"a kind of submission">;
defm Submit_ : Members<Submission, ["op_restrict::fetching", "commit_group"]>;

def FabricWaitScope : MandatoryGroup<"what to wait for">;
defm FabricWait_ : Members<FabricWaitScope, ["sync_restrict::reads", "sync_restrict::read"]>;

let Targets = Since<sm_100, ptx93> in {
  def FabricSubmit : Form<"fabric.submit", [Submission], [],
                          "Sends off the fabric operations that this thread has started.">;

  def FabricWait : Form<"fabric.wait", [FabricWaitScope], [Branches<[
    Branch<[], FabricWait_sync_restrict_reads>, Branch<[In<"pending", IntegerLiteral>]>]>],
    "Waits until submitted operations have read their sources in shared memory.">;
}

let Mnemonics = [FabricSubmit] in
def : NeedsTarget<Submit_commit_group, AtLeast<ptx95>>;

let Mnemonics = [FabricWait] in
def : NeedsTarget<FabricWait_sync_restrict_read, AtLeast<ptx95>>;

#endif // NVPTX_INSTRUCTIONS_FABRIC_TD
