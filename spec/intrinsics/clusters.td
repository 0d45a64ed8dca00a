def Clusters : IntrinsicFamily<"Reaches the other CTAs of a cluster, or takes over their work.">;

let Family = Clusters, Needs = Since<sm_90, ptx78> in {
  def int_nvvm_mapa                      : AddressQuery<Ptr, [Ptr, I32]>;
  def int_nvvm_mapa_shared_cluster       : AddressQuery<ClusterPtr, [SharedPtr, I32]>;
  def int_nvvm_getctarank                : AddressQuery<I32, [Ptr]>;
  def int_nvvm_getctarank_shared_cluster : AddressQuery<I32, [SharedPtr]>;
}

class TryCancel : Ordinary<[], [SharedPtr, SharedPtr], [IntrArgMemOnly, IntrHasSideEffects]> {
  let OperandNames = ["response", "mbarrier"];
}

let Family = Clusters, Needs = Since<sm_100, ptx86>,
    Words = ["try_cancel", "query_cancel", "is_canceled", "get_first_ctaid"] in {
  def int_nvvm_clusterlaunchcontrol_try_cancel_async_shared : TryCancel;
  let Needs = OnlyOn<AllFamilies, ptx86> in
    def int_nvvm_clusterlaunchcontrol_try_cancel_async_multicast_shared : TryCancel;

  defvar response = llvm_i128_ty;
  def int_nvvm_clusterlaunchcontrol_query_cancel_is_canceled : Pure<I1, [response]>;
  foreach axis = Axes in
    def int_nvvm_clusterlaunchcontrol_query_cancel_get_first_ctaid_#axis : Pure<I32, [response]>;
}
