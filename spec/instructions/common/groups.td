// The modifiers that several families of instructions share.

#ifndef NVPTX_INSTRUCTIONS_COMMON_GROUPS_TD
#define NVPTX_INSTRUCTIONS_COMMON_GROUPS_TD

include "tdgen/RustNames.td"
include "instructions/common/types.td"

// These decide what an instruction means.

def Semantics : ModifierGroup<"memory semantics">;
defm _ : Members<Semantics, ["weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "sc"]>;

def Scope : ModifierGroup<"a scope">;
defm _ : Members<Scope, ["cta", "cluster", "gpu", "sys"]>;

// With none, the address is generic.
def Space : ModifierGroup<"a state space">;
defm _ : Members<Space, ["global", "shared", "shared::cta", "shared::cluster", "local", "const",
                         "param", "param::entry", "param::func"]>;

def Operation : MandatoryGroup<"an operation">;
defm _ : Members<Operation, ["and", "or", "xor", "cas", "exch", "inc", "dec", "add", "min", "max",
                             "popc"]>;

def Vector : ModifierGroup<"a vector size">;
defm _ : Members<Vector, ["v2", "v4", "v8"]>;

def Rounding : ModifierGroup<"a rounding mode">;
defm _ : Members<Rounding, ["rn", "rz", "rm", "rp", "rna", "rs", "rni", "rzi", "rmi", "rpi"]>;

def CtaGroupSize : ModifierGroup<"a CTA group">, RustName<"CtaGroup">;
defm _ : Members<CtaGroupSize, ["cta_group::1", "cta_group::2"]>;

def _mmio      : ModifierFlag<"mmio">;
def _nc        : ModifierFlag<"nc">; // No hint: it gives up coherence with other writes.
def _noftz     : ModifierFlag<"noftz">;
def _ftz       : ModifierFlag<"ftz">;
def _sat       : ModifierFlag<"sat">;
def _satfinite : ModifierFlag<"satfinite">;
def _relu      : ModifierFlag<"relu">;
def _abs       : ModifierFlag<"abs">;
def _NaN       : ModifierFlag<"NaN">;
def _sync      : ModifierFlag<"sync">;
def _aligned   : ModifierFlag<"aligned">;

// These are hints, from the one that `legalize` keeps longest.

def CacheOperator : ModifierGroup<"a cache operator">, Hint<5>;
defm _ : Members<CacheOperator, ["ca", "cg", "cs", "lu", "cv", "wb", "wt"]>;

let AddsOperand = "cache policy" in
def _L2_cache_hint : ModifierFlag<"L2::cache_hint">, Hint<4>;

def L1Priority : ModifierGroup<"an L1 eviction priority">, Hint<3>;
defm _ : Members<L1Priority, ["L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                              "L1::evict_last", "L1::no_allocate"]>;

def L2Priority : ModifierGroup<"an L2 eviction priority">, Hint<2>;
defm _ : Members<L2Priority, ["L2::evict_normal", "L2::evict_first", "L2::evict_last"]>;

def PrefetchSize : ModifierGroup<"a prefetch size">, Hint<1>;
defm _ : Members<PrefetchSize, ["L2::64B", "L2::128B", "L2::256B", "L1::32B"]>;

def Scalar        : Not<Vector>, Called<"scalar">;
def InSharedSpace : AnyOf<[_shared, _shared_cta, _shared_cluster]>;
def InParamSpace  : AnyOf<[_param, _param_entry, _param_func]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_GROUPS_TD
