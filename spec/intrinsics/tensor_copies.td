def TensorCopies
    : IntrinsicFamily<"Copies part of a tensor, which a tensor map describes, in the background.">;

def CopyCtaGroup : Consecutive<"The CTAs whose mbarrier a tensor copy may signal.",
                               ["default", "cg1", "cg2"]>;

// A way to pick elements. A store takes only the coordinates; a load takes the offsets too.
class TensorAccess<string name, int rank, int offsets = 0, int coordinates = rank> {
  string Name = name # "_" # rank # "d";
  list<LLVMType> Store = !listsplat(I32, coordinates);
  list<LLVMType> Load = Store # !listsplat(I16, offsets);
  list<string> StoreNames = Numbered<"coord", Store>.Names;
  list<string> LoadNames = StoreNames # Numbered<"offset", !listsplat(I16, offsets)>.Names;
}

class WideAccess<string name, int rank> : TensorAccess<name, rank, offsets = 2> {
  let LoadNames = StoreNames # ["w_halo", "w_offset"];
}

class FourRows<string name> : TensorAccess<name, 2, coordinates = 5> {
  let StoreNames = ["column", "row0", "row1", "row2", "row3"];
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
  defvar source = ["tensor_map"] # access.LoadNames;

  def _g2s_#access.Name : Ordinary<[], operands # [Mode<CopyCtaGroup>], properties> {
    let OperandNames = ["dst", "mbarrier"] # source # MulticastNames # ["cta_group"];
    let Needs = needs;
    let Rules = [Whenever<ValueIn<ArgIndex<!size(operands)>, [1, 2]>,
                          AvailableOn<WithTensorMemory>>];
  }
  let Needs = local, OperandNames = ["dst", "mbarrier"] # source # CacheHintNames in
    def _g2s_cta_#access.Name
      : Ordinary<[], [SharedPtr, Signal, TensorMap] # access.Load # [CachePolicy, Flag],
                 properties>;
  let Needs = needs, OperandNames = source # CacheHintNames in
    def _prefetch_#access.Name
      : Ordinary<[], [TensorMap] # access.Load # [CachePolicy, Flag],
                 [IntrConvergent, ReadOnly<ArgIndex<0>>]>;
}

// Shared to global memory.
class TensorStore<TensorAccess access, Condition needs>
    : Ordinary<[], [SharedPtr, TensorMap] # access.Store # [CachePolicy, Flag],
               [IntrConvergent, ReadOnly<ArgIndex<0>>, ReadOnly<ArgIndex<1>>]> {
  let OperandNames = ["src", "tensor_map"] # access.StoreNames # CacheHintNames;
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
      : TensorLoads<WideAccess<"im2col_w", rank>, WithTensorMemory, Since<sm_100, ptx86>>;
    defm int_nvvm_cp_async_bulk_tensor
      : TensorLoads<WideAccess<"im2col_w_128", rank>, WithTensorMemory, WithTensorMemory>;
  }

  defm int_nvvm_cp_async_bulk_tensor
    : TensorLoads<FourRows<"tile_gather4">, WithTensorMemory, Since<sm_100, ptx86>>;
  defvar scatter = FourRows<"tile_scatter4">;
  def int_nvvm_cp_async_bulk_tensor_s2g_#scatter.Name : TensorStore<scatter, WithTensorMemory>;
}
