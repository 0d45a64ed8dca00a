// Names and signatures that intrinsics no longer have. Include it after either vocabulary.

#ifndef TDGEN_RETIRED_INTRINSICS_TD
#define TDGEN_RETIRED_INTRINSICS_TD

// Calls to `name` with these types were once valid. The name may still be in use, with other types.
// `replacement` is the name of an intrinsic or of an instruction, and `remark` goes on from it:
//
//   def : RetiredIntrinsic<"llvm.toy.sync0", [], [], "llvm.toy.sync", "with barrier 0">;
class RetiredIntrinsic<string name, list<LLVMType> ret_types, list<LLVMType> param_types,
                       string replacement, string remark = ""> {
  string RetiredName = name;
  list<LLVMType> RetTypes = ret_types;
  list<LLVMType> ParamTypes = param_types;
  string Replacement = replacement;
  string Remark = remark;
}

#endif // TDGEN_RETIRED_INTRINSICS_TD
