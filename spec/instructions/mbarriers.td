// Barriers in shared memory, which count arrivals and bytes.

#ifndef NVPTX_INSTRUCTIONS_MBARRIERS_TD
#define NVPTX_INSTRUCTIONS_MBARRIERS_TD

include "instructions/common/completion.td"
include "instructions/common/vectors.td"

def _noComplete : ModifierFlag<"noComplete">;

def MbarrierLayout : ModifierGroup<"a layout of the mbarrier">;
defm _ : Members<MbarrierLayout, ["layout::v0", "layout::v1"]>;

def PhaseType : ModifierGroup<"a type of phase">;
defm _ : Members<PhaseType, ["phase_type::primary", "phase_type::conditional"]>;

defvar MbarrierType  = TypeIn<[_b64]>;
defvar MbarrierScope = Only<Scope, [_cta, _cluster]>;
defvar OwnMbarrier   = SpaceIn<[_shared, _shared_cta]>;
defvar AnyMbarrier   = [SpaceIn<SharedSpaces>, Only<Multicast, [_multicast_cluster_32b]>,
                        MbarrierType]<ModifierChoice>;

def MbarrierPlace   : PlainAddressFrom<[AccessRegister, sym_shared]>;
def MbarrierAddress : In<"mbarrier", MbarrierPlace>;
def MbarrierSource  : In<"mbarrier", MaybeUnified<MbarrierPlace>>;
def ByteCount       : In<"bytes", U32Value>;

// ---- Setting up

let Targets = Since<sm_80, ptx70> in {
  def MbarrierInit : Form<"mbarrier.init", [MbarrierLayout, OwnMbarrier, MbarrierType],
                          [MbarrierAddress, In<"count", CountOperand<IntegerRange<1, 1048576>>>],
                          "Sets up an mbarrier for a number of arrivals in each phase.">;

  def MbarrierInval : Form<"mbarrier.inval", [OwnMbarrier, MbarrierType], [MbarrierAddress],
                           "Ends an mbarrier, so that its memory can hold something else.">;

  def MbarrierPendingCount : Form<"mbarrier.pending_count",
      [Only<MbarrierLayout, [_layout_v0]>, MbarrierType],
      [Out<"count", U32Register>, In<"state", U64Value>],
      "Gives the number of arrivals that a state was still waiting for.">;
}

let Mnemonics = [MbarrierInit, MbarrierPendingCount] in
def : NeedsTarget<MbarrierLayout, Since<sm_90, ptx93>>;

let Targets = Since<sm_90, ptx93> in
def MbarrierCheckLayout : Form<"mbarrier.check_layout",
    [Mandatory<MbarrierLayout>, OwnMbarrier, MbarrierType],
    [Out<"p", reg_pred>,
     In<"mbarrier", MaybeUnified<Either<[DataAddress, SpecialAddress]>>>],
    "Tests whether an mbarrier has a layout.">;

// ---- Arriving, and counting bytes

class TransactionForm<string spelling, string summary>
    : Form<spelling, [SemanticsIn<[_relaxed]>, MbarrierScope] # AnyMbarrier,
           [MbarrierAddress, ByteCount, MulticastOperand], summary> {
  let Targets = Since<sm_90, ptx80>;
}

def MbarrierExpectTx   : TransactionForm<"mbarrier.expect_tx",
                                         "Adds to the bytes that the phase waits for.">;
def MbarrierCompleteTx : TransactionForm<"mbarrier.complete_tx",
                                         "Takes from the bytes that the phase waits for.">;

defvar ArrivalModifiers = [SemanticsIn<[_release, _relaxed]>, MbarrierScope] # AnyMbarrier;

// An mbarrier in another CTA gives no state back.
class ArrivalState<OperandKind sink = Sink>
    : Out<"state", Either<[When<Not<_shared_cluster>, I64Register>, sink]>>;

def ArrivalCount : Either<[CountOperand<AtLeastInteger<1>>,
                           Unlisted<SourceVector<IntegerWord, AnyLength>>]>;

class ArrivalForm<string spelling, OperandKind sink, string summary>
    : Form<spelling, !listconcat([_noComplete]<ModifierChoice>, ArrivalModifiers), [
  ArrivalState<sink>, MbarrierSource,
  Branches<[
    Branch<[], Not<_noComplete>>,
    Branch<[In<"count", Either<[When<_noComplete, ArrivalCount>,
                                OnTargets<Since<sm_90, ptx78>, ArrivalCount,
                                          "older targets need .noComplete for a count">]>>]>]>,
  MulticastOperand
], summary> {
  let Targets = Since<sm_80, ptx70>;
}

def MbarrierArrive     : ArrivalForm<"mbarrier.arrive", OnTargets<AtLeast<ptx71>, Sink>,
                                     "Arrives on an mbarrier.">;
