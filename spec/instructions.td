// PTX's instructions, with the rules that ptxas enforces on their modifiers, operands and targets.

include "instructions/common/operands.td"

// Arithmetic, logic and control.
include "instructions/special_registers.td"
include "instructions/moves.td"
include "instructions/integers.td"
include "instructions/bits.td"
include "instructions/floats.td"
include "instructions/mixed_precision.td"
include "instructions/comparisons.td"
include "instructions/conversions.td"
include "instructions/narrow_conversions.td"
include "instructions/control.td"
include "instructions/video.td"

// Memory.
include "instructions/loads_and_stores.td"
include "instructions/atomics.td"
include "instructions/async_stores.td"
include "instructions/multimem.td"
include "instructions/caches.td"
include "instructions/addresses.td"
include "instructions/fences.td"
include "instructions/mbarriers.td"
include "instructions/async_copies.td"
include "instructions/bulk_copies.td"
include "instructions/tensor_copies.td"
include "instructions/tensor_maps.td"

// Threads that work together, matrices, textures and surfaces.
include "instructions/warp.td"
include "instructions/barriers.td"
include "instructions/launch_control.td"
include "instructions/textures.td"
include "instructions/surfaces.td"
include "instructions/mma.td"
include "instructions/wmma.td"
include "instructions/matrix_moves.td"
include "instructions/wgmma.td"
include "instructions/compression.td"
include "instructions/tensor_memory.td"
include "instructions/tensor_memory_mma.td"
include "instructions/fabric.td"

// It speaks of every form, so it comes last.
include "instructions/tolerances.td"

// ptxas does not ask this of cp.async.
def NamesOwnCta : AllOf<[_shared_cta, Not<CopyCaching>]>, Called<".shared::cta">;

// These hold for every instruction that has the modifiers.
def : NeedsTarget<_L2_cache_hint,                     Since<sm_80, ptx74>>;
def : NeedsTarget<NamesOwnCta,                        AtLeast<ptx78>>;
def : NeedsTarget<AnyOf<[_cluster, _shared_cluster]>, Since<sm_90, ptx78>>;
def : NeedsTarget<AnyOf<[_param_entry, _param_func]>, AtLeast<ptx83>>;
