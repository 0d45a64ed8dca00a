// Changes to a tensor map.

#ifndef NVPTX_INSTRUCTIONS_TENSOR_MAPS_TD
#define NVPTX_INSTRUCTIONS_TENSOR_MAPS_TD

include "instructions/tensor_copies.td"

def _b1024 : ModifierFlag<"b1024">;

def TensorMapField : MandatoryGroup<"a field of the tensor map">;
defm Field_ : Members<TensorMapField, [
  "global_address", "rank", "box_dim", "global_dim", "global_stride", "element_stride",
  "elemtype", "interleave_layout", "swizzle_mode", "swizzle_atomicity", "fill_mode",
]>;

def FieldOfDimension : AnyOf<[Field_box_dim, Field_global_dim, Field_global_stride,
                              Field_element_stride]>;
def FieldOf64Bits    : AnyOf<[Field_global_address, Field_global_stride]>;

def TensorMapValue : GivenBy<TensorMapField, [
  Fit<[FieldOf64Bits, Field_rank], ValueOf<>>,
  Fit<[Field_box_dim, Field_global_dim, Field_element_stride], I32Value>,
  Fit<[Field_elemtype], Either<[
    IntegerRange<0, 13>, OnTargets<AllOf<[InAnyFamily, AtLeast<ptx87>]>, IntegerRange<13, 16>>]>>,
  Fit<[Field_interleave_layout], IntegerRange<0, 3>>,
  Fit<[Field_swizzle_mode], Either<[
    IntegerRange<0, 4>, OnTargets<OnProcessors<[sm_103a, sm_107a]>, IntegerIn<[4]>>]>>,
  Fit<[Field_swizzle_atomicity], IntegerRange<0, 4>>,
  Fit<[Field_fill_mode], IntegerRange<0, 2>>]>;

let Targets = OnProcessorsSince<[sm_90a] # AllFamilies, ptx83> in
def TensormapReplace : Form<"tensormap.replace", [
  Mandatory<Only<TensorMode, [_tile]>>, TensorMapField, SpaceIn<[_global, _shared_cta]>,
  Mandatory<_b1024>, TypeIn<[_b32, _b64]>
], [
  In<"map", Either<[AsyncAddress, Unlisted<PlainAddressFrom<[OpaqueHandle]>>]>>,
  If<FieldOfDimension, [In<"dimension", IntegerRange<0, 5>>]>,
  In<"value", TensorMapValue>
], "Sets one field of a tensor map.">;

let Mnemonics = [TensormapReplace] in {
  def : Needs<FieldOf64Bits, _b64, "an address or a stride in memory has 64 bits">;
  def : Needs<_b64, FieldOf64Bits, "the other fields are .b32">;

  def : NeedsTarget<Field_swizzle_atomicity, InAnyFamily>;
}

let Targets = Since<sm_90, ptx83> in
def TensormapCpFenceproxy : Form<"tensormap.cp_fenceproxy", [
  CopyTo<[_global]>, CopyFrom<[_shared_cta]>, Mandatory<Only<ProxyDirection, [_tensormap_generic]>>,
  Mandatory<SemanticsIn<[_release]>>, Mandatory<Scope>, Mandatory<_sync>, Mandatory<_aligned>
], [In<"destination", GlobalAddress>, In<"source", SharedAddress>, TensorMapSize],
  "Copies a tensor map to global memory, and releases it to the tensor copies that follow.">;

#endif // NVPTX_INSTRUCTIONS_TENSOR_MAPS_TD
