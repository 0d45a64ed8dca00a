// The vocabulary of intrinsics, for a spec that stands alone. Each class takes
// the template arguments of its namesake in LLVM, so include either this file
// or "llvm/IR/Intrinsics.td".

#ifndef TDGEN_INTRINSICS_TD
#define TDGEN_INTRINSICS_TD

include "tdgen/ValueTypes.td"
include "tdgen/NodeProperties.td"

// ---- Types

class LLVMType<ValueType type> { ValueType VT = type; }

class LLVMQualPointerType<int space> : LLVMType<iPTR> { int AddressSpace = space; }

// Each use in a signature is an overload: the call chooses the type. Overloads
// count from 0, through the results and then the operands.
class LLVMAnyType<ValueType kind> : LLVMType<kind>;
class LLVMAnyPointerType : LLVMAnyType<pAny>;

// The type chosen for an overload, and types computed from it.
class LLVMMatchType<int overload> : LLVMType<OtherVT> { int Number = overload; }
class LLVMExtendedType<int overload> : LLVMMatchType<overload>;
class LLVMTruncatedType<int overload> : LLVMMatchType<overload>;
class LLVMVectorElementType<int overload> : LLVMMatchType<overload>;
class LLVMVectorOfBitcastsToInt<int overload> : LLVMMatchType<overload>;
class LLVMVectorOfAnyPointersToElt<int overload> : LLVMMatchType<overload>;
class LLVMSubdivide2VectorType<int overload> : LLVMMatchType<overload>;
class LLVMSubdivide4VectorType<int overload> : LLVMMatchType<overload>;
class LLVMHalfElementsVectorType<int overload> : LLVMMatchType<overload>;
class LLVMOneNthElementsVectorType<int overload, int divisor> : LLVMMatchType<overload> {
  int Divisor = divisor;
}
class LLVMScalarOrSameVectorWidth<int overload, LLVMType element> : LLVMMatchType<overload> {
  LLVMType Element = element;
}

foreach name = ["i1", "i8", "i16", "i32", "i64", "i128", "f80", "f128", "ppcf128",
                 "token", "x86mmx", "x86amx", "externref", "funcref", "exnref"] in
  def llvm_#name#_ty : LLVMType<!cast<ValueType>(name)>;

def llvm_half_ty : LLVMType<f16>;
def llvm_bfloat_ty : LLVMType<bf16>;
def llvm_float_ty : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_ptr_ty : LLVMQualPointerType<0>;
def llvm_metadata_ty : LLVMType<MetadataVT>;
def llvm_aarch64_svcount_ty : LLVMType<aarch64svcount>;
def llvm_empty_ty : LLVMType<OtherVT>;  // The struct `{}`.
def llvm_void_ty : LLVMType<isVoid>;
def llvm_vararg_ty : LLVMType<isVoid>;  // `...`, as the last operand.

def llvm_any_ty : LLVMAnyType<Any>;
def llvm_anyint_ty : LLVMAnyType<iAny>;
def llvm_anyfloat_ty : LLVMAnyType<fAny>;
def llvm_anyvector_ty : LLVMAnyType<vAny>;
def llvm_anyptr_ty : LLVMAnyPointerType;

// Exactly the vectors that LLVM 22 names, because specs written for it define
// the others themselves, as in `def llvm_nxv2i1_ty : LLVMType<nxv2i1>;`.
multiclass TdgenVectorTypes<string element, list<int> lengths> {
  foreach length = lengths in
    def NAME#length#element#_ty : LLVMType<!cast<ValueType>("v"#length#element)>;
}
defm llvm_v : TdgenVectorTypes<"i1", [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096]>;
defm llvm_v : TdgenVectorTypes<"i8", [1, 2, 3, 4, 8, 16, 32, 64, 128, 256]>;
defm llvm_v : TdgenVectorTypes<"i16", [1, 2, 4, 8, 16, 32, 64, 128, 4096]>;
defm llvm_v : TdgenVectorTypes<"i32", [1, 2, 3, 4, 6, 8, 10, 16, 32, 64, 128, 256, 2048, 4096]>;
defm llvm_v : TdgenVectorTypes<"i64", [1, 2, 4, 8, 16, 32]>;
defm llvm_v : TdgenVectorTypes<"i128", [1]>;
defm llvm_v : TdgenVectorTypes<"f16", [2, 4, 8, 16, 32, 4096]>;
defm llvm_v : TdgenVectorTypes<"bf16", [2, 4, 8, 16, 32, 4096]>;
defm llvm_v : TdgenVectorTypes<"f32", [1, 2, 3, 4, 8, 10, 16, 32, 2048]>;
defm llvm_v : TdgenVectorTypes<"f64", [1, 2, 4, 8, 16]>;

// ---- Properties of the whole intrinsic

// Every `DefaultAttrsIntrinsic` has the properties that are marked as default.
class IntrinsicProperty<bit default = false> { bit IsDefault = default; }

