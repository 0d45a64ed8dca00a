// `st.async` and `red.async`, to one device or to every device.

#ifndef NVPTX_INSTRUCTIONS_ASYNC_STORES_TD
#define NVPTX_INSTRUCTIONS_ASYNC_STORES_TD

include "instructions/common/completion.td"
include "instructions/common/data.td"

def SignalsMbarrier : AnyOf<[_mbarrier_complete_tx_bytes, InSharedSpace]>;
def BeyondCluster   : AnyOf<[_gpu, _sys]>;

// For earlier processors, ptxas fails on any literal but zero.
def ReducedLiteral : Either<[Unlisted<IntegerIn<[0]>>, OnTargets<AtLeast<sm_120>, IntegerLiteral>]>;

// Without an mbarrier, ptxas expands the instruction, and takes no `register+1` or the like.
def AsyncValue : Either<[
  When<SignalsMbarrier, ValueOf<>>,
  When<Not<Operation>, RegisterOf<>>,
  When<Of16Bits, Unlisted<Displaced<AddressRegister>>>,
  GivenBy<DataType, [Fit<[_b32, _u32, _s32], I32Register>, Fit<[_u64, _s64], I64Register>]>,
  When<Not<AnyOf<[_f32, _f64, Operation]>>, IntegerLiteral>,
  When<Operation, Unlisted<ReducedLiteral>>,
  When<AnyOf<[_f32, _f64]>, AnyFloatLiteral>]>;

// With an mbarrier, ptxas does not hold the data to the vector size.
def SignalledData : Either<[ExactData<TdgenAlways>, Unlisted<Either<[
  When<Vector, PlainValue>,
  When<AllOf<[Scalar, Not<_b128>]>, VectorOf<PlainValue, 2>>,
  When<AllOf<[Scalar, Of32Bits]>, VectorOf<PlainValue, 4>>]>>]>;

let Targets = Since<sm_90, ptx81> in {
  def StAsync : Form<"st.async", [
    _mmio, SemanticsIn<[_weak, _release]>, Only<Scope, [_cluster, _gpu, _sys]>,
    SpaceIn<[_global] # SharedSpaces>, _mbarrier_complete_tx_bytes, Only<Vector, [_v2, _v4]>,
    TypeIn<[_b8, _b16, _b32, _b64, _b128, _u8, _u16, _u32, _u64, _s8, _s16, _s32, _s64, _f32, _f64]>
  ], [
    In<"a", AsyncAddress>,
    Branches<[
      Branch<[In<"b", SignalledData>, In<"mbarrier", SignalAddress>],
             AllOf<[SignalsMbarrier, Not<AnyOf<[Of8Bits, Of16Bits]>>]>>,
      Branch<[In<"b", AsyncValue>], AllOf<[Scalar, Not<_b128>]>>]>
  ], "Starts a store, and does not wait for it.">;

  def RedAsync : Form<"red.async", [
    _mmio, Mandatory<SemanticsIn<[_relaxed, _release]>>,
    Mandatory<Only<Scope, [_cluster, _gpu, _sys]>>,
    SpaceIn<[_global, _shared_cluster]>, _mbarrier_complete_tx_bytes,
    Only<Operation, Reductions>, TypeIn<[_b32, _u32, _s32, _u64, _s64]>
  ], [
    In<"a", AsyncAddress>, In<"b", AsyncValue>,
    Maybe<[In<"mbarrier", SignalAddress>], SignalsMbarrier>
  ], "Starts an atomic update, and does not wait for it.">;
}

let Mnemonics = [StAsync, RedAsync] in {
  def : Excludes<AnyOf<[_global, BeyondCluster, _release]>, SignalsMbarrier,
                 "only a write to shared memory, within the cluster, signals an mbarrier">;
  def : Needs<AnyOf<[_cluster, _shared_cluster]>, _mbarrier_complete_tx_bytes,
              "a write within the cluster completes on an mbarrier">;
  def : Needs<_mmio, AllOf<[_release, _sys]>, "a memory-mapped write releases at system scope">;

  def : NeedsTarget<AnyOf<[_global, _release]>, Since<sm_100, ptx87>>;
}

