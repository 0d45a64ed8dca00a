// Barriers among the threads of a CTA, a warp or a cluster.

#ifndef NVPTX_INSTRUCTIONS_BARRIERS_TD
#define NVPTX_INSTRUCTIONS_BARRIERS_TD

include "instructions/warp.td"

defvar WholeWarps = MultipleOf<Itself, 32, "threads are counted in whole warps">;

// ptxas drops the high half of the number.
def BarrierNumber  : Either<[IntegerRange<0, 16, "a CTA has 16 barriers">,
                             Unlisted<IntegerRange<0x100000000, 0x100000010>>]>;
def ThreadCount    : IntegerWith<[WholeWarps]>;
def NonzeroThreads : IntegerWith<[WholeWarps,
                                  ValueNotIn<Itself, [0], "say how many threads take part">]>;

class BarrierOperand<string name, OperandKind literal, OperandKind loose>
    : In<name, Either<[U32Register, literal, loose]>>;

// Unless it expands the barrier, ptxas takes an .f16x2 register for either result.
class BarrierResult<Condition isAligned> : Either<[RegisterOf<>, Unlisted<Either<[
  When<isAligned, reg_f16x2>, OnTargets<AtLeast<sm_90>, reg_f16x2>]>>]>;

def LooseIfAligned : Either<[When<_aligned, LooseU32>, LooseInWarp]>;

// `bar` is `barrier.aligned` under its older name, and `.cta` only spells out the default.
multiclass CtaBarriers<string name, Condition targets, list<ModifierChoice> options,
                       list<ModifierChoice> syncOptions = options> {
  defvar loose   = !if(!eq(!find(name, "barrier"), 0), LooseIfAligned, LooseU32);
  defvar result  = BarrierResult<!if(!eq(!find(name, "barrier"), 0), AnyOf<[_aligned]>, TdgenAlways)>;
  defvar barrier = BarrierOperand<"barrier", BarrierNumber, loose>;
  defvar threads = Maybe<[BarrierOperand<"threads", ThreadCount, loose>]>;
  let Targets = targets in {
    def Sync : Form<name, !listconcat([Mandatory<_sync>], syncOptions), [
      barrier, threads],
      "Waits at a barrier for the other threads of the CTA.">;

    def Arrive : Form<name # ".arrive", options, [
      barrier, BarrierOperand<"threads", NonzeroThreads, loose>],
      "Counts as arrived at a barrier, and goes on without waiting.">;

    def Red : Form<name # ".red", !listconcat([Only<Operation, [_and, _or, _popc]>], options,
                                              [TypeIn<[_u32, _pred]>]), [
      Out<"d", result>, barrier, threads,
      In<"c", PredicateValue>],
      "Waits at a barrier, and combines a predicate of all the threads there.">;
  }
}

// The manual has no `.all` or `.any` here.
defm Bar        : CtaBarriers<"bar", TdgenAlways, [Optional<Only<VoteMode, [Vote_any]>>],
                              [Optional<Only<VoteMode, [Vote_all, Vote_any]>>]>;
defm BarCta     : CtaBarriers<"bar.cta", AtLeast<ptx78>, []>;
defm Barrier    : CtaBarriers<"barrier", HasMemberMasks, [_aligned]>;
defm BarrierCta : CtaBarriers<"barrier.cta", AtLeast<ptx78>, [_aligned]>;

let Mnemonics = [BarRed, BarCtaRed, BarrierRed, BarrierCtaRed] in
def : LegalTuples<[Operation, DataType], [
  [[_popc],     [_u32]],
  [[_and, _or], [_pred]],
], ".popc gives a .u32, and .and and .or give a .pred">;

let Mnemonics = [BarSync, BarArrive, BarRed] in
def : NeedsTarget<VoteMode, HasMemberMasks>;

let Targets = HasMemberMasks in
def BarWarpSync : Form<"bar.warp", [Mandatory<_sync>], [MemberMask],
                       "Waits for the named threads of the warp.">;

let Targets = AtLeast<sm_90> in {
  def BarrierClusterArrive
      : Form<"barrier.cluster.arrive", [Only<Semantics, [_release, _relaxed]>, _aligned], [],
             "Counts as arrived at the cluster's barrier, and goes on without waiting.">;
  def BarrierClusterWait
      : Form<"barrier.cluster.wait", [Only<Semantics, [_acquire]>, _aligned], [],
             "Waits until every thread of the cluster has arrived.">;
}

let Mnemonics = [BarrierClusterArrive, BarrierClusterWait] in
def : NeedsTarget<Semantics, AtLeast<ptx80>>;

#endif // NVPTX_INSTRUCTIONS_BARRIERS_TD
