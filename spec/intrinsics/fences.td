def Fences : IntrinsicFamily<"Orders memory accesses, among threads or between proxies.">;

class Fence<Condition needs = Everywhere> : NVVM<[], [], [IntrNoCallback]> { let Needs = needs; }

let Family = Fences,
    Words = ["mbarrier_init", "sync_restrict", "async_generic", "tensormap_generic",
             "shared_cta", "shared_cluster"] in {
  foreach level = ["cta", "gl", "sys"] in
    def int_nvvm_membar_#level : Fence, Builtin;

  def int_nvvm_fence_sc_cluster                    : Fence<Since<sm_90, ptx78>>;
  def int_nvvm_fence_mbarrier_init_release_cluster : Fence<Since<sm_90, ptx80>>;

  def int_nvvm_fence_proxy_alias : Fence<Since<sm_70, ptx75>>;
  foreach space = ["", "_global", "_shared_cta", "_shared_cluster"] in
    def int_nvvm_fence_proxy_async#space : Fence<Since<sm_90, ptx80>>;

  foreach proxy = ["", "_proxy_async_generic"] in
    foreach order = ["_acquire_sync_restrict_space_cluster", "_release_sync_restrict_space_cta"] in
      def int_nvvm_fence#proxy#order#_scope_cluster : Fence<Since<sm_90, ptx86>>;

  let Needs = Since<sm_90, ptx83> in
    foreach scope = ["cta", "cluster", "gpu", "sys"] in {
      def int_nvvm_fence_proxy_tensormap_generic_release_#scope : Fence;
      // The address of a tensor map, and its size.
      def int_nvvm_fence_proxy_tensormap_generic_acquire_#scope
        : NVVM<[], [Ptr, Bounded<I32, 128, 129>], [IntrNoCallback, IntrArgMemOnly]>;
    }
}
