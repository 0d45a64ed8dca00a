def Atomics : IntrinsicFamily<"Updates memory atomically, as seen by one CTA or by the system.">;

multiclass ScopedAtomic<LLVMType kind, list<LLVMType> types, list<string> values = ["value"],
                        list<IntrinsicProperty> rules = []> {
  foreach scope = ["cta", "sys"] in
    def _#scope
      : NVVM<[kind], [AnyPtr] # !listsplat(Same, !size(values)), UsesAddress # [IntrNoCallback]> {
      let OperandNames = ["address"] # values;
      let Rules = [OverloadIn<0, types>, NotTensorMemory<1>] # rules;
    }
}

let Family = Atomics, Needs = Since<sm_60, ptx50> in {
  foreach operation = ["add", "min", "max", "and", "or", "xor", "exch"] in
    defm int_nvvm_atomic_#operation#_gen_i : ScopedAtomic<AnyInt, [I32, I64]>;
  foreach operation = ["inc", "dec"] in
    defm int_nvvm_atomic_#operation#_gen_i : ScopedAtomic<AnyInt, [I32]>;
  defm int_nvvm_atomic_cas_gen_i
    : ScopedAtomic<AnyInt, [I16, I32, I64], values = ["expected", "desired"],
                   rules = [TypesNeed<[I16], Since<sm_70, ptx63>>]>;
  defm int_nvvm_atomic_add_gen_f : ScopedAtomic<AnyFloat, [F32, F64]>;
}
