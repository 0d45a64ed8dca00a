// Texture fetches and queries.

#ifndef NVPTX_INSTRUCTIONS_TEXTURES_TD
#define NVPTX_INSTRUCTIONS_TEXTURES_TD

include "instructions/common/images.td"
include "instructions/control.td"

def CoordinateType : Role<DataType, "a type for the coordinates">;

def CubeMap      : AnyOf<[Geometry_cube, Geometry_acube]>, Called<"a cube map">;
def Multisampled : AnyOf<[Geometry_2dms, Geometry_a2dms]>, Called<"a multisample texture">;
def Layered      : AnyOf<[Geometry_a1d, Geometry_a2d, Geometry_acube, Geometry_a2dms, Geometry_5d]>;
def AlongALine   : AnyOf<[Geometry_1d, Geometry_a1d, Geometry_5d]>;
def InAPlane     : AnyOf<[Geometry_2d, Geometry_a2d, Multisampled]>;

def FloatCoordinates : Is<CoordinateType, [_f32]>;

// ---- Operands

// Integer registers pass for floats in a texel, and in a vector of coordinates.
def TexelVector : GivenBy<DType, [
  Fit<[_u32, _s32], ResultVector<U32Register, [Exactly<4>], [Alike<TdgenAlways, reg_f16x2>]>>,
  Fit<[_f32],       Either<[ResultVector<F32Register, [Exactly<4>]>,
                            Unlisted<RegistersOrSinks<U32Register, [Exactly<4>]>>]>>,
  Fit<[_f16],       Either<[RegistersOrSinks<F16Register, [Exactly<4>]>,
                            Unlisted<RegistersOrSinks<I16Register, [Exactly<4>]>>]>>,
  Fit<[_f16x2],     ResultVector<F16x2Register, [Exactly<2>], [], NoOperand, NoOperand>>]>;

// The predicate tells whether the texel was resident.
def Texel : Out<"d", Either<[TexelVector,
                             OnTargets<Since<sm_60, ptx71>, PairOf<TexelVector, reg_pred>>]>>;

def FloatCoordinate : Either<[F32Register, AnyFloatLiteral]>;

// The index of the layer comes first.
class InLayer<OperandKind coordinate, OperandKind index = IntegerWord> : Either<[
  When<HasTwoCoordinates, TupleOf<[index, coordinate]>>,
  TupleOf<[index, coordinate, coordinate, coordinate]>]>;

// From sm_90 on, ptxas expands a fetch with gradients in space or with a depth, and is then stricter.
def InSpace : AnyOf<[Geometry_3d, CubeMap]>;
class UnlessExpanded<Condition isExpanded, OperandKind kind>
    : Unlisted<Either<[When<Not<isExpanded>, kind>, OnTargets<Before<sm_90>, kind>]>>;

class LayeredCoordinates<Condition isExpanded> : Either<[
  When<FloatCoordinates, Containing<InLayer<FloatWord>, B32Register>>,
  When<Not<FloatCoordinates>, InLayer<IntegerWord>>,
  UnlessExpanded<isExpanded, Either<[
    InLayer<U32Register>,
    VectorBy<Either<[U32Register, SpecialWord]>, [Extent<HasTwoCoordinates, 2>, Exactly<4>]>,
    When<Not<Multisampled>, Either<[InLayer<reg_f32>, InLayer<FloatCoordinate, U32Register>]>>]>>]>;

class PlainCoordinates<Condition isExpanded, Condition mayBeLone> : Either<[
  When<FloatCoordinates, VectorBy<FloatCoordinate, CoordinateCounts>>,
  When<Not<FloatCoordinates>, VectorBy<IntegerWord, CoordinateCounts>>,
  UnlessExpanded<isExpanded, SourceVector<U32Register, CoordinateCounts,
                                          [Alike<Not<FloatCoordinates>, reg_f16x2>]>>,
  When<Geometry_1d, RegisterOf<CoordinateType>>,
  Unlisted<When<mayBeLone, RegisterOf<CoordinateType>>>]>;

