// The `llvm.nvvm.*` intrinsics, a file for each family.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "targets.td"

include "intrinsics/common.td"

include "intrinsics/control.td"
include "intrinsics/fences.td"
