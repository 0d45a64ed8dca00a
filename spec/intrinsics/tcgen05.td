def Tcgen05 : IntrinsicFamily<"Allocates tensor memory, moves data through it, or waits for it.">;

// It also touches the state of the tensor cores.
defvar UsesAddressAndCores = [IntrInaccessibleMemOrArgMemOnly, NoCapture<ArgIndex<0>>];

// One CTA works alone, or two work as a pair.
multiclass ForCtaGroups<list<LLVMType> operands, list<IntrinsicProperty> properties> {
  foreach group = [1, 2] in
    def _cg#group : NVVM<[], operands, properties # [IntrConvergent]>;
}

// The shape's smallest access gives each thread `words` words, and `xN` repeats it, up to 128
// words. The flag packs pairs of 16-bit columns.
multiclass TensorMemoryAccess<string shape, int words, list<LLVMType> offset = []> {
  foreach repeats = !filter(n, [1, 2, 4, 8, 16, 32, 64, 128], !le(!mul(n, words), 128)) in {
    defvar count = !mul(repeats, words);
    defvar data = !cast<LLVMType>("llvm_" # !if(!eq(count, 1), "", "v" # count) # "i32_ty");
    defvar properties = UsesAddress # [IntrConvergent];
    def _ld_#shape#_x#repeats : NVVM<[data], [TensorPtr] # offset # [Flag], properties>;
    def _st_#shape#_x#repeats : NVVM<[], [TensorPtr] # offset # [data, Flag], properties>;
  }
}

let Family = Tcgen05, Needs = WithTensorMemory in {
  foreach space = [Typed<"", Ptr>, Typed<"_shared", SharedPtr>] in {
    defm int_nvvm_tcgen05_alloc#space.Suffix
      : ForCtaGroups<[space.Type, I32], UsesAddressAndCores # [WriteOnly<ArgIndex<0>>]>;
    defm int_nvvm_tcgen05_commit#space.Suffix : ForCtaGroups<[space.Type], UsesAddressAndCores>;
    defm int_nvvm_tcgen05_commit_mc#space.Suffix
      : ForCtaGroups<[space.Type, CtaMask], UsesAddressAndCores>;
  }
  defm int_nvvm_tcgen05_dealloc             : ForCtaGroups<[TensorPtr, I32], UsesAddress>;
  defm int_nvvm_tcgen05_relinq_alloc_permit : ForCtaGroups<[], [IntrInaccessibleMemOnly]>;

  foreach access = ["ld", "st"] in
    def int_nvvm_tcgen05_wait_#access : NVVM<[], [], [IntrConvergent, IntrInaccessibleMemOnly]>;
  foreach side = ["before", "after"] in
    def int_nvvm_tcgen05_fence_#side#_thread_sync : NVVM<[], [], [IntrNoMem, IntrHasSideEffects]>;

  defm int_nvvm_tcgen05 : TensorMemoryAccess<"32x32b", 1>;
  defm int_nvvm_tcgen05 : TensorMemoryAccess<"16x64b", 1>;
  defm int_nvvm_tcgen05 : TensorMemoryAccess<"16x128b", 2>;
  defm int_nvvm_tcgen05 : TensorMemoryAccess<"16x256b", 4>;
  defm int_nvvm_tcgen05 : TensorMemoryAccess<"16x32bx2", 1, offset = [Immediate<I64>]>;

  foreach shape = ["4x256b", "128x128b", "128x256b", "32x128b_warpx4",
                   "64x128b_warpx2_01_23", "64x128b_warpx2_02_13"] in
    foreach format = [""] # !foreach(packed, PackedFormats, "_" # packed) in
      let Words = [shape] # PackedFormats in
        defm int_nvvm_tcgen05_cp_#shape#format
          : ForCtaGroups<[TensorPtr, MatrixDescriptor], UsesAddressAndCores>;

  let Needs = WithFullTensorMemory in
    defm int_nvvm_tcgen05_shift_down : ForCtaGroups<[TensorPtr], UsesAddress>;
}
