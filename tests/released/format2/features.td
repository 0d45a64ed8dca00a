// A family of cores with extensions. No core has `crypto` or `softfp`.

include "tdgen/Features.td"
include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/Modifiers.td"
include "tdgen/Nodes.td"
include "tdgen/NodeTargets.td"

def fpu    : TargetFeature<[], "Adds <floats> & [doubles].">;
def softfp : TargetFeature;
def simd   : TargetFeature<[fpu]>;
def dsp    : TargetFeature;
def crypto : TargetFeature;
def : FeatureImplies<simd, [dsp]>;
def : ExclusiveFeatures<[fpu, softfp]>;

def v1 : TargetVersion<1>;
def v2 : TargetVersion<2>;
def k1 : TargetProcessor<1>, WithFeatures<[fpu]>;
def k2 : TargetProcessor<2>, WithFeatures<[simd]>;

def HasVectors : HasFeature<simd>, Called<"the vector unit">;

class On<Condition targets> : Intrinsic<[], [], [AvailableOn<targets>]>;
def int_mac     : On<HasFeature<dsp>>;
def int_both    : Intrinsic<[], [], [AvailableOn<HasFeature<crypto>>, AvailableOn<HasFeature<dsp>>]>;
def int_either  : On<AnyOf<[HasFeatures<" crypto | (crypto, dsp) ">, AtLeast<k2>]>>;
def int_soft    : On<Not<HasFeature<fpu>>>;
def int_library : On<HasFeature<softfp>>;
def int_late    : On<AllOf<[HasFeature<crypto>, AtLeast<v2>]>>;
def int_named   : On<HasVectors>;

def Packed : ModifierFlag<"packed">;
def Add    : Mnemonic<"add", [Packed]>;
def : NeedsTarget<Packed, HasFeature<simd>>;

def Sqrt : SDNode<"KISD::SQRT", SDTypeProfile<1, 1, []>>;
def Nop  : SDNode<"KISD::NOP", SDTypeProfile<0, 0, []>>;
def : NodesNeedTarget<[Sqrt], HasFeature<fpu>, "it is no library call">;
