def SpecialRegisters
    : IntrinsicFamily<"Reads a special register: a thread's place in the launch, or a counter.">;

// A register that keeps its value while the thread runs.
class FixedRegister<list<IntrinsicProperty> properties = [], LLVMType type = I32>
    : Pure<type, [], !listconcat([NoUndef<RetIndex>], properties)>;

class RegisterIn<int lower, int upper> : FixedRegister<[Range<RetIndex, lower, upper>]>;

class Counter<LLVMType type>
    : NVVM<[type], [], [IntrInaccessibleMemOnly, IntrNoCallback, IntrNoFree, IntrWillReturn,
                        NoUndef<RetIndex>]>, Builtin;

// The most threads in a CTA, and CTAs in a grid, along each axis.
defvar MaxThreads = [1024, 1024, 64];
defvar MaxBlocks = [0x7fffffff, 0xffff, 0xffff];

// An index along each axis, and the extent that it stays below. The fourth axis reads as 0.
multiclass Coordinates<string index, list<int> limits> {
  foreach i = !range(Axes) in {
    defvar axis = Axes[i];
    def _#index#_#axis  : RegisterIn<0, limits[i]>;
    def _n#index#_#axis : RegisterIn<1, !add(limits[i], 1)>;
  }
  foreach name = [index, "n" # index] in
    def _#name#_w : RegisterIn<0, 1>;
}

let Family = SpecialRegisters in {
  defm int_nvvm_read_ptx_sreg : Coordinates<"tid", MaxThreads>, Builtin;
  defm int_nvvm_read_ptx_sreg : Coordinates<"ctaid", MaxBlocks>, Builtin;

  def int_nvvm_read_ptx_sreg_laneid   : RegisterIn<0, 32>, Builtin;
  def int_nvvm_read_ptx_sreg_warpsize : RegisterIn<32, 33>, Builtin;
  foreach name = ["warpid", "nwarpid", "smid", "nsmid", "gridid"] in
    def int_nvvm_read_ptx_sreg_#name : FixedRegister, Builtin;
  foreach relation = ["eq", "le", "lt", "ge", "gt"] in
    def int_nvvm_read_ptx_sreg_lanemask_#relation : FixedRegister, Builtin;
  foreach number = 0...31 in
    def int_nvvm_read_ptx_sreg_envreg#number : FixedRegister, Builtin;

  foreach name = ["clock", "globaltimer_lo", "pm0", "pm1", "pm2", "pm3"] in
    def int_nvvm_read_ptx_sreg_#name : Counter<I32>;
  foreach name = ["clock64", "globaltimer"] in
    def int_nvvm_read_ptx_sreg_#name : Counter<I64>;

  foreach size = ["total_smem_size", "dynamic_smem_size", "aggr_smem_size"] in
    def int_nvvm_read_ptx_sreg_#size : FixedRegister {
      let Words = [size];
      let Needs = !if(!eq(size, "aggr_smem_size"), Since<sm_90, ptx81>, AtLeast<ptx41>);
    }

  let Needs = Since<sm_90, ptx78> in {
    defm int_nvvm_read_ptx_sreg         : Coordinates<"clusterid", MaxBlocks>;
    defm int_nvvm_read_ptx_sreg_cluster : Coordinates<"ctaid", MaxBlocks>;
    foreach name = ["ctarank", "nctarank"] in
      def int_nvvm_read_ptx_sreg_cluster_#name : FixedRegister;
    let Words = ["is_explicit_cluster"] in
      def int_nvvm_is_explicit_cluster : FixedRegister<type = I1>;
  }
}
