// What the families that compute on registers have in common.

#ifndef NVPTX_INSTRUCTIONS_COMMON_ARITHMETIC_TD
#define NVPTX_INSTRUCTIONS_COMMON_ARITHMETIC_TD

include "instructions/common/addresses.td"

defvar BitTypes     = [_b16, _b32, _b64];
defvar IntegerTypes = [_u16, _u32, _u64, _s16, _s32, _s64];
defvar HalfTypes    = [_f16, _f16x2, _bf16, _bf16x2];
defvar PlainTypes   = BitTypes # IntegerTypes # [_f32, _f64];

def AnyF16  : AnyOf<[_f16, _f16x2]>;
def AnyBf16 : AnyOf<[_bf16, _bf16x2]>;

def FloatRoundingMode : Only<Rounding, [_rn, _rz, _rm, _rp]>;

def Overrange : MandatoryGroup<"a treatment of amounts over 32">;
defm Overrange_ : Members<Overrange, ["clamp", "wrap"]>;

def Comparison : MandatoryGroup<"a comparison">;
defm Compare_ : Members<Comparison, ["eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs",
                                     "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"]>;

defvar SignedComparisons = [Compare_eq, Compare_ne, Compare_lt, Compare_le, Compare_gt, Compare_ge];

// Joins a result with one more predicate.
def BooleanOperation : ModifierGroup<"a Boolean operation">;
defm Boolean_ : Members<BooleanOperation, ["and", "or", "xor"]>;

// A result `d` and the sources that `names` lists, all of the instruction's one type.
class UniformForm<string spelling, list<ModifierChoice> takes, list<string> names, string summary,
                  OperandKind source = ValueOf<>>
    : Form<spelling, takes,
           !listconcat([Out<"d", RegisterOf<>>], !foreach(name, names, In<name, source>)), summary>;

class UnaryForm<string spelling, list<ModifierChoice> takes, string summary,
                OperandKind source = ValueOf<>>
    : UniformForm<spelling, takes, ["a"], summary, source>;
class BinaryForm<string spelling, list<ModifierChoice> takes, string summary,
                 OperandKind source = ValueOf<>>
    : UniformForm<spelling, takes, ["a", "b"], summary, source>;
class TernaryForm<string spelling, list<ModifierChoice> takes, string summary>
    : UniformForm<spelling, takes, ["a", "b", "c"], summary>;

// A source of an instruction that ptxas expands into others if `isExpanded` holds.
class PlainIf<Condition isExpanded>
    : Either<[When<isExpanded, PlainValue>, When<Not<isExpanded>, ValueOf<>>]>;

def HasF16Arithmetic : Since<sm_53, ptx42>;
def HasFullBf16      : Since<sm_90, ptx78>;
def HasSm107Formats  : OnProcessorsSince<Family107, ptx94>;

#endif // NVPTX_INSTRUCTIONS_COMMON_ARITHMETIC_TD
