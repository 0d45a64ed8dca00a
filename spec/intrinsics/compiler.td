def Compiler : IntrinsicFamily<"Speaks to the compiler rather than to the processor.">;

// If one overload is a pointer to tensor memory, so is the other.
class AlsoInTensorMemory<int premise, int overload>
    : Whenever<OverloadIn<premise, [TensorPtr]>,
               OverloadIn<overload, [TensorPtr], "pointers to tensor memory are narrower">>;

let Family = Compiler in {
  foreach severity = ["warn", "error"] in
    def int_nvvm_compiler_#severity : NVVM<[], [AnyPtr]>;

  let Rules = [ConstantOperand<ArgIndex<0>, "it is the address of a constant string">] in
    def int_nvvm_reflect : Pure<I32, [Ptr]>, Builtin;

  // Copies that the optimiser cannot see through.
  foreach value = [Typed<"i16", I16>, Typed<"i32", I32>, Typed<"i64", I64>,
                   Typed<"float", F32>, Typed<"double", F64>] in
    def int_nvvm_move_#value.Suffix : Unspeculated<value.Type, [value.Type]>;
  let Rules = [AlsoInTensorMemory<0, 1>, AlsoInTensorMemory<1, 0>] in
    def int_nvvm_move_ptr : Unspeculated<AnyPtr, [AnyPtr]>;

  let Rules = [AlsoInTensorMemory<1, 0>] in
    def int_nvvm_internal_addrspace_wrap
      : Pure<AnyPtr, [AnyPtr], [NoUndef<RetIndex>, NoUndef<ArgIndex<0>>]>;

  // The handle of a texture or a surface that is a global variable.
  let Needs = Nowhere, Because = "llc compiles only texsurf.handle.internal" in
    def int_nvvm_texsurf_handle : Pure<Handle, [llvm_metadata_ty, AnyPtr]>;
  let Rules = [OverloadIn<0, [GlobalPtr, SharedPtr, ConstPtr]>,
               ConstantOperand<ArgIndex<0>, "it is the address of a global variable">] in
    def int_nvvm_texsurf_handle_internal : Pure<Handle, [AnyPtr]>;
}
