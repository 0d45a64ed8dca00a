// The base classes of all NVVM intrinsics.

// A family's description, in one line.
class IntrinsicFamily<string description> : IntrinsicDoc<description>;

// Gives the operands these names, in order.
class Naming<list<string> names> {
  list<IntrinsicProperty> List =
      !foreach(i, !range(names), ArgInfo<ArgIndex<i>, [ArgName<names[i]>]>);
}

// A run of names: `a0`, `a1` and so on, one for each of `operands`.
class Numbered<string stem, list<LLVMType> operands> {
  list<string> Names = !foreach(i, !range(operands), stem # i);
}

// `def int_nvvm_a_b` is `llvm.nvvm.a.b`. Set the fields with `let`, in one def or around many.
class NVVM<list<LLVMType> results, list<LLVMType> operands, list<IntrinsicProperty> properties = []>
    : Intrinsic<results, operands> {
  IntrinsicFamily Family = ?;
  // The targets on which `llc` compiles a call and ptxas assembles the result.
  Condition Needs = Everywhere;
  // Why, where that is not plain.
  string Because = "";
  // What the tool chain demands beyond LLVM's verifier.
  list<IntrinsicProperty> Rules = [];
  // The words of the name whose underscores do not stand for dots.
  list<string> Words = [];
  // One for each operand. It may be empty if no two operands have the same type.
  list<string> OperandNames = [];

  assert !or(!empty(OperandNames), !eq(!size(OperandNames), !size(operands))),
         NAME # " must name all of its operands or none";

  let TargetPrefix = "nvvm";
  let LLVMName = !if(!empty(Words), "",
                     !foldl("llvm" # !subst("_", ".", !substr(NAME, !size("int"))), Words,
                            name, word, !subst(!subst("_", ".", word), word, name)));
  let IntrProperties = !listconcat(
      [Family], properties,
      !listflatten(!foreach(i, !filter(i, !range(operands), !isa<Immediate>(operands[i])),
                            PropertiesOf<!cast<Immediate>(operands[i]), ArgIndex<i>>.List)),
      Naming<OperandNames>.List, Rules,
      !if(!eq(Needs, Everywhere), []<IntrinsicProperty>, [AvailableOn<Needs, Because>]));
}

// Has LLVM's default properties: it returns, and does not call back, free or synchronise.
class Ordinary<list<LLVMType> results, list<LLVMType> operands, list<IntrinsicProperty> properties>
    : NVVM<results, operands, properties> {
  let DisableDefaultAttributes = false;
}

// A function of its operands, which may be computed ahead of need.
class Pure<LLVMType result, list<LLVMType> operands, list<IntrinsicProperty> properties = []>
    : Ordinary<[result], operands, !listconcat([IntrNoMem, IntrSpeculatable], properties)>;

let OperandNames = ["a", "b"] in
  class Commuting<LLVMType type> : Pure<type, [type, type], [Commutative]>;
let OperandNames = ["a", "b", "c"] in
  class Ternary<LLVMType type, list<IntrinsicProperty> properties = []>
      : Pure<type, [type, type, type], properties>;

class AddressQuery<LLVMType result, list<LLVMType> operands>
    : Pure<result, operands, [NoCapture<ArgIndex<0>>]>;

// A function of its operands, which is computed only where the program asks for it.
class Unspeculated<LLVMType result, list<LLVMType> operands>
    : Ordinary<[result], operands, [IntrNoMem]>;

// Threads run it together.
class Collective<list<LLVMType> results, list<LLVMType> operands,
                 list<IntrinsicProperty> properties = []>
    : NVVM<results, operands, !listconcat([IntrConvergent, IntrNoCallback], properties)>;

// A second base class: Clang has `int_nvvm_a_b` as `__nvvm_a_b`.
class Builtin : ClangBuiltin<"_" # !substr(NAME, !size("int"))>;

// What is done with the address in the first operand, if no other memory is touched.
defvar UsesAddress   = [IntrArgMemOnly, NoCapture<ArgIndex<0>>];
defvar ReadsAddress  = UsesAddress # [IntrReadMem, ReadOnly<ArgIndex<0>>];
defvar WritesAddress = UsesAddress # [IntrWriteMem, WriteOnly<ArgIndex<0>>];

class TypesNeed<list<LLVMType> types, Condition targets>
    : Whenever<OverloadIn<0, types>, AvailableOn<targets>>;

class NotTensorMemory<int overload>
    : OverloadNotIn<overload, [TensorPtr], "only tcgen05 can address tensor memory">;
