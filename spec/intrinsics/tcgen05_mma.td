def Tcgen05Products : IntrinsicFamily<"Starts a matrix product that accumulates in tensor memory.">;

def MmaKind : Consecutive<"The type of the factors of a tcgen05 product.",
                          ["f16", "tf32", "f8f6f4", "i8"]>;
def CtaGroup : Consecutive<"How many CTAs compute a tcgen05 product.", ["cg1", "cg2"], first = 1>;
def CollectorUsage : Consecutive<"What a tcgen05 product does with its cache of a factor.",
                                 ["discard", "lastuse", "use", "fill"]>;
def CollectorBuffer : Consecutive<"Which buffer caches B in a weight-stationary tcgen05 product.",
                                  ["b0", "b1", "b2", "b3"]>;

// Where A is, and whether it is sparse. That settles how a name and its operands begin.
class Tcgen05Factor<bit in_tensor_memory, bit sparse> {
  string Name = !if(sparse, "_sp", "") # !if(in_tensor_memory, "_tensor", "_shared");
  bit InTensorMemory = in_tensor_memory;
  bit IsSparse = sparse;
  list<LLVMType> Operands =
      [TensorPtr, !if(in_tensor_memory, TensorPtr, MatrixDescriptor), MatrixDescriptor, I32, I1] #
      !if(sparse, [TensorPtr], []);
  list<string> OperandNames =
      ["d", !if(in_tensor_memory, "a", "a_desc"), "b_desc", "instruction_desc", "accumulate"] #
      !if(sparse, ["metadata"], []);
}

class Tcgen05Product<Tcgen05Factor a, list<LLVMType> operands, list<string> names>
    : Ordinary<[], a.Operands # operands,
               [IntrArgMemOnly, WriteOnly<ArgIndex<0>>] #
               !if(a.InTensorMemory, [ReadOnly<ArgIndex<1>>], [])> {
  let OperandNames = a.OperandNames # names;
}

// A product whose `modes` begin with its kind.
class ProductOfKind<Tcgen05Factor a, list<LLVMType> operands, list<LLVMType> modes,
                    list<string> names>
    : Tcgen05Product<a, operands # modes, names> {
  let Rules = !if(!eq(!head(modes), Mode<MmaKind>),
                  [Whenever<ValueIn<ArgIndex<!size(a.Operands # operands)>, [3]>,
                            AvailableOn<OnlyOn<[sm_100a, sm_101a, sm_110a], ptx86>>>],
                  []<IntrinsicProperty>);
}

// The CTA group is an operand, unless there is a mask of lanes, whose length depends on it.
multiclass MaskedOrNot<Tcgen05Factor a, list<LLVMType> scale, Mode kind,
                       string shift = "", Mode usage = Mode<CollectorUsage>> {
  defvar scale_name = !listsplat("scale_d", !size(scale));
  def NAME#shift : ProductOfKind<a, scale, [kind, Mode<CtaGroup>, usage],
                                 scale_name # ["kind", "cta_group", "collector"]>;
  foreach mask = [Typed<"_cg1", llvm_v4i32_ty>, Typed<"_cg2", llvm_v8i32_ty>] in
    def _disable_output_lane#mask.Suffix#shift
      : ProductOfKind<a, scale # [mask.Type], [kind, usage],
                      scale_name # ["disabled_lanes", "kind", "collector"]>;
}

// Only an A in tensor memory can be shifted, and then it cannot stay in the collector.
multiclass ShiftedOrNot<Tcgen05Factor a, list<LLVMType> scale, Mode kind> {
  defm "" : MaskedOrNot<a, scale, kind>;
  if a.InTensorMemory then
    defm "" : MaskedOrNot<a, scale, kind, "_ashift", Mode<CollectorUsage, count = 2>>;
}

// `block` is how many elements share a scale, if the name says so.
multiclass BlockScaled<Tcgen05Factor a, string kind, list<string> blocks> {
  defvar processors = !if(!and(a.IsSparse, !ne(kind, "mxf8f6f4")),
                          WithFullTensorMemory, WithTensorMemory);
  foreach block = blocks in
    let Needs = !if(!empty(block), processors, AllOf<[processors, AtLeast<ptx88>]>) in
      def _#kind#_block_scale#block
        : Tcgen05Product<a, [TensorPtr, TensorPtr, Mode<CtaGroup>, Mode<CollectorUsage>],
                         ["scale_a", "scale_b", "cta_group", "collector"]>;
}

let Family = Tcgen05Products,
    Words = ["scale_d", "disable_output_lane", "block_scale", "zero_col_mask"] in
  foreach sparse = [false, true] in
    foreach in_tensor_memory = [false, true] in {
      defvar a = Tcgen05Factor<in_tensor_memory, sparse>;

      let Needs = WithTensorMemory in
        defm int_nvvm_tcgen05_mma#a.Name : ShiftedOrNot<a, [], Mode<MmaKind>>;

      // D is first divided by a power of two, which only f16 and tf32 allow.
      let Needs = OnlyOn<Family100, ptx86> in
        defm int_nvvm_tcgen05_mma#a.Name#_scale_d
          : ShiftedOrNot<a, [Bounded<I64, 0, 16>], Mode<MmaKind, count = 2>>;

      defm int_nvvm_tcgen05_mma#a.Name : BlockScaled<a, "mxf8f6f4", ["", "_block32"]>,
                                         BlockScaled<a, "mxf4", ["", "_block32"]>,
                                         BlockScaled<a, "mxf4nvf4", ["_block16", "_block32"]>;

      // Weight-stationary: it is B that the collector caches.
      let Needs = WithTensorMemory in {
        defvar modes = [Mode<MmaKind>, Mode<CollectorBuffer>, Mode<CollectorUsage>];
        defvar names = ["kind", "buffer", "collector"];
        def int_nvvm_tcgen05_mma_ws#a.Name : ProductOfKind<a, [], modes, names>;
        def int_nvvm_tcgen05_mma_ws#a.Name#_zero_col_mask
          : ProductOfKind<a, [I64], modes, ["zero_col_mask"] # names>;
      }
    }
