// What the threads of a warp do together: exchange, vote, match, reduce and elect.

#ifndef NVPTX_INSTRUCTIONS_WARP_TD
#define NVPTX_INSTRUCTIONS_WARP_TD

include "instructions/common/arithmetic.td"

// For older targets, ptxas expands these instructions, and then takes no `register+1`.
def LooseInWarp : Unlisted<OnTargets<AtLeast<sm_90>, LooseU32>>;

// A bit for each lane that takes part.
def MemberMask : In<"member mask", Either<[IntegerWord, LooseInWarp]>>;

def WarpValue : Either<[PlainValue, Unlisted<Either<[When<Not<_sync>, ValueOf<>>,
                                                     OnTargets<AtLeast<sm_90>, ValueOf<>>]>>]>;

def HasMemberMasks : AtLeast<VoltaPtx>;

// ---- Shuffles and votes

def ShuffleMode : MandatoryGroup<"a way to pick the source lane">;
defm Shuffle_ : Members<ShuffleMode, ["up", "down", "bfly", "idx"]>;

def VoteMode : MandatoryGroup<"a kind of vote">;
defm Vote_ : Members<VoteMode, ["all", "any", "uni", "ballot"]>;

def Shfl : Form<"shfl", [_sync, ShuffleMode, TypeIn<[_b32]>], [
  Out<"d", Either<[B32Register, PairOf<B32Register, Either<[reg_pred, Sink]>>]>>,
  In<"a", WarpValue>, In<"lane", WarpValue>, In<"clamp", WarpValue>, If<_sync, [MemberMask]>],
  "Reads a value from another lane. A second result tells whether that lane was in range.">;

def Vote : Form<"vote", [_sync, VoteMode, TypeIn<[_pred, _b32]>], [
  Out<"d", RegisterOf<>>, In<"a", PredicateValue>, If<_sync, [MemberMask]>],
  "Combines a predicate of the lanes, or gathers it as a bit for each.">;

let Mnemonics = [Vote] in
def : LegalTuples<[VoteMode, DataType], [
  [[Vote_all, Vote_any, Vote_uni], [_pred]],
  [[Vote_ballot],                  [_b32]],
], ".ballot gives a .b32, and the other votes a .pred">;

let Mnemonics = [Shfl, Vote] in {
  def : NeedsTarget<_sync, HasMemberMasks>;
  def : NeedsTarget<Not<_sync>, AnyOf<[Before<sm_70>, Before<ptx64>]>,
                    "lanes no longer run in step, so add .sync and a member mask">;
}

// ---- Masks of lanes

let Targets = AtLeast<ptx62> in
def Activemask : Form<"activemask", [TypeIn<[_b32]>], [Out<"d", B32Register>],
                      "Gives a bit for each lane that is running this instruction.">;

def MatchResult : Either<[
  U32Register,
  When<Vote_all, Either<[Sink, PairOf<Either<[U32Register, Sink]>, reg_pred>]>>,
  Unlisted<PairOf<U32Register, Sink>>]>;

let Targets = AtLeast<sm_70> in
def Match : Form<"match", [Only<VoteMode, [Vote_all, Vote_any]>, Mandatory<_sync>,
                           TypeIn<[_b32, _b64]>], [
  Out<"d", MatchResult>, In<"a", WarpValue>, MemberMask],
  "Finds the lanes that hold the same value.">;

let Targets = Since<sm_90, ptx80> in
def Elect : Form<"elect", [Mandatory<_sync>], [
  Out<"d", PairOf<Either<[U32Register, Sink]>, reg_pred>>, MemberMask],
  "Picks one lane as the leader, and gives its number and whether it is this one.">;

// ---- Reductions

let Targets = Since<sm_80, ptx70> in
def Redux : Form<"redux", [Mandatory<_sync>, Only<Operation, [_add, _min, _max, _and, _or, _xor]>,
                           _abs, _NaN, TypeIn<[_b32, _u32, _s32, _f32]>], [
  Out<"d", Either<[When<_f32, F32Register>, When<Not<_f32>, U32Register>]>>,
  In<"a", Either<[When<_f32, F32Value>, When<Not<_f32>, Either<[IntegerWord, LooseInWarp]>>]>>,
  MemberMask],
  "Reduces a value over the lanes, and gives each the result.">;

let Mnemonics = [Redux] in {
  def : LegalTuples<[Operation, DataType], [
    [[_add],            [_u32, _s32]],
    [[_min, _max],      [_u32, _s32, _f32]],
    [[_and, _or, _xor], [_b32]],
  ], "logic takes .b32, arithmetic .u32 or .s32, and .min and .max also .f32">;
  def : Needs<AnyOf<[_abs, _NaN]>, _f32, "it changes how floats are compared">;
  def : NeedsTarget<_f32, InFamily100>;
}

#endif // NVPTX_INSTRUCTIONS_WARP_TD
