// Asynchronous matrix products into tensor memory (tcgen05).

#ifndef NVPTX_INSTRUCTIONS_TENSOR_MEMORY_MMA_TD
#define NVPTX_INSTRUCTIONS_TENSOR_MEMORY_MMA_TD

include "instructions/tensor_memory.td"

// ---- Modifiers

// A collector keeps a factor in the tensor core between products.
multiclass CollectorUses<ModifierGroup group, list<string> buffers> {
  foreach buffer = buffers in
    foreach use = ["fill", "use", "lastuse", "discard"] in
      def _collector_#buffer#"_"#use : Modifier<group, "collector::" # buffer # "::" # use>;
}

def ACollector      : ModifierGroup<"a use of the collector for a">;
def BCollector      : ModifierGroup<"a use of the collector for b">;
def WeightCollector : ModifierGroup<"a use of one of the four collectors for b">;
defm "" : CollectorUses<ACollector, ["a"]>;
defm "" : CollectorUses<BCollector, ["b"]>;
defm "" : CollectorUses<WeightCollector, ["b0", "b1", "b2", "b3"]>;

def _ashift           : ModifierFlag<"ashift">;
def _decompress_lut_b : ModifierFlag<"decompress::lut::b">;

def PlainSparsity : Only<Sparsity, [_sp]>;
def PlainKind : Mandatory<Only<ElementKind, [_kind_f16, _kind_tf32, _kind_f8f6f4, _kind_i8,
                                             _kind_ti16]>>;

// ---- Operands

// Here ptxas takes no .u32 or .s32 register.
def MatrixAddress : AddressOf<[MaybeDisplaced<reg_b32>]>;

// Shapes and types are in the instruction descriptor.
defvar TensorCoreFactors = [
  In<"d", MatrixAddress>,
  In<"a", Either<[When<Not<_ashift>, MatrixDescriptor>, MaybeUnified<MatrixAddress, reg_b32>]>>,
  In<"b", MatrixDescriptor>,
  If<_sp, [In<"metadata", MatrixAddress>]>,
  If<_decompress_lut_b, [In<"table", MatrixAddress>]>,
  In<"instruction descriptor", IntegerWord>]<OperandItem>;

def Accumulate : In<"accumulate", PredicateValue>;

// For integers, and before a scale, ptxas takes a predicate for the mask.
def LaneMask        : SourceWords<[Extent<_cta_group_1, 4>, Extent<_cta_group_2, 8>], SpecialWord>;
def SomePredicate   : Unlisted<Either<[reg_pred, Prefixed<"!", reg_pred>]>>;
class DisabledLanes<OperandKind other> : In<"disabled lanes", Either<[LaneMask, other]>>;

// D is first divided by two to this power. For integers, ptxas takes any literal.
def InputScale : In<"scale d", Either<[
  When<Not<_kind_i8>, OnTargets<InFamily100, IntegerRange<0, 16>>>, When<_kind_i8, IntegerLiteral>]>>;

def ScalableFloats : AnyOf<[_kind_f16, _kind_tf32]>;

// ---- Forms

def Tcgen05Mma : Tcgen05Form<"mma", [
  PlainSparsity, IssuingCtas, PlainKind, _decompress_lut_b, _ashift, ACollector, BCollector],
  TensorCoreFactors # [Branches<[
    Branch<[Accumulate, Maybe<[InputScale], AnyOf<[ScalableFloats, _kind_i8]>>]>,
    Branch<[DisabledLanes<When<_kind_i8, SomePredicate>>, Accumulate]>,
    Branch<[DisabledLanes<SomePredicate>, Accumulate, InputScale],
           AnyOf<[ScalableFloats, AllOf<[_kind_i8, Not<_sp>]>]>>]>],
  "Starts to multiply two matrices into an accumulator in tensor memory.">;

def Tcgen05MmaBlockScaled : Tcgen05Form<"mma", [
  PlainSparsity, IssuingCtas, Mandatory<Only<ElementKind, ScaledKinds>>, _decompress_lut_b,
  Mandatory<_block_scale>, ScaleVector, ACollector, BCollector],
  TensorCoreFactors # [In<"scale a", MatrixAddress>, In<"scale b", MatrixAddress>, Accumulate],
  "Starts to scale blocks of two matrices and multiply them into tensor memory.">;

def Tcgen05MmaWs : Tcgen05Form<"mma.ws", [
  PlainSparsity, Mandatory<Only<CtaGroupSize, [_cta_group_1]>>, PlainKind, WeightCollector],
  TensorCoreFactors # [Accumulate, Maybe<[In<"zeroed columns", U64Value>]>],
  "Starts a product in which B, the weights, stays in the tensor core.">;

let Mnemonics = [Tcgen05Mma] in {
  def : Excludes<_ashift, AnyOf<[_collector_a_fill, _collector_a_use]>,
                 "a shifted matrix cannot be kept, so use ::lastuse or ::discard">;
  def : Excludes<_ashift, _decompress_lut_b, "a product does one or the other">;
}

let Mnemonics = [Tcgen05MmaBlockScaled] in {
  def : LegalTuples<[ElementKind, ScaleVector], [
    [[_kind_mxf8f6f4], [_scale_vec_1X, _block32, Not<ScaleVector>]],
    [[_kind_mxf4],     [_scale_vec_2X, _block32, Not<ScaleVector>]],
    [[_kind_mxf4nvf4], [_scale_vec_2X, _block32, _scale_vec_4X, _block16]],
  ], "blocks of 32 are 1X for mxf8f6f4 and 2X for the others; only mxf4nvf4 has 4X or .block16, "
     "and it must name its choice">;

  def : NeedsTarget<_kind_mxf4nvf4, AtLeast<ptx87>>;
  def : NeedsTarget<AnyOf<[_block16, _block32]>, AtLeast<ptx88>>;
  def : NeedsTarget<AnyOf<[_scale_vec_1X, _scale_vec_2X, _scale_vec_4X]>, HasFullTensorMemory,
                    "a family has .block16 and .block32">;
  def : NeedsTarget<AllOf<[_sp, FourBitKind]>, HasFullTensorMemory>;
}

def EightBitKind : AnyOf<[_kind_f8f6f4, _kind_mxf8f6f4]>, Called<"a kind of 8-bit floats">;

let Mnemonics = [Tcgen05Mma, Tcgen05MmaBlockScaled] in {
  def : Needs<_decompress_lut_b, EightBitKind, "the table holds such elements">;
  def : Excludes<_decompress_lut_b, _sp, "only a dense product has a table">;
  def : NeedsTarget<AnyOf<[_decompress_lut_b, BCollector]>, InFamily107>;
}

let Mnemonics = [Tcgen05Mma, Tcgen05MmaWs] in {
  def : NeedsTarget<_kind_i8, OnProcessors<[sm_100a, sm_101a, sm_110a]>>;
  def : NeedsTarget<_kind_ti16, InFamily107>;
}

let Mnemonics = [Tcgen05Alloc, Tcgen05Dealloc, Tcgen05RelinquishAllocPermit, Tcgen05Cp,
                 Tcgen05Shift, Tcgen05Commit, Tcgen05Mma, Tcgen05MmaBlockScaled, Tcgen05MmaWs] in
def : SameInFunction<CtaGroupSize, "a function uses tensor memory for one CTA or for a pair">;

#endif // NVPTX_INSTRUCTIONS_TENSOR_MEMORY_MMA_TD
