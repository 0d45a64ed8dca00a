def Math : IntrinsicFamily<"Floating-point arithmetic, with PTX's rounding and flushing modes.">;

defvar Halves  = [Typed<"_f16", F16>, Typed<"_f16x2", F16x2>];
defvar BFloats = [Typed<"_bf16", BF16>, Typed<"_bf16x2", BF16x2>];

// Only single precision can flush subnormal numbers to zero.
multiclass SingleAndDouble<int arity> {
  foreach ftz = Flushes in
    def NAME#ftz#_f : Unspeculated<F32, !listsplat(F32, arity)>, Builtin;
  def _d : Unspeculated<F64, !listsplat(F64, arity)>, Builtin;
}

// ---- Single and double precision

let Family = Math in {
  foreach rounding = Roundings in {
    foreach ftz = Flushes in {
      def int_nvvm_mul#rounding#ftz#_f : Commuting<F32>, Builtin;
      foreach sat = ["", "_sat"] in {
        def int_nvvm_add#rounding#ftz#sat#_f : Commuting<F32>, Builtin;
        def int_nvvm_fma#rounding#ftz#sat#_f : Ternary<F32>, Builtin;
      }
    }
    def int_nvvm_mul#rounding#_d : Commuting<F64>, Builtin;
    def int_nvvm_add#rounding#_d : Commuting<F64>, Builtin;
    def int_nvvm_fma#rounding#_d : Ternary<F64, [IntrNoCreateUndefOrPoison]>, Builtin;

    let OperandNames = ["a", "b"] in
      defm int_nvvm_div#rounding : SingleAndDouble<2>;
    defm int_nvvm_rcp#rounding  : SingleAndDouble<1>;
    defm int_nvvm_sqrt#rounding : SingleAndDouble<1>;
  }
  def int_nvvm_sqrt_f : Unspeculated<F32, [F32]>, Builtin;

  foreach operation = ["floor", "ceil", "round", "trunc", "saturate"] in {
    foreach ftz = Flushes in
      def int_nvvm_#operation#ftz#_f : Pure<F32, [F32]>, Builtin;
    def int_nvvm_#operation#_d : Pure<F64, [F64]>, Builtin;
  }
}

// ---- Approximations

let Family = Math in {
  foreach ftz = Flushes in {
    foreach function = ["sin", "cos", "lg2", "sqrt", "rsqrt"] in
      def int_nvvm_#function#_approx#ftz#_f : Unspeculated<F32, [F32]>, Builtin;
    def int_nvvm_rsqrt_approx#ftz#_d : Unspeculated<F64, [F64]>, Builtin;
    let OperandNames = ["a", "b"] in {
      def int_nvvm_div_approx#ftz#_f : Unspeculated<F32, [F32, F32]>, Builtin;
      def int_nvvm_div_full#ftz      : Unspeculated<F32, [F32, F32]>, Builtin;
    }
  }
  def int_nvvm_rcp_approx_ftz_f : Unspeculated<F32, [F32]>, Builtin;
  def int_nvvm_rcp_approx_ftz_d : Unspeculated<F64, [F64]>, Builtin;

  let Needs = Nowhere, Because = "PTX has lg2 only in single precision" in
    def int_nvvm_lg2_approx_d : Unspeculated<F64, [F64]>, Builtin;
}

// ---- Overloaded on the precision

let Family = Math in {
  def int_nvvm_ex2_approx : Unspeculated<AnyFloat, [Same]> {
    let Rules = [OverloadIn<0, [F32, F16, F16x2]>, TypesNeed<[F16, F16x2], Since<sm_75, ptx70>>];
  }
  def int_nvvm_ex2_approx_ftz : Unspeculated<AnyFloat, [Same]> {
    let Rules = [OverloadIn<0, [F32, BF16, BF16x2]>,
                 TypesNeed<[BF16, BF16x2], Since<sm_90, ptx78>>];
  }
  def int_nvvm_fabs : Pure<AnyFloat, [Same]> {
    let Rules = [OverloadIn<0, [F32, F64, F16, F16x2, BF16, BF16x2]>,
                 TypesNeed<[F16, F16x2], Since<sm_53, ptx65>>,
                 TypesNeed<[BF16, BF16x2], Since<sm_80, ptx70>>];
  }
  def int_nvvm_fabs_ftz : Pure<AnyFloat, [Same]> {
    let Rules = [OverloadIn<0, [F32, F16, F16x2]>, TypesNeed<[F16, F16x2], Since<sm_53, ptx65>>];
  }
}

// ---- Minimum and maximum

let Family = Math in
  foreach operation = ["fmin", "fmax"] in {
    def int_nvvm_#operation#_d : Commuting<F64>, Builtin;

    foreach variant = ["", "_nan", "_xorsign_abs", "_nan_xorsign_abs"] in {
      defvar needs = !if(!ge(!find(variant, "xorsign"), 0), Since<sm_86, ptx72>,
                                                            Since<sm_80, ptx70>);
      foreach ftz = Flushes in {
        let Needs = !if(!empty(variant), Everywhere, needs) in
          def int_nvvm_#operation#ftz#variant#_f : Commuting<F32>, Builtin;
        let Needs = needs in
          foreach half = Halves in
            def int_nvvm_#operation#ftz#variant#half.Suffix : Commuting<half.Type>;
      }
      foreach bfloat = BFloats in {
        let Needs = needs in
          def int_nvvm_#operation#variant#bfloat.Suffix : Commuting<bfloat.Type>, Builtin;
        let Needs = Nowhere, Because = "PTX has no .ftz for bfloat" in
          def int_nvvm_#operation#_ftz#variant#bfloat.Suffix : Commuting<bfloat.Type>, Builtin;
      }
    }
  }

// ---- Half precision

let Family = Math in {
  foreach half = Halves in
    foreach ftz = Flushes in {
      let Needs = Since<sm_53, ptx42> in
        foreach sat = ["", "_sat"] in
          def int_nvvm_fma_rn#ftz#sat#half.Suffix : Ternary<half.Type>;
      let Needs = Since<sm_80, ptx70> in
        def int_nvvm_fma_rn#ftz#_relu#half.Suffix : Ternary<half.Type>;
    }

  foreach bfloat = BFloats in {
    let Needs = Since<sm_80, ptx70> in {
      def int_nvvm_neg#bfloat.Suffix : Pure<bfloat.Type, [bfloat.Type]>, Builtin;
      foreach relu = Relus in
        def int_nvvm_fma_rn#relu#bfloat.Suffix : Ternary<bfloat.Type>, Builtin;
    }
    let Needs = Nowhere, Because = "PTX has neither .ftz nor .sat for bfloat" in
      foreach variant = ["_ftz", "_sat", "_ftz_sat", "_ftz_relu"] in
        def int_nvvm_fma_rn#variant#bfloat.Suffix : Ternary<bfloat.Type>, Builtin;
  }
}