foreach name = ["IntrNoCallback", "IntrNoFree", "IntrNoSync", "IntrWillReturn"] in
  def ""#name : IntrinsicProperty<true>;

foreach name = ["Commutative", "Throws", "IntrCold", "IntrConvergent", "IntrHasSideEffects",
                "IntrNoCreateUndefOrPoison", "IntrNoDuplicate", "IntrNoMerge", "IntrNoReturn",
                "IntrSpeculatable", "IntrStrictFP"] in
  def ""#name : IntrinsicProperty;

// An intrinsic may read and write any memory; each of these narrows that.
foreach name = ["IntrNoMem", "IntrReadMem", "IntrWriteMem", "IntrArgMemOnly",
                "IntrInaccessibleMemOnly", "IntrInaccessibleMemOrArgMemOnly"] in
  def ""#name : IntrinsicProperty;

class IntrinsicMemoryLocation;
foreach name = ["InaccessibleMem", "TargetMem0", "TargetMem1"] in
  def ""#name : IntrinsicMemoryLocation;

class IntrRead<list<IntrinsicMemoryLocation> places> : IntrinsicProperty {
  list<IntrinsicMemoryLocation> MemLoc = places;
}
class IntrWrite<list<IntrinsicMemoryLocation> places> : IntrinsicProperty {
  list<IntrinsicMemoryLocation> MemLoc = places;
}

// ---- Properties of the result or of one operand

// Position 0 is the result, so operand N has position N + 1.
class AttrIndex<int position> { int Value = position; }
class ArgIndex<int operand> : AttrIndex<!add(operand, 1)>;
def RetIndex : AttrIndex<0>;

class TdgenPropertyAt<AttrIndex at> : IntrinsicProperty { int ArgNo = at.Value; }

class ImmArg<ArgIndex at> : TdgenPropertyAt<at>;
class NoCapture<ArgIndex at> : TdgenPropertyAt<at>;
class ReadNone<ArgIndex at> : TdgenPropertyAt<at>;
class ReadOnly<ArgIndex at> : TdgenPropertyAt<at>;
class WriteOnly<ArgIndex at> : TdgenPropertyAt<at>;
class Returned<ArgIndex at> : TdgenPropertyAt<at>;
class NoAlias<AttrIndex at> : TdgenPropertyAt<at>;
class NoUndef<AttrIndex at> : TdgenPropertyAt<at>;
class NonNull<AttrIndex at> : TdgenPropertyAt<at>;
class Align<AttrIndex at, int bytes> : TdgenPropertyAt<at> { int Align = bytes; }
class Dereferenceable<AttrIndex at, int bytes> : TdgenPropertyAt<at> { int Bytes = bytes; }

// `lower` is in the range and `upper` is not. Enforced on an `ImmArg`;
// anywhere else it is a promise to the optimiser.
class Range<AttrIndex at, int lower, int upper> : TdgenPropertyAt<at> {
  int Lower = lower;
  int Upper = upper;
}

class ArgProperty;
class ArgName<string name> : ArgProperty { string Name = name; }
class ImmArgPrinter<string function> : ArgProperty { string FuncName = function; }
class ArgInfo<ArgIndex at, list<ArgProperty> facts> : TdgenPropertyAt<at> {
  list<ArgProperty> Properties = facts;
}

// ---- Intrinsics

// `def int_a_b` is named `llvm.a.b`, unless `name` says otherwise.
class Intrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                list<IntrinsicProperty> intr_properties = [], string name = "",
                list<SDNodeProperty> sd_properties = [],
                bit disable_default_attributes = true> : SDPatternOperator {
  let Properties = sd_properties;
  list<LLVMType> RetTypes = ret_types;
  list<LLVMType> ParamTypes = param_types;
  list<IntrinsicProperty> IntrProperties = intr_properties;
  bit DisableDefaultAttributes = disable_default_attributes;
  string LLVMName = name;
  // When set, the name must start with `llvm.<TargetPrefix>.`.
  string TargetPrefix = "";
}

class DefaultAttrsIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                            list<IntrinsicProperty> intr_properties = [], string name = "",
                            list<SDNodeProperty> sd_properties = []>
    : Intrinsic<ret_types, param_types, intr_properties, name, sd_properties, false>;

class PureIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                    list<IntrinsicProperty> intr_properties = [], string name = "",
                    list<SDNodeProperty> sd_properties = []>
    : DefaultAttrsIntrinsic<ret_types, param_types,
          !listconcat(intr_properties, [IntrNoMem, IntrSpeculatable, IntrNoCreateUndefOrPoison]),
          name, sd_properties>;

// Further base classes, which tie an intrinsic to a C builtin.
class ClangBuiltin<string name> { string ClangBuiltinName = name; }
class MSBuiltin<string name> { string MSBuiltinName = name; }

#endif