let Mnemonics = [StAsync] in {
  def : Excludes<_weak, Scope, "a weak store has no scope">;
  def : Excludes<_cluster, AnyOf<[_shared, _shared_cta]>,
                 "cluster scope is for .shared::cluster or generic addresses">;
  def : Excludes<Vector, AnyOf<[Of8Bits, Of16Bits, _b128]>,
                 "a vector's elements have 32 or 64 bits">;
  def : Excludes<_v4, Of64Bits, "an asynchronous store has at most 128 bits">;
  def : Needs<_release, Scope, "an ordering holds among the threads of a scope">;
  def : Needs<AnyOf<[Vector, _b128]>, SignalsMbarrier,
              "a store to global memory moves one scalar of up to 64 bits">;

  def : NeedsTarget<_b128, AtLeast<ptx92>>;
}

let Mnemonics = [RedAsync] in
def : LegalTuples<[Operation, DataType], [
  [[_and, _or, _xor], [_b32]],
  [[_inc, _dec],      [_u32]],
  [[_min, _max],      [_u32, _s32]],
  [[_add],            [_u32, _s32, _u64, _s64]],
], "the operation is not defined for this type">;

// For earlier processors, ptxas fails after its front end.
let Mnemonics = [StAsync, RedAsync] in
def : NeedsTarget<BeyondCluster, AtLeast<sm_100>>;

// ---- To a multimem address

defvar ReleasedToDevices = [Mandatory<SemanticsIn<[_release]>>, Mandatory<Only<Scope, [_gpu, _sys]>>,
                            SpaceIn<[_global]>]<ModifierChoice>;

def MultimemAsyncAddress : In<"a", Either<[PlainAsyncAddress, WideSpecialAddress]>>;

def MultimemAsyncValue : Either<[
  When<Not<AnyOf<[_f32, _f64]>>, Either<[RegisterOf<>, IntegerLiteral]>>,
  When<AnyOf<[Of8Bits, Of16Bits]>, Unlisted<Either<[I16Register, WordRegister]>>>,
  When<AnyOf<[_b32, _u32, _s32]>, Unlisted<I64Register>>,
  When<Not<AnyOf<[_f32, _f64]>>, Unlisted<Displaced<Either<[I16Register, WordRegister, AnyVariable,
                                                            SpecialBase]>>>>,
  Unlisted<GivenBy<DataType, [
    Fit<[Of16Bits, _b32, _u32, _s32, _b64, _u64, _s64], Displaced<I8Register>>,
    Fit<[_b32, _u32, _s32, _b64, _u64, _s64],           Displaced<reg_f16x2>>,
    Fit<[_b32, _b64, _f32, _f64], Displaced<Either<[F32Register, SpecialBase32]>>>,
    Fit<[_b64, _f64],             Displaced<F64Register>>,
    Fit<[_b32, _b64, _f64],       PlainValue>]>>,
  When<_f32, Either<[F32Register, FloatLiteral<32>]>>,
  When<_f64, Either<[F64Register, FloatLiteral<64>]>>]>;

let Targets = Since<sm_100, ptx93> in {
  def MultimemStAsync : Form<"multimem.st.async", ReleasedToDevices # [
    TypeIn<[_b8, _b16, _b32, _b64, _u8, _u16, _u32, _u64, _s8, _s16, _s32, _s64, _f32, _f64]>
  ], [MultimemAsyncAddress, In<"b", MultimemAsyncValue>],
    "Starts a store to every device, and does not wait for it.">;

  def MultimemRedAsync : Form<"multimem.red.async",
      ReleasedToDevices # [Only<Operation, [_add]>, TypeIn<[_u32, _s32, _u64]>],
      [MultimemAsyncAddress,
       In<"b", Either<[RegisterOf<>, ReducedLiteral]>>],
      "Starts an atomic addition on every device, and does not wait for it.">;
}

#endif // NVPTX_INSTRUCTIONS_ASYNC_STORES_TD
