// Asynchronous copies, reductions and prefetches of a box of a tensor.

#ifndef NVPTX_INSTRUCTIONS_TENSOR_COPIES_TD
#define NVPTX_INSTRUCTIONS_TENSOR_COPIES_TD

include "instructions/common/data.td"
include "instructions/bulk_copies.td"

def TensorRank : MandatoryGroup<"a number of dimensions">;
defm Rank_ : Members<TensorRank, ["1d", "2d", "3d", "4d", "5d"]>;
defvar TensorRanks = [Rank_1d, Rank_2d, Rank_3d, Rank_4d, Rank_5d];

def TensorMode : ModifierGroup<"a mode of access">;
defm _ : Members<TensorMode, ["tile", "tile::gather4", "tile::scatter4",
                              "im2col", "im2col::w", "im2col::w::128", "im2col_no_offs"]>;
defvar TensorReadMode  = Only<TensorMode, [_tile, _tile_gather4,
                                           _im2col, _im2col_w, _im2col_w_128]>;
defvar TensorWriteMode = Only<TensorMode, [_tile, _tile_scatter4, _im2col_no_offs]>;

// Operands may stand in for fields of the tensor map.
def _override_global_address : ModifierFlag<"override::global_address">;
def ShapeOverride : ModifierGroup<"an override of the tensor's shape">;
defm _ : Members<ShapeOverride, ["override::global_dim", "override::global_dim_stride"]>;
defvar TensorOverrides = [_override_global_address, ShapeOverride]<ModifierChoice>;

def OfFourRows   : AnyOf<[_tile_gather4, _tile_scatter4]>;
def WideIm2col   : AnyOf<[_im2col_w, _im2col_w_128]>;
def OffsetIm2col : AnyOf<[_im2col, WideIm2col]>;
def AnyIm2col    : AnyOf<[OffsetIm2col, _im2col_no_offs]>;

// A vector with an element for each dimension but `fewer` of them.
class PerDimension<OperandKind element, int fewer = 0>
    : Either<!foreach(index, !range(fewer, 5),
                      When<TensorRanks[index], VectorOf<element, !sub(!add(index, 1), fewer)>>)>;

// From sm_120 on, ptxas expands a copy to the cluster, and is then stricter.
class UnlessExpandedCopy<OperandKind kind>
    : Either<[When<Not<ToCluster>, kind>, Unlisted<OnTargets<Before<sm_120>, kind>>]>;

// It does not check the type of the register. A predicate makes some instructions crash.
def StrayPredicate   : When<Not<AnyOf<[_mbarrier_complete_tx_bytes, Eviction, Operation]>>,
                            reg_pred>;
def TensorMapPointer : Either<[I64Register, sym_global, Unlisted<Either<[
  reg_f64, UnlessExpandedCopy<B8OrWider>, StrayPredicate]>>]>;

class CoordinatesOf<OperandKind element> : Either<[When<Not<OfFourRows>, PerDimension<element>>,
                                                   When<OfFourRows, VectorOf<element, 5>>]>;
class Coordinates<OperandKind literal> : Either<[
  CoordinatesOf<Either<[U32Register, literal, SpecialLane32]>>,
  Unlisted<Containing<CoordinatesOf<Either<[B32Register, literal, AnyFloatLiteral]>>, reg_b32>>]>;

def TensorCoordinates : Coordinates<IntegerLiteral>;
def TensorOrigin      : Coordinates<IntegerIn<[0], "a box with a new shape starts at its origin">>;
def TensorExtents     : Either<[PerDimension<U16Element>,
                                Unlisted<PerDimension<Either<[I8Register, IntegerLiteral]>>>]>;
def TensorStrides     : PerDimension<Either<[B32Register, SpecialLane32]>, 1>;

// The map, what overrides it, and where the box starts. Strides come as their low 32 bits, and one
// register with the high bits of all.
def TensorBox : In<"tensor", Either<[
  When<Not<_override_global_address>, AddressOf<[TensorMapPointer, TensorCoordinates]>>,
  When<AllOf<[_override_global_address, Not<ShapeOverride>]>,
       AddressOf<[TensorMapPointer, I64Register, TensorCoordinates]>>,
  When<_override_global_dim,
       AddressOf<[TensorMapPointer, I64Register, TensorExtents, TensorOrigin]>>,
  When<_override_global_dim_stride,
       AddressOf<[TensorMapPointer, I64Register, TensorExtents, TensorStrides,
                  I16Register, TensorOrigin]>>]>>;

def Im2colOperand : If<OffsetIm2col, [In<"im2col info", Either<[
  When<_im2col, PerDimension<U16Element, 2>>, When<WideIm2col, VectorOf<U16Element, 2>>]>>]>;

// Without its brackets, ptxas takes nearly anything here.
def TensorBuffer : Either<[SharedAddress, Unlisted<Either<[
  MaybeDisplaced<Either<[B8OrWider, sym_shared]>>, Displaced<SpecialBase>, AnyFloatLiteral,
  OnTargets<Before<sm_107>, StrayPredicate>]>>]>;

def ClusterBuffer : Either<[
  When<ToCluster, Either<[PlainAddressFrom<[WordRegister, sym_shared]>, WideSpecialAddress,
                          Unlisted<MaybeDisplaced<Either<[WordRegister, sym_shared]>>>]>>,
  UnlessExpandedCopy<TensorBuffer>]>;

