// What textures and surfaces share: geometries, coordinates and properties.

#ifndef NVPTX_INSTRUCTIONS_COMMON_IMAGES_TD
#define NVPTX_INSTRUCTIONS_COMMON_IMAGES_TD

include "instructions/common/vectors.td"

// `a` marks an array, whose first coordinate is an index, and `ms` several samples to a pixel.
// ptxas also takes a tensor's `.4d` and `.5d` here, and gives them the operands of `.1d` and `.a1d`.
def Geometry : MandatoryGroup<"a geometry">;
defm Geometry_ : Members<Geometry, ["1d", "2d", "3d", "a1d", "a2d", "cube", "acube", "2dms", "a2dms",
                                    "4d", "5d"]>;

def HasOneCoordinate   : AnyOf<[Geometry_1d, Geometry_4d]>;
def HasTwoCoordinates  : AnyOf<[Geometry_2d, Geometry_a1d, Geometry_5d]>;

// Three coordinates are padded to four, and fewer may be.
defvar CoordinateCounts = [
  Extent<HasOneCoordinate, 1>, Extent<AnyOf<[HasOneCoordinate, HasTwoCoordinates]>, 2>, Exactly<4>];

// An object is named, or given by its handle in a register.
class ImageObject<SymbolKind symbol> : Either<[symbol, I64Register]>;

class QueryAddress<OperandKind object>
    : Either<[AddressOf<[object]>, Unlisted<Suffixed<AddressOf<[I64Register]>, ["unified"]>>]>;

def ImageProperty : MandatoryGroup<"a property">;
defm Property_ : Members<ImageProperty, [
  "width", "height", "depth", "channel_data_type", "channel_order", "array_size", "memory_layout",
  "normalized_coords", "num_mipmap_levels", "num_samples",
  "force_unnormalized_coords", "filter_mode", "addr_mode_0", "addr_mode_1", "addr_mode_2"]>;

defvar ImageSizes = [Property_width, Property_height, Property_depth];

def CountsLayers : AnyOf<[Property_array_size, Property_num_mipmap_levels, Property_num_samples]>;

#endif // NVPTX_INSTRUCTIONS_COMMON_IMAGES_TD
