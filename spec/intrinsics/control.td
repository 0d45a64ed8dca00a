def Control : IntrinsicFamily<"Controls when a thread runs, and with what resources.">;

class Command<LLVMType operand>
    : Ordinary<[], [operand], [IntrConvergent, IntrNoMem, IntrHasSideEffects]>;

let Family = Control in {
  foreach direction = ["inc", "dec"] in
    def int_nvvm_setmaxnreg_#direction#_sync_aligned_u32 : Command<Bounded<I32, 24, 257>> {
      let Needs = OnlyOn<[sm_90a] # AllFamilies, ptx80>;
      let Rules = [MultipleOf<ArgIndex<0>, 8>];
    }

  let Needs = Since<sm_70, ptx63> in
    def int_nvvm_nanosleep : Command<I32>, Builtin;

  def int_nvvm_pm_event_mask : Command<Immediate<I16>>, Builtin {
    let Rules = [RangeIfConstant<ArgIndex<0>, 0, 0x8000,
                                 "llc prints a mask with bit 15 as a negative number">];
  }

  def int_nvvm_exit
    : NVVM<[], [], [IntrConvergent, IntrInaccessibleMemOnly, IntrNoReturn]>, Builtin;

  let Needs = Since<sm_90, ptx78> in
    foreach action = ["launch_dependents", "wait"] in
      def int_nvvm_griddepcontrol_#action : NVVM<[], [], [IntrNoMem, IntrHasSideEffects]>;
}
