def MBarriers : IntrinsicFamily<"Works on an mbarrier, a barrier that lives in shared memory.">;

defvar PhaseToken = I64;
defvar Arrivals = ["arrive", "arrive_drop"];

// ---- The first forms, which take a generic or a shared address

multiclass MBarrier<list<LLVMType> results, list<LLVMType> operands = [],
                    list<IntrinsicProperty> properties = []> {
  def ""      : Collective<results, [Ptr] # operands, properties>, Builtin;
  def _shared : Collective<results, [SharedPtr] # operands, properties>, Builtin;
}

let Family = MBarriers, Needs = Since<sm_80, ptx70> in {
  defm int_nvvm_mbarrier_init      : MBarrier<[], [I32]>;
  defm int_nvvm_mbarrier_inval     : MBarrier<[], [], WritesAddress>;
  defm int_nvvm_mbarrier_test_wait : MBarrier<[I1], [PhaseToken]>;
  foreach arrive = Arrivals in {
    defm int_nvvm_mbarrier_#arrive             : MBarrier<[PhaseToken]>;
    defm int_nvvm_mbarrier_#arrive#_noComplete : MBarrier<[PhaseToken], [I32]>;
  }
  foreach increment = ["", "_noinc"] in
    defm int_nvvm_cp_async_mbarrier_arrive#increment : MBarrier<[]>;

  let Rules = [Whenever<ConstantOperand<ArgIndex<0>>,
                        AvailableOn<Before<sm_90>, "ptxas fails with an internal error">>] in
    def int_nvvm_mbarrier_pending_count : Collective<[I32], [PhaseToken], [IntrNoMem]>, Builtin;
}

// ---- The forms that name their scope and their space

// Only a barrier of this CTA yields results.
multiclass ScopedUpdate<list<LLVMType> results, list<IntrinsicProperty> properties = []> {
  foreach scope = ["_scope_cta", "_scope_cluster"] in {
    def NAME#scope#_space_cta     : Collective<results, [SharedPtr, I32], properties>;
    def NAME#scope#_space_cluster : Collective<[], [ClusterPtr, I32], properties>;
  }
}

// `first` is what the plainest form needs: one that orders memory within the CTA.
multiclass ScopedWait<list<LLVMType> operands, Condition first> {
  foreach scope = ["cta", "cluster"] in {
    let Needs = !if(!eq(scope, "cta"), first, Since<sm_90, ptx80>) in
      def _scope_#scope#_space_cta
        : Collective<[I1], [SharedPtr] # operands, [NoCapture<ArgIndex<0>>]>;
    let Needs = Since<sm_90, ptx86> in
      def _relaxed_scope_#scope#_space_cta
        : Collective<[I1], [SharedPtr] # operands, UsesAddress # [IntrReadMem]>;
  }
}

let Family = MBarriers in {
  let Needs = Since<sm_90, ptx80> in
    foreach action = ["expect_tx", "complete_tx"] in
      defm int_nvvm_mbarrier_#action : ScopedUpdate<[], [IntrArgMemOnly]>;

  foreach arrive = Arrivals in
    foreach expect = ["", "_expect_tx"] in {
      let Needs = Since<sm_90, ptx80> in
        defm int_nvvm_mbarrier_#arrive#expect : ScopedUpdate<[PhaseToken]>;
      let Needs = Since<sm_90, ptx86> in
        defm int_nvvm_mbarrier_#arrive#expect#_relaxed
          : ScopedUpdate<[PhaseToken], [IntrArgMemOnly]>;
    }

  defm int_nvvm_mbarrier_test_wait        : ScopedWait<[PhaseToken], Since<sm_80, ptx70>>;
  defm int_nvvm_mbarrier_test_wait_parity : ScopedWait<[I32], Since<sm_80, ptx71>>;
  foreach phase = [Typed<"", PhaseToken>, Typed<"_parity", I32>] in {
    defvar first = Since<sm_90, ptx78>;
    defm int_nvvm_mbarrier_try_wait#phase.Suffix : ScopedWait<[phase.Type], first>;
    let OperandNames = ["mbarrier", !if(!empty(phase.Suffix), "state", "parity"), "time_limit"] in
      defm int_nvvm_mbarrier_try_wait#phase.Suffix#_tl : ScopedWait<[phase.Type, I32], first>;
  }
}
