// The sets of targets that several families need.

def Everywhere : AllOf<[]>;
def Nowhere : AnyOf<[]>;

// The processors that have the features of one family.
defvar Family100 = [sm_100a, sm_100f, sm_103a, sm_103f];
defvar Family110 = [sm_101a, sm_101f, sm_110a, sm_110f];
defvar Family120 = [sm_120a, sm_120f, sm_121a, sm_121f];
defvar Blackwell = Family100 # Family110 # Family120;

// A feature that later processors do not inherit. From PTX 9.0 on, sm_101 has its own features
// only under its new name, sm_110.
class OnlyOn<list<TargetProcessor> processors, TargetVersion version>
    : AllOf<[OnProcessorsSince<processors, version>,
             Not<OnProcessorsSince<[sm_101a, sm_101f], ptx90>>]>;

def WithTensorMemory : OnlyOn<Family100 # Family110, ptx86>;
def WithNarrowFloats : OnlyOn<Blackwell, ptx86>; // Those of four and six bits.

// The parts of tcgen05 that the `f` variants lack.
def WithFullTensorMemory : OnlyOn<[sm_100a, sm_101a, sm_103a, sm_110a], ptx86>;
