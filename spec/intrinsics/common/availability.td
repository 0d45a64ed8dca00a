// The sets of targets that several families need.

def Everywhere : AllOf<[]>;
def Nowhere : AnyOf<[]>;

// A feature that later processors do not inherit. From PTX 9.0 on, llc gives sm_101 its own features
// only under its new name, sm_110.
class OnlyOn<list<TargetProcessor> processors, TargetVersion version>
    : AllOf<[OnProcessorsSince<processors, version>,
             Not<OnProcessorsSince<[sm_101a, sm_101f], ptx90>>]>;

def WithTensorMemory : OnlyOn<Family100 # Family110, ptx86>;
def WithNarrowFloats : OnlyOn<AllFamilies, ptx86>; // Those of four and six bits.

// The parts of tcgen05 that the `f` variants lack.
def WithFullTensorMemory : OnlyOn<[sm_100a, sm_101a, sm_103a, sm_107a, sm_110a], ptx86>;
