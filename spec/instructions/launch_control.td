// Control over the launch of dependent grids, and of the clusters of this one.

#ifndef NVPTX_INSTRUCTIONS_LAUNCH_CONTROL_TD
#define NVPTX_INSTRUCTIONS_LAUNCH_CONTROL_TD

include "instructions/common/completion.td"
include "instructions/common/vectors.td"

def DependencyAction : MandatoryGroup<"an action">;
defm Dependency_ : Members<DependencyAction, ["launch_dependents", "wait"]>;

let Targets = AtLeast<sm_90> in
def Griddepcontrol : Form<"griddepcontrol", [DependencyAction], [],
  "Lets the grids that depend on this one start, or waits for those that it depends on.">;

def _multicast_cluster_all : ModifierFlag<"multicast::cluster::all">;

def CancelQuery : MandatoryGroup<"a query">;
defm Cancel_ : Members<CancelQuery, [
  "is_canceled", "get_first_ctaid", "get_first_ctaid::x", "get_first_ctaid::y",
  "get_first_ctaid::z"]>;

// For one dimension, ptxas also takes the response in parts.
def ResponseInParts : When<AllOf<[Scalar, _b32]>, Either<[
  VectorOf<Either<[reg_b128, IntegerLiteral]>, 1>,
  VectorOf<Either<[I64Register, IntegerLiteral]>, 2>, VectorOf<reg_f64, 2>,
  VectorOf<B32Register, 4>]>>;

def CancelResponse : Either<[
  reg_b128, Unlisted<Either<[IntegerLiteral, LooseInteger, LooseFloat, ResponseInParts]>>]>;

let Targets = AtLeast<sm_100> in {
  def ClusterlaunchcontrolTryCancel : Form<"clusterlaunchcontrol.try_cancel.async", [
    SpaceIn<[_shared_cta]>, Mandatory<_mbarrier_complete_tx_bytes>, _multicast_cluster_all,
    TypeIn<[_b128]>], [In<"response", AddressBy<>>,
                      In<"mbarrier", MaybeUnified<AddressBy<>, WordRegister>>],
    "Asks to cancel a cluster that has not started, so as to take over its work.">;

  def ClusterlaunchcontrolQueryCancel : Form<"clusterlaunchcontrol.query_cancel", [
    CancelQuery, Only<Vector, [_v4]>, Only<DType, [_pred, _b32]>, Only<AType, [_b128]>], [
    Out<"d", Either<[When<Scalar, RegisterOf<DType>>,
                     RegistersOrSinks<B32Register, [Extent<_v4, 4>]>]>>,
    In<"response", CancelResponse>],
    "Reads from a response whether a cluster was cancelled, or which.">;
}

let Mnemonics = [ClusterlaunchcontrolTryCancel] in
def : NeedsTarget<_multicast_cluster_all, InAnyFamily>;

let Mnemonics = [ClusterlaunchcontrolQueryCancel] in
def : LegalTuples<[CancelQuery, Vector, DType], [
  [[Cancel_is_canceled],     [Scalar], [_pred]],
  [[Cancel_get_first_ctaid], [_v4],    [_b32]],
  [[Cancel_get_first_ctaid_x, Cancel_get_first_ctaid_y, Cancel_get_first_ctaid_z],
                             [Scalar], [_b32]],
], ".is_canceled gives a .pred, .get_first_ctaid a .v4.b32, and one dimension of it a .b32">;

#endif // NVPTX_INSTRUCTIONS_LAUNCH_CONTROL_TD