class TextureCoordinates<Condition isExpanded, Condition mayBeLone>
    : Either<[When<Layered, LayeredCoordinates<isExpanded>>,
              When<Not<Layered>, PlainCoordinates<isExpanded, mayBeLone>>]>;

// A module with `texmode_independent` names a sampler too.
class SampledObject<SymbolKind symbol> : Either<[symbol, OnTargets<AtLeast<ptx43>, I64Register>]>;

// ptxas takes one coordinate for several, but after a sampler only a float.
class TextureAddress<Condition isExpanded = AnyOf<[]>> : In<"a", Either<[
  AddressOf<[ImageObject<sym_texref>, TextureCoordinates<isExpanded, Not<Multisampled>>]>,
  AddressOf<[SampledObject<sym_texref>, SampledObject<sym_samplerref>,
             TextureCoordinates<isExpanded, FloatCoordinates>]>]>>;

def TexelOffset : Either<[
  SourceVector<IntegerWord, [Extent<AlongALine, 1>, Extent<AnyOf<[AlongALine, InAPlane]>, 2>,
                             Exactly<4>]>]>;

def VectorOffset : OnTargets<AtLeast<ptx43>, When<Not<CubeMap>, TexelOffset>>;

// ptxas passes over a lone integer. It reads a lone .b32 as the depth, which a volume has none of.
def AnyOffset : Either<[VectorOffset, Unlisted<Either<[
  MaybeDisplaced<Either<[reg_u32, reg_s32]>>, Displaced<AnyVariable>, IntegerLiteral,
  When<Not<InSpace>, OnTargets<AtLeast<ptx43>, U32Value>>]>>]>;

def Depth    : In<"depth", OnTargets<AtLeast<ptx43>,
                                     Either<[FloatCoordinate, Unlisted<Displaced<reg_b32>>]>>>;
def HasDepth : AllOf<[FloatCoordinates, Not<Geometry_3d>]>;

def OffsetOnCube : When<CubeMap, Unlisted<OnTargets<AtLeast<ptx43>, MaybeDisplaced<reg_b32>>>>;

defvar TexelOptions = [Maybe<[In<"offset", Either<[AnyOffset, OffsetOnCube]>>]>,
                       Maybe<[Depth], HasDepth>]<OperandItem>;

def Gradient : SplitVector<FloatCoordinate, [
  Extent<AlongALine, 1>, Extent<InAPlane, 2>, Extent<InSpace, 4>],
  special = UnlessExpanded<AllOf<[InSpace, FloatCoordinates]>, SpecialWord>>;

defvar Gradients = [In<"dPdx", Gradient>, In<"dPdy", Gradient>]<OperandItem>;

// After gradients, an offset that comes with a depth must be a vector.
def GradientOperands : Branches<[
  Branch<!listconcat([TextureAddress<TdgenAlways>], Gradients,
                     [Maybe<[In<"offset", VectorOffset>], Not<CubeMap>>, Depth]), HasDepth>,
  Branch<!listconcat([TextureAddress<AllOf<[InSpace, FloatCoordinates]>>], Gradients,
                     [Maybe<[In<"offset", AnyOffset>]>])>]>;

// ---- Fetches

class TextureFetch<string spelling, list<Modifier> geometries, list<OperandItem> sources,
                   string summary>
    : Form<spelling, [_uni, Only<Geometry, geometries>, Mandatory<Only<Vector, [_v2, _v4]>>,
                      Only<DType, [_u32, _s32, _f16, _f16x2, _f32]>,
                      Only<CoordinateType, [_s32, _f32]>],
           !listconcat([Texel], sources), summary>;

class AtLevel<list<OperandItem> level = []> {
  list<OperandItem> All = !listconcat([TextureAddress<>], level, TexelOptions);
}

defvar MipmapGeometries  = [Geometry_1d, Geometry_2d, Geometry_3d, Geometry_a1d, Geometry_a2d,
                            Geometry_cube, Geometry_acube, Geometry_5d];
defvar TextureGeometries = MipmapGeometries # [Geometry_2dms, Geometry_a2dms];

