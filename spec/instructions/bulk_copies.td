// Asynchronous copies, reductions and prefetches of a range of bytes.

#ifndef NVPTX_INSTRUCTIONS_BULK_COPIES_TD
#define NVPTX_INSTRUCTIONS_BULK_COPIES_TD

include "instructions/common/completion.td"
include "instructions/caches.td"
include "instructions/fences.td"

def _ignore_oob : ModifierFlag<"ignore_oob">;
def _cp_mask    : ModifierFlag<"cp_mask">;
def _read       : ModifierFlag<"read">;

def BulkSize : In<"size", CountOperand<IntegerWith<[RangeIfConstant<Itself, 0, 1048561>,
                                                    MultipleOf<Itself, 16>]>>>;

def IgnoredBytes : CountOperand<IntegerRange<0, 16>>;

// From sm_120 on, ptxas expands a copy from global memory to the cluster, and then takes only the
// registers that suit a space.
def GlobalToCluster : AllOf<[ToCluster, _global]>;

class CopiedAddress<OperandKind register, OperandKind symbol> : Either<[
  When<Not<GlobalToCluster>, AddressIn<[symbol]>>,
  When<GlobalToCluster, Either<[PlainAddressFrom<[register, symbol]>, WideSpecialAddress,
                                Unlisted<OnTargets<Before<sm_120>, AddressIn<[symbol]>>>]>>]>;

// ptxas can take a 16-bit address for the mask of a multicast.
def NarrowBase : Either<[I8Register,
                         When<AnyOf<[Multicast, _L2_cache_hint, _ignore_oob]>, I16Register>]>;
def NarrowMbarrier : Unlisted<Either<[When<Not<GlobalToCluster>, NarrowBase>,
                                      OnTargets<Before<sm_120>, NarrowBase>]>>;
def BulkMbarrier : In<"mbarrier", Either<[
  PlainAddressFrom<[WordRegister, sym_shared, NarrowMbarrier]>,
  When<Not<GlobalToCluster>, SpecialAddress>,
  When<GlobalToCluster, Either<[WideSpecialAddress, OnTargets<Before<sm_120>, SpecialAddress>]>>,
  Unlisted<When<Not<AnyOf<[Multicast, _L2_cache_hint, _ignore_oob]>>,
                MaybeDisplaced<I64Register>>>]>>;

defvar BulkFromShared = [In<"destination", GlobalAddress>,
                         In<"source", MaybeUnified<SharedAddress, AddressRegister>>,
                         BulkSize]<OperandItem>;

// A relaxed copy is atomic in pieces of 128 bits.
defvar CopyOrdering = [SemanticsIn<[_weak, _relaxed]>, Scope]<ModifierChoice>;
defvar AtomicPiece  = Optional<TypeIn<[_b128]>>;

defvar ReductionOrdering = [SemanticsIn<[_relaxed]>, Scope]<ModifierChoice>;
defvar GlobalReduction   = [
  Only<Operation, Reductions>, _noftz,
  TypeIn<[_b32, _b64, _u32, _u64, _s32, _s64, _f16, _bf16, _f32, _f64]>
]<ModifierChoice>;

defvar SharedToGlobal = [CopyTo<[_global]>, CopyFrom<[_shared_cta]>,
                         Mandatory<_bulk_group>]<ModifierChoice>;

defvar KeptInL2 = Only<L2Priority, [_L2_evict_last]>;

