// Compression of rows in registers to the few elements that a sparse matrix keeps, and the reverse.

#ifndef NVPTX_INSTRUCTIONS_COMPRESSION_TD
#define NVPTX_INSTRUCTIONS_COMPRESSION_TD

include "instructions/common/matrices.td"

// ---- Modifiers

def SparseRatio : MandatoryGroup<"a ratio of kept elements">;
class Keeps<int kept, int of> : Modifier<SparseRatio, "sp::" # kept # ":" # of> {
  int Kept = kept;
  int Of = of;
}
foreach kept = [1, 2, 4] in
  foreach of = !filter(n, [2, 4, 8, 16], !gt(n, kept)) in
    def _sp_#kept#_#of : Keeps<kept, of>;

def ElementSize : Role<DataType, "a size for the elements">;
def IndexSize   : Role<DataType, "a size for the indices">;

defvar UpToX16 = [_x1, _x2, _x4, _x8, _x16];
defvar UpToX32 = UpToX16 # [_x32];
defvar UpToX64 = UpToX32 # [_x64];

// ---- Operands

class Sized<Modifier type> {
  int Bits = !cond(!eq(type, _b2): 2, !eq(type, _b4): 4, !eq(type, _b8): 8, true: 16);
}

// Each of `perRepetition` gives bits, which are packed into as few registers as hold them all.
class PackedLengths<list<Extent> perRepetition> {
  list<Extent> All = !foreach(length, [1, 2, 4, 8, 16, 32, 64, 128],
    Extent<AnyOf<!foreach(part, perRepetition, AllOf<[part.When, AnyOf<
      !filter(x, UpToX64, !eq(!div(!add(!mul(part.Length, x.Count), 31), 32), length))>]>)>,
      length>);
}

// A repetition of spdecompress is one group of elements: all of them, or just those that are kept.
class GroupLengths<list<Modifier> sizes, bit isWhole>
    : PackedLengths<!listflatten(!foreach(size, sizes, !foreach(ratio, !instances<Keeps>(),
        Extent<AllOf<[size, ratio]>,
               !mul(Sized<size>.Bits, !if(isWhole, ratio.Of, ratio.Kept))>)))>;

// A repetition of spcompress is two registers, which become one.
def KeptIndices : PackedLengths<!listflatten(!foreach(element, [_b8, _b16],
  !foreach(index, [_b2, _b4],
           Extent<AllOf<[element, index]>,
                  !mul(!div(32, Sized<element>.Bits), Sized<index>.Bits)>)))>;

class Registers<int each> {
  list<Extent> All = !foreach(x, UpToX64, Extent<x, !mul(x.Count, each)>);
}

class KeptWords<list<Extent> extents> : ResultWords<extents, sink = NoOperand>;

// ---- Forms

class CompressionForm<string spelling, ModifierChoice ratios, list<OperandItem> operands,
                      string summary>
    : Form<spelling, [Only<ElementSize, [_b8, _b16]>, Only<IndexSize, [_b2, _b4]>, ratios,
                      Only<Repetition, UpToX64>], operands, summary> {
  let Targets = OnProcessors<[sm_107a]>;
}

def Spcompress : CompressionForm<"spcompress", Only<SparseRatio, [_sp_2_4]>, [
  Out<"metadata", KeptWords<KeptIndices.All>>,
  Out<"d", KeptWords<Registers<1>.All>>,
  In<"a", SourceWords<Registers<2>.All>>,
  In<"descriptor", Either<[B32Register, Unlisted<FloatLiteral<32>>, DisplacedWord]>>],
  "Keeps two of every four elements, and tells which they were.">;

def Spdecompress : CompressionForm<"spdecompress", SparseRatio, [
  Out<"d", KeptWords<GroupLengths<[_b8, _b16], true>.All>>,
  In<"metadata", SourceWords<GroupLengths<[_b2, _b4], false>.All>>,
  In<"a", SourceWords<GroupLengths<[_b8, _b16], false>.All>>],
  "Puts the kept elements back in their places, with zeros between them.">;

let Mnemonics = [Spdecompress] in {
  def : Needs<_b2, AnyOf<[_sp_1_2, _sp_1_4, _sp_2_4]>, "larger groups are indexed with .b4">;
  def : LegalTuples<[ElementSize, SparseRatio, Repetition], [
    [[_b8],  [_sp_1_2],                                     !tail(UpToX64)],
    [[_b8],  [_sp_1_4, _sp_2_4, _sp_1_8, _sp_2_8, _sp_4_8], UpToX64],
    [[_b8],  [_sp_1_16, _sp_2_16, _sp_4_16],                UpToX32],
    [[_b16], [_sp_1_2, _sp_1_4, _sp_2_4],                   UpToX64],
    [[_b16], [_sp_1_8, _sp_2_8],                            UpToX32],
    [[_b16], [_sp_1_16, _sp_2_16],                          UpToX16],
  ], "a group keeps at most 32 bits, and the result fills 1 to 128 registers">;
}

#endif // NVPTX_INSTRUCTIONS_COMPRESSION_TD
