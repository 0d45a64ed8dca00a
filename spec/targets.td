// NVIDIA's processors and the versions of PTX.

#ifndef NVPTX_TARGETS_TD
#define NVPTX_TARGETS_TD

include "tdgen/Targets.td"

foreach version = [63, 64, 65] # !range(70, 79) # !range(80, 89) # [90, 91, 92] in
  def ptx#version : TargetVersion<version>;

// `first` is the oldest version of PTX that may name the processor in `.target`.
class SM<int number, TargetVersion first> : TargetProcessor<number> {
  let KnownIn = AtLeast<first>;
}

// An `a` variant has the features of that one processor; an `f` variant, those of its family.
multiclass SMWithVariants<int number, TargetVersion first> {
  def "" : SM<number, first>;
  def a  : SM<number, first>;
  def f  : SM<number, !if(!gt(first.Rank, ptx88.Rank), first, ptx88)>;
}

def  sm_75  : SM<75, ptx63>;
def  sm_80  : SM<80, ptx70>;
def  sm_86  : SM<86, ptx71>;
def  sm_87  : SM<87, ptx74>;
def  sm_88  : SM<88, ptx90>;
def  sm_89  : SM<89, ptx78>;
def  sm_90  : SM<90, ptx78>;
def  sm_90a : SM<90, ptx80>;
defm sm_100 : SMWithVariants<100, ptx86>;
defm sm_101 : SMWithVariants<101, ptx86>; // Renamed sm_110 in PTX 9.0.
defm sm_103 : SMWithVariants<103, ptx88>;
defm sm_110 : SMWithVariants<110, ptx90>;
defm sm_120 : SMWithVariants<120, ptx87>;
defm sm_121 : SMWithVariants<121, ptx88>;

#endif // NVPTX_TARGETS_TD
