def Integers : IntrinsicFamily<"Integer arithmetic, and operations on bits and bytes.">;

// A function of 32-bit words.
class OfWords<list<string> names> : Pure<I32, !listsplat(I32, !size(names))> {
  let OperandNames = names;
}

let Family = Integers in {
  // The suffixes are C's types: short, int and long long.
  foreach sign = ["_", "_u"] in {
    foreach integer = [Typed<"s", I16>, Typed<"i", I32>, Typed<"ll", I64>] in {
      def int_nvvm_mulhi#sign#integer.Suffix : Commuting<integer.Type>, Builtin;
      def int_nvvm_sad#sign#integer.Suffix   : Ternary<integer.Type>, Builtin;
    }
    def int_nvvm_mul24#sign#"i" : Commuting<I32>, Builtin;
  }

  // Dot products. The flag picks the high half of the second operand.
  let Needs = Since<sm_61, ptx50> in
    foreach signs = ["s_s", "s_u", "u_s", "u_u"] in {
      let OperandNames = ["a", "b", "use_hi", "c"] in
        def int_nvvm_idp2a_#signs : Pure<I32, [I32, I32, Flag, I32]>;
      def int_nvvm_idp4a_#signs : Ternary<I32>;
    }

  let Needs = AtLeast<ptx60> in
    def int_nvvm_fns : OfWords<["mask", "base", "offset"]>, Builtin;

  // The flag asks for a shift amount rather than a position.
  let Rules = [OverloadIn<0, [I32, I64]>] in
    foreach sign = ["s", "u"] in
      def int_nvvm_flo_#sign : Pure<I32, [AnyInt, Flag]>;

  let Needs = AtLeast<sm_32>, Rules = [OverloadIn<0, [I32]>],
      OperandNames = ["hi", "lo", "shift"] in
    foreach shift = ["fshl", "fshr"] in
      def int_nvvm_#shift#_clamp : Pure<AnyInt, [Same, Same, Same]>;

  let Needs = Since<sm_70, ptx76> in
    foreach excess = ["clamp", "wrap"] in {
      def int_nvvm_bmsk_#excess : OfWords<["start", "width"]>;
      foreach operation = ["sext", "zext"] in
        def int_nvvm_#operation#_#excess : OfWords<["value", "width"]>;
    }

  // Byte permutations, of two words or of one.
  def int_nvvm_prmt : OfWords<["lo", "hi", "selector"]>, Builtin;
  foreach mode = ["f4e", "b4e"] in
    def int_nvvm_prmt_#mode : OfWords<["lo", "hi", "selector"]>;
  foreach mode = ["rc8", "rc16", "ecl", "ecr"] in
    def int_nvvm_prmt_#mode : OfWords<["value", "selector"]>;
}
