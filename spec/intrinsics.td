// The `llvm.nvvm.*` intrinsics, a file for each family. docs/nvvm.md says how to add one.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "targets.td"

// Shared by the families.
include "intrinsics/common/types.td"
include "intrinsics/common/words.td"
include "intrinsics/common/availability.td"
include "intrinsics/common/classes.td"
include "intrinsics/common/fragments.td"
include "intrinsics/common/images.td"

// Threads.
include "intrinsics/special_registers.td"
include "intrinsics/control.td"
include "intrinsics/warp.td"
include "intrinsics/barriers.td"
include "intrinsics/mbarrier.td"
include "intrinsics/clusters.td"

// Arithmetic.
include "intrinsics/math.td"
include "intrinsics/integers.td"
include "intrinsics/conversions.td"

// Memory.
include "intrinsics/memory.td"
include "intrinsics/atomics.td"
include "intrinsics/fences.td"
include "intrinsics/async_copies.td"
include "intrinsics/tensor_copies.td"
include "intrinsics/tensor_maps.td"
include "intrinsics/textures.td"
include "intrinsics/surfaces.td"

// Tensor cores.
include "intrinsics/matrix_moves.td"
include "intrinsics/wmma.td"
include "intrinsics/mma.td"
include "intrinsics/wgmma.td"
include "intrinsics/tcgen05.td"
include "intrinsics/tcgen05_mma.td"

include "intrinsics/compiler.td"
include "intrinsics/retired.td"
