// `atom` and `red`. Unlike on `ld` and `st`, semantics and a scope may each appear alone.

include "modifiers/groups.td"

defvar AtomicSpaces = Only<Space, [_global, _shared, _shared_cta, _shared_cluster]>;
defvar ReducedTypes = [_b32, _b64, _u32, _u64, _s32, _s64, _f16, _f16x2, _bf16, _bf16x2, _f32, _f64];

def Atom : Mnemonic<"atom", [
  Only<Semantics, [_relaxed, _acquire, _release, _acq_rel]>,
  Scope, AtomicSpaces,
  Operation,
  _noftz, _L2_cache_hint,
  Vector, Only<DataType, ReducedTypes # [_b16, _b128]>
], "Updates memory atomically, and gives the old value.">;

def Red : Mnemonic<"red", [
  Only<Semantics, [_relaxed, _release]>,
  Scope, AtomicSpaces,
  Only<Operation, [_and, _or, _xor, _inc, _dec, _add, _min, _max]>,
  _noftz, _L2_cache_hint,
  Vector, Only<DataType, ReducedTypes>
], "Updates memory atomically, and gives no result.">;

def Scalar        : Not<Vector>, Called<"scalar">;
def HalfPrecision : AnyOf<[_f16, _bf16, _f16x2, _bf16x2]>, Called<"a half-precision type">;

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

  def : NeedsTarget<_b128, Since<sm_90, ptx83>>;
}

let Mnemonics = [Atom, Red] in {
  def : Excludes<AnyOf<[_L2_cache_hint, Vector]>, InSharedSpace,
                 "it is for global or generic addresses only">;

  def : Needs<HalfPrecision, _noftz, "half-precision atomics always keep subnormal numbers">;
  def : Needs<_noftz, HalfPrecision, "no other type states how it treats subnormal numbers">;

  def : NeedsTarget<AnyOf<[_bf16, _bf16x2]>, Since<sm_90, ptx78>>;
  def : NeedsTarget<Vector,                  Since<sm_90, ptx81>>;
}
