def Warp : IntrinsicFamily<"Exchanges or combines values among the threads of a warp.">;

class WarpOperation<list<LLVMType> results, list<LLVMType> operands>
    : Collective<results, operands, [IntrInaccessibleMemOnly]>;

// `mask` is the member mask, or nothing for the forms that assume that the warp runs in step.
multiclass Shuffles<list<LLVMType> mask> {
  foreach mode = ["up", "down", "bfly", "idx"] in
    foreach value = [Typed<"i32", I32>, Typed<"f32", F32>] in {
      defvar operands = mask # [value.Type, I32, I32];
      defvar source = !cond(!eq(mode, "idx"): "lane", !eq(mode, "bfly"): "lane_xor", true: "delta");
      let OperandNames = !listsplat("mask", !size(mask)) # ["value", source, "clamp"] in {
        def _#mode#_#value.Suffix     : WarpOperation<[value.Type], operands>, Builtin;
        def _#mode#_#value.Suffix#"p" : WarpOperation<[value.Type, I1], operands>;
      }
    }
}

multiclass Votes<string suffix, list<LLVMType> mask> {
  foreach mode = ["all", "any", "uni"] in
    def _#mode#suffix : WarpOperation<[I1], mask # [I1]>, Builtin;
  def _ballot#suffix : WarpOperation<[I32], mask # [I1]>, Builtin;
}

let Family = Warp in {
  let Needs = AtLeast<ptx60> in {
    defm int_nvvm_shfl_sync : Shuffles<[MemberMask]>;
    defm int_nvvm_vote      : Votes<"_sync", [MemberMask]>;
  }

  defvar in_step = AnyOf<[Before<sm_70>, Before<ptx64>]>;
  let Because = "from sm_70 and ptx64 on, there is only the .sync form" in {
    let Needs = in_step in
      defm int_nvvm_shfl : Shuffles<[]>;
    let Needs = AllOf<[in_step, AtLeast<ptx60>]> in
      defm int_nvvm_vote : Votes<"", []>;
  }

  let Needs = Since<sm_70, ptx60>, OperandNames = ["mask", "value"] in
    foreach value = [Typed<"i32", I32>, Typed<"i64", I64>] in {
      defvar operands = [MemberMask, value.Type];
      def int_nvvm_match_any_sync_#value.Suffix     : WarpOperation<[I32], operands>, Builtin;
      def int_nvvm_match_all_sync_#value.Suffix#"p" : WarpOperation<[I32, I1], operands>;
    }

  let Needs = Since<sm_80, ptx70>, OperandNames = ["value", "mask"] in
    foreach operation = ["add", "min", "max", "umin", "umax", "and", "or", "xor"] in
      def int_nvvm_redux_sync_#operation : WarpOperation<[I32], [I32, MemberMask]>, Builtin;

  let Needs = OnlyOn<Family100, ptx86>, OperandNames = ["value", "mask"] in
    foreach operation = ["fmin", "fmax"] in
      foreach variant = ["", "_abs", "_NaN", "_abs_NaN"] in
        def int_nvvm_redux_sync_#operation#variant
          : WarpOperation<[F32], [F32, MemberMask]>, Builtin;

  let Needs = AtLeast<ptx62> in
    def int_nvvm_activemask
      : Collective<[I32], [], [IntrInaccessibleMemOnly, IntrHasSideEffects]>, Builtin;

  let Needs = Since<sm_90, ptx80> in
    def int_nvvm_elect_sync
      : Ordinary<[I32, I1], [MemberMask], [IntrConvergent, IntrInaccessibleMemOnly]>;
}
