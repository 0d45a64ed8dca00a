def TensorCopies
    : IntrinsicFamily<"Copies part of a tensor, which a tensor map describes, in the background.">;

def CopyCtaGroup : Consecutive<"The CTAs whose mbarrier a tensor copy may signal.",
                               ["default", "cg1", "cg2"]>;

// A way to pick elements. A store takes only the coordinates; a load takes the offsets too.
class TensorAccess<string name, int rank, int offsets = 0, int coordinates = rank> {
  string Name = name # "_" # rank # "d";
  list<LLVMType> Store = !listsplat(I32, coordinates);
  list<LLVMType> Load = Store # !listsplat(I16, offsets);
}

defvar TilesAndColumns =
    !foreach(rank, [1, 2, 3, 4, 5], TensorAccess<"tile", rank>) #
    !foreach(rank, [3, 4, 5], TensorAccess<"im2col", rank, offsets = !sub(rank, 2)>);

defvar TensorMap = Ptr;

// Global to shared memory. `local` is what the form that stays within the CTA needs.
multiclass TensorLoads<TensorAccess access, Condition needs, Condition local> {
  defvar properties = [IntrConvergent, WriteOnly<ArgIndex<0>>, ReadOnly<ArgIndex<2>>];
  defvar operands = [ClusterPtr, Signal, TensorMap] # access.Load #
                    [CtaMask, CachePolicy, Flag, Flag];

  def _g2s_#access.Name : Ordinary<[], operands # [Mode<CopyCtaGroup>], properties> {
    let Needs = needs;
    let Rules = [Whenever<ValueIn<ArgIndex<!size(operands)>, [1, 2]>,
                          AvailableOn<WithTensorMemory>>];
  }
  let Needs = local in
    def _g2s_cta_#access.Name
      : Ordinary<[], [SharedPtr, Signal, TensorMap] # access.Load # [CachePolicy, Flag],
                 properties>;
  let Needs = needs in
    def _prefetch_#access.Name
      : Ordinary<[], [TensorMap] # access.Load # [CachePolicy, Flag],
                 [IntrConvergent, ReadOnly<ArgIndex<0>>]>;
}

// Shared to global memory.
class TensorStore<TensorAccess access, Condition needs>
    : Ordinary<[], [SharedPtr, TensorMap] # access.Store # [CachePolicy, Flag],
               [IntrConvergent, ReadOnly<ArgIndex<0>>, ReadOnly<ArgIndex<1>>]> {
  let Needs = needs;
}

let Family = TensorCopies in {
  foreach access = TilesAndColumns in {
    defvar needs = Since<sm_90, ptx80>;
    defm int_nvvm_cp_async_bulk_tensor : TensorLoads<access, needs, Since<sm_90, ptx86>>;
    def int_nvvm_cp_async_bulk_tensor_s2g_#access.Name : TensorStore<access, needs>;
    // llc compiles these for any target; it is ptxas that refuses them.
    foreach operation = ["add", "min", "max", "inc", "dec", "and", "or", "xor"] in
      def int_nvvm_cp_async_bulk_tensor_reduce_#operation#_#access.Name
        : TensorStore<access, needs>;
  }

  foreach rank = [3, 4, 5] in {
    defm int_nvvm_cp_async_bulk_tensor
      : TensorLoads<TensorAccess<"im2col_w", rank, offsets = 2>,
                    WithTensorMemory, Since<sm_100, ptx86>>;
    defm int_nvvm_cp_async_bulk_tensor
      : TensorLoads<TensorAccess<"im2col_w_128", rank, offsets = 2>,
                    WithTensorMemory, WithTensorMemory>;
  }

  // One column and four rows.
  defm int_nvvm_cp_async_bulk_tensor
    : TensorLoads<TensorAccess<"tile_gather4", 2, coordinates = 5>,
                  WithTensorMemory, Since<sm_100, ptx86>>;
  defvar scatter = TensorAccess<"tile_scatter4", 2, coordinates = 5>;
  def int_nvvm_cp_async_bulk_tensor_s2g_#scatter.Name : TensorStore<scatter, WithTensorMemory>;
}
