// Stands in for LLVM's file, with the signatures that the example overlay refers to.

include "tdgen/Intrinsics.td"

def int_prefetch : Intrinsic<[], [llvm_anyptr_ty, llvm_i32_ty, llvm_i32_ty, llvm_i32_ty],
                             !foreach(operand, [1, 2, 3], ImmArg<ArgIndex<operand>>)>;

def int_donothing : Intrinsic<[]>;

def Word : LLVMMatchType<0>;
def int_bswap : Intrinsic<[llvm_anyint_ty], [Word]>;
def int_riscv_vsetvli
    : Intrinsic<[llvm_anyint_ty], [Word, Word, Word], [ImmArg<ArgIndex<1>>, ImmArg<ArgIndex<2>>]>;
def int_riscv_vsetvlimax
    : Intrinsic<[llvm_anyint_ty], [Word, Word], [ImmArg<ArgIndex<0>>, ImmArg<ArgIndex<1>>]>;

def int_x86_aesni_aesimc : Intrinsic<[llvm_v2i64_ty], [llvm_v2i64_ty]>;
