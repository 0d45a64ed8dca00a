def Atomics : IntrinsicFamily<"Updates memory atomically, as seen by one CTA or by the system.">;

multiclass ScopedAtomic<LLVMType kind, list<LLVMType> types, int values = 1> {
  foreach scope = ["cta", "sys"] in
    def _#scope
      : NVVM<[kind], [AnyPtr] # !listsplat(Same, values), UsesAddress # [IntrNoCallback]> {
      let Rules = [OverloadIn<0, types>, NotTensorMemory<1>];
    }
}

let Family = Atomics in {
  foreach operation = ["add", "min", "max", "and", "or", "xor", "exch"] in
    defm int_nvvm_atomic_#operation#_gen_i : ScopedAtomic<AnyInt, [I32, I64]>;
  foreach operation = ["inc", "dec"] in
    defm int_nvvm_atomic_#operation#_gen_i : ScopedAtomic<AnyInt, [I32]>;
  defm int_nvvm_atomic_cas_gen_i : ScopedAtomic<AnyInt, [I16, I32, I64], values = 2>;
  defm int_nvvm_atomic_add_gen_f : ScopedAtomic<AnyFloat, [F32, F64]>;
}
