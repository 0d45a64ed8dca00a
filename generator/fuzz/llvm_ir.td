// A small spec, since each input builds its model again. It has some names of the seed modules.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/RetiredIntrinsics.td"

def sm_70 : TargetProcessor<70>;
def sm_90 : TargetProcessor<90>;
def ptx78 : TargetVersion<78>;
def ptx80 : TargetVersion<80>;

def int_nvvm_elect_sync : Intrinsic<[llvm_i32_ty, llvm_i1_ty], [llvm_i32_ty], [AvailableOn<AtLeast<sm_90>>]>;
def int_nvvm_reflect : Intrinsic<[llvm_i32_ty], [llvm_ptr_ty], [ConstantOperand<ArgIndex<0>>]>;
def int_nvvm_ldu_global_f : Intrinsic<[llvm_any_ty], [llvm_any_ty, llvm_vararg_ty]>;
def int_nvvm_setmaxnreg : Intrinsic<[], [llvm_anyint_ty], [ImmArg<ArgIndex<0>>, MultipleOf<ArgIndex<0>, 8>]>;
def : RetiredIntrinsic<"llvm.nvvm.barrier0", [], [], "llvm.nvvm.reflect">;