let Targets = Since<sm_90, ptx80> in {
  def CpAsyncBulkToShared : Form<"cp.async.bulk", CopyOrdering # [
    CopyTo<[_shared_cta, _shared_cluster]>, CopyFrom<[_global, _shared_cta]>,
    Mandatory<_mbarrier_complete_tx_bytes>, Multicast, CompletionReport, _L2_cache_hint,
    _ignore_oob, AtomicPiece
  ], [
    In<"destination", CopiedAddress<WordRegister, sym_shared>>,
    In<"source", CopiedAddress<I64Register, SymbolBy<SourceSpace>>>, BulkSize,
    If<_ignore_oob, [In<"ignored before", IgnoredBytes>, In<"ignored after", IgnoredBytes>]>,
    BulkMbarrier, MulticastOperand, CachePolicyOperand
  ], "Starts a copy of a range of bytes to shared memory.">;

  def CpAsyncBulkToGlobal : Form<"cp.async.bulk",
      CopyOrdering # SharedToGlobal # [_L2_cache_hint, _cp_mask, AtomicPiece],
      BulkFromShared # [CachePolicyOperand, If<_cp_mask, [ByteMask]>],
      "Starts a copy of a range of bytes from shared to global memory.">;

  def CpReduceAsyncBulkToShared : Form<"cp.reduce.async.bulk", [
    SemanticsIn<[_relaxed]>, Only<Scope, [_cta, _cluster]>,
    CopyTo<[_shared_cluster]>, CopyFrom<[_shared_cta]>, Mandatory<_mbarrier_complete_tx_bytes>,
    Only<Operation, Reductions>, TypeIn<[_b32, _u32, _s32, _u64]>
  ], [In<"destination", SharedAddress>, In<"source", SharedAddress>, BulkSize,
      In<"mbarrier", SharedAddress>],
    "Starts to combine an array with one in the shared memory of another CTA.">;

  def CpReduceAsyncBulkToGlobal : Form<"cp.reduce.async.bulk",
      ReductionOrdering # SharedToGlobal # [_L2_cache_hint] # GlobalReduction,
      BulkFromShared # [CachePolicyOperand],
      "Starts to combine an array with one in global memory.">;

  def CpAsyncBulkPrefetch : Form<"cp.async.bulk.prefetch",
      [InL2, Mandatory<SpaceIn<[_global]>>, KeptInL2, _L2_cache_hint],
      [In<"source", GlobalAddress>, BulkSize, CachePolicyOperand],
      "Starts to bring a range of bytes into the L2 cache.">;

  def CpAsyncBulkCommitGroup : Form<"cp.async.bulk.commit_group", [], [],
                                    "Makes a group of the bulk operations that are in none yet.">;

  def CpAsyncBulkWaitGroup : Form<"cp.async.bulk.wait_group", [
    _read,
    Only<SyncRestriction, [_sync_restrict_proxy_async, _sync_restrict_shared_cta,
                           _sync_restrict_shared_cluster]>
  ], [In<"pending", IntegerLiteral>], "Waits until only the newest bulk groups are pending.">;
}

let Targets = Since<sm_90, ptx91> in {
  def MultimemCpAsyncBulk : Form<"multimem.cp.async.bulk",
      CopyOrdering # SharedToGlobal # [_cp_mask, AtomicPiece],
      BulkFromShared # [If<_cp_mask, [ByteMask]>],
      "Starts a copy of a range of bytes to every device.">;

  def MultimemCpReduceAsyncBulk : Form<"multimem.cp.reduce.async.bulk",
      ReductionOrdering # SharedToGlobal # GlobalReduction, BulkFromShared,
      "Starts to combine an array with one on every device.">;
}

let Targets = InFamily107 in
def ApplypriorityAsyncBulk : Form<"applypriority.async.bulk",
    [SpaceIn<[_global]>, Mandatory<_bulk_group>, EvictNormally],
    [In<"a", DataAddress>, BulkSize],
    "Starts to give a range of bytes in the L2 cache the normal eviction priority.">;

defvar BulkCopies       = [CpAsyncBulkToShared, CpAsyncBulkToGlobal, MultimemCpAsyncBulk];
defvar GlobalReductions = [CpReduceAsyncBulkToGlobal, MultimemCpReduceAsyncBulk];
defvar BulkWrites       = BulkCopies # GlobalReductions # [CpReduceAsyncBulkToShared];

defm : OrderedWithinScope<BulkWrites>;

let Mnemonics = BulkWrites in
def : NeedsTarget<Semantics, AtLeast<ptx93>>;

