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
  Fit<[_u32, _s32], ResultVector<I32Register, [Exactly<4>]>>,
  Fit<[_f32],       Either<[ResultVector<F32Register, [Exactly<4>]>,
                            Unlisted<RegistersOrSinks<U32Register, [Exactly<4>]>>]>>,
  Fit<[_f16],       RegistersOrSinks<B16Register, [Exactly<4>]>>,
  Fit<[_f16x2],     ResultVector<F16x2Register, [Exactly<2>]>>]>;

// The predicate tells whether the texel was resident.
def Texel : Out<"d", Either<[TexelVector,
                             OnTargets<Since<sm_60, ptx71>, PairOf<TexelVector, reg_pred>>]>>;

def FloatCoordinate : Either<[F32Register, AnyFloatLiteral]>;

def TextureCoordinates : Either<[
  When<AllOf<[FloatCoordinates, Not<Layered>]>, VectorBy<FloatCoordinate, CoordinateCounts>>,
  When<Layered, Containing<VectorBy<ReadWord, CoordinateCounts>, IntegerWord>>,
  When<Not<FloatCoordinates>, VectorBy<Either<[I32Register, IntegerLiteral]>, CoordinateCounts>>,
  Unlisted<SourceVector<IntegerWord, CoordinateCounts>>,
  When<Geometry_1d, RegisterOf<CoordinateType>>,
  Unlisted<When<Not<AnyOf<[Layered, Multisampled]>>, RegisterOf<CoordinateType>>>]>;

// A module with `texmode_independent` names a sampler too.
def TextureAddress : In<"a", Either<[
  AddressOf<[ImageObject<sym_texref>, TextureCoordinates]>,
  AddressOf<[ImageObject<sym_texref>, ImageObject<sym_samplerref>, TextureCoordinates]>]>>;

def TexelOffset : Either<[
  SourceVector<IntegerWord, [Extent<AlongALine, 1>, Extent<AnyOf<[AlongALine, InAPlane]>, 2>,
                             Exactly<4>]>]>;

def TexelOffsetOrScalar : Either<[When<Not<CubeMap>, TexelOffset>, Unlisted<U32Value>]>;

defvar TexelOptions = [
  Maybe<[In<"offset", OnTargets<AtLeast<ptx43>, TexelOffsetOrScalar>>]>,
  Maybe<[In<"depth", OnTargets<AtLeast<ptx43>, F32Value>>],
        AllOf<[FloatCoordinates, Not<Geometry_3d>]>>]<OperandItem>;

// ptxas does not check the length for a cube map.
def Gradient : SourceVector<FloatCoordinate, [
  Extent<AnyOf<[Geometry_3d, CubeMap]>, 4>, Extent<AnyOf<[InAPlane, CubeMap]>, 2>,
  Extent<AnyOf<[AlongALine, CubeMap]>, 1>]>;

// ---- Fetches

class TextureFetch<string spelling, list<Modifier> geometries, list<OperandItem> level,
                   string summary>
    : Form<spelling, [_uni, Only<Geometry, geometries>, Mandatory<Only<Vector, [_v2, _v4]>>,
                      Only<DType, [_u32, _s32, _f16, _f16x2, _f32]>,
                      Only<CoordinateType, [_s32, _f32]>],
           !listconcat([Texel, TextureAddress], level, TexelOptions), summary>;

defvar MipmapGeometries  = [Geometry_1d, Geometry_2d, Geometry_3d, Geometry_a1d, Geometry_a2d,
                            Geometry_cube, Geometry_acube, Geometry_5d];
defvar TextureGeometries = MipmapGeometries # [Geometry_2dms, Geometry_a2dms];

def Tex      : TextureFetch<"tex", TextureGeometries, [], "Samples a texture.">;
def TexBase  : TextureFetch<"tex.base", TextureGeometries, [], "Samples level 0 of a mipmap.">;
def TexLevel : TextureFetch<"tex.level", MipmapGeometries, [
  In<"level", Either<[ValueOf<CoordinateType>, Unlisted<GivenBy<CoordinateType, [
    Fit<[_f32], SourceVector<FloatCoordinate, [Exactly<1>, Exactly<2>, Exactly<4>]>>,
    Fit<[_s32], SourceVector<IntegerWord, [Exactly<1>, Exactly<2>, Exactly<4>]>>]>>]>>],
  "Samples a mipmap at a given level of detail.">;
def TexGrad  : TextureFetch<"tex.grad", MipmapGeometries,
                            [In<"dPdx", Gradient>, In<"dPdy", Gradient>],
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
  !listconcat([Texel, TextureAddress], TexelOptions),
  "Gathers one channel of the four texels that bilinear filtering would blend.">;

let Mnemonics = [Tld4] in
def : NeedsTarget<AnyOf<[Geometry_a2d, CubeMap]>, AtLeast<ptx43>>;

// ---- Queries

def OfASampler : AnyOf<[Property_force_unnormalized_coords, Property_filter_mode,
                        Property_addr_mode_0, Property_addr_mode_1, Property_addr_mode_2,
                        Property_memory_layout]>;

def Txq : Form<"txq", [ImageProperty, TypeIn<[_b32]>], [
  Out<"d", B32Register>,
  In<"a", AddressOf<[Either<[When<Not<Property_force_unnormalized_coords>, sym_texref>,
                             When<OfASampler, sym_samplerref>, I64Register]>]>>],
  "Reads a property of a texture or a sampler.">;

let Mnemonics = [Txq] in {
  def : NeedsTarget<CountsLayers, AtLeast<ptx41>>;
  def : NeedsTarget<Property_memory_layout, AtLeast<ptx42>>;
}

let Targets = AtLeast<ptx43> in
def TxqLevel : Form<"txq.level", [Only<ImageProperty, ImageSizes>, TypeIn<[_b32]>], [
  Out<"d", B32Register>, In<"a", AddressOf<[ImageObject<sym_texref>]>>,
  In<"level", MaybeBraced<U32Value>>],
  "Reads a size of one level of a mipmap.">;

def OpaqueType : MandatoryGroup<"a type of object">;
defm Opaque_ : Members<OpaqueType, ["texref", "samplerref", "surfref"]>;

def Istypep : Form<"istypep", [OpaqueType], [Out<"p", reg_pred>, In<"a", U64Value>],
                   "Tells whether a handle is that of a texture, a sampler or a surface.">;

#endif // NVPTX_INSTRUCTIONS_TEXTURES_TD
