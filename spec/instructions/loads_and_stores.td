// `ld`, `ldu`, `st` and `st.bulk`.

#ifndef NVPTX_INSTRUCTIONS_LOADS_AND_STORES_TD
#define NVPTX_INSTRUCTIONS_LOADS_AND_STORES_TD

include "instructions/common/data.td"

defvar MovedTypes = TypeIn<[_b8, _b16, _b32, _b64, _b128, _u8, _u16, _u32, _u64,
                            _s8, _s16, _s32, _s64, _f32, _f64]>;

def LoadedSymbol : Either<[
  When<Not<InParamSpace>,             SymbolBy<Space>>,
  When<AnyOf<[_param, _param_entry]>, sym_kernel_param>,
  When<AnyOf<[_param, _param_func]>,  sym_param>,
  When<InParamSpace,                  sym_input_param>]>;
def StoredSymbol : Either<[When<Not<InParamSpace>, SymbolBy<Space>>,
                           When<InParamSpace, Either<[sym_param, sym_return_param]>>]>;

// The address of a function's parameter is a .local one, so `.param::func` goes by name only.
def MoveRegister : When<Not<_param_func>, AccessRegister>;
def LoadAddress  : MaybeUnified<Either<[PlainAddressFrom<[MoveRegister, LoadedSymbol]>,
                                        When<Not<_param_func>, SpecialAddress>]>>;
def StoreAddress : PlainAddressFrom<[MoveRegister, StoredSymbol]>;

def Ld : Form<"ld", [
  _mmio,
  SemanticsIn<[_weak, _volatile, _relaxed, _acquire]>,
  Scope,
  Space,
  Only<CacheOperator, [_ca, _cg, _cs, _lu, _cv]>,
  _nc, L1Priority, L2Priority, _L2_cache_hint, PrefetchSize,
  Vector, MovedTypes
], [Out<"d", WiderResult>, In<"a", LoadAddress>, CachePolicyOperand], "Loads from memory.">;

def Ldu : Form<"ldu", [SpaceIn<[_global]>, Only<Vector, [_v2, _v4]>, MovedTypes],
               [Out<"d", WiderResult>, In<"a", LoadAddress>],
               "Loads read-only data from an address that the whole warp shares.">;

def St : Form<"st", [
  _mmio,
  SemanticsIn<[_weak, _volatile, _relaxed, _release]>,
  Scope,
  SpaceIn<[_global] # SharedSpaces # [_local, _param, _param_func]>,
  Only<CacheOperator, [_wb, _cg, _cs, _wt]>,
  L1Priority, L2Priority, _L2_cache_hint,
  Vector, MovedTypes
], [In<"a", StoreAddress>, In<"b", WiderData>, CachePolicyOperand], "Stores to memory.">;

def Unshared      : AnyOf<[_local, _const, InParamSpace]>;
def OutsideGlobal : AnyOf<[InSharedSpace, Unshared]>;

let Mnemonics = [Ld, St] in {
  def : Excludes<CacheOperator, L1Priority, "a cache operator already sets the L1 policy">;
  def : Excludes<CacheOperator, AnyOf<[_volatile, Ordered]>,
                 "only a weak access can choose how it is cached">;
  def : Excludes<AnyOf<[L1Priority, _L2_cache_hint]>, AnyOf<[_volatile, _mmio]>,
                 "a volatile or memory-mapped access has no eviction policy">;
  def : Excludes<AnyOf<[L1Priority, _L2_cache_hint, Wide, _mmio]>, OutsideGlobal,
                 "it is for global or generic addresses only">;
  def : Excludes<Ordered, Unshared, "only global and shared memory have ordered accesses">;
  def : Excludes<_volatile, InParamSpace, "no other thread can change a parameter">;
  def : Excludes<_mmio, Vector, "a memory-mapped access moves one scalar">;
}

let Mnemonics = [Ld, Ldu, St] in
def : Excludes<Vector, _b128, "a vector's elements have at most 64 bits">;

defm : OrderedWithinScope<[Ld, St]>;

let Mnemonics = [Ld, St] in {
  def : Needs<_mmio, AllOf<[Ordered, _sys]>, "a memory-mapped access is ordered at system scope">;
  def : Excludes<_v8, Of64Bits, "an access has at most 256 bits">;
  def : Needs<L2Priority, Wide, "only a 256-bit access has an L2 eviction priority">;

  def : NeedsTarget<AnyOf<[_weak, Ordered]>,       Since<sm_70, VoltaPtx>>;
  def : NeedsTarget<L1Priority,                    Since<sm_70, ptx74>>;
  def : NeedsTarget<_mmio,                         Since<sm_70, ptx82>>;
  def : NeedsTarget<AllOf<[_mmio, Not<_relaxed>]>, AtLeast<ptx93>>;
  def : NeedsTarget<Wide,                          Since<sm_100, ptx88>>;
  def : NeedsTarget<AllOf<[_volatile, _local]>,    AtLeast<ptx91>>;
  def : NeedsTarget<AllOf<[_b128, _sys]>,          AtLeast<ptx84>>;
}

let Mnemonics = [Ld, Ldu, St] in
def : NeedsTarget<_b128, Since<sm_70, ptx83>>;

let Mnemonics = [Ld] in {
  def : Excludes<PrefetchSize, OutsideGlobal, "it is for global or generic addresses only">;
  def : Excludes<PrefetchSize, _mmio, "a memory-mapped load reads nothing ahead">;
  def : Excludes<_volatile, _const, "constant memory does not change">;
  def : Excludes<_nc, Semantics, "a non-coherent load is outside the memory model">;
  def : Excludes<_nc, AnyOf<[_lu, _cv]>, "the non-coherent cache lacks this operator">;
  // ptxas lets it through its front end, and then crashes.
  def : Excludes<_v8, Of16Bits, "load eight 16-bit values as .v4.b32">;

  def : Needs<_nc, _global, "the non-coherent cache holds global memory only">;

  def : NeedsTarget<_nc,          AtLeast<sm_32>>;
  def : NeedsTarget<PrefetchSize, Since<sm_75, ptx74>>;
  def : NeedsTarget<_L2_256B,     Since<sm_80, ptx74>>;
}

let Mnemonics = [Ldu] in
def : Excludes<_v4, Of64Bits, "a uniform load has at most 128 bits">;

def ClearedSize : IntegerWith<[RangeIfConstant<Itself, 0, 16777217>, MultipleOf<Itself, 8>]>;

let Targets = Since<sm_100, ptx86> in
def StBulk : Form<"st.bulk", [SemanticsIn<[_weak]>, SpaceIn<[_shared_cta]>], [
  // ptxas fails on a variable's name with `.shared::cta`.
  In<"a", Either<[When<Space, PlainAddressFrom<[WordRegister]>>, When<Not<Space>, AsyncAddress>]>>,
  In<"size", Either<[MaybeDisplaced<I64Register>, ClearedSize, Unlisted<MaybeDisplaced<reg_s32>>,
                     OnTargets<AtLeast<ptx90>, MaybeDisplaced<U32Register>>]>>,
  In<"value", IntegerIn<[0], "only zero can be stored in bulk">>
], "Fills a range of shared memory with zeros.">;

#endif // NVPTX_INSTRUCTIONS_LOADS_AND_STORES_TD
