// LLVM's intrinsics, with rules that its tables leave out.
//
//   tdgen --gen-rust -I "$(llvm-config-22 --includedir)" llvm-overlay.td -o intrinsics.rs

include "llvm/IR/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/WidthRules.td"

// LLVM's verifier checks these in hand-written C++.
def : IntrinsicOverlay<[int_prefetch], [
  RangeIfConstant<ArgIndex<1>, 0, 2, "0 is a read and 1 a write">,
  RangeIfConstant<ArgIndex<2>, 0, 4, "the locality goes from 0 (none) to 3 (keep in cache)">,
  RangeIfConstant<ArgIndex<3>, 0, 2, "0 is the instruction cache and 1 the data cache">,
]>;
def : IntrinsicOverlay<[int_bswap], [WidthMultipleOf<0, 16, "bytes are swapped in pairs">]>;

def Lmul : ImmEnum<[
  ImmValue<"m1", 0>, ImmValue<"m2", 1>, ImmValue<"m4", 2>, ImmValue<"m8", 3>,
  ImmValue<"mf8", 5>, ImmValue<"mf4", 6>, ImmValue<"mf2", 7>,
], "How many RISC-V vector registers make one group.">;

// LLVM's verifier does not check this at all.
class TakesLmul<Intrinsic intrinsic, int operand>
    : IntrinsicOverlay<[intrinsic],
                       [NamedValues<ArgIndex<operand>, Lmul, "LMUL has three bits, and 4 is reserved">]>;

def : TakesLmul<int_riscv_vsetvli, 2>;
def : TakesLmul<int_riscv_vsetvlimax, 1>;
