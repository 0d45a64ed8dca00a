include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"

// A wave takes its registers in banks of 8, and has at most 64.
foreach op = ["grow", "shrink"] in
  def int_toy_registers_#op
      : Intrinsic<[], [llvm_i32_ty],
                  [ImmArg<ArgIndex<0>>, Range<ArgIndex<0>, 8, 65>,
                   MultipleOf<ArgIndex<0>, 8>]>;
