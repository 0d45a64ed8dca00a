// PTX's memory instructions, with the rules that ptxas enforces on their modifiers.

include "targets.td"

include "modifiers/load_store.td"
include "modifiers/atomics.td"

// These hold for every instruction that has the modifiers.
def : NeedsTarget<_L2_cache_hint,                     Since<sm_80, ptx74>>;
def : NeedsTarget<_shared_cta,                        AtLeast<ptx78>>;
def : NeedsTarget<AnyOf<[_cluster, _shared_cluster]>, Since<sm_90, ptx78>>;
def : NeedsTarget<AllOf<[_b128, _sys]>,               AtLeast<ptx84>>;
