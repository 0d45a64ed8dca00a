// `atom` and `red`. Unlike on `ld` and `st`, semantics and a scope may each appear alone.

#ifndef NVPTX_INSTRUCTIONS_ATOMICS_TD
#define NVPTX_INSTRUCTIONS_ATOMICS_TD

include "instructions/common/data.td"

defvar AtomicSpaces = SpaceIn<[_global] # SharedSpaces>;
defvar ReducedTypes = [_b32, _b64, _u32, _u64, _s32, _s64, _f16, _f16x2, _bf16, _bf16x2,
                       _f32, _f64];

def RedAddress : PlainAddressFrom<[AccessRegister, SymbolBy<Space>, Unlisted<OpaqueHandle>]>;

// ptxas crashes if `atom` has the generic address of a local variable.
def AtomAddress : MaybeUnified<PlainAddressFrom<[AccessRegister, When<MayBeGlobal, sym_global>,
                                                 When<Not<_global>, sym_shared>]>>;

def Atom : Form<"atom", [
  SemanticsIn<[_relaxed, _acquire, _release, _acq_rel]>,
  Scope, AtomicSpaces,
  Only<Operation, Reductions # [_cas, _exch]>,
  _noftz, _L2_cache_hint,
  Vector, TypeIn<ReducedTypes # [_b16, _b128]>
], [
  Out<"d", Either<[ExactResult<>, Sink]>>, In<"a", AtomAddress>, In<"b", ExactData<>>,
  If<_cas, [In<"c", ValueOf<>>]>, CachePolicyOperand
], "Updates memory atomically, and gives the old value.">;

def Red : Form<"red", [
  SemanticsIn<[_relaxed, _release]>,
  Scope, AtomicSpaces,
  Only<Operation, Reductions>,
  _noftz, _L2_cache_hint,
  Vector, TypeIn<ReducedTypes>
], [In<"a", RedAddress>, In<"b", ExactData<>>, CachePolicyOperand],
  "Updates memory atomically, and gives no result.">;

class AtomicForms<list<list<list<Condition>>> more = []>
    : LegalTuples<[Operation, Vector, DataType], !listconcat([
  [[_and, _or, _xor],  [Scalar],   [_b32, _b64]],
  [[_inc, _dec],       [Scalar],   [_u32]],
  [[_add],             [Scalar],   [_u32, _s32, _u64, _f32, _f64, HalfPrecision]],
  [[_min, _max],       [Scalar],   [_u32, _s32, _u64, _s64]],
  [[_add],             [_v2, _v4], [_f32]],
  [[_add, _min, _max], [_v2, _v4], [HalfPrecision]],
  [[_add, _min, _max], [_v8],      [_f16, _bf16]],
]<list<list<Condition>>>, more), "the operation is not defined for this type and vector size">;

let Mnemonics = [Red] in
def : AtomicForms;

let Mnemonics = [Atom] in {
  def : AtomicForms<[
    [[_cas],  [Scalar], [_b16, _b32, _b64, _b128]],
    [[_exch], [Scalar], [_b32, _b64, _b128]],
  ]>;
  def : Excludes<_L2_cache_hint, _cas, "a compare-and-swap has no cache policy">;

  def : NeedsTarget<_b16,                 Since<sm_70, ptx63>>;
  def : NeedsTarget<_b128,                Since<sm_90, ptx83>>;
  def : NeedsTarget<AllOf<[_b128, _sys]>, AtLeast<ptx84>>;
}

def LogicOrExtreme : AnyOf<[_and, _or, _xor, _min, _max]>;

let Mnemonics = [Atom, Red] in {
  def : Excludes<AnyOf<[_L2_cache_hint, Vector]>, InSharedSpace,
                 "it is for global or generic addresses only">;

  def : Needs<HalfPrecision, _noftz, "half-precision atomics always keep subnormal numbers">;
  def : Needs<_noftz, AnyOf<[HalfPrecision, _f32]>,
              "no other type states how it treats subnormal numbers">;

  def : NeedsTarget<AllOf<[LogicOrExtreme, Of64Bits]>, AtLeast<sm_32>>;
  def : NeedsTarget<AnyOf<[Scope, _f64]>,              Since<sm_60, ptx50>>;
  def : NeedsTarget<Semantics,                         Since<sm_70, VoltaPtx>>;
  def : NeedsTarget<_f16x2,                            Since<sm_60, ptx62>>;
  def : NeedsTarget<_f16,                              Since<sm_70, ptx63>>;
  def : NeedsTarget<AnyOf<[_bf16, _bf16x2]>,           Since<sm_90, ptx78>>;
  def : NeedsTarget<Vector,                            Since<sm_90, ptx81>>;
  def : NeedsTarget<AllOf<[_noftz, _f32]>,             Since<sm_90, ptx94>>;
}

#endif // NVPTX_INSTRUCTIONS_ATOMICS_TD
