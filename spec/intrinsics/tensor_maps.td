def TensorMaps : IntrinsicFamily<"Replaces one field of a tensor map.">;

def TensorElementType : Consecutive<"The type of a tensor's elements.", [
  "u8", "u16", "u32", "s32", "u64", "s64", "f16", "f32", "f32.ftz", "f64", "bf16", "tf32",
  "tf32.ftz", "b4x16", "b4x16_p64", "b6x16_p32"
]>;
def InterleaveLayout : Consecutive<"How a tensor's channels are interleaved.",
                                   ["none", "bytes16", "bytes32"]>;
def SwizzleMode : Consecutive<"The span within which shared memory is swizzled.",
                              ["none", "bytes32", "bytes64", "bytes128", "bytes96"]>;
def SwizzleAtomicity : Consecutive<"The unit that swizzling moves.",
                                   ["bytes16", "bytes32", "bytes32_flip8", "bytes64"]>;
def FillMode : Consecutive<"What is read outside a tensor's bounds.", ["zero", "nan"]>;

class Replace<list<LLVMType> operands, list<IntrinsicProperty> rules = []>
    : Ordinary<[], [AnyPtr] # operands, UsesAddress # [IntrWriteMem]> {
  let Rules = !listconcat([OverloadIn<0, [GlobalPtr, SharedPtr]>], rules);
}

// A field with an entry for each dimension.
class ReplaceEntry<LLVMType value>
    : Replace<[Immediate<I32>, value],
              [RangeIfConstant<ArgIndex<1>, 0, 5, "a tensor has at most five dimensions">]> {
  let OperandNames = ["tensor_map", "dimension", "value"];
}

class ReplaceMode<string label, ImmEnum names, list<IntrinsicProperty> rules = []>
    : Replace<[Mode<names>], rules> {
  let OperandNames = ["tensor_map", label];
}

class ValuesNeed<list<int> values, Condition targets>
    : Whenever<ValueIn<ArgIndex<1>, values>, AvailableOn<targets>>;

let Family = TensorMaps, Needs = OnlyOn<[sm_90a] # AllFamilies, ptx83> in {
  def int_nvvm_tensormap_replace_global_address : Replace<[I64]>;
  def int_nvvm_tensormap_replace_rank           : Replace<[I32]>;

  def int_nvvm_tensormap_replace_global_stride : ReplaceEntry<I64>;
  foreach entry = ["global_dim", "box_dim", "element_stride"] in
    def int_nvvm_tensormap_replace_#entry : ReplaceEntry<I32>;

  def int_nvvm_tensormap_replace_elemtype
    : ReplaceMode<"elemtype", TensorElementType,
                  [ValuesNeed<[13, 14, 15], OnlyOn<AllFamilies, ptx87>>]>;
  def int_nvvm_tensormap_replace_interleave_layout
    : ReplaceMode<"interleave_layout", InterleaveLayout>;
  def int_nvvm_tensormap_replace_fill_mode : ReplaceMode<"fill_mode", FillMode>;
  def int_nvvm_tensormap_replace_swizzle_mode
    : ReplaceMode<"swizzle_mode", SwizzleMode, [ValuesNeed<[4], OnlyOn<[sm_103a, sm_107a], ptx88>>]>;
  let Needs = OnlyOn<AllFamilies, ptx87> in
    def int_nvvm_tensormap_replace_swizzle_atomicity
      : ReplaceMode<"swizzle_atomicity", SwizzleAtomicity>;
}
