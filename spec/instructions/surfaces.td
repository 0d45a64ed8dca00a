// Surface loads, stores, reductions and queries.

#ifndef NVPTX_INSTRUCTIONS_SURFACES_TD
#define NVPTX_INSTRUCTIONS_SURFACES_TD

include "instructions/common/data.td"
include "instructions/common/images.td"

def OutOfBounds : MandatoryGroup<"a treatment of coordinates out of bounds">;
defm Bounds_ : Members<OutOfBounds, ["trap", "clamp", "zero"]>;

defvar PlainGeometries = [Geometry_1d, Geometry_2d, Geometry_3d, Geometry_4d];

def SurfaceGeometry : Only<Geometry, PlainGeometries # [Geometry_a1d, Geometry_a2d, Geometry_5d]>;

def SurfaceAddress : In<"a", AddressOf<[ImageObject<sym_surfref>, Either<[
  SourceVector<IntegerWord, CoordinateCounts>,
  When<Geometry_1d, U32Register>, Unlisted<U32Register>]>]>>;

// Without `.v2` or `.v4`, ptxas does not look at the length of a vector.
defvar SurfaceLengths = [Extent<Scalar, 1>, Extent<Not<_v4>, 2>, Extent<Not<_v2>, 4>];

// Some of the elements may be `other`.
class PartsOf<OperandKind register, int count, OperandKind other>
    : Containing<VectorOf<Either<[register, other]>, count>, register>;

class ScalarInParts<OperandKind other> : Unlisted<When<Scalar, GivenBy<DataType, [
  Fit<[_b16],       PartsOf<I8Register, 2, other>>,
  Fit<[_b16, _b32], PartsOf<I8Register, 4, other>>,
  Fit<[_b32],       PartsOf<B16Register, 2, other>>,
  Fit<[_b32, _b64], PartsOf<B16Register, 4, other>>,
  Fit<[_b64],       Either<[PartsOf<B32Register, 2, other>, PartsOf<B32Register, 4, other>]>>]>>>;

class ChannelsOf<list<OperandKind> registers, OperandKind other>
    : Containing<VectorBy<Either<!listconcat(registers, [other])>, SurfaceLengths>,
                 Either<registers>>;

// The elements have one size, and do not mix integers with floats.
class Channels<OperandKind amongIntegers, OperandKind amongFloats> : GivenBy<DataType, [
  Fit<[_b8],                   ChannelsOf<[I8Register], amongIntegers>>,
  Fit<[_b8, _b16],             ChannelsOf<[I16Register], amongIntegers>>,
  Fit<[_b8, _b16],             ChannelsOf<[F16Register], amongFloats>>,
  Fit<[_b8, _b16, _b32],       ChannelsOf<[U32Register, SpecialLane32], amongIntegers>>,
  Fit<[_b8, _b16, _b32],       ChannelsOf<[F32Register, SpecialLane32], amongFloats>>,
  Fit<[_b8, _b16, _b32],       ChannelsOf<[F16x2Register, SpecialLane32], amongFloats>>,
  Fit<[_b8, _b16, _b32, _b64], ChannelsOf<[I64Register, SpecialLane64], amongIntegers>>,
  Fit<[_b8, _b16, _b32, _b64], ChannelsOf<[F64Register, SpecialLane64], amongFloats>>,
  Fit<[_b8, _b16, _b32, _b64], ChannelsOf<[reg_b128], amongFloats>>]>;

def SurfaceResult : Either<[When<Scalar, WiderRegisterOf<>>, Summarised<Channels<Sink, Sink>>,
                            ScalarInParts<Sink>]>;

// A store does not hold its data to the vector size.
def SurfaceData : Either<[WiderData, ScalarInParts<NoOperand>, Unlisted<Either<[
  When<Vector, WiderValueOf<>>,
  When<Scalar, Either<[Channels<IntegerLiteral, NoOperand>,
                       VectorBy<IntegerLiteral, SurfaceLengths>]>>]>>]>;

// ---- Loads and stores. With `.b` the first coordinate counts bytes, and with `.p` pixels.

def SurfaceType   : TypeIn<[_b8, _b16, _b32, _b64]>;
def SurfaceVector : Only<Vector, [_v2, _v4]>;

def SuldB : Form<"suld.b", [SurfaceGeometry, Only<CacheOperator, [_ca, _cg, _cs, _cv]>,
                            SurfaceVector, SurfaceType, OutOfBounds],
                 [Out<"d", SurfaceResult>, SurfaceAddress], "Reads raw bytes from a surface.">;

class SurfaceStore<string spelling, ModifierChoice types, string summary>
    : Form<spelling, [SurfaceGeometry, Only<CacheOperator, [_wb, _cg, _cs, _wt]>, SurfaceVector,
                      types, OutOfBounds], [SurfaceAddress, In<"c", SurfaceData>], summary>;

def SustB : SurfaceStore<"sust.b", SurfaceType, "Writes raw bytes to a surface.">;
def SustP : SurfaceStore<"sust.p", TypeIn<[_b32]>,
                         "Writes a pixel, converted to the surface's format.">;

let Mnemonics = [SuldB, SustB] in
def : Excludes<_v4, _b64, "a surface access moves at most 128 bits">;

let Mnemonics = [SustP] in
def : NeedsTarget<AnyOf<[Geometry_a1d, Geometry_a2d, Geometry_5d]>, AtLeast<ptx41>>;

// ---- Reductions

class SurfaceReduction<string spelling, list<Modifier> types, string summary>
    : Form<spelling, [Only<Operation, [_add, _min, _max, _and, _or]>,
                      Only<Geometry, PlainGeometries>, TypeIn<types>, OutOfBounds],
           [SurfaceAddress, In<"c", WiderValueOf<>>], summary>;

def SuredB : SurfaceReduction<"sured.b", [_b32, _u32, _s32, _u64, _s64],
                              "Combines a value into a surface, at an offset in bytes.">;
def SuredP : SurfaceReduction<"sured.p", [_b32, _b64],
                              "Combines a value into a pixel, in the surface's format.">;

def MinOrMax : AnyOf<[_min, _max]>;

let Mnemonics = [SuredB] in
def : LegalTuples<[Operation, DataType], [
  [[_add],       [_u32, _s32, _u64]],
  [[_min, _max], [_u32, _s32, _u64, _s64]],
  [[_and, _or],  [_b32]],
], "logic takes .b32, arithmetic .u32, .s32 or .u64, and .min and .max also .s64">;

let Mnemonics = [SuredP] in
def : Needs<_b64, MinOrMax, "the other operations take .b32">;

let Mnemonics = [SuredB, SuredP] in
def : NeedsTarget<AllOf<[MinOrMax, Of64Bits]>, Since<sm_50, ptx81>>;

let Mnemonics = [SuldB, SustB, SustP, SuredB, SuredP] in
def : NeedsTarget<Geometry_4d, AtLeast<ptx43>>;

// ---- Queries

def Suq : Form<"suq", [
  Only<ImageProperty, ImageSizes # [Property_channel_data_type, Property_channel_order,
                                    Property_array_size, Property_memory_layout]>, TypeIn<[_b32]>],
  [Out<"d", B32Register>,
   In<"a", QueryAddress<ImageObject<sym_surfref>>>],
  "Reads a property of a surface.">;

let Mnemonics = [Suq] in {
  def : NeedsTarget<Property_array_size, AtLeast<ptx41>>;
  def : NeedsTarget<Property_memory_layout, AtLeast<ptx42>>;
}

#endif // NVPTX_INSTRUCTIONS_SURFACES_TD
