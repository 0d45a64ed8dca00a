// Asynchronous copies of a few bytes, from global to shared memory.

#ifndef NVPTX_INSTRUCTIONS_ASYNC_COPIES_TD
#define NVPTX_INSTRUCTIONS_ASYNC_COPIES_TD

include "instructions/common/completion.td"

// Every copy has one, so it is no hint as `CacheOperator` is.
def CopyCaching : MandatoryGroup<"a cache operator">;
defm Copy_ : Members<CopyCaching, ["ca", "cg"]>;

def _noinc : ModifierFlag<"noinc">;

// The bytes to copy, and how many of them come from the source. The others are zero.
class CopiedBytes<int size, Condition when = TdgenAlways> : Branch<[
  In<"size", IntegerIn<[size], ".cg copies 16 bytes, and .ca also 4 or 8">>,
  Maybe<[In<"source size", Either<[
    CountOperand<IntegerRange<0, !add(size, 1), "the source is no larger than the copy">>,
    OnTargets<AtLeast<ptx75>, Either<[reg_pred, Prefixed<"!", reg_pred>]>>]>>]>
], when>;

let Targets = Since<sm_80, ptx70> in {
  def CpAsync : Form<"cp.async", [
    CopyCaching, CopyTo<[_shared, _shared_cta]>, CopyFrom<[_global]>, _L2_cache_hint, PrefetchSize
  ], [
    In<"destination", SharedAddress>, In<"source", GlobalAddress>,
    Branches<[CopiedBytes<16>, CopiedBytes<8, Copy_ca>, CopiedBytes<4, Copy_ca>]>,
    CachePolicyOperand
  ], "Starts a copy of 4, 8 or 16 bytes from global to shared memory.">;

  def CpAsyncCommitGroup : Form<"cp.async.commit_group", [], [],
                                "Makes a group of the copies that are in none yet.">;

  def CpAsyncWaitGroup : Form<"cp.async.wait_group", [], [In<"pending", IntegerLiteral>],
                              "Waits until only the newest groups of copies are pending.">;

  def CpAsyncWaitAll : Form<"cp.async.wait_all", [], [], "Waits for all of the thread's copies.">;

  def CpAsyncMbarrierArrive : Form<"cp.async.mbarrier.arrive",
      [_noinc, SpaceIn<[_shared, _shared_cta]>, TypeIn<[_b64]>], [In<"mbarrier", SignalAddress>],
      "Arrives on an mbarrier once the thread's copies are done.">;
}

let Mnemonics = [CpAsync] in
def : NeedsTarget<PrefetchSize, AtLeast<ptx74>>;

#endif // NVPTX_INSTRUCTIONS_ASYNC_COPIES_TD