let Targets = Since<sm_90, ptx80> in {
  def CpAsyncBulkTensorToShared : Form<"cp.async.bulk.tensor", [
    TensorRank, CopyTo<[_shared_cta, _shared_cluster]>, CopyFrom<[_global]>, TensorReadMode,
    Mandatory<_mbarrier_complete_tx_bytes>, Multicast, CtaGroupSize, CompletionReport,
    _L2_cache_hint
  ] # TensorOverrides, [
    In<"destination", ClusterBuffer>, TensorBox, In<"mbarrier", ClusterBuffer>,
    Im2colOperand, MulticastOperand, CachePolicyOperand
  ], "Starts a copy of a box of a tensor to shared memory.">;

  def CpAsyncBulkTensorToGlobal : Form<"cp.async.bulk.tensor", [
    TensorRank, CopyTo<[_global]>, CopyFrom<[_shared_cta]>, TensorWriteMode,
    Mandatory<_bulk_group>, CompletionReport, _L2_cache_hint
  ] # TensorOverrides, [TensorBox, In<"source", TensorBuffer>, CachePolicyOperand],
    "Starts a copy from shared memory to a box of a tensor.">;

  def CpReduceAsyncBulkTensor : Form<"cp.reduce.async.bulk.tensor", [
    TensorRank, CopyTo<[_global]>, CopyFrom<[_shared_cta]>, Only<Operation, Reductions>,
    TensorWriteMode, Mandatory<_bulk_group>, _L2_cache_hint
  ] # TensorOverrides, [TensorBox, In<"source", TensorBuffer>, CachePolicyOperand],
    "Starts to combine an array in shared memory with a box of a tensor.">;

  def CpAsyncBulkPrefetchTensor : Form<"cp.async.bulk.prefetch.tensor", [
    TensorRank, InL2, Mandatory<SpaceIn<[_global]>>, TensorReadMode, KeptInL2, _L2_cache_hint
  ] # TensorOverrides, [TensorBox, Im2colOperand, CachePolicyOperand],
    "Starts to bring a box of a tensor into the L2 cache.">;
}

let Targets = InFamily107 in
def ApplypriorityAsyncBulkTensor : Form<"applypriority.async.bulk.tensor", [
  TensorRank, SpaceIn<[_global]>, TensorReadMode, Mandatory<_bulk_group>, EvictNormally
] # TensorOverrides, [TensorBox, Im2colOperand],
  "Starts to give a box of a tensor in the L2 cache the normal eviction priority.">;

defvar TensorWrites = [CpAsyncBulkTensorToGlobal, CpReduceAsyncBulkTensor];
defvar TensorMoves  = [CpAsyncBulkTensorToShared, CpAsyncBulkPrefetchTensor] # TensorWrites;

def BelowThreeDimensions : AnyOf<[Rank_1d, Rank_2d]>;
def NewerTensorMode      : AnyOf<[OfFourRows, WideIm2col]>;

let Mnemonics = TensorMoves in {
  def : Needs<OfFourRows, Rank_2d, "four rows are gathered or scattered in two dimensions only">;
  def : Excludes<AnyIm2col, BelowThreeDimensions, "im2col needs three dimensions or more">;

  def : NeedsTarget<_override_global_address, InFamily107>;
}

let Mnemonics = [ApplypriorityAsyncBulkTensor] in
def : Excludes<OffsetIm2col, BelowThreeDimensions, "im2col needs three dimensions or more">;

let Mnemonics = TensorMoves # [ApplypriorityAsyncBulkTensor] in {
  def : Needs<ShapeOverride, _override_global_address, "a new shape comes with a new address">;
  def : Excludes<ShapeOverride, AnyOf<[OfFourRows, AnyIm2col]>,
                 "only .tile can override the shape">;
  def : Needs<_override_global_dim, Rank_1d,
              "with more dimensions, write .override::global_dim_stride">;
  def : Excludes<_override_global_dim_stride, Rank_1d,
                 "one dimension has no stride, so write .override::global_dim">;
}

let Mnemonics = TensorWrites # [CpAsyncBulkPrefetchTensor] in
def : NeedsTarget<NewerTensorMode, HasTensorMemory>;

let Mnemonics = [CpAsyncBulkTensorToShared, CpAsyncBulkTensorToGlobal] in
def : NeedsTarget<CompletionReport, InFamily107>;

let Mnemonics = [CpAsyncBulkTensorToShared] in {
  def : Needs<Multicast, ToCluster, "a multicast writes to other CTAs of the cluster">;
  def : Excludes<ShapeOverride, AnyOf<[_multicast_cluster, _multicast_cluster_16b]>,
                 "a copy with a new shape multicasts with .multicast::cluster::32b">;

  def : NeedsTarget<ToOwnCta,                             AtLeast<ptx86>>;
  def : NeedsTarget<NewerTensorMode,                      Since<sm_100, ptx86>>;
  def : NeedsTarget<AllOf<[NewerTensorMode, ToCluster]>,  HasTensorMemory>;
  def : NeedsTarget<AnyOf<[_im2col_w_128, CtaGroupSize]>, HasTensorMemory>;
  def : NeedsTarget<_multicast_cluster_16b,               AtLeast<ptx94>>;
  def : NeedsTarget<_multicast_cluster_32b,               InFamily107>;
}

defm : PrefetchPriority<CpAsyncBulkPrefetchTensor>;

#endif // NVPTX_INSTRUCTIONS_TENSOR_COPIES_TD