def MbarrierArriveDrop : ArrivalForm<"mbarrier.arrive_drop", Sink,
                                     "Arrives on an mbarrier, and leaves its later phases.">;

class ExpectingArrivalForm<string spelling, string summary>
    : Form<spelling, ArrivalModifiers,
           [ArrivalState<>, MbarrierSource, ByteCount, MulticastOperand], summary> {
  let Targets = Since<sm_90, ptx80>;
}

def MbarrierArriveExpectTx : ExpectingArrivalForm<"mbarrier.arrive.expect_tx",
    "Adds to the bytes that the phase waits for, and arrives.">;
def MbarrierArriveDropExpectTx : ExpectingArrivalForm<"mbarrier.arrive_drop.expect_tx",
    "Adds to the bytes that the phase waits for, arrives, and leaves the later phases.">;

// ---- Waiting

// The primary phase can also tell whether a report has come, and its value.
// With that value, ptxas does not check the range of a literal.
class WaitForm<string spelling, list<Modifier> phases, NamedOperand awaited, list<OperandItem> limit,
               Condition targets, string summary>
    : Form<spelling, [
  Only<PhaseType, phases>, SemanticsIn<[_acquire, _relaxed]>, MbarrierScope, OwnMbarrier,
  MbarrierType
], !listconcat([
  Out<"done", Either<[reg_pred,
                      When<_phase_type_primary, PairOf<reg_pred, Either<[reg_pred, Sink]>>>]>>,
  Branches<[
    Branch<[MbarrierSource, awaited]>,
    Branch<[Out<"report", I8Register>, MbarrierAddress,
            In<awaited.Name, Either<[awaited.Kind, Unlisted<IntegerLiteral>]>>],
           _phase_type_primary>]>
]<OperandItem>, limit), summary> {
  let Targets = targets;
}

defvar PrimaryPhase = [_phase_type_primary];
defvar EitherPhase  = [_phase_type_primary, _phase_type_conditional];
def AwaitedState  : In<"state", U64Value>;
def AwaitedParity : In<"parity", CountOperand<IntegerIn<[0, 1]>>>;
def WaitTimeLimit : Maybe<[In<"time limit", U32Value>]>;

def MbarrierTestWait : WaitForm<"mbarrier.test_wait", PrimaryPhase, AwaitedState, [],
    Since<sm_80, ptx70>, "Tests whether the phase of a state is complete.">;
def MbarrierTestWaitParity : WaitForm<"mbarrier.test_wait.parity", EitherPhase, AwaitedParity, [],
    Since<sm_80, ptx71>, "Tests whether the phase of a parity is complete.">;
def MbarrierTryWait : WaitForm<"mbarrier.try_wait", PrimaryPhase, AwaitedState, [WaitTimeLimit],
    Since<sm_90, ptx78>, "Waits a limited time for the phase of a state to complete.">;
def MbarrierTryWaitParity : WaitForm<"mbarrier.try_wait.parity", EitherPhase,
    AwaitedParity, [WaitTimeLimit],
    Since<sm_90, ptx78>, "Waits a limited time for the phase of a parity to complete.">;

// ---- Rules

defvar MbarrierArrivals = [MbarrierArrive, MbarrierArriveDrop, MbarrierArriveExpectTx,
                           MbarrierArriveDropExpectTx];
defvar MbarrierUpdates  = MbarrierArrivals # [MbarrierExpectTx, MbarrierCompleteTx];
defvar MbarrierWaits    = [MbarrierTestWait, MbarrierTestWaitParity, MbarrierTryWait,
                           MbarrierTryWaitParity];

defm : OrderedWithinScope<MbarrierUpdates # MbarrierWaits>;

let Mnemonics = [MbarrierArrive, MbarrierArriveDrop] in
def : Excludes<_noComplete, AnyOf<[_relaxed, _cluster, _shared_cluster, Multicast]>,
               "an arrival that cannot complete the phase releases within its own CTA">;

let Mnemonics = MbarrierUpdates in {
  def : Excludes<Multicast, AnyOf<[_shared, _shared_cta]>,
                 "a multicast is for .shared::cluster or generic addresses">;

  def : NeedsTarget<Multicast, InFamily107>;
}

let Mnemonics = [MbarrierArrive, MbarrierArriveDrop] in
def : NeedsTarget<_shared_cluster, AtLeast<ptx80>>;

let Mnemonics = MbarrierArrivals # MbarrierWaits in {
  def : NeedsTarget<Scope,    AtLeast<ptx80>>;
  def : NeedsTarget<_relaxed, Since<sm_90, ptx86>>;
}

let Mnemonics = MbarrierWaits in
def : NeedsTarget<PhaseType, Since<sm_90, ptx93>>;

#endif // NVPTX_INSTRUCTIONS_MBARRIERS_TD
