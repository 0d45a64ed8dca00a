// An overlay on LLVM's RISC-V back end, for the conformance suite and the benchmark.
include "RISCV.td"
include "tdgen/Tables.td"

def Opcode : EnumOf<"Instruction", ["Size", "mayLoad", "mayStore", "isBranch", "isPseudo", "AsmString",
                                    "DecoderNamespace", "TSFlags", "Predicates", "Defs"]>;
