// Tensor memory (tcgen05): its allocation, its loads, stores and copies, and their ordering.

#ifndef NVPTX_INSTRUCTIONS_TENSOR_MEMORY_TD
#define NVPTX_INSTRUCTIONS_TENSOR_MEMORY_TD

include "instructions/common/completion.td"
include "instructions/compression.td"

class Tcgen05Form<string spelling, list<ModifierChoice> takes, list<OperandItem> operands,
                  string summary> : Form<"tcgen05." # spelling, takes, operands, summary> {
  let Targets = HasTensorMemory;
}

// Whether an instruction works for one CTA or for a pair.
def IssuingCtas : Mandatory<CtaGroupSize>;

def TensorMemoryAddress : AddressOf<[MaybeDisplaced<U32Register>]>;
def MovedMatrix         : Either<[TensorMemoryAddress,
                                  Unlisted<PlainAddressFrom<[reg_f16x2, sym_function, sym_kernel]>>]>;

// ---- Allocation

def _exclusive : ModifierFlag<"exclusive">;

def ColumnCount : In<"columns", CountOperand<Either<[
  When<Not<_exclusive>, IntegerIn<[32, 64, 128, 256, 512]>>,
  When<_exclusive, IntegerWith<[MultipleOf<Itself, 32>, ValueNotIn<Itself, [0, 0x100000000]>]>>]>>>;

def Tcgen05Alloc : Tcgen05Form<"alloc",
  [_exclusive, IssuingCtas] # SyncAligned # [SpaceIn<[_shared_cta]>, TypeIn<[_b32]>],
  [In<"destination", Either<[PlainAsyncAddress, WideSpecialAddress,
                             When<Not<Space>, SpecialAddress>]>>,
   ColumnCount],
  "Allocates columns of tensor memory, and writes their address to shared memory.">;

def Tcgen05Dealloc : Tcgen05Form<"dealloc",
  [_exclusive, IssuingCtas] # SyncAligned # [TypeIn<[_b32]>],
  [In<"address", U32Value>, ColumnCount], "Frees columns of tensor memory.">;

def Tcgen05RelinquishAllocPermit : Tcgen05Form<"relinquish_alloc_permit",
  !listconcat([IssuingCtas], SyncAligned), [], "Promises that the CTA will allocate no more.">;

let Mnemonics = [Tcgen05Alloc, Tcgen05Dealloc] in
def : NeedsTarget<_exclusive, AtLeast<ptx94>>;

// ---- Loads and stores

// Lanes by bits.
def LaneShape : MandatoryGroup<"a shape">;
defm _ : Members<LaneShape, ["16x64b", "16x128b", "16x256b", "32x32b", "16x32bx2"]>;

def _pack_16b   : ModifierFlag<"pack::16b">;
def _unpack_16b : ModifierFlag<"unpack::16b">;

defvar Repetitions = [_x1, _x2, _x4, _x8, _x16, _x32, _x64, _x128];

// A thread has `registers` for each repetition of one of `shapes`, and at most 128.
class RepeatedLengths<list<Condition> shapes, int registers> {
  list<Extent> All = !foreach(times, !filter(x, Repetitions, !le(!mul(x.Count, registers), 128)),
                              Extent<AllOf<[AnyOf<shapes>, times]>, !mul(times.Count, registers)>);
}

defvar LaneLengths = RepeatedLengths<[_16x64b, _32x32b, _16x32bx2], 1>.All
                   # RepeatedLengths<[_16x128b], 2>.All # RepeatedLengths<[_16x256b], 4>.All;

def LoadedLanes : Out<"d", KeptWords<LaneLengths>>;
def LaneAddress : In<"address", TensorMemoryAddress>;
def HalfOffset  : If<_16x32bx2, [In<"second half's offset", IntegerLiteral>]>;

def Tcgen05Ld : Tcgen05Form<"ld", SyncAligned # [LaneShape, Repetition, _pack_16b, TypeIn<[_b32]>],
  [LoadedLanes, In<"address", MaybeUnified<TensorMemoryAddress, U32Register>>, HalfOffset],
  "Starts to load from tensor memory into registers.">;

def Tcgen05St : Tcgen05Form<"st",
  SyncAligned # [LaneShape, Repetition, _unpack_16b, TypeIn<[_b32]>],
  [LaneAddress, HalfOffset, In<"a", SourceWords<LaneLengths>>],
  "Starts to store registers to tensor memory.">;

let Mnemonics = [Tcgen05Ld, Tcgen05St] in {
  def : Excludes<_16x128b, _x128, "a thread moves at most 128 registers, so use up to .x64">;
  def : Excludes<_16x256b, AnyOf<[_x64, _x128]>,
                 "a thread moves at most 128 registers, so use up to .x32">;
}

// ---- Loads that reduce or compress

def Extreme        : Only<Operation, [_min, _max]>;
def ReducedOperand : Out<"reduced", MaybeBraced<B32Register>>;

def Tcgen05LdRed : Tcgen05Form<"ld.red", SyncAligned # [
  Only<LaneShape, [_32x32b, _16x32bx2]>, Only<Repetition, Repetitions[1...7]>, Extreme, _abs, _NaN,
  TypeIn<[_u32, _s32, _f32]>],
  [LoadedLanes, ReducedOperand, LaneAddress, HalfOffset],
  "Starts to load from tensor memory, and finds the least or greatest value of each lane."> {
  let Targets = OnProcessorsSince<Family103 # Family110, ptx88>;
}

