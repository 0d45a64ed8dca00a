def Wgmma : IntrinsicFamily<"Orders the matrix products that four warps compute together.">;

let Family = Wgmma, Needs = OnlyOn<[sm_90a], ptx80>, Words = ["commit_group", "wait_group"] in {
  foreach step = ["fence", "commit_group"] in
    def int_nvvm_wgmma_#step#_sync_aligned : NVVM<[], [], [IntrConvergent]>;

  def int_nvvm_wgmma_wait_group_sync_aligned : NVVM<[], [Immediate<I64>], [IntrConvergent]> {
    let Rules = [RangeIfConstant<ArgIndex<0>, 0, 0x7fffffffffffffff,
                                 "a number of groups cannot be negative">];
  }
}
