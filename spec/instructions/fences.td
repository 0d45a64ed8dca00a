// `membar` and `fence`.

#ifndef NVPTX_INSTRUCTIONS_FENCES_TD
#define NVPTX_INSTRUCTIONS_FENCES_TD

include "instructions/common/accesses.td"

def MembarLevel : MandatoryGroup<"a level">;
defm Level_ : Members<MembarLevel, ["cta", "gl", "sys"]>;

def ProxyKind : ModifierGroup<"a kind of proxy">;
defm _ : Members<ProxyKind, ["alias", "async"]>;

// Each is `to::from`.
def ProxyDirection : MandatoryGroup<"a pair of proxies">;
defm _ : Members<ProxyDirection, ["tensormap::generic", "async::generic", "fabric::generic",
                                  "generic::fabric", "fabric::fabric"]>;

def SyncRestriction : ModifierGroup<"a restriction of what is ordered">;
defm _ : Members<SyncRestriction, [
  "sync_restrict::shared::cta", "sync_restrict::shared::cluster",
  "sync_restrict::shared::cluster::read", "sync_restrict::read", "sync_restrict::proxy::async",
]>;

def _mbarrier_init : ModifierFlag<"mbarrier_init">;

def Membar : Form<"membar", [MembarLevel], [], "Orders the thread's accesses to memory.">;

let Targets = Since<sm_60, ptx75> in
def MembarProxy : Form<"membar.proxy", [Mandatory<ProxyKind>], [],
                       "Orders accesses that reach the same memory in different ways.">;

let Targets = AtLeast<sm_70> in
def FenceThreads : Form<"fence", [
  ProxyKind, _mbarrier_init, SemanticsIn<[_sc, _acq_rel, _acquire, _release]>,
  Only<SyncRestriction, [_sync_restrict_shared_cta, _sync_restrict_shared_cluster,
                         _sync_restrict_read]>,
  Mandatory<Scope>
], [], "Orders the thread's accesses to memory, as the threads of a scope see them.">;

def AcquiresOrReleases : AnyOf<[_acquire, _release]>;

let Mnemonics = [FenceThreads] in {
  def : Needs<AnyOf<[_mbarrier_init, _sync_restrict_shared_cta]>, AllOf<[_release, _cluster]>,
              "this fence releases to the cluster">;
  def : Needs<_sync_restrict_shared_cluster, AnyOf<[AllOf<[_acquire, _cluster]>, _mbarrier_init]>,
              "this fence acquires from the cluster">;
  def : Needs<_alias, _sync_restrict_read, "to order every alias, write fence.proxy.alias">;
  def : Needs<_sync_restrict_read, AllOf<[_alias, _release, AnyOf<[_sys, _mbarrier_init]>]>,
              "this fence releases reads through aliases to the system">;

  def : NeedsTarget<Semantics,                                        AtLeast<VoltaPtx>>;
  def : NeedsTarget<_mbarrier_init,                                   Since<sm_90, ptx80>>;
  def : NeedsTarget<AllOf<[AcquiresOrReleases, Not<_mbarrier_init>]>, Since<sm_90, ptx86>>;
  def : NeedsTarget<_sync_restrict_read,                              AtLeast<ptx95>>;
}

// ptxas takes these on every proxy fence, though the manual has them on `async::generic` alone.
defvar ProxyRestriction = Only<SyncRestriction, [
  _sync_restrict_shared_cta, _sync_restrict_shared_cluster, _sync_restrict_shared_cluster_read]>;

let Targets = Since<sm_70, ptx75> in
def FenceProxy : Form<"fence.proxy", [
  Mandatory<ProxyKind>, SpaceIn<[_global, _shared_cta, _shared_cluster]>,
  SemanticsIn<[_acquire, _release]>, ProxyRestriction, Only<Scope, [_sys]>
], [], "Orders accesses through a proxy and ordinary ones, in both directions.">;

defm : OrderedWithinScope<[FenceProxy]>;

let Mnemonics = [FenceProxy] in {
  def : Needs<Space, _async, "only a fence for the async proxy can be limited to a space">;
  def : Needs<Semantics, _alias, "only a fence for aliases has semantics">;

  def : NeedsTarget<Semantics, Since<sm_90, ptx94>>;
}

def TensorMapSize     : In<"size", IntegerIn<[128], "that is the size of a tensor map">>;
def AcquiresTensorMap : AllOf<[_tensormap_generic, _acquire]>;
def ThroughFabric     : AnyOf<[_fabric_generic, _generic_fabric, _fabric_fabric]>;

// ptxas does not look at what the address is made of.
def AcquiredMap : AddressIn<[AnyVariable, IntegerLiteral, Unlisted<Either<[
  reg_f16, reg_f16x2, reg_f32, reg_f64, sym_function, sym_kernel, sym_label]>>]>;

let Targets = Since<sm_90, ptx83> in
def FenceProxyOneWay : Form<"fence.proxy", [
  ProxyDirection, Only<ProxyKind, [_alias]>, SpaceIn<[_global] # SharedSpaces>,
  Mandatory<SemanticsIn<[_acquire, _release, _acq_rel]>>, ProxyRestriction, Mandatory<Scope>
], [
  If<AcquiresTensorMap, [In<"map", AcquiredMap>, TensorMapSize]>
], "Orders accesses through one proxy before those through another.">;

let Mnemonics = [FenceProxyOneWay] in {
  def : Needs<ThroughFabric, _alias, "the fabric reaches memory through an alias">;
  def : Needs<_alias, ThroughFabric, "only the fabric reaches memory through an alias">;
  def : Needs<AllOf<[ThroughFabric, AcquiresOrReleases]>, _sys, "the fabric spans the system">;
  def : Excludes<AcquiresTensorMap, AnyOf<[Space, SyncRestriction]>,
                 "the address already says what is acquired">;
  def : Needs<AllOf<[_async_generic, _acquire]>, AllOf<[_sync_restrict_shared_cluster, _cluster]>,
              "this fence acquires the cluster's shared memory">;
  def : Needs<AllOf<[_async_generic, _release]>,
              AnyOf<[AllOf<[_sync_restrict_shared_cta, _cluster]>,
                     AllOf<[_sync_restrict_shared_cluster_read, AnyOf<[_cta, _cluster]>]>]>,
              "this fence releases shared memory within the cluster">;

  def : NeedsTarget<ThroughFabric, Since<sm_100, ptx93>>;
}

let Mnemonics = [MembarProxy, FenceThreads, FenceProxy] in
def : NeedsTarget<_async, Since<sm_90, ptx80>>;

let Mnemonics = [FenceThreads, FenceProxy, FenceProxyOneWay] in
def : NeedsTarget<SyncRestriction, Since<sm_90, ptx86>>;

let Mnemonics = [FenceProxy, FenceProxyOneWay] in
def : NeedsTarget<_sync_restrict_shared_cluster_read, Since<sm_90, ptx94>>;

#endif // NVPTX_INSTRUCTIONS_FENCES_TD
