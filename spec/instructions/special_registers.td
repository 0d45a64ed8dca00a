// The read-only registers that tell a thread where and when it runs. Read them with mov or cvt.

#ifndef NVPTX_INSTRUCTIONS_SPECIAL_REGISTERS_TD
#define NVPTX_INSTRUCTIONS_SPECIAL_REGISTERS_TD

include "instructions/common/declarations.td"

multiclass SpecialRegister<RegisterType type, string summary, Condition targets = TdgenAlways> {
  def sreg_#NAME : NamedRegister<"%" # NAME, type, targets, summary>;
}

// Three dimensions, in a vector of four.
multiclass SpecialVector<string summary, Condition targets = TdgenAlways> {
  def sreg_#NAME : NamedRegister<"%" # NAME, reg_u32, targets, summary # ".", 4>;
  foreach axis = ["x", "y", "z"] in
    def sreg_#NAME#_#axis
        : NamedRegister<"%" # NAME # "." # axis, reg_u32, targets, summary # ", in " # axis # ".">;
  def sreg_#NAME#_w : NamedRegister<"%" # NAME # ".w", reg_u32, targets, "Unused, and zero.">;
}

// ---- Threads, warps, CTAs and grids

defm tid    : SpecialVector<"The thread's position in its CTA">;
defm ntid   : SpecialVector<"The size of a CTA">;
defm ctaid  : SpecialVector<"The CTA's position in the grid">;
defm nctaid : SpecialVector<"The size of the grid">;

defm laneid  : SpecialRegister<reg_u32, "The thread's position in its warp.">;
defm warpid  : SpecialRegister<reg_u32, "The slot that the warp occupies now.">;
defm nwarpid : SpecialRegister<reg_u32, "A bound on %warpid.">;
defm smid    : SpecialRegister<reg_u32, "The multiprocessor that runs the thread now.">;
defm nsmid   : SpecialRegister<reg_u32, "A bound on %smid.">;
defm gridid  : SpecialRegister<reg_u64, "A number that tells one launch from another.">;

defm lanemask_eq : SpecialRegister<reg_u32, "The bit of this lane.">;
defm lanemask_le : SpecialRegister<reg_u32, "The bits of this lane and of those below it.">;
defm lanemask_lt : SpecialRegister<reg_u32, "The bits of the lanes below this one.">;
defm lanemask_ge : SpecialRegister<reg_u32, "The bits of this lane and of those above it.">;
defm lanemask_gt : SpecialRegister<reg_u32, "The bits of the lanes above this one.">;

// ---- Clusters

defvar WithClusters = Since<sm_90, ptx78>;

defm clusterid      : SpecialVector<"The cluster's position in the grid", WithClusters>;
defm nclusterid     : SpecialVector<"The size of the grid in clusters", WithClusters>;
defm cluster_ctaid  : SpecialVector<"The CTA's position in its cluster", WithClusters>;
defm cluster_nctaid : SpecialVector<"The size of a cluster", WithClusters>;

defm cluster_ctarank  : SpecialRegister<reg_u32, "The CTA's number in its cluster.", WithClusters>;
defm cluster_nctarank : SpecialRegister<reg_u32, "The count of CTAs in a cluster.", WithClusters>;
defm is_explicit_cluster
    : SpecialRegister<reg_pred, "Whether the launch asked for clusters.", WithClusters>;

defm locality_domain_id
    : SpecialRegister<reg_u32, "The locality domain's number.", Since<sm_100, ptx95>>;
defm locality_domain_supplemental_sm
    : SpecialRegister<reg_u32, "Marks a supplemental multiprocessor.", Since<sm_100, ptx95>>;

// ---- Clocks and counters

defm clock          : SpecialRegister<reg_u32, "The low half of %clock64.">;
defm clock_hi       : SpecialRegister<reg_u32, "The high half of %clock64.", AtLeast<ptx50>>;
defm clock64        : SpecialRegister<reg_u64, "Counts cycles.">;
defm globaltimer    : SpecialRegister<reg_u64, "Counts nanoseconds.">;
defm globaltimer_lo : SpecialRegister<reg_u32, "The low half of %globaltimer.">;
defm globaltimer_hi : SpecialRegister<reg_u32, "The high half of %globaltimer.">;

foreach n = 0...7 in {
  defm pm#n     : SpecialRegister<reg_u32, "Performance counter " # n # ".">;
  defm pm#n#_64 : SpecialRegister<reg_u64, "Performance counter " # n # ", in full.",
                                  AtLeast<sm_50>>;
}

// ---- Shared memory, in bytes

defm total_smem_size
    : SpecialRegister<reg_u32, "The CTA's static and dynamic shared memory.", AtLeast<ptx41>>;
defm dynamic_smem_size
    : SpecialRegister<reg_u32, "The shared memory that the launch added.", AtLeast<ptx41>>;
defm aggr_smem_size
    : SpecialRegister<reg_u32, "The CTA's shared memory, with the reserved part.",
                      Since<sm_90, ptx81>>;

foreach part = ["begin", "end", "cap", "0", "1"] in
  defm reserved_smem_offset_#part
      : SpecialRegister<reg_u32, "Locates the shared memory that the system keeps for itself.",
                        Since<sm_80, ptx76>>;

// A kernel that reads these asks for the memory with `.minperctamemory`.
defm perctamemoryoffset
    : SpecialRegister<reg_u64, "Where the CTA's own memory starts.", Since<sm_80, ptx94>>;
defm perctamemorysize
    : SpecialRegister<reg_u32, "The size of the CTA's own memory.", Since<sm_80, ptx94>>;

// ---- The driver

foreach n = 0...31 in
  defm envreg#n : SpecialRegister<reg_b32, "A value that the driver sets before a launch.">;

defm current_graph_exec
    : SpecialRegister<reg_u64, "The running device graph, or zero.", Since<sm_50, ptx80>>;

// ---- As operands

def Special32 : Described<"a 32-bit special register", NamedRegistersOf<[reg_u32, reg_b32]>>;
def Special64 : Described<"a 64-bit special register", NamedRegistersOf<[reg_u64]>>;

// Those that can stand in an address or before an offset, where `%tid.x` is a syntax error.
class SpecialBases<list<RegisterType> types> : Either<!filter(register, !instances<NamedRegister>(),
  !and(!eq(register.Length, 0), !eq(!find(register.Spelling, "."), -1),
       !not(!empty(!filter(type, types, !eq(type, register.Type))))))>;

def SpecialBase32 : SpecialBases<[reg_u32, reg_b32]>;
def SpecialBase64 : SpecialBases<[reg_u64]>;
def SpecialBase   : Either<[SpecialBase32, SpecialBase64]>;

// These were narrower in PTX 1, and can still be read at their old sizes.
defvar OldVectors = ["tid", "ntid", "ctaid", "nctaid"];
def SpecialVectorOnce16Bits
    : Unlisted<Either<!foreach(name, OldVectors, !cast<OperandKind>("sreg_" # name))>>;
def SpecialOnce16Bits : Unlisted<Either<!listconcat([sreg_gridid], !listflatten(
  !foreach(name, OldVectors, !foreach(axis, ["x", "y", "z", "w"],
                                      !cast<NamedRegister>("sreg_" # name # "_" # axis)))))>>;

#endif // NVPTX_INSTRUCTIONS_SPECIAL_REGISTERS_TD
