def Mma : IntrinsicFamily<"Multiplies matrices whose layout in a warp's registers is documented.">;

// A sparse A has zeros in half of its places. It stores the rest, so K can be twice as large.
class Density<string prefix, Condition needs, bit sparse> {
  string Prefix = prefix;
  Condition Needs = needs;
  bit IsSparse = sparse;
  int Stretch = !if(sparse, 2, 1);
}

def Dense         : Density<"", Everywhere, false>;
def Sparse        : Density<"_sp", Since<sm_80, ptx71>, true>;
def SparseOrdered : Density<"_sp_ordered_metadata", Since<sm_80, ptx85>, true>;

class MmaOperands<Shape shape, Element factor, Element accumulator, Density density> {
  list<LLVMType> A = Fragment<factor, !div(!mul(shape.M, shape.K), density.Stretch)>.Registers;
  list<LLVMType> B = Fragment<factor, !mul(shape.K, shape.N)>.Registers;
  list<LLVMType> C = Fragment<accumulator, !mul(shape.M, shape.N)>.Registers;

  // The selector says which of four threads hold the metadata. The larger A is, the more of them
  // it takes, and the fewer choices there are.
  defvar selector = Bounded<I32, 0, !div(!if(!ge(factor.Width, 16), 8, 4), !size(A))>;
  list<LLVMType> Sparsity = !if(density.IsSparse, [I32, selector], []<LLVMType>);
}

defvar BlockScales     = [I32, I16, I16, I32, I16, I16];
defvar BlockScaleNames = ["scale_a", "byte_a", "thread_a", "scale_b", "byte_b", "thread_b"];

// One product of rows and columns, with `suffix` at the end of its name.
multiclass RowsByColumns<Shape shape, string suffix, Element factor, Element accumulator,
                         Condition needs, Density density = Dense, list<LLVMType> scales = []> {
  defvar operands = MmaOperands<shape, factor, accumulator, density>;
  defvar names = !if(density.IsSparse, ["metadata", "selector"], []<string>) #
                 !if(!empty(scales), []<string>, BlockScaleNames);
  let Needs = !if(density.IsSparse, AllOf<[needs, density.Needs]>, needs) in
    def _#shape.Name#_row_col_#suffix
      : ProductCall<operands.C, operands.A, operands.B, operands.C,
                    operands.Sparsity # scales, names>;
}

// Signed and unsigned factors mix. The name has B's type only if it differs from A's.
multiclass IntegerProducts<Shape shape, int width, Condition needs, Density density = Dense> {
  foreach a = IntegerElements<width>.List in
    foreach b = IntegerElements<width>.List in
      foreach satfinite = ["", "satfinite_"] in
        defm "" : RowsByColumns<shape, satfinite # a.Name # !if(!eq(a, b), "", "_" # b.Name),
                                a, ElementS32, needs, density>;
}

// Any two of `formats` mix, and each element takes up a byte.
multiclass ByteFloatProducts<Shape shape, list<string> formats, Element accumulator,
                             Condition needs, Density density = Dense,
                             string kind = "", string scale = "", list<LLVMType> scales = []> {
  foreach a = formats in
    foreach b = formats in
      defm "" : RowsByColumns<shape,
                              kind # !interleave([accumulator.Name, a, b, accumulator.Name], "_")
                                   # scale,
                              Element<a, 8>, accumulator, needs, density, scales>;
}

defvar Turing = Since<sm_75, ptx65>;
defvar Ampere = Since<sm_80, ptx70>;

// ---- Eight rows

let Family = Mma in {
  // Each quarter of the warp computes a product of its own, in any layout.
  let Needs = Since<sm_70, ptx64> in
    foreach a = Layouts in
      foreach b = Layouts in {
        defvar factor = !listsplat(F16x2, 2);
        defvar halves = !listsplat(F16x2, 4);
        defvar floats = !listsplat(F32, 8);
        def int_nvvm_mma_m8n8k4#a#b#_f16_f16 : ProductCall<halves, factor, factor, halves>;
        def int_nvvm_mma_m8n8k4#a#b#_f32_f16 : ProductCall<floats, factor, factor, halves>;
        def int_nvvm_mma_m8n8k4#a#b#_f32_f32 : ProductCall<floats, factor, factor, floats>;
      }

  defm int_nvvm_mma : IntegerProducts<Shape<8, 8, 16>, 8, Turing>;
  defm int_nvvm_mma : IntegerProducts<Shape<8, 8, 32>, 4, Turing>;
  defm int_nvvm_mma : RowsByColumns<Shape<8, 8, 4>, "f64", ElementF64, ElementF64, Ampere>;
}

