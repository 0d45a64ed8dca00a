def AsyncCopies : IntrinsicFamily<"Starts a copy that runs in the background, or waits for one.">;

// ---- A few bytes for each thread

// The `s` form takes the number of bytes to read, and fills the rest with zeros.
multiclass SmallCopy<int bytes> {
  defvar properties = [IntrArgMemOnly, IntrNoCallback, WriteOnly<ArgIndex<0>>,
                       ReadOnly<ArgIndex<1>>, NoAlias<ArgIndex<0>>, NoAlias<ArgIndex<1>>];
  def _#bytes : NVVM<[], [SharedPtr, GlobalPtr], properties>;
  def _#bytes#_s : NVVM<[], [SharedPtr, GlobalPtr, I32], properties> {
    let Rules = [RangeIfConstant<ArgIndex<2>, 0, !add(bytes, 1),
                                 "it cannot read more than it writes">];
  }
}

let Family = AsyncCopies, Needs = Since<sm_80, ptx70> in {
  foreach bytes = [4, 8, 16] in
    defm int_nvvm_cp_async_ca_shared_global : SmallCopy<bytes>;
  defm int_nvvm_cp_async_cg_shared_global : SmallCopy<16>;

  def int_nvvm_cp_async_commit_group : NVVM<[], []>, Builtin;
  def int_nvvm_cp_async_wait_all     : NVVM<[], []>, Builtin;
  def int_nvvm_cp_async_wait_group   : NVVM<[], [Immediate<I32>]>, Builtin;
}

// ---- Bulk copies
//
// An optional operand is always passed, and a later flag says whether it counts.

// `ends` is the destination, perhaps a signal, and the source. The size comes next.
class BulkCopy<list<LLVMType> ends, list<LLVMType> options = [], list<string> option_names = []>
    : Ordinary<[], ends # [I32] # options,
               [IntrConvergent, IntrArgMemOnly,
                WriteOnly<ArgIndex<0>>, ReadOnly<ArgIndex<!sub(!size(ends), 1)>>]> {
  let OperandNames =
      ["dst"] # !if(!eq(!size(ends), 3), ["mbarrier"], []) # ["src", "size"] # option_names;
}

let Family = AsyncCopies, Needs = Since<sm_90, ptx80> in {
  def int_nvvm_cp_async_bulk_global_to_shared_cluster
    : BulkCopy<[ClusterPtr, Signal, GlobalPtr], [CtaMask, CachePolicy, Flag, Flag],
               MulticastNames>;
  let Needs = Since<sm_90, ptx86> in
    def int_nvvm_cp_async_bulk_global_to_shared_cta
      : BulkCopy<[SharedPtr, Signal, GlobalPtr], [CachePolicy, Flag], CacheHintNames>;
  def int_nvvm_cp_async_bulk_shared_cta_to_cluster : BulkCopy<[ClusterPtr, Signal, SharedPtr]>;
  def int_nvvm_cp_async_bulk_shared_cta_to_global
    : BulkCopy<[GlobalPtr, SharedPtr], [CachePolicy, Flag], CacheHintNames>;
  let Needs = Since<sm_100, ptx86> in
    def int_nvvm_cp_async_bulk_shared_cta_to_global_bytemask
      : BulkCopy<[GlobalPtr, SharedPtr], [CachePolicy, Flag, I16], CacheHintNames # ["byte_mask"]>;

  def int_nvvm_cp_async_bulk_prefetch_L2
    : Ordinary<[], [GlobalPtr, I32, CachePolicy, Flag],
               UsesAddress # [IntrConvergent, ReadOnly<ArgIndex<0>>]>;

  def int_nvvm_cp_async_bulk_commit_group : NVVM<[], []>;
  foreach read = ["", "_read"] in
    def int_nvvm_cp_async_bulk_wait_group#read : NVVM<[], [Immediate<I32>]>;
}
