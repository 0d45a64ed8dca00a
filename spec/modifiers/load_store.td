// `ld` and `st`.

include "modifiers/groups.td"

defvar MovedTypes = Only<DataType, [_b8, _b16, _b32, _b64, _b128, _u8, _u16, _u32, _u64,
                                    _s8, _s16, _s32, _s64, _f32, _f64]>;

def Ld : Mnemonic<"ld", [
  _mmio,
  Only<Semantics, [_weak, _volatile, _relaxed, _acquire]>,
  Scope,
  Space,
  Only<CacheOperator, [_ca, _cg, _cs, _lu, _cv]>,
  _nc, L1Priority, L2Priority, _L2_cache_hint, PrefetchSize,
  Vector, MovedTypes
], "Loads from memory.">;

def St : Mnemonic<"st", [
  _mmio,
  Only<Semantics, [_weak, _volatile, _relaxed, _release]>,
  Scope,
  Only<Space, [_global, _shared, _shared_cta, _shared_cluster, _local]>,
  Only<CacheOperator, [_wb, _cg, _cs, _wt]>,
  L1Priority, L2Priority, _L2_cache_hint,
  Vector, MovedTypes
], "Stores to memory.">;

def Ordered       : AnyOf<[_relaxed, _acquire, _release]>;
def LocalOrConst  : AnyOf<[_local, _const]>;
def OutsideGlobal : AnyOf<[InSharedSpace, LocalOrConst]>;
def Of32Bits      : AnyOf<[_b32, _u32, _s32, _f32]>, Called<"a 32-bit type">;
def Of64Bits      : AnyOf<[_b64, _u64, _s64, _f64]>, Called<"a 64-bit type">;
def Wide          : AnyOf<[AllOf<[_v8, Of32Bits]>, AllOf<[_v4, Of64Bits]>]>,
                    Called<"a width of 256 bits">;

let Mnemonics = [Ld, St] in {
  def : Excludes<CacheOperator, L1Priority, "a cache operator already sets the L1 policy">;
  def : Excludes<CacheOperator, AnyOf<[_volatile, Ordered]>,
                 "only a weak access can choose how it is cached">;
  def : Excludes<AnyOf<[L1Priority, _L2_cache_hint]>, AnyOf<[_volatile, _mmio]>,
                 "a volatile or memory-mapped access has no eviction policy">;
  def : Excludes<AnyOf<[L1Priority, _L2_cache_hint, Wide, _mmio]>, OutsideGlobal,
                 "it is for global or generic addresses only">;
  def : Excludes<Ordered, LocalOrConst, "only global and shared memory have ordered accesses">;
  def : Excludes<_mmio, Vector, "a memory-mapped access moves one scalar">;
  def : Excludes<Vector, _b128, "a vector's elements have at most 64 bits">;

  def : Needs<Ordered, Scope, "an ordering holds among the threads of a scope">;
  def : Needs<Scope, Ordered, "only an ordered access has a scope">;
  def : Needs<_mmio, AllOf<[_relaxed, _sys]>, "a memory-mapped access is relaxed at system scope">;
  // ptxas lets narrower types through its front end, and then crashes on the loads.
  def : Needs<_v8, Of32Bits, "a vector of eight is supported at 256 bits only">;
  def : Needs<L2Priority, Wide, "only a 256-bit access has an L2 eviction priority">;

  def : NeedsTarget<L1Priority,                   AtLeast<ptx74>>;
  def : NeedsTarget<_mmio,                        AtLeast<ptx82>>;
  def : NeedsTarget<_b128,                        AtLeast<ptx83>>;
  def : NeedsTarget<Wide,                         Since<sm_100, ptx88>>;
  def : NeedsTarget<AllOf<[_volatile, _local]>,   AtLeast<ptx91>>;
}

let Mnemonics = [Ld] in {
  def : Excludes<PrefetchSize, OutsideGlobal, "it is for global or generic addresses only">;
  def : Excludes<PrefetchSize, _mmio, "a memory-mapped load reads nothing ahead">;
  def : Excludes<_volatile, _const, "constant memory does not change">;
  def : Excludes<_nc, Semantics, "a non-coherent load is outside the memory model">;
  def : Excludes<_nc, AnyOf<[_lu, _cv]>, "the non-coherent cache lacks this operator">;

  def : Needs<_nc, _global, "the non-coherent cache holds global memory only">;

  def : NeedsTarget<PrefetchSize, AtLeast<ptx74>>;
  def : NeedsTarget<_L2_256B,     Since<sm_80, ptx74>>;
}
