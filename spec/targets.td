// NVIDIA's processors and the versions of PTX, as ptxas takes them in `.target` and `.version`.

#ifndef NVPTX_TARGETS_TD
#define NVPTX_TARGETS_TD

include "tdgen/TargetDetails.td"

foreach version = !range(40, 44) # [50, 51] # !range(60, 66) # !range(70, 79) # !range(80, 89)
                # !range(90, 96) in
  def ptx#version : TargetVersion<version>, TargetAliases<["+ptx" # version]>;

// `first` is the oldest version of PTX that may name the processor in `.target`.
class SM<int number, TargetVersion first>
    : TargetProcessor<number>, TargetAliases<[!subst("sm_", "compute_", NAME)]> {
  let KnownIn = AtLeast<first>;
}

// An `f` variant has the features of its family; an `a` variant, those of that one processor too.
multiclass SMWithVariants<int number, TargetVersion first> {
  def "" : SM<number, first>;
  def f  : SM<number, !if(!gt(first.Rank, ptx88.Rank), first, ptx88)>, ProcessorVariant<"f">;
  def a  : SM<number, first>, ProcessorVariant<"a">;
}

def  sm_30  : SM<30, ptx40>;
def  sm_32  : SM<32, ptx40>;
def  sm_35  : SM<35, ptx40>;
def  sm_37  : SM<37, ptx41>;
def  sm_50  : SM<50, ptx40>;
def  sm_52  : SM<52, ptx41>;
def  sm_53  : SM<53, ptx42>;
def  sm_60  : SM<60, ptx50>;
def  sm_61  : SM<61, ptx50>;
def  sm_62  : SM<62, ptx50>;
def  sm_70  : SM<70, ptx51>; // The manual has no PTX 5.1.
def  sm_72  : SM<72, ptx61>;
def  sm_75  : SM<75, ptx63>;
def  sm_80  : SM<80, ptx70>;
def  sm_82  : SM<82, ptx62>; // Not in the manual.
def  sm_86  : SM<86, ptx71>;
def  sm_87  : SM<87, ptx74>;
def  sm_88  : SM<88, ptx90>;
def  sm_89  : SM<89, ptx78>;
def  sm_90  : SM<90, ptx78>;
def  sm_90a : SM<90, ptx80>, ProcessorVariant<"a">;
defm sm_100 : SMWithVariants<100, ptx86>;
defm sm_101 : SMWithVariants<101, ptx86>; // Renamed sm_110 in PTX 9.0. ptxas takes both names.
defm sm_103 : SMWithVariants<103, ptx88>;
defm sm_107 : SMWithVariants<107, ptx94>;
defm sm_110 : SMWithVariants<110, ptx90>;
defm sm_120 : SMWithVariants<120, ptx87>;
defm sm_121 : SMWithVariants<121, ptx88>;

// The processors that have the features of an `f` variant: both variants of it, and of the later
// members of its family. A feature of an `a` variant passes to no other, so list those one by one.
defvar Family107 = [sm_107a, sm_107f];
defvar Family103 = [sm_103a, sm_103f] # Family107;
defvar Family100 = [sm_100a, sm_100f] # Family103;
defvar Family110 = [sm_101a, sm_101f, sm_110a, sm_110f];
defvar Family121 = [sm_121a, sm_121f];
defvar Family120 = [sm_120a, sm_120f] # Family121;
defvar AllFamilies = Family100 # Family110 # Family120;

def InFamily100 : OnProcessors<Family100>;
def InFamily103 : OnProcessors<Family103>;
def InFamily107 : OnProcessors<Family107>;
def InFamily110 : OnProcessors<Family110>;
def InFamily120 : OnProcessors<Family120>;
def InAnyFamily : OnProcessors<AllFamilies>;

// The processors with tensor memory, and those of them that have all of tcgen05.
def HasTensorMemory     : OnProcessors<Family100 # Family110>;
def HasFullTensorMemory : OnProcessors<[sm_100a, sm_101a, sm_103a, sm_107a, sm_110a]>;

// Code for a plain processor runs on every later one, and code for an `f` variant on the rest of its
// family. Code for an `a` variant stays on its processor, under either name.
foreach processor = !filter(each, !instances<SM>(), !not(!isa<ProcessorVariant>(each))) in
  def : CodeRunsOn<processor, AtLeast<processor>>;

def : CodeRunsOn<sm_100f, OnProcessors<[sm_100, sm_103, sm_107] # Family100>>;
def : CodeRunsOn<sm_103f, OnProcessors<[sm_103, sm_107] # Family103>>;
def : CodeRunsOn<sm_107f, OnProcessors<[sm_107] # Family107>>;
def : CodeRunsOn<sm_101f, OnProcessors<[sm_101, sm_110] # Family110>>;
def : CodeRunsOn<sm_110f, OnProcessors<[sm_110, sm_110a]>>;
def : CodeRunsOn<sm_120f, OnProcessors<[sm_120, sm_121] # Family120>>;
def : CodeRunsOn<sm_121f, OnProcessors<[sm_121] # Family121>>;
def : CodeRunsOn<sm_101a, OnProcessors<[sm_110a]>>;

#endif // NVPTX_TARGETS_TD
