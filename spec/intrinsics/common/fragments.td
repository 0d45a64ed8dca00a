// How the 32 threads of a warp share the matrices of D = A * B + C. Each holds a fragment.

// A is M by K, B is K by N, and C and D are M by N.
class Shape<int m, int n, int k> {
  int M = m;
  int N = n;
  int K = k;
  string Name = "m" # m # "n" # n # "k" # k;
}

// What a matrix holds: the bits that one element takes up, and the register it is packed into.
class Element<string name, int width, LLVMType register = I32> {
  string Name = name;
  int Width = width;
  LLVMType Register = register;
}

def ElementF16  : Element<"f16", 16, F16x2>;
def ElementF32  : Element<"f32", 32, F32>;
def ElementF64  : Element<"f64", 64, F64>;
def ElementBF16 : Element<"bf16", 16>;
def ElementTF32 : Element<"tf32", 32>;
def ElementS32  : Element<"s32", 32>;
def ElementB1   : Element<"b1", 1>;

class IntegerElements<int width> {
  list<Element> List = [Element<"s" # width, width>, Element<"u" # width, width>];
}

// A product, whose operands are the registers of A, B and C, and then `extras`.
class ProductCall<list<LLVMType> d, list<LLVMType> a, list<LLVMType> b, list<LLVMType> c,
                  list<LLVMType> extras = [], list<string> extra_names = []>
    : NVVM<d, a # b # c # extras, [IntrNoMem, IntrNoCallback]> {
  let OperandNames =
      Numbered<"a", a>.Names # Numbered<"b", b>.Names # Numbered<"c", c>.Names # extra_names;
}

// One thread's registers for a matrix of `count` elements.
class Fragment<Element element, int count> {
  list<LLVMType> Registers =
      !listsplat(element.Register, !div(!mul(count, element.Width),
                                        !mul(32, element.Register.VT.Size)));
}
