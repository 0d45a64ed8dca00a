// A made-up signal processor, whose instructions use every kind of rule.

include "tdgen/Modifiers.td"

def rev1 : TargetVersion<1>;
def rev2 : TargetVersion<2>;
def rev3 : TargetVersion<3>;

def wren   : TargetProcessor<10>;
def finch  : TargetProcessor<20>;
def finchx : TargetProcessor<20> { let KnownIn = AtLeast<rev2>; }
def heron  : TargetProcessor<30>;

def Width : MandatoryGroup<"a width">;
def byte  : Modifier<Width, "byte">;
def half  : Modifier<Width, "half">;
def word  : Modifier<Width, "word">;

def Bank : ModifierGroup<"a memory bank">;
def x    : Modifier<Bank, "x">;
def y    : Modifier<Bank, "y">;
def rom  : Modifier<Bank, "rom">;

def Rounding : ModifierGroup<"a rounding mode">;
def even     : Modifier<Rounding, "even">;
def down     : Modifier<Rounding, "down">;

def Saturate : ModifierFlag<"sat">;
def Paired   : ModifierFlag<"pair">;

def Reuse : ModifierGroup<"a reuse hint">, Hint<3>;
def keep  : Modifier<Reuse, "keep">;
def once  : Modifier<Reuse, "once">;

def Burst : ModifierFlag<"burst">, Hint<2>;

let AddsOperand = "stride" in
def Ahead : ModifierFlag<"ahead">, Hint<1>;

def Fetch : Mnemonic<"fetch", [Bank, Reuse, Burst, Ahead, Paired, Width], "Reads memory.">;
def Put   : Mnemonic<"put", [Only<Bank, [x, y]>, Reuse, Paired, Saturate, Width], "Writes memory.">;
def Mac   : Mnemonic<"acc.mul", [Rounding, Saturate, Paired, Width], "Multiplies and accumulates.">;
def Idle  : Mnemonic<"idle", []>;

def Narrow  : AnyOf<[byte, half]>;
def FullBus : AllOf<[Paired, word]>, Called<"the full bus">;

// With no list, it is for the one instruction that takes both.
def : Excludes<Reuse, Burst, "a burst bypasses the cache">;

let Mnemonics = [Fetch] in {
  def : Excludes<keep, Ahead, "a line that is read ahead is not kept">;
  def : Excludes<rom, AnyOf<[Burst, FullBus]>, "the ROM has a narrow port">;
  def : Needs<Ahead, AnyOf<[Reuse, Burst]>, "reading ahead needs somewhere to put the data">;
  def : NeedsTarget<Burst, Since<finch, rev2>>;
  def : NeedsTarget<rom, AtMost<finch>, "later processors boot from flash">;
}

let Mnemonics = [Fetch, Put] in
def : Needs<AllOf<[Paired, Not<Bank>]>, Narrow, "the unified space has half a bus">;

let Mnemonics = [Put] in
def : Excludes<Saturate, word, "a register is no wider than a word">;

let Mnemonics = [Mac] in {
  def : LegalTuples<[Rounding, Saturate, Width], [
    [[Not<Rounding>], [Saturate, Not<Saturate>], [Width]],
    [[even],          [Saturate],                [half, word]],
    [[even, down],    [Not<Saturate>],           [word]],
  ], "the multiplier has no such mode">;
  def : NeedsTarget<FullBus, AnyOf<[OnProcessorsSince<[finchx], rev2>, Since<heron, rev3>]>>;
  def : NeedsTarget<down, Before<rev3>>;
}

let Mnemonics = [Idle] in
def : NeedsTarget<AllOf<[]>, Not<OnProcessors<[wren]>>>;
