def Barriers
    : IntrinsicFamily<"Makes the threads of a warp, a CTA or a cluster wait for each other.">;

def BarrierId      : RangeIfConstant<ArgIndex<0>, 0, 16, "a CTA has 16 barriers">;
def ThreadsInWarps : MultipleOf<ArgIndex<1>, 32, "whole warps take part in a barrier">;

// An aligned barrier is the older `bar`.
class BarrierCall<string aligned> {
  Condition Needs = !if(!empty(aligned), AtLeast<ptx60>, Everywhere);
}

// The `all` form waits for the whole CTA; the `count` form, for a number of threads.
multiclass CtaBarrier<list<LLVMType> results = [], list<LLVMType> predicate = []> {
  defvar names = !listsplat("predicate", !size(predicate));
  foreach aligned = ["", "_aligned"] in {
    let Needs = BarrierCall<aligned>.Needs, Rules = [BarrierId],
        OperandNames = ["barrier"] # names in
      def NAME#aligned#_all : Collective<results, [I32] # predicate>;
    let Needs = BarrierCall<aligned>.Needs, Rules = [BarrierId, ThreadsInWarps],
        OperandNames = ["barrier", "threads"] # names in
      def NAME#aligned#_count : Collective<results, [I32, I32] # predicate>;
  }
}

let Family = Barriers in {
  let Needs = AtLeast<ptx60> in
    def int_nvvm_bar_warp_sync : Collective<[], [MemberMask]>, Builtin;

  defm int_nvvm_barrier_cta_sync     : CtaBarrier;
  defm int_nvvm_barrier_cta_red_and  : CtaBarrier<[I1], [I1]>;
  defm int_nvvm_barrier_cta_red_or   : CtaBarrier<[I1], [I1]>;
  defm int_nvvm_barrier_cta_red_popc : CtaBarrier<[I32], [I1]>;

  foreach aligned = ["", "_aligned"] in {
    def int_nvvm_barrier_cta_arrive#aligned#_count : Collective<[], [I32, I32]> {
      let OperandNames = ["barrier", "threads"];
      let Needs = BarrierCall<aligned>.Needs;
      let Rules = [BarrierId, ThreadsInWarps,
                   ValueNotIn<ArgIndex<1>, [0], "an arrival must say how many threads take part">];
    }

    let Needs = Since<sm_90, ptx78> in
      foreach step = ["arrive", "wait"] in
        def int_nvvm_barrier_cluster_#step#aligned : Collective<[], []>;
    let Needs = Since<sm_90, ptx80> in
      def int_nvvm_barrier_cluster_arrive_relaxed#aligned : Collective<[], []>;
  }
}
