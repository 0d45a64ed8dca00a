def Memory : IntrinsicFamily<"Tests an address, steers the caches, or loads or fills memory.">;

// ---- Address spaces

let Family = Memory in {
  foreach space = ["global", "shared", "local", "const"] in
    def int_nvvm_isspacep_#space : AddressQuery<I1, [Ptr]>, Builtin;
  let Needs = Since<sm_90, ptx78> in
    def int_nvvm_isspacep_shared_cluster : AddressQuery<I1, [Ptr]>, Builtin;
}

// ---- Caches

class CacheHint<list<LLVMType> operands>
    : Ordinary<[], operands, UsesAddress # [ReadOnly<ArgIndex<0>>]>;

defvar GenericOrGlobal = [Typed<"", Ptr>, Typed<"_global", GlobalPtr>];

let Family = Memory, Needs = Since<sm_90, ptx80> in {
  foreach space = GenericOrGlobal # [Typed<"_local", LocalPtr>] in
    foreach level = ["_L1", "_L2"] in
      def int_nvvm_prefetch#space.Suffix#level : CacheHint<[space.Type]>;
  foreach priority = ["normal", "last"] in
    def int_nvvm_prefetch_global_L2_evict_#priority : CacheHint<[GlobalPtr]>;
  def int_nvvm_prefetchu_L1 : CacheHint<[Ptr]>;

  let Rules = [OverloadIn<0, [Ptr, ConstPtr, ParamPtr]>] in
    def int_nvvm_prefetch_tensormap : CacheHint<[AnyPtr]>;
}

let Family = Memory, Needs = Since<sm_80, ptx74>,
    Rules = [ValueIn<ArgIndex<1>, [128], "it works on one cache line">] in
  foreach space = GenericOrGlobal in {
    defvar operands = [space.Type, Immediate<I64>];
    def int_nvvm_applypriority#space.Suffix#_L2_evict_normal : CacheHint<operands>;
    def int_nvvm_discard#space.Suffix#_L2
      : Ordinary<[], operands, [IntrHasSideEffects, NoCapture<ArgIndex<0>>]>;
  }

// ---- Loads and stores

// Every thread of the warp loads from one address. The second operand is its alignment.
class UniformLoad<LLVMType kind, list<LLVMType> types>
    : NVVM<[kind], [AnyPtr, I32], UsesAddress # [IntrReadMem, IntrNoCallback, IntrWillReturn]> {
  let Rules = [OverloadIn<0, types>, NotTensorMemory<1>];
}

let Family = Memory in {
  def int_nvvm_ldu_global_i
    : UniformLoad<AnyInt, [llvm_i8_ty, llvm_v2i8_ty, llvm_v4i8_ty, I16, llvm_v2i16_ty,
                           llvm_v4i16_ty, I32, llvm_v2i32_ty, llvm_v4i32_ty, I64, llvm_v2i64_ty]>;
  def int_nvvm_ldu_global_f
    : UniformLoad<AnyFloat, [F16, F16x2, llvm_v4f16_ty, BF16, BF16x2, llvm_v4bf16_ty,
                             F32, llvm_v2f32_ty, llvm_v4f32_ty, F64, llvm_v2f64_ty]>;
  def int_nvvm_ldu_global_p : UniformLoad<AnyPtr, [AnyPtr]>;

  let Needs = Since<sm_100, ptx86>, OperandNames = ["address", "size", "value"],
      Rules = [ValueIn<ArgIndex<2>, [0], "memory can be filled only with zeros">] in
    foreach space = [Typed<"", Ptr>, Typed<"_shared_cta", SharedPtr>] in
      def int_nvvm_st_bulk#space.Suffix
        : Ordinary<[], [space.Type, I64, Immediate<I64>], WritesAddress>;
}
