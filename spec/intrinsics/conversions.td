def Conversions : IntrinsicFamily<"Converts a number to another format.">;

class Convert<LLVMType result, list<LLVMType> operands> : Pure<result, operands>, Builtin;

// Two floats, which become the halves of the result.
class ConvertPair<LLVMType result, list<LLVMType> random = []>
    : Convert<result, [F32, F32] # random> {
  let OperandNames = ["hi", "lo"] # !listsplat("random_bits", !size(random));
}

defvar RandomBits = I32; // For stochastic rounding.
def WithStochasticRounding : OnlyOn<[sm_100a, sm_103a, sm_107a], ptx87>;

// ---- Among C's types

let Family = Conversions in {
  foreach rounding = Roundings in {
    foreach integer = [Typed<"i", I32>, Typed<"ui", I32>, Typed<"ll", I64>, Typed<"ull", I64>] in {
      def int_nvvm_#integer.Suffix#"2f"#rounding : Convert<F32, [integer.Type]>;
      def int_nvvm_#integer.Suffix#"2d"#rounding : Convert<F64, [integer.Type]>;
      def int_nvvm_d2#integer.Suffix#rounding    : Convert<integer.Type, [F64]>;
      foreach ftz = Flushes in
        def int_nvvm_f2#integer.Suffix#rounding#ftz : Convert<integer.Type, [F32]>;
    }
    foreach ftz = Flushes in
      def int_nvvm_d2f#rounding#ftz : Convert<F32, [F64]>;
  }

  // The two words of a double.
  let OperandNames = ["lo", "hi"] in
    def int_nvvm_lohi_i2d : Convert<F64, [I32, I32]>;
  foreach word = ["lo", "hi"] in
    def int_nvvm_d2i_#word : Convert<I32, [F64]>;
}

// ---- To 16 bits, and to tf32

let Family = Conversions in {
  foreach ftz = Flushes in {
    def int_nvvm_f2h_rn#ftz : Convert<I16, [F32]>;
    let Needs = Nowhere, Because = "llc has no instruction for it" in
      def int_nvvm_bf2h_rn#ftz : Convert<I16, [BF16]>;
  }

  foreach satfinite = Saturations in {
    defvar saturates = !not(!empty(satfinite));
    defvar needs = Since<sm_80, !if(saturates, ptx81, ptx70)>;

    let Needs = needs in
      def int_nvvm_f2tf32_rna#satfinite : Convert<I32, [F32]>;

    foreach relu = Relus in {
      defvar clamps = relu # satfinite;
      foreach rounding = ["_rn", "_rz"] in {
        let Needs = !if(!empty(clamps), Everywhere, needs) in
          def int_nvvm_f2f16#rounding#clamps : Convert<F16, [F32]>;
        let Needs = needs in {
          def int_nvvm_f2bf16#rounding#clamps    : Convert<BF16, [F32]>;
          def int_nvvm_ff2f16x2#rounding#clamps  : ConvertPair<F16x2>;
          def int_nvvm_ff2bf16x2#rounding#clamps : ConvertPair<BF16x2>;
        }
        let Needs = !if(saturates, Since<sm_100, ptx86>, Since<sm_90, ptx78>) in
          def int_nvvm_f2tf32#rounding#clamps : Convert<I32, [F32]>;
      }
      let Needs = WithStochasticRounding in {
        def int_nvvm_ff2f16x2_rs#clamps  : ConvertPair<F16x2, [RandomBits]>;
        def int_nvvm_ff2bf16x2_rs#clamps : ConvertPair<BF16x2, [RandomBits]>;
      }
    }
  }
}

// ---- To and from 8 bits and fewer. A pair of them is an i16.

let Family = Conversions in {
  foreach relu = Relus in {
    // sm_89 gained these later than sm_90.
    let Needs = AnyOf<[Since<sm_90, ptx78>, Since<sm_89, ptx81>]> in
      foreach format = Float8 in {
        def int_nvvm_ff_to_#format#"x2_rn"#relu    : ConvertPair<I16>;
        def int_nvvm_f16x2_to_#format#"x2_rn"#relu : Convert<I16, [F16x2]>;
        def int_nvvm_#format#"x2_to_f16x2_rn"#relu : Convert<F16x2, [I16]>;
      }

    let Needs = WithNarrowFloats in
      foreach format = Float6 # Float4 in {
        def int_nvvm_ff_to_#format#"x2_rn"#relu#_satfinite : ConvertPair<I16>;
        def int_nvvm_#format#"x2_to_f16x2_rn"#relu         : Convert<F16x2, [I16]>;
      }

    let Needs = WithStochasticRounding in
      foreach format = Float8 # Float6 # Float4 in
        def int_nvvm_f32x4_to_#format#"x4_rs"#relu#_satfinite
          : Convert<!if(!eq(format, "e2m1"), I16, llvm_v4i8_ty), [llvm_v4f32_ty, RandomBits]>;
  }

  // ue8m0 is an exponent alone, which scales a block of a matrix.
  let Needs = WithNarrowFloats in {
    foreach rounding = ["_rz", "_rp"] in
      foreach satfinite = Saturations in {
        def int_nvvm_ff_to_ue8m0x2#rounding#satfinite     : ConvertPair<I16>;
        def int_nvvm_bf16x2_to_ue8m0x2#rounding#satfinite : Convert<I16, [BF16x2]>;
      }
    def int_nvvm_ue8m0x2_to_bf16x2 : Convert<BF16x2, [I16]>;
  }
}
