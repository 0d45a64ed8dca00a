def Control : IntrinsicFamily<"Control over a thread's resources and execution.">;

let Family = Control in
  foreach direction = ["inc", "dec"] in
    def int_nvvm_setmaxnreg_#direction#_sync_aligned_u32
      : Ordinary<[], [I32], [IntrConvergent, IntrNoMem, IntrHasSideEffects,
                             ImmArg<ArgIndex<0>>, Range<ArgIndex<0>, 24, 257>,
                             MultipleOf<ArgIndex<0>, 8>]>;
