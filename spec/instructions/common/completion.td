// How an asynchronous operation reports that it is done, and to which CTAs.

#ifndef NVPTX_INSTRUCTIONS_COMMON_COMPLETION_TD
#define NVPTX_INSTRUCTIONS_COMMON_COMPLETION_TD

include "instructions/common/accesses.td"

def _mbarrier_complete_tx_bytes : ModifierFlag<"mbarrier::complete_tx::bytes">;
def _bulk_group                 : ModifierFlag<"bulk_group">;

def CompletionReport : ModifierGroup<"a report to the mbarrier">;
defm _ : Members<CompletionReport, [
  "mbarrier::report::disabled",
  "mbarrier::report::validity::per_16bytes::8",
  "mbarrier::report::validity::per_16bytes::80",
  "mbarrier::report::validity::per_16bytes::8000",
  "mbarrier::report::validity::per_16bytes::80000000",
  "mbarrier::report::validity::per_element::ff",
]>;

def Multicast : ModifierGroup<"a multicast">;
defm _ : Members<Multicast, ["multicast::cluster", "multicast::cluster::16b",
                             "multicast::cluster::32b"]>;

// The CTAs that a multicast reaches, a bit for each.
def MulticastOperand : If<Multicast, [In<"CTA mask", Either<[
  When<Not<_multicast_cluster_32b>, U16Operand<IntegerRange<0, 65536>>>,
  When<_multicast_cluster_32b, CountOperand<IntegerRange<0, 0x100000000>>>]>>]>;

// ptxas takes a vector for the mask, unless it is of .u16.
def MaskPart : Either<[reg_b16, reg_s16, IntegerLiteral]>;
def ByteMask : In<"byte mask", Either<[
  U16Operand<>,
  Unlisted<Either<[VectorOf<MaskPart, 1>, When<_bulk_group, VectorOf<MaskPart, 2>>]>>]>>;

// A copy names two spaces.
def DestinationSpace : Role<Space, "the destination's state space">;
def SourceSpace      : Role<Space, "the source's state space">;
class CopyTo<list<Modifier> spaces>   : Mandatory<Only<DestinationSpace, spaces>>;
class CopyFrom<list<Modifier> spaces> : Mandatory<Only<SourceSpace, spaces>>;

def ToOwnCta  : Is<DestinationSpace, [_shared_cta]>;
def ToCluster : Is<DestinationSpace, [_shared_cluster]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_COMPLETION_TD
