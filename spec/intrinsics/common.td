// What all the families share: base classes, and shorthands for types and names.

// ---- Types

defvar I1 = llvm_i1_ty;
defvar I16 = llvm_i16_ty;
defvar I32 = llvm_i32_ty;
defvar I64 = llvm_i64_ty;
defvar F16 = llvm_half_ty;
defvar F32 = llvm_float_ty;
defvar F64 = llvm_double_ty;
defvar BF16 = llvm_bfloat_ty;
defvar F16x2 = llvm_v2f16_ty;
defvar BF16x2 = llvm_v2bf16_ty;

defvar AnyInt = llvm_anyint_ty;
defvar AnyFloat = llvm_anyfloat_ty;
defvar AnyPtr = llvm_anyptr_ty;
def Same : LLVMMatchType<0>;

defvar Ptr = llvm_ptr_ty;
def GlobalPtr  : LLVMQualPointerType<1>;
def SharedPtr  : LLVMQualPointerType<3>; // The shared memory of this CTA.
def ConstPtr   : LLVMQualPointerType<4>;
def LocalPtr   : LLVMQualPointerType<5>;
def TensorPtr  : LLVMQualPointerType<6>;
def ClusterPtr : LLVMQualPointerType<7>; // The shared memory of any CTA in the cluster.
def ParamPtr   : LLVMQualPointerType<101>;

// ---- Base classes

// A family's description, in one line.
class IntrinsicFamily<string description> : IntrinsicDoc<description>;

def Everywhere : AllOf<[]>;
def Nowhere : AnyOf<[]>;

// Set the fields with `let`, on one def or around many.
class NVVM<list<LLVMType> results, list<LLVMType> operands, list<IntrinsicProperty> properties>
    : Intrinsic<results, operands> {
  IntrinsicFamily Family = ?;
  // The targets on which `llc` compiles a call and ptxas assembles the result.
  Condition Needs = Everywhere;
  // What the tool chain demands beyond LLVM's verifier.
  list<IntrinsicProperty> Rules = [];

  let TargetPrefix = "nvvm";
  let IntrProperties = !listconcat([Family], properties, Rules,
                                   !if(!eq(Needs, Everywhere), []<IntrinsicProperty>,
                                       [AvailableOn<Needs>]));
}

// Has LLVM's default properties: it returns, and does not call back, free or synchronise.
class Ordinary<list<LLVMType> results, list<LLVMType> operands, list<IntrinsicProperty> properties>
    : NVVM<results, operands, properties> {
  let DisableDefaultAttributes = false;
}
