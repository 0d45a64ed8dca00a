// Arithmetic on the bytes and halves of words. A suffix on an operand selects its parts.

#ifndef NVPTX_INSTRUCTIONS_VIDEO_TD
#define NVPTX_INSTRUCTIONS_VIDEO_TD

include "instructions/common/arithmetic.td"

// Joins the result with the last operand.
def SecondOperation : ModifierGroup<"a second operation">;
defm Second_ : Members<SecondOperation, ["add", "min", "max"]>;

class VideoType<ModifierGroup role> : Only<role, [_u32, _s32]>;

defvar VideoTypes = [VideoType<DType>, VideoType<AType>, VideoType<BType>]<ModifierChoice>;
defvar VideoComparison = [VideoType<AType>, VideoType<BType>, Only<Comparison, SignedComparisons>];

class MaybeSuffixed<OperandKind kind, list<string> suffixes>
    : Either<[kind, Suffixed<kind, suffixes>]>;

// ---- One part of each word

defvar PartSelectors = ["b[0-3]", "h[0-1]"];

def VideoPart : Either<[MaybeSuffixed<I32Register, PartSelectors>, IntegerLiteral,
                        Unlisted<Either<[sym_function, sym_kernel]>>]>;

def VideoWord : Either<[I32Register, IntegerLiteral,
                        LooseValue<!listconcat([AnyVariable], IntegerRegisters)>]>;

// With a suffix on `d`, the rest of the result comes from `c`.
class ScalarVideoForm<string spelling, list<ModifierChoice> takes, string summary,
                      OperandKind result = I32Register, OperandKind last = VideoWord>
    : Form<spelling, !listconcat(takes, [SecondOperation]), [Branches<[
        Branch<[Out<"d", result>, In<"a", VideoPart>, In<"b", VideoPart>], Not<SecondOperation>>,
        Branch<[Out<"d", Either<[result,
                                 When<Not<SecondOperation>, Suffixed<result, PartSelectors>>]>>,
                In<"a", VideoPart>, In<"b", VideoPart>, In<"c", last>]>]>], summary>;

defvar VideoArithmetic = !listconcat(VideoTypes, [_sat]);
defvar VideoShift = [VideoType<DType>, VideoType<AType>, Only<BType, [_u32]>, _sat, Overrange];

def Vadd     : ScalarVideoForm<"vadd", VideoArithmetic, "Adds parts of words.">;
def Vsub     : ScalarVideoForm<"vsub", VideoArithmetic, "Subtracts parts of words.">;
def Vabsdiff : ScalarVideoForm<"vabsdiff", VideoArithmetic, "Gives the distance between parts.">;
def Vmin     : ScalarVideoForm<"vmin", VideoArithmetic, "Picks the smaller of two parts.">;
def Vmax     : ScalarVideoForm<"vmax", VideoArithmetic, "Picks the larger of two parts.">;
def Vshl     : ScalarVideoForm<"vshl", VideoShift, "Shifts a part of a word left.">;
def Vshr     : ScalarVideoForm<"vshr", VideoShift, "Shifts a part of a word right.">;
def Vset     : ScalarVideoForm<"vset", VideoComparison, "Compares parts of words.",
                               U32Register, U32Value>;

// Adds one more, for averages.
def _po : ModifierFlag<"po">;

def VideoScale : ModifierGroup<"a shift of the result">;
defm Video_ : Members<VideoScale, ["shr7", "shr15"]>;

def NegatedPart : Prefixed<"-", MaybeSuffixed<U32Register, PartSelectors>>;
def VideoAddend : Either<[VideoWord, When<Not<_po>, Prefixed<"-", U32Register>>]>;

// The product can be negative, or the addend, but not both.
def Vmad : Form<"vmad", !listconcat(VideoTypes, [_po, _sat, VideoScale]), [
  Out<"d", I32Register>, Branches<[
    Branch<[In<"a", VideoPart>,   In<"b", VideoPart>,   In<"c", VideoAddend>]>,
    Branch<[In<"a", NegatedPart>, In<"b", NegatedPart>, In<"c", VideoAddend>], Not<_po>>,
    Branch<[In<"a", NegatedPart>, In<"b", VideoPart>,   In<"c", VideoWord>],   Not<_po>>,
    Branch<[In<"a", VideoPart>,   In<"b", NegatedPart>, In<"c", VideoWord>],   Not<_po>>]>],
  "Multiplies parts of words, and adds c.">;

// ---- Both halves, or all four bytes

def UnsignedTotal : AllOf<[SecondOperation, Not<_s32>]>;

// Where `isStrict` holds, ptxas takes no .f16x2 for c.
class SimdVideoForm<string spelling, list<ModifierChoice> takes, OperandKind result,
                    list<string> masks, string selector, string summary,
                    Condition isStrict = AnyOf<[]>>
    : Form<spelling, !listconcat(takes, [Only<SecondOperation, [Second_add]>]), [
        Out<"d", MaybeSuffixed<result, masks>>,
        In<"a", MaybeSuffixed<I32Register, [selector]>>,
        In<"b", MaybeSuffixed<I32Register, [selector]>>,
        In<"c", Either<[U32Register, Unlisted<When<Not<isStrict>, result>>]>>], summary>;

defvar HalfMasks = ["h0", "h1", "h10"];
defvar ByteMasks = ["b[0-3]", "b10", "b2[0-1]", "b3[0-2]", "b210", "b310", "b32[0-1]", "b3210"];

multiclass SimdVideoForms<string stem, list<ModifierChoice> takes, OperandKind result,
                          string action, Condition isStrictOnBytes = AnyOf<[]>> {
  def "2" : SimdVideoForm<stem # "2", takes, result, HalfMasks, "h[0-3][0-3]",
                          action # " two pairs of halves.">;
  def "4" : SimdVideoForm<stem # "4", takes, result, ByteMasks, "b[0-7][0-7][0-7][0-7]",
                          action # " four pairs of bytes.", isStrictOnBytes>;
}

defm Vadd     : SimdVideoForms<"vadd", VideoArithmetic, I32Register, "Adds", UnsignedTotal>;
defm Vsub     : SimdVideoForms<"vsub", VideoArithmetic, I32Register, "Subtracts", UnsignedTotal>;
defm Vavrg    : SimdVideoForms<"vavrg", VideoArithmetic, I32Register, "Averages">;
defm Vabsdiff : SimdVideoForms<"vabsdiff", VideoArithmetic, I32Register, "Gives the distances in">;
defm Vmin     : SimdVideoForms<"vmin", VideoArithmetic, I32Register, "Picks the smaller in">;
defm Vmax     : SimdVideoForms<"vmax", VideoArithmetic, I32Register, "Picks the larger in">;
defm Vset     : SimdVideoForms<"vset", VideoComparison, U32Register, "Compares">;

let Mnemonics = [Vadd2, Vsub2, Vavrg2, Vabsdiff2, Vmin2, Vmax2,
                 Vadd4, Vsub4, Vavrg4, Vabsdiff4, Vmin4, Vmax4] in
def : Excludes<_sat, SecondOperation, "results that are summed into c are not clamped">;

#endif // NVPTX_INSTRUCTIONS_VIDEO_TD
