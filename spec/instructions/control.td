// Branches and calls, the stack, and what else steers a thread.

#ifndef NVPTX_INSTRUCTIONS_CONTROL_TD
#define NVPTX_INSTRUCTIONS_CONTROL_TD

include "instructions/common/arithmetic.td"

// ---- Branches and calls

// Promises that all active threads of the warp go the same way.
def _uni : ModifierFlag<"uni">;

def Bra : Form<"bra", [_uni], [In<"target", sym_label>], "Jumps to a label.">;

let Targets = AtLeast<VoltaPtx> in
def BrxIdx : Form<"brx.idx", [_uni], [In<"index", U32Value>, In<"targets", sym_branchtargets>],
                  "Jumps to the label at an index of a list.">;

def PassedScalar : OneOf<"a register", !listconcat(BitRegisters, IntegerRegisters, FloatRegisters,
                                                   [reg_f16x2])>;

// A register that is declared as a vector, of 128 bits at most.
def PassedVector : Either<[VectorOf<Either<[I8Register, B16Register, B32Register, B64Register]>, 2>,
                           VectorOf<Either<[I8Register, B16Register, B32Register]>, 4>]>;
def PassedStorage : Either<[PassedScalar, sym_param, Unlisted<PassedVector>]>;

def CallArguments : Maybe<[
  In<"arguments", ListOf<Either<[PassedStorage, IntegerLiteral, AnyFloatLiteral]>>>]>;

// What an indirect call may reach. A variable is a table of functions.
def PossibleCallees : Either<[sym_callprototype, sym_calltargets, sym_global, sym_const]>;

def Call : Form<"call", [_uni], [
  Maybe<[Out<"results", ListOf<Either<[PassedStorage, Sink, Unlisted<AnyFloatLiteral>]>>>]>,
  Branches<[
    Branch<[In<"function", sym_function>, CallArguments]>,
    Branch<[In<"pointer", Either<[I64Register, Unlisted<U32Register>]>>, CallArguments,
            In<"callees", PossibleCallees>]>]>],
  "Calls a function, by name or through a pointer.">;

def Ret  : Form<"ret", [_uni], [], "Returns to the caller, or ends a thread in a kernel.">;
def Exit : Form<"exit", [], [], "Ends the thread.">;

// ---- The stack

def StackPointerType : TypeIn<[_u32, _u64]>;

def StackAlignment : Described<"a power of two, up to 2^23",
                               IntegerIn<!foreach(power, !range(24), !shl(1, power))>>;

let Targets = Since<sm_52, ptx73> in {
  def Alloca : Form<"alloca", [StackPointerType], [
    Out<"pointer", RegisterOf<>>, In<"size", ValueOf<>>, Maybe<[In<"alignment", StackAlignment>]>],
    "Reserves bytes of local memory on the stack.">;

  def Stacksave    : Form<"stacksave", [StackPointerType], [Out<"d", RegisterOf<>>],
                          "Reads the stack pointer.">;
  def Stackrestore : Form<"stackrestore", [StackPointerType], [In<"a", RegisterOf<>>],
                          "Sets the stack pointer to a value from stacksave.">;
}

// ---- Debugging, profiling and scheduling

def Brkpt : Form<"brkpt", [], [], "Stops for the debugger.">;
def Trap  : Form<"trap", [], [], "Aborts the kernel with an error.">;

def Pmevent     : Form<"pmevent", [], [In<"event", IntegerRange<0, 16>>],
                       "Signals one event to the performance counters.">;
def PmeventMask : Form<"pmevent.mask", [], [In<"events", IntegerRange<0, 0x10000>>],
                       "Signals an event for each set bit.">;

let Targets = Since<sm_70, ptx62> in
def Nanosleep : Form<"nanosleep", [TypeIn<[_u32]>], [In<"nanoseconds", U32Value>],
                     "Suspends the thread for about the given time.">;

class RegisterLimitForm<string spelling, string summary>
    : Form<spelling, [Mandatory<_sync>, Mandatory<_aligned>, TypeIn<[_u32, _s32]>], [
        In<"count", IntegerWith<[RangeIfConstant<Itself, 24, 257>, MultipleOf<Itself, 8>]>>],
        summary> {
  let Targets = OnProcessorsSince<[sm_90a] # AllFamilies, ptx80>;
}

def SetmaxnregInc : RegisterLimitForm<"setmaxnreg.inc",
                                      "Waits until the warp's threads can have more registers.">;
def SetmaxnregDec : RegisterLimitForm<"setmaxnreg.dec",
                                      "Gives registers of the warp's threads back to the CTA.">;

#endif // NVPTX_INSTRUCTIONS_CONTROL_TD
