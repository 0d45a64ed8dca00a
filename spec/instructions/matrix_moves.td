// Moves of small matrices between shared memory and a warp's fragments.

#ifndef NVPTX_INSTRUCTIONS_MATRIX_MOVES_TD
#define NVPTX_INSTRUCTIONS_MATRIX_MOVES_TD

include "instructions/common/matrices.td"

def TileShape : MandatoryGroup<"a shape">;
defm _ : Members<TileShape, ["m8n8", "m8n16", "m16n8", "m16n16"]>;

def _trans : ModifierFlag<"trans">;

def SharedOrGeneric : Only<Space, [_shared, _shared_cta]>;

// A register for each matrix, or two for 16 by 16. The manual stops at `.x4`, but ptxas takes the
// higher counts of tensor memory, and then any of these lengths.
def ManyTiles : AnyOf<[_x8, _x16, _x32, _x64, _x128]>;

defvar TileLengths = !listflatten(!foreach(tiles, [_x1, _x2, _x4], [
  Extent<AnyOf<[AllOf<[tiles, Not<_m16n16>]>, ManyTiles]>, tiles.Count>,
  Extent<AllOf<[tiles, _m16n16]>, !mul(tiles.Count, 2)>]));

let Targets = Since<sm_75, ptx65> in
def Ldmatrix : Form<"ldmatrix", SyncAligned # [
  Only<TileShape, [_m8n8, _m8n16, _m16n16]>, Repetition, _trans, SharedOrGeneric,
  Only<DType, [_b16, _b8, _s8, _b8x16]>,
  Optional<Only<SourceFormat, [_b6x16_p32, _b4x16_p64, _s4]>>], [
  Out<"d", Either<[ResultWords<TileLengths, SpecialWord>,
                   Unlisted<Either<[VectorBy<reg_pred, TileLengths>,
                                    When<ManyTiles, Either<[B32Register, reg_pred]>>]>>]>>,
  In<"address", MaybeUnified<SignalAddress, WordRegister>>],
  "Loads matrices from shared memory, each row from an address that one thread gives.">;

let Mnemonics = [Ldmatrix] in {
  def : LegalTuples<[TileShape, DType, SourceFormat], [
    [[_m8n8],           [_b16],   [Not<SourceFormat>]],
    [[_m16n16],         [_b8],    [Not<SourceFormat>]],
    [[_m8n16, _m16n16], [_b8x16], [_b6x16_p32, _b4x16_p64]],
    [[_m8n16],          [_s8],    [_s4]],
  ], ".m8n8 takes .b16, .m16n16 takes .b8 and .m8n16 takes .s8.s4; "
     "the last two also take .b8x16 and then .b6x16_p32 or .b4x16_p64">;
  def : Needs<_m16n16, _trans, "this shape is always transposed">;
  def : Excludes<_m8n16, _trans, "this shape is never transposed">;
  def : Excludes<_m16n16, _x4, "at most two matrices of this shape fit">;

  def : NeedsTarget<AnyOf<[_b8, _b8x16]>, InAnyFamily>;
  def : NeedsTarget<_s4, OnProcessorsSince<[sm_90a] # AllFamilies, ptx94>>;
}

let Targets = AtLeast<sm_90> in
def Stmatrix : Form<"stmatrix", SyncAligned # [
  Only<TileShape, [_m8n8, _m16n8]>, Repetition, _trans, SharedOrGeneric, TypeIn<[_b16, _b8]>], [
  In<"address", SignalAddress>,
  In<"a", Either<[SourceWords<TileLengths, SpecialWord>,
                  Unlisted<When<ManyTiles, Either<[MaybeDisplaced<B32Register>,
                                                   FloatLiteral<32>]>>>]>>],
  "Stores matrices to shared memory, each row at an address that one thread gives.">;

let Mnemonics = [Stmatrix] in {
  def : LegalTuples<[TileShape, DataType], [
    [[_m8n8],  [_b16]],
    [[_m16n8], [_b8]],
  ], ".m8n8 takes .b16, and .m16n8 takes .b8">;
  def : Needs<_m16n8, _trans, "this shape is always transposed">;
  def : NeedsTarget<_m16n8, InAnyFamily>;
}

let Targets = Since<sm_75, ptx78> in
def Movmatrix : Form<"movmatrix", SyncAligned # [Only<TileShape, [_m8n8]>, Mandatory<_trans>,
                                                 TypeIn<[_b16]>], [
  Out<"d", Either<[B32Register, Unlisted<reg_pred>]>>,
  In<"a", Either<[B32Register, Unlisted<FloatLiteral<32>>, DisplacedWord]>>],
  "Transposes a matrix that the warp holds in one register of each thread.">;

#endif // NVPTX_INSTRUCTIONS_MATRIX_MOVES_TD
