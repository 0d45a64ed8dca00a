// The modifiers of PTX's memory instructions. A def's leading underscore stands for the dot.

#ifndef NVPTX_MODIFIERS_GROUPS_TD
#define NVPTX_MODIFIERS_GROUPS_TD

include "tdgen/Modifiers.td"

multiclass Members<ModifierGroup group, list<string> spellings> {
  foreach spelling = spellings in
    def NAME # !subst("::", "_", spelling) : Modifier<group, spelling>;
}

// These decide what an instruction means.

def Semantics : ModifierGroup<"memory semantics">;
defm _ : Members<Semantics, ["weak", "volatile", "relaxed", "acquire", "release", "acq_rel"]>;

def Scope : ModifierGroup<"a scope">;
defm _ : Members<Scope, ["cta", "cluster", "gpu", "sys"]>;

// With none, the address is generic.
def Space : ModifierGroup<"a state space">;
defm _ : Members<Space, ["global", "shared", "shared::cta", "shared::cluster", "local", "const"]>;

def Operation : MandatoryGroup<"an operation">;
defm _ : Members<Operation, ["and", "or", "xor", "cas", "exch", "inc", "dec", "add", "min", "max"]>;

def Vector : ModifierGroup<"a vector size">;
defm _ : Members<Vector, ["v2", "v4", "v8"]>;

def DataType : MandatoryGroup<"a type">;
defm _ : Members<DataType, ["b8", "b16", "b32", "b64", "b128",
                            "u8", "u16", "u32", "u64",
                            "s8", "s16", "s32", "s64",
                            "f16", "f16x2", "bf16", "bf16x2", "f32", "f64"]>;

def _mmio  : ModifierFlag<"mmio">;
def _nc    : ModifierFlag<"nc">; // No hint: it gives up coherence with other writes.
def _noftz : ModifierFlag<"noftz">;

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
defm _ : Members<PrefetchSize, ["L2::64B", "L2::128B", "L2::256B"]>;

def InSharedSpace : AnyOf<[_shared, _shared_cta, _shared_cluster]>;

#endif // NVPTX_MODIFIERS_GROUPS_TD
