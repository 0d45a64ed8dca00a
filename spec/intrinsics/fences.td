def Fences : IntrinsicFamily<"Fences, which order memory accesses.">;

let Family = Fences, Needs = Since<sm_90, ptx83> in
  foreach scope = ["cta", "cluster", "gpu", "sys"] in {
    defvar name = "llvm.nvvm.fence.proxy.tensormap_generic.";
    let LLVMName = name # "release." # scope in
      def int_nvvm_fence_proxy_tensormap_generic_release_#scope : NVVM<[], [], [IntrNoCallback]>;
    let LLVMName = name # "acquire." # scope in
      def int_nvvm_fence_proxy_tensormap_generic_acquire_#scope
        : NVVM<[], [Ptr, I32], [IntrNoCallback, IntrArgMemOnly,
                                ImmArg<ArgIndex<1>>, Range<ArgIndex<1>, 128, 129>]>;
  }
