def Wmma
    : IntrinsicFamily<"Loads, multiplies or stores matrices whose layout in a warp is opaque.">;

class WmmaFragments<Shape shape, Element element> {
  // A half-precision factor takes eight registers, whatever its shape.
  defvar is_half = !eq(element, ElementF16);
  list<LLVMType> A = Fragment<element, !if(is_half, 512, !mul(shape.M, shape.K))>.Registers;
  list<LLVMType> B = Fragment<element, !if(is_half, 512, !mul(shape.K, shape.N))>.Registers;
  list<LLVMType> C = Fragment<element, !mul(shape.M, shape.N)>.Registers;
}

// ---- Loads and stores

def WmmaPointer : OverloadIn<0, [Ptr, GlobalPtr, SharedPtr]>;

multiclass WmmaLoad<Element element, list<LLVMType> fragment> {
  defvar properties = ReadsAddress # [IntrNoCallback, IntrWillReturn];
  let Rules = [WmmaPointer] in {
    def _#element.Name        : NVVM<fragment, [AnyPtr], properties>;
    def _stride_#element.Name : NVVM<fragment, [AnyPtr, I32], properties>;
  }
}

multiclass WmmaStore<Element element, list<LLVMType> fragment> {
  defvar properties = WritesAddress # [IntrNoCallback];
  defvar names = ["address"] # Numbered<"d", fragment>.Names;
  let Rules = [WmmaPointer], OperandNames = names in
    def _#element.Name : NVVM<[], [AnyPtr] # fragment, properties>;
  let Rules = [WmmaPointer], OperandNames = names # ["stride"] in
    def _stride_#element.Name : NVVM<[], [AnyPtr] # fragment # [I32], properties>;
}

// Elements narrower than a byte come only as rows of A and columns of B.
class WmmaLayouts<Element element> {
  list<string> A = !if(!lt(element.Width, 8), ["_row"], Layouts);
  list<string> B = !if(!lt(element.Width, 8), ["_col"], Layouts);
}

multiclass WmmaFactor<Shape shape, Element element> {
  foreach layout = WmmaLayouts<element>.A in
    defm _#shape.Name#_load_a#layout : WmmaLoad<element, WmmaFragments<shape, element>.A>;
  foreach layout = WmmaLayouts<element>.B in
    defm _#shape.Name#_load_b#layout : WmmaLoad<element, WmmaFragments<shape, element>.B>;
}

multiclass WmmaAccumulator<Shape shape, Element element> {
  foreach layout = Layouts in {
    defm _#shape.Name#_load_c#layout  : WmmaLoad<element, WmmaFragments<shape, element>.C>;
    defm _#shape.Name#_store_d#layout : WmmaStore<element, WmmaFragments<shape, element>.C>;
  }
}

// ---- Products

// `operation` goes before the layouts in the name, and `types` after them.
multiclass WmmaProductCall<Shape shape, Element factor, Element d, Element c = d,
                       string types = "_" # factor.Name, string operation = ""> {
  defvar factors = WmmaFragments<shape, factor>;
  foreach a = WmmaLayouts<factor>.A in
    foreach b = WmmaLayouts<factor>.B in
      def _#shape.Name#_mma#operation#a#b#types
        : ProductCall<WmmaFragments<shape, d>.C, factors.A, factors.B, WmmaFragments<shape, c>.C>;
}

multiclass WmmaIntegers<Shape shape, int width> {
  defm "" : WmmaAccumulator<shape, ElementS32>;
  foreach factor = IntegerElements<width>.List in {
    defm "" : WmmaFactor<shape, factor>;
    foreach satfinite = Saturations in
      defm "" : WmmaProductCall<shape, factor, ElementS32, types = "_" # factor.Name # satfinite>;
  }
}

let Family = Wmma in {
  foreach shape = [Shape<16, 16, 16>, Shape<32, 8, 16>, Shape<8, 32, 16>] in {
    defvar halves = Since<sm_70, !if(!eq(shape.M, shape.N), ptx60, ptx61)>;
    let Needs = halves in {
      defm int_nvvm_wmma : WmmaFactor<shape, ElementF16>;
      foreach d = [ElementF16, ElementF32] in {
        defm int_nvvm_wmma : WmmaAccumulator<shape, d>;
        foreach c = [ElementF16, ElementF32] in {
          defvar types = "_" # d.Name # "_" # c.Name;
          defm int_nvvm_wmma : WmmaProductCall<shape, ElementF16, d, c, types>;
          let Needs = AllOf<[halves, Before<ptx65>]>,
              Because = "later versions saturate only integers" in
            defm int_nvvm_wmma : WmmaProductCall<shape, ElementF16, d, c, types # "_satfinite">;
        }
      }
    }

    let Needs = Since<sm_72, ptx63> in
      defm int_nvvm_wmma : WmmaIntegers<shape, 8>;

    let Needs = Since<sm_80, ptx70> in
      defm int_nvvm_wmma : WmmaFactor<shape, ElementBF16>,
                           WmmaProductCall<shape, ElementBF16, ElementF32>;
  }

  defvar b1 = Shape<8, 8, 128>;
  let Needs = Since<sm_75, ptx63> in {
    defm int_nvvm_wmma : WmmaIntegers<Shape<8, 8, 32>, 4>;
    defm int_nvvm_wmma : WmmaFactor<b1, ElementB1>, WmmaAccumulator<b1, ElementS32>,
                         WmmaProductCall<b1, ElementB1, ElementS32, operation = "_xor_popc">;
  }
  let Needs = Since<sm_80, ptx71> in
    defm int_nvvm_wmma : WmmaProductCall<b1, ElementB1, ElementS32, operation = "_and_popc">;

  let Needs = Since<sm_80, ptx70> in {
    defvar tf32 = Shape<16, 16, 8>;
    defm int_nvvm_wmma : WmmaFactor<tf32, ElementTF32>, WmmaAccumulator<tf32, ElementF32>,
                         WmmaProductCall<tf32, ElementTF32, ElementF32>;

    defvar double = Shape<8, 8, 4>;
    defm int_nvvm_wmma : WmmaFactor<double, ElementF64>, WmmaAccumulator<double, ElementF64>;
    foreach rounding = [""] # Roundings in
      defm int_nvvm_wmma : WmmaProductCall<double, ElementF64, ElementF64, types = rounding # "_f64">;
  }
}