// ---- Sixteen rows

// The shape in which a row of A, as it is stored, has `row_bits` bits.
class Tall<int row_bits, int width, Density density = Dense>
    : Shape<16, 8, !mul(!div(row_bits, width), density.Stretch)>;

let Family = Mma in {
  foreach density = [Dense, Sparse, SparseOrdered] in
    foreach row_bits = [128, 256] in {
      defvar half = Tall<row_bits, 16, density>;
      foreach sum = [ElementF16, ElementF32] in
        defm int_nvvm_mma#density.Prefix
          : RowsByColumns<half, sum.Name # "_" # sum.Name, ElementF16, sum,
                          !if(!eq(half.K, 8), Turing, Ampere), density>;
      foreach factor = [ElementBF16, ElementTF32] in
        defm int_nvvm_mma#density.Prefix
          : RowsByColumns<Tall<row_bits, factor.Width, density>, factor.Name, factor, ElementF32,
                          Ampere, density>;
      foreach width = [4, 8] in
        defm int_nvvm_mma#density.Prefix
          : IntegerProducts<Tall<row_bits, width, density>, width, Ampere, density>;
    }

  foreach k = [4, 8, 16] in
    defm int_nvvm_mma
      : RowsByColumns<Shape<16, 8, k>, "f64", ElementF64, ElementF64, Since<sm_90, ptx78>>;

  foreach shape = [Shape<8, 8, 128>, Shape<16, 8, 128>, Shape<16, 8, 256>] in {
    defm int_nvvm_mma_xor_popc : RowsByColumns<shape, "b1", ElementB1, ElementS32, Ampere>;
    defm int_nvvm_mma_and_popc
      : RowsByColumns<shape, "b1", ElementB1, ElementS32, Since<sm_80, ptx71>>;
  }
}

// ---- Floats of eight bits and fewer

defvar ByteFloats = Float8 # Float6 # Float4;

let Family = Mma in {
  foreach density = [Dense, Sparse, SparseOrdered] in
    defm int_nvvm_mma#density.Prefix
      : ByteFloatProducts<Tall<256, 8, density>, Float8, ElementF32, Since<sm_89, ptx84>, density>;
  defm int_nvvm_mma : ByteFloatProducts<Shape<16, 8, 16>, Float8, ElementF32, Since<sm_89, ptx87>>;
  foreach k = [16, 32] in
    defm int_nvvm_mma : ByteFloatProducts<Shape<16, 8, k>, Float8, ElementF16, Since<sm_89, ptx87>>;

  foreach density = [Dense, SparseOrdered] in {
    defvar needs = OnlyOn<Family120, ptx87>;
    foreach sum = [ElementF16, ElementF32] in
      defm int_nvvm_mma#density.Prefix
        : ByteFloatProducts<Tall<256, 8, density>, ByteFloats, sum, needs, density, "kind_f8f6f4_">;

    foreach kind = ["mxf8f6f4_", "mxf8f6f4_scale_1x_"] in
      defm int_nvvm_mma#density.Prefix#_block_scale
        : ByteFloatProducts<Tall<256, 8, density>, ByteFloats, ElementF32, needs, density,
                            kind, "_ue8m0", BlockScales>;

    // Two elements to a byte. Each entry is a kind and the format of its scales.
    foreach form = [["mxf4", "ue8m0"], ["mxf4_scale_2x", "ue8m0"],
                    ["mxf4nvf4_scale_2x", "ue8m0"], ["mxf4nvf4_scale_4x", "ue4m3"]] in
      defm int_nvvm_mma#density.Prefix#_block_scale
        : RowsByColumns<Tall<256, 4, density>, form[0] # "_f32_e2m1_e2m1_f32_" # form[1],
                        Element<"e2m1", 4>, ElementF32,
                        !if(density.IsSparse, OnlyOn<[sm_120a, sm_121a], ptx87>, needs),
                        density, BlockScales>;
  }
}
