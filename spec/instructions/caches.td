// Prefetches, and the control of what the caches keep.

#ifndef NVPTX_INSTRUCTIONS_CACHES_TD
#define NVPTX_INSTRUCTIONS_CACHES_TD

include "instructions/common/accesses.td"

def CacheLevel : ModifierGroup<"a cache level">;
defm _ : Members<CacheLevel, ["L1", "L2", "tensormap"]>;
defvar InL2 = Mandatory<Only<CacheLevel, [_L2]>>;

// Here the priority is what the instruction is about, so it is no hint as `L2Priority` is.
def Eviction : ModifierGroup<"an eviction priority">;
defm Eviction_ : Members<Eviction, ["L2::evict_normal", "L2::evict_first", "L2::evict_last",
                                    "L2::evict_unchanged"]>;
defvar EvictNormally = Mandatory<Only<Eviction, [Eviction_L2_evict_normal]>>;

def Sector_L1_32B : ModifierFlag<"L1::32B">, RustName<"L1Sector">;
def _valid_addr   : ModifierFlag<"valid_addr">;

def PrefetchedAddress : PlainAddressFrom<[I64Register, SymbolBy<Space>,
                                          When<Not<_tensormap>, NarrowRegister>]>;

def Prefetch : Form<"prefetch", [
  SpaceIn<[_global, _local, _const, _param]>, CacheLevel,
  Only<Eviction, [Eviction_L2_evict_normal, Eviction_L2_evict_last]>, Sector_L1_32B, _valid_addr
], [In<"a", Either<[When<AnyOf<[_local, _tensormap]>, AsyncAddress>, PrefetchedAddress]>>],
  "Brings a line, or a tensor map, into a cache.">;

let Mnemonics = [Prefetch] in {
  def : Excludes<CacheLevel, Eviction, "an eviction priority already names the L2 cache">;
  def : Excludes<_tensormap, AnyOf<[_global, _local]>,
                 "a tensor map has a .const, .param or generic address">;
  def : Needs<AnyOf<[_const, _param]>, _tensormap, "only a tensor map is prefetched from there">;
  def : Needs<Not<CacheLevel>, AnyOf<[Eviction, Sector_L1_32B]>,
              "a prefetch names its cache, as .L1 or .L2 does">;
  def : Needs<AnyOf<[Eviction, Sector_L1_32B]>, MayBeGlobal,
              "it is for global or generic addresses only">;
  def : Needs<Sector_L1_32B, _valid_addr, "a sector is prefetched from a valid address only">;
  def : Needs<_valid_addr, Sector_L1_32B, "only the prefetch of a sector needs a valid address">;

  def : NeedsTarget<Eviction,    Since<sm_80, ptx74>>;
  def : NeedsTarget<_tensormap,  Since<sm_90, ptx80>>;
  def : NeedsTarget<_valid_addr, Since<sm_90, ptx94>>;
}

// For later processors, a narrow register makes ptxas crash.
def NarrowLineAddress : Unlisted<OnTargets<Before<sm_100>, PlainAddressFrom<[NarrowRegister]>>>;

def Prefetchu : Form<"prefetchu", [Mandatory<Only<CacheLevel, [_L1]>>], [
  In<"a", Either<[PlainAddressFrom<[I64Register, sym_global, Unlisted<OpaqueHandle>]>,
                  NarrowLineAddress]>>
], "Brings a line into the uniform cache.">;

defvar CacheLineOperands = [In<"a", Either<[StrictAddress, NarrowLineAddress]>>,
                            In<"size", IntegerIn<[128], "it acts on one line of the cache">>];

def PrimaryEviction   : Role<Eviction, "a primary eviction priority">;
def SecondaryEviction : Role<Eviction, "a secondary eviction priority">;
defvar PolicyModifiers = [
  Mandatory<PrimaryEviction>,
  Only<SecondaryEviction, [Eviction_L2_evict_first, Eviction_L2_evict_unchanged]>,
  TypeIn<[_b64]>
]<ModifierChoice>;

let Targets = Since<sm_80, ptx74> in {
  def Applypriority : Form<"applypriority", [SpaceIn<[_global]>, EvictNormally], CacheLineOperands,
                           "Gives a line of the L2 cache the normal eviction priority.">;

  def Discard : Form<"discard", [SpaceIn<[_global]>, InL2], CacheLineOperands,
                     "Drops a line from the L2 cache without writing it back.">;

  def CreatepolicyRange : Form<"createpolicy.range",
      !listconcat([SpaceIn<[_global]>]<ModifierChoice>, PolicyModifiers), [
    Out<"policy", I64Register>, In<"a", MaybeUnified<AsyncAddress, WordRegister>>,
    In<"primary size", U32Value>, In<"total size", U32Value>
  ], "Makes a cache policy that depends on where in a range an access falls.">;

  def CreatepolicyFractional : Form<"createpolicy.fractional", PolicyModifiers, [
    Out<"policy", I64Register>, Maybe<[In<"fraction", Either<[F32Register, AnyFloatLiteral,
                                                           Unlisted<Displaced<F32Register>>]>>]>
  ], "Makes a cache policy whose primary priority is for a fraction of the accesses.">;

  def CreatepolicyCvt : Form<"createpolicy.cvt", [InL2, TypeIn<[_b64]>],
                             [Out<"policy", I64Register>, In<"property", U64Value>],
                             "Makes a cache policy from an access property of the CUDA runtime.">;
}

#endif // NVPTX_INSTRUCTIONS_CACHES_TD