def Level : In<"level", Either<[ValueOf<CoordinateType>, Unlisted<GivenBy<CoordinateType, [
  Fit<[_f32], SourceVector<FloatCoordinate, AnyLength, [Alike<TdgenAlways, U32Register>]>>,
  Fit<[_s32], SourceVector<IntegerWord, AnyLength, [Alike<TdgenAlways, reg_f16x2>]>>]>>]>>;

def Tex      : TextureFetch<"tex", TextureGeometries, AtLevel<>.All, "Samples a texture.">;
def TexBase  : TextureFetch<"tex.base", TextureGeometries, AtLevel<>.All,
                            "Samples level 0 of a mipmap.">;
def TexLevel : TextureFetch<"tex.level", MipmapGeometries, AtLevel<[Level]>.All,
                            "Samples a mipmap at a given level of detail.">;
def TexGrad  : TextureFetch<"tex.grad", MipmapGeometries, [GradientOperands],
                            "Samples a mipmap at the level of detail that two gradients imply.">;

let Mnemonics = [Tex, TexBase, TexLevel, TexGrad] in {
  def : LegalTuples<[Vector, DType], [
    [[_v4], [_u32, _s32, _f16, _f32]],
    [[_v2], [_f16x2]],
  ], "a texel has four channels: .v2 of .f16x2, or .v4 of another type">;
  def : Needs<CubeMap, FloatCoordinates, "a direction is given in .f32">;
  def : NeedsTarget<AnyOf<[_f16, _f16x2]>, AtLeast<sm_53>>;
}

let Mnemonics = [Tex, TexBase] in
def : Excludes<Multisampled, FloatCoordinates, "samples are addressed in .s32">;

let Mnemonics = [TexGrad] in
def : NeedsTarget<CubeMap, AtLeast<ptx43>>;

def Channel : MandatoryGroup<"a channel">;
defm Channel_ : Members<Channel, ["r", "g", "b", "a"]>;

def Tld4 : Form<"tld4", [
  _uni, Channel, Only<Geometry, [Geometry_2d, Geometry_a2d, Geometry_cube, Geometry_acube]>,
  Mandatory<Only<Vector, [_v4]>>, Only<DType, [_u32, _s32, _f32]>, Only<CoordinateType, [_f32]>],
  !listconcat([Texel, TextureAddress<>], TexelOptions),
  "Gathers one channel of the four texels that bilinear filtering would blend.">;

let Mnemonics = [Tld4] in
def : NeedsTarget<AnyOf<[Geometry_a2d, CubeMap]>, AtLeast<ptx43>>;

// ---- Queries

def OfASampler : AnyOf<[Property_force_unnormalized_coords, Property_filter_mode,
                        Property_addr_mode_0, Property_addr_mode_1, Property_addr_mode_2,
                        Property_memory_layout]>;

def QueriedObject : Either<[When<Not<Property_force_unnormalized_coords>, sym_texref>,
                            When<OfASampler, sym_samplerref>, I64Register]>;

def Txq : Form<"txq", [ImageProperty, TypeIn<[_b32]>], [
  Out<"d", B32Register>,
  In<"a", QueryAddress<QueriedObject>>],
  "Reads a property of a texture or a sampler.">;

let Mnemonics = [Txq] in {
  def : NeedsTarget<CountsLayers, AtLeast<ptx41>>;
  def : NeedsTarget<Property_memory_layout, AtLeast<ptx42>>;
}

let Targets = AtLeast<ptx43> in
def TxqLevel : Form<"txq.level", [Only<ImageProperty, ImageSizes>, TypeIn<[_b32]>], [
  Out<"d", B32Register>,
  In<"a", QueryAddress<ImageObject<sym_texref>>>,
  In<"level", Either<[U32Value, Unlisted<SourceVector<IntegerWord, AnyLength>>]>>],
  "Reads a size of one level of a mipmap.">;

def OpaqueType : MandatoryGroup<"a type of object">;
defm Opaque_ : Members<OpaqueType, ["texref", "samplerref", "surfref"]>;

def Istypep : Form<"istypep", [OpaqueType], [Out<"p", reg_pred>, In<"a", U64Value>],
                   "Tells whether a handle is that of a texture, a sampler or a surface.">;

#endif // NVPTX_INSTRUCTIONS_TEXTURES_TD
