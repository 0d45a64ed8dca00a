// Short names for the types of results and operands.

defvar I1     = llvm_i1_ty;
defvar I16    = llvm_i16_ty;
defvar I32    = llvm_i32_ty;
defvar I64    = llvm_i64_ty;
defvar F16    = llvm_half_ty;
defvar F32    = llvm_float_ty;
defvar F64    = llvm_double_ty;
defvar BF16   = llvm_bfloat_ty;
defvar F16x2  = llvm_v2f16_ty;
defvar BF16x2 = llvm_v2bf16_ty;

defvar AnyInt   = llvm_anyint_ty;
defvar AnyFloat = llvm_anyfloat_ty;
defvar AnyPtr   = llvm_anyptr_ty;
def Same : LLVMMatchType<0>; // Whatever the first overload is.

defvar Ptr = llvm_ptr_ty;
def GlobalPtr  : LLVMQualPointerType<1>;
def SharedPtr  : LLVMQualPointerType<3>; // The shared memory of this CTA.
def ConstPtr   : LLVMQualPointerType<4>;
def LocalPtr   : LLVMQualPointerType<5>;
def TensorPtr  : LLVMQualPointerType<6>; // Has 32 bits, where the others have 64.
def ClusterPtr : LLVMQualPointerType<7>; // The shared memory of any CTA in the cluster.
def ParamPtr   : LLVMQualPointerType<101>;

// The roles that operands have in more than one family.
defvar MemberMask       = I32;       // The threads of a warp that take part.
defvar CtaMask          = I16;       // The CTAs that a multicast reaches.
defvar CachePolicy      = I64;
defvar Signal           = SharedPtr; // The mbarrier that learns of the end of a copy.
defvar MatrixDescriptor = I64;       // Of a matrix in shared memory.
defvar Handle           = I64;       // Of a texture, a sampler or a surface.

// The names of a bulk copy's optional operands, and of the flags that say whether they count.
defvar CacheHintNames = ["cache_policy", "use_cache_policy"];
defvar MulticastNames = ["cta_mask", "cache_policy", "use_cta_mask", "use_cache_policy"];

// A type, with the word that stands for it in a name.
class Typed<string suffix, LLVMType type> {
  string Suffix = suffix;
  LLVMType Type = type;
}

// ---- Immediates
//
// An operand of one of these types brings its `ImmArg`, `Range` and `NamedValues` with it, so
// that a signature can be put together from parts without counting positions.

class Immediate<LLVMType type> : LLVMType<type.VT> {
  list<int> Bounds = [];    // None, or the lower and the upper one.
  list<ImmEnum> Names = []; // None or one.
}

def Flag : Immediate<I1>;

// At least `lower` and less than `upper`.
class Bounded<LLVMType type, int lower, int upper> : Immediate<type> {
  let Bounds = [lower, upper];
}

// One of the first `count` values of `names`, which are consecutive.
class Mode<ImmEnum names, int count = !size(names.Values)>
    : Bounded<I32, !head(names.Values).Value, !add(!head(names.Values).Value, count)> {
  let Names = [names];
}

// Names the values from `first` on.
class Consecutive<string description, list<string> names, int first = 0>
    : ImmEnum<!foreach(i, !range(names), ImmValue<names[i], !add(first, i)>), description>;

class PropertiesOf<Immediate operand, ArgIndex at> {
  list<IntrinsicProperty> List = !listconcat(
      [ImmArg<at>],
      !if(!empty(operand.Bounds), []<IntrinsicProperty>,
          [Range<at, operand.Bounds[0], operand.Bounds[1]>]),
      !foreach(names, operand.Names, NamedValues<at, names>));
}
