// Stands in for LLVM 23's vocabulary, with the classes and fields that tdgen reads.

include "tdgen/ValueTypes.td"

def IIT_MATCH { int Number = 1; }
def AnyKindVectorConstraint  { int None = 0; int Vector = 1; int Scalar = 2; }
def AnyKindElementConstraint { int None = 0; int Integer = 1; int Float = 2; int Pointer = 3; }

class LLVMType<ValueType type, list<int> encoding = [0]> { ValueType VT = type; list<int> Sig = encoding; }
class LLVMAnyType<int shape, int element> : LLVMType<iAny, [2, 0, !add(!mul(shape, 16), element)]>;
class LLVMDependentType<int index, int opcode> : LLVMType<OtherVT, [opcode, index]> { int OverloadIndex = index; }
class LLVMMatchType<int index> : LLVMDependentType<index, 1>;
class LLVMVectorElementType<int index> : LLVMDependentType<index, 3>;
class LLVMVectorOfAnyPointersToElt<int index> : LLVMDependentType<index, 4>;
class LLVMTruncatedType<int index> : LLVMDependentType<index, 5>;
class LLVMOneNthElementsVectorType<int index, int n> : LLVMDependentType<index, 6> { let Sig = [6, index, n]; }

def byte : LLVMType<i8>;
def external : LLVMType<externref>;
def vector : LLVMAnyType<1, 0>;
def ints : LLVMAnyType<1, 1>;
def one_float : LLVMAnyType<2, 2>;
def pointers : LLVMAnyType<1, 3>;

class IntrinsicProperty;
class DefaultValue<int value> { int Value = value; }
def NoDefault : DefaultValue<0> { let Value = ?; }
class ImmArg<int operand, DefaultValue value = NoDefault> : IntrinsicProperty {
  int ArgNo = !add(operand, 1);
  DefaultValue Default = value;
}
class Range<int operand, int upper> : IntrinsicProperty { int ArgNo = !add(operand, 1); int Lower = 0; int Upper = upper; }
class IntrinsicMemoryLocation;
class IntrRead<list<IntrinsicMemoryLocation> places> : IntrinsicProperty { list<IntrinsicMemoryLocation> MemLoc = places; }

class Intrinsic<list<LLVMType> results, list<LLVMType> operands, list<IntrinsicProperty> facts = []> {
  string LLVMName = "";
  string TargetPrefix = "";
  string TargetFeatures = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = operands;
  list<IntrinsicProperty> IntrProperties = facts;
}
class RequiresTargetFeatures<string expression> { string TargetFeatures = expression; }