let Mnemonics = [Tcgen05LdRed] in
def : Needs<AnyOf<[_abs, _NaN]>, _f32, "it changes how floats are compared">;

defvar CompressedCounts = Repetitions[2...7];

// Half of the values are kept, each with an index of two bits.
class CompressingLoad<string spelling, list<ModifierChoice> options, list<OperandItem> reduced,
                      string summary>
    : Tcgen05Form<spelling, SyncAligned # [
        Only<LaneShape, [_32x32b]>, Only<Repetition, CompressedCounts>, Extreme,
        Only<SparseRatio, [_sp_2_4]>, _abs] # options
        # [Only<ElementSize, [_f32]>, Only<IndexSize, [_b2]>], !listconcat([
        Out<"metadata", KeptWords<
          !foreach(x, CompressedCounts, Extent<x, !div(!add(x.Count, 31), 32)>)>>,
        Out<"d", KeptWords<
          !foreach(x, CompressedCounts, Extent<x, !div(x.Count, 2)>)>>],
        reduced, [LaneAddress]), summary> {
  let Targets = OnProcessors<[sm_107a]>;
}

def Tcgen05LdSpcompress : CompressingLoad<"ld.spcompress", [], [],
  "Starts to load from tensor memory, and keeps two of every four values.">;
def Tcgen05LdRedSpcompress : CompressingLoad<"ld.red.spcompress", [_NaN], [ReducedOperand],
  "Starts to load two of every four values, and finds the least or greatest of each lane.">;

// ---- Copies

def CopyShape : MandatoryGroup<"a shape">;
defm _ : Members<CopyShape, ["128x256b", "4x256b", "128x128b", "64x128b", "32x128b"]>;

def WarpMulticast : ModifierGroup<"a multicast to warps">;
defm _ : Members<WarpMulticast, ["warpx2::02_13", "warpx2::01_23", "warpx4"]>;

def Tcgen05Cp : Tcgen05Form<"cp", [
  IssuingCtas, CopyShape, WarpMulticast, Optional<Only<DType, [_b8x16]>>,
  Optional<Only<SourceFormat, [_b6x16_p32, _b4x16_p64]>>],
  [In<"destination", MovedMatrix>, In<"source", MatrixDescriptor>],
  "Starts a copy of a matrix from shared memory to tensor memory.">;

let Mnemonics = [Tcgen05Cp] in {
  def : LegalTuples<[CopyShape, WarpMulticast], [
    [[_128x256b, _4x256b, _128x128b], [Not<WarpMulticast>]],
    [[_64x128b],                      [_warpx2_02_13, _warpx2_01_23]],
    [[_32x128b],                      [_warpx4]],
  ], ".64x128b needs a .warpx2, .32x128b needs .warpx4, and the other shapes have no multicast">;
  def : Needs<DType, SourceFormat, "the two formats come together">;
  def : Needs<SourceFormat, DType, "the two formats come together">;
}

def _down : ModifierFlag<"down">;

def Tcgen05Shift : Tcgen05Form<"shift", [IssuingCtas, Mandatory<_down>],
  [In<"address", MovedMatrix>],
  "Starts to move the rows of a matrix in tensor memory down by one."> {
  let Targets = HasFullTensorMemory;
}

// ---- Ordering

def Tcgen05WaitLd : Tcgen05Form<"wait::ld", SyncAligned, [],
                                "Waits for this thread's loads from tensor memory.">;
def Tcgen05WaitSt : Tcgen05Form<"wait::st", SyncAligned, [],
                                "Waits for this thread's stores to tensor memory.">;

def Tcgen05FenceBeforeThreadSync : Tcgen05Form<"fence::before_thread_sync", [], [],
  "Orders earlier work on tensor memory before a synchronization that follows.">;
def Tcgen05FenceAfterThreadSync : Tcgen05Form<"fence::after_thread_sync", [], [],
  "Orders later work on tensor memory after a synchronization that came before.">;

def _mbarrier_arrive_one : ModifierFlag<"mbarrier::arrive::one">;

// The manual has neither of the last two here.
def CommitRestriction : ModifierGroup<"a restriction of what is waited for">;
defm Commit_ : Members<CommitRestriction, [
  "sync_restrict::shared::read::mma::a", "sync_restrict::shared::cta",
  "sync_restrict::shared::cluster"]>;

def Tcgen05Commit : Tcgen05Form<"commit", [
  IssuingCtas, Mandatory<_mbarrier_arrive_one>, CommitRestriction, SpaceIn<[_shared_cluster]>,
  Multicast, TypeIn<[_b64]>], [In<"mbarrier", AsyncAddress>, MulticastOperand],
  "Has an mbarrier count an arrival once this thread's earlier products and copies are done.">;

let Mnemonics = [Tcgen05Commit] in {
  def : NeedsTarget<_multicast_cluster_16b, AtLeast<ptx94>>;
  def : NeedsTarget<AnyOf<[_multicast_cluster_32b, Commit_sync_restrict_shared_read_mma_a]>,
                    InFamily107>;
}

#endif // NVPTX_INSTRUCTIONS_TENSOR_MEMORY_TD
