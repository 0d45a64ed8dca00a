// Comparison and selection.

#ifndef NVPTX_INSTRUCTIONS_COMPARISONS_TD
#define NVPTX_INSTRUCTIONS_COMPARISONS_TD

include "instructions/common/arithmetic.td"

// ---- Comparison

def ComparedType : Role<DataType, "a type to compare">;

defvar UnsignedComparisons = [Compare_lo, Compare_ls, Compare_hi, Compare_hs];

def ComparesOrder    : AnyOf<[Compare_lt, Compare_le, Compare_gt, Compare_ge]>;
def ComparesUnsigned : AnyOf<UnsignedComparisons>;
def ComparesWithNan  : AnyOf<[Compare_equ, Compare_neu, Compare_ltu, Compare_leu, Compare_gtu,
                              Compare_geu, Compare_num, Compare_nan]>;

def JoinedPredicate : Either<[When<Not<AnyBf16>, LoosePredicate>,
                              When<AnyBf16, Either<[reg_pred, Prefixed<"!", reg_pred>]>>]>;

defvar ComparedOperands = [In<"a", ValueOf<ComparedType>>, In<"b", ValueOf<ComparedType>>,
                           If<BooleanOperation, [In<"c", JoinedPredicate>]>];

def Set : Form<"set", [Comparison, BooleanOperation, _ftz,
                       Only<DType, [_u16, _u32, _s16, _s32, _f32] # HalfTypes>,
                       Only<ComparedType, PlainTypes # HalfTypes>],
               !listconcat([Out<"d", RegisterOf<DType>>], ComparedOperands),
               "Compares, and gives all ones or 1.0 for true and zero for false.">;

// The second predicate is the opposite of the first, or the result for the high halves of pairs.
def SetpResult : Either<[
  reg_pred, Sink, Unlisted<PairOf<reg_pred, Sink>>,
  When<Not<Is<ComparedType, [_f16, _bf16]>>,
       Described<"two predicates `p|q`", PairOf<Either<[reg_pred, Sink]>, reg_pred>>>]>;

def Setp : Form<"setp", [Comparison, BooleanOperation, _ftz,
                         Only<ComparedType, PlainTypes # HalfTypes>],
                !listconcat([Out<"p", SetpResult>], ComparedOperands),
                "Compares, and sets one predicate or two.">;

let Targets = HasSm107Formats in
def SetPacked : BinaryForm<"set", [Only<Comparison, SignedComparisons # UnsignedComparisons>,
                                   TypeIn<[_u16x2, _s16x2, _u8x4, _s8x4]>],
                           "Compares packed integers, each with its counterpart.">;

let Mnemonics = [Set] in
def : LegalTuples<[DType, ComparedType], [
  [[_u32, _s32], PlainTypes # HalfTypes],
  [[_u16, _s16], [_f16, _bf16]],
  [[_f32],       PlainTypes],
  [[_f16],       PlainTypes # [_f16]],
  [[_bf16],      PlainTypes # [_f16, _bf16]],
  [[_f16x2],     [_f16x2]],
  [[_bf16x2],    [_bf16x2]],
], "a result of .u32 or .s32 suits every type">;

let Mnemonics = [Set, Setp] in {
  def : Excludes<ComparesOrder, Is<ComparedType, BitTypes>,
                 "bits have no order, so compare a signed or an unsigned type">;
  def : Needs<ComparesUnsigned, Is<ComparedType, [_u16, _u32, _u64]>,
              "other numbers are compared with .lt, .le, .gt and .ge">;
  def : Needs<ComparesWithNan, Is<ComparedType, [_f32, _f64] # HalfTypes>,
              "only a float can be NaN">;
  def : Needs<_ftz, Is<ComparedType, [_f32, _f16, _f16x2]>, "no other type is flushed to zero">;
  def : NeedsTarget<AnyF16, HasF16Arithmetic>;
  def : NeedsTarget<AnyBf16, HasFullBf16>;
}

let Mnemonics = [Set] in {
  def : Excludes<_ftz, Is<DType, [_bf16]>, "this result comes without flushing">;
  def : NeedsTarget<AllOf<[Is<DType, [_u16, _u32, _s16, _s32]>, Is<ComparedType, [AnyF16]>]>,
                    AtLeast<ptx65>>;
}

let Mnemonics = [SetPacked] in
def : Needs<ComparesUnsigned, AnyOf<[_u16x2, _u8x4]>,
            "signed numbers are compared with .lt, .le, .gt and .ge">;

// ---- Selection

def Selp : Form<"selp", [TypeIn<PlainTypes>], [
  Out<"d", RegisterOf<>>, In<"a", ValueOf<>>, In<"b", ValueOf<>>, In<"c", LoosePredicate>],
  "Picks a if c is true, and otherwise b.">;

def Slct : Form<"slct", [_ftz, Only<DType, PlainTypes>, Only<ComparedType, [_s32, _f32]>], [
  Out<"d", RegisterOf<DType>>, In<"a", ValueOf<DType>>, In<"b", ValueOf<DType>>,
  In<"c", ValueOf<ComparedType>>],
  "Picks a if c is zero or more, and otherwise b.">;

let Mnemonics = [Slct] in
def : Needs<_ftz, Is<ComparedType, [_f32]>, "only the value that is tested is flushed to zero">;

#endif // NVPTX_INSTRUCTIONS_COMPARISONS_TD
