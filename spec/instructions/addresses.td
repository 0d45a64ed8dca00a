// Conversions between addresses, and queries about them.

#ifndef NVPTX_INSTRUCTIONS_ADDRESSES_TD
#define NVPTX_INSTRUCTIONS_ADDRESSES_TD

include "instructions/common/accesses.td"

defvar WindowedSpace = Mandatory<SpaceIn<[_global] # SharedSpaces
                                         # [_local, _const, _param, _param_entry]>>;

def Isspacep : Form<"isspacep", [WindowedSpace],
                    [Out<"p", reg_pred>, In<"a", Either<[U64Value, U32Value]>>],
                    "Tests whether a generic address lies in a state space.">;

// An address as a value: in a register, or that of one of `variables`.
class AddressValue<OperandKind variables> : Either<[
  RegisterOf<>, IntegerLiteral, MaybeDisplaced<variables>,
  Unlisted<Displaced<Either<!listconcat(BitRegisters, IntegerRegisters)>>>]>;

def WindowedVariable : GivenBy<Space, [
  Fit<[_global],       sym_global>,
  Fit<[InSharedSpace], sym_shared>,
  Fit<[_local],        sym_local>,
  Fit<[_const],        sym_const>,
  Fit<[InParamSpace],  Either<[sym_kernel_param, sym_input_param, sym_return_param]>>]>;

// `.u32` asks for 32-bit code, which ptxas cannot make.
def Cvta : Form<"cvta", [WindowedSpace, TypeIn<[_u64]>],
                [Out<"p", I64Register>, In<"a", AddressValue<WindowedVariable>>],
                "Turns an address in a state space into a generic one.">;

def CvtaTo : Form<"cvta.to", [WindowedSpace, TypeIn<[_u64]>],
                  [Out<"p", I64Register>, In<"a", I64Value>],
                  "Turns a generic address into one in a state space.">;

let Mnemonics = [Isspacep, Cvta, CvtaTo] in
def : NeedsTarget<InParamSpace, Since<sm_70, ptx77>>;

defvar ClusterAddressModifiers = [SpaceIn<[_shared_cluster]>, TypeIn<[_u32, _u64, _s32, _s64]>];
def ClusterAddressValue : Either<[AddressValue<sym_shared>, LooseValue<[reg_f16x2]>]>;

let Targets = Since<sm_90, ptx78> in {
  def Mapa : Form<"mapa", ClusterAddressModifiers,
                  [Out<"d", RegisterOf<>>, In<"a", ClusterAddressValue>, In<"rank", U32Value>],
                  "Gives the address of the same shared memory in another CTA of the cluster.">;

  def Getctarank : Form<"getctarank", ClusterAddressModifiers,
                        [Out<"d", U32Register>, In<"a", ClusterAddressValue>],
                        "Gives the rank of the CTA whose shared memory an address lies in.">;
}

#endif // NVPTX_INSTRUCTIONS_ADDRESSES_TD
