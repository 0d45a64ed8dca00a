// LLVM's intrinsics, with rules that its tables leave out.
//
//   tdgen --gen-rust -I "$(llvm-config-22 --includedir)" llvm-overlay.td -o intrinsics.rs
//
// With `-D WITH_X86` and the folders of LLVM's sources, it has X86's processors and features too.

#ifdef WITH_X86
include "X86.td"
#else
include "llvm/IR/Intrinsics.td"
#endif
include "tdgen/Features.td"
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

// LLVM finds a missing feature only when it cannot select the call.
class NeedsX86Features<string pattern, string features>
    : IntrinsicOverlay<!instances<Intrinsic>("^int_x86_aesni_" # pattern # "$"),
                       [AvailableOn<AllOf<[HasFeatures<features>, Not<HasFeatures<"soft-float">>]>>]>;

def : NeedsX86Features<"[a-z]+", "aes">;
def : NeedsX86Features<".*_256", "vaes">;
def : NeedsX86Features<".*_512", "vaes,avx512f">;