let Mnemonics = BulkCopies in {
  def : Needs<_relaxed, _b128, "a relaxed copy states the size of its atomic pieces">;
  def : Excludes<_weak, _b128, "a weak copy has no atomic pieces">;
}

let Mnemonics = [CpAsyncBulkToGlobal, MultimemCpAsyncBulk] in
def : NeedsTarget<_cp_mask, Since<sm_100, ptx86>>;

def FromOwnCta      : Is<SourceSpace, [_shared_cta]>;
def ReportsValidity : AllOf<[CompletionReport, Not<_mbarrier_report_disabled>]>,
                      Called<"a report of validity">;

let Mnemonics = [CpAsyncBulkToShared] in {
  def : Needs<FromOwnCta, ToCluster, "a copy within shared memory goes to .shared::cluster">;
  def : Excludes<AnyOf<[Multicast, CompletionReport, _L2_cache_hint, _gpu, _sys]>, FromOwnCta,
                 "it is for copies from global memory only">;
  def : Needs<Multicast, ToCluster, "a multicast writes to other CTAs of the cluster">;
  def : Needs<_ignore_oob, ToOwnCta, "only a copy to the CTA's own memory can ignore bytes">;
  def : Excludes<_ignore_oob, ReportsValidity, "ignored bytes cannot be checked">;

  def : NeedsTarget<ToOwnCta,                AtLeast<ptx86>>;
  def : NeedsTarget<_ignore_oob,             AtLeast<ptx92>>;
  def : NeedsTarget<_multicast_cluster_16b,  AtLeast<ptx94>>;
  def : NeedsTarget<AnyOf<[_multicast_cluster_32b, CompletionReport]>, InFamily107>;
  def : NeedsTarget<AllOf<[_relaxed, ToCluster, Not<FromOwnCta>]>,
                    OnProcessors<[sm_90a] # Family100 # Family110>>;
}

let Mnemonics = [CpReduceAsyncBulkToShared] in
def : LegalTuples<[Operation, DataType], [
  [[_and, _or, _xor], [_b32]],
  [[_inc, _dec],      [_u32]],
  [[_min, _max],      [_u32, _s32]],
  [[_add],            [_u32, _s32, _u64]],
], "the operation is not defined for this type">;

let Mnemonics = GlobalReductions in {
  def : LegalTuples<[Operation, DataType], [
    [[_and, _or, _xor], [_b32, _b64]],
    [[_inc, _dec],      [_u32]],
    [[_min, _max],      [_u32, _s32, _u64, _s64, _f16, _bf16]],
    [[_add],            [_u32, _s32, _u64, _f16, _bf16, _f32, _f64]],
  ], "the operation is not defined for this type">;
  def : Needs<AllOf<[_add, HalfPrecision]>, _noftz,
              "a half-precision sum always keeps subnormal numbers">;
  def : Needs<_noftz, AllOf<[_add, AnyOf<[HalfPrecision, _f32]>]>,
              "nothing else states how it treats subnormal numbers">;

  def : NeedsTarget<AllOf<[_noftz, _f32]>, AtLeast<ptx94>>;
}

multiclass PrefetchPriority<Mnemonic prefetch> {
  let Mnemonics = [prefetch] in {
    def : Excludes<L2Priority, _L2_cache_hint, "a cache policy already sets the priority">;
    def : NeedsTarget<L2Priority, InFamily107>;
  }
}
defm : PrefetchPriority<CpAsyncBulkPrefetch>;

let Mnemonics = [CpAsyncBulkWaitGroup] in {
  def : Excludes<_read, _sync_restrict_proxy_async, "a wait is restricted in one way at most">;

  def : NeedsTarget<SyncRestriction,            AtLeast<ptx86>>;
  def : NeedsTarget<_sync_restrict_proxy_async, AtLeast<ptx95>>;
}

#endif // NVPTX_INSTRUCTIONS_BULK_COPIES_TD
