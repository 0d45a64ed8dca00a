// Words that ptxas lets pass although they mean nothing where they stand. The parser drops them.

#ifndef NVPTX_INSTRUCTIONS_TOLERANCES_TD
#define NVPTX_INSTRUCTIONS_TOLERANCES_TD

// Every form but those of the instructions that the words belong to.
class AllFormsBut<list<Form> owners> {
  list<Mnemonic> All = !listremove(!instances<Form>(), owners);
}

class IgnoresAllOf<ModifierGroup group>
    : Ignores<!foreach(word, !filter(each, !instances<Modifier>(), !eq(each.Group, group)),
                       word.Spelling)>;

// ---- Nearly everywhere

let Mnemonics = AllFormsBut<[TensormapReplace]>.All in
def : IgnoresAllOf<TensorMapField>;

let Mnemonics = AllFormsBut<[Testp]>.All in
def : IgnoresAllOf<FloatClass>;

let Mnemonics = AllFormsBut<[MultimemLdReduce, FabricTryPullred]>.All in
def : IgnoresAllOf<Accumulation>;

let Mnemonics = AllFormsBut<[Ldmatrix, Tcgen05Cp]>.All in
def : Ignores<["b8x16", "b6x16_p32", "b4x16_p64"]>;

def : Repeatable<[_sync, _approx, _sat, _satfinite, _relu, _NaN, _cc, _uni, _shiftamt]>;

// ---- Types

// These instructions pass over the types that no number has, and the others pass over `.b2`.
defvar NumericInstructions = [
  "abs", "neg", "add", "sub", "mul", "fma", "min", "max", "set", "setp", "cvt", "cvt.pack",
  "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh",
  "atom", "red", "cp.reduce.async.bulk", "multimem.cp.reduce.async.bulk",
  "multimem.ld_reduce", "multimem.st", "multimem.red",
  "fabric.try_atom.async", "fabric.try_red.async", "fabric.try_pullred.async",
  "ldmatrix", "wmma.mma", "wgmma.mma_async", "spcompress", "spdecompress",
  "tcgen05.ld.spcompress", "tcgen05.ld.red.spcompress"];
defvar NumericForms = !filter(form, !instances<Form>(),
  !not(!empty(!filter(name, NumericInstructions, !eq(name, form.Spelling)))));

let Mnemonics = NumericForms in
def : Ignores<["pred", "texref", "samplerref", "surfref"]>;

defvar Products = [MmaFloat, MmaInteger, MmaBits, MmaSparseFloat, MmaSparseInteger, MmaBlockScaled,
                   MmaSparseBlockScaled]<Form>;

let Mnemonics = AllFormsBut<NumericForms # Products>.All in
def : Ignores<["b2"]>;

// ptxas keeps these apart from the other types, and a matrix instruction reads only those it needs.
defvar ElementTypes = ["b1", "b2", "u2", "s2", "b4", "u4", "s4", "bf16", "bf16x2", "tf32"];

let Mnemonics = [Movmatrix] in
def : Ignores<ElementTypes>;

let Mnemonics = !listremove(Products, [MmaBits, MmaSparseInteger]) in {
  def : IgnoresIf<_f64, ElementTypes>;
  def : IgnoresIf<AnyOf<!listconcat(Integers4, [ElementKind])>, ElementTypes, after = BType>;
  def : IgnoresIf<Not<Is<AType, [_bf16, _tf32]>>, ElementTypes, after = CType>;
}

let Mnemonics = [WmmaLoadC, WmmaStoreD] in
def : IgnoresIf<AllOf<[SubByteShape, _f32]>, ["tf32"]>;

// ---- On a few instructions

let Mnemonics = [MmaInteger] in
def : IgnoresIf<Is<AType, Integers4>, ["and", "or", "xor"]>;

let Mnemonics = [MbarrierCheckLayout, CpAsyncBulkTensorToShared] # TensorWrites in
def : IgnoresAllOf<Scope>;

let Mnemonics = [Ldmatrix, Stmatrix, Movmatrix, Tcgen05Ld, Tcgen05St, Tcgen05LdRed,
                 Tcgen05LdSpcompress, Tcgen05LdRedSpcompress,
                 WgmmaMmaAsyncFloat, WgmmaMmaAsyncInteger, WgmmaMmaAsyncBits] in
def : IgnoresAllOf<MatrixLayout>;

#endif // NVPTX_INSTRUCTIONS_TOLERANCES_TD
