def Textures : IntrinsicFamily<"Samples a texture, or asks about one.">;

defvar Cubes = [Geometry<"cube", 3>, Geometry<"cube", 3, layered = true>];

// One fetch for each type of texel. `coordinates` names the type of the position.
multiclass Texels<list<LLVMType> operands, list<string> names, string coordinates = "f32"> {
  foreach texel = [Typed<"_v4f32_", F32>, Typed<"_v4s32_", I32>, Typed<"_v4u32_", I32>] in
    let OperandNames = names in
      def NAME#texel.Suffix#coordinates
        : NVVM<!listsplat(texel.Type, 4), operands,
               [IntrReadMem, IntrNoCallback, IntrNoFree, IntrWillReturn]>;
}

// A unified texture has its own sampler, and the other forms take one.
multiclass Fetches<list<string> handles, bit has_cube_gradients> {
  foreach geometry = Grids # Cubes in {
    defvar prefix = !listsplat(Handle, !size(handles)) # geometry.Layer;
    defvar vector = !listsplat(F32, geometry.Rank);
    defvar names = handles # geometry.PlaceNames;
    defvar gradients = Numbered<"ddx", vector>.Names # Numbered<"ddy", vector>.Names;
    defvar is_grid = !lt(!find(geometry.Name, "cube"), 0);

    defm _#geometry.Name        : Texels<prefix # vector, names>;
    defm _#geometry.Name#_level : Texels<prefix # vector # [F32], names # ["level"]>;
    if is_grid then
      defm _#geometry.Name : Texels<prefix # !listsplat(I32, geometry.Rank), names, "s32">;
    if !or(is_grid, has_cube_gradients) then
      let Needs = !if(is_grid, Everywhere, AtLeast<ptx43>) in
        defm _#geometry.Name#_grad : Texels<prefix # vector # vector # vector, names # gradients>;
  }
}

let Family = Textures in {
  let Needs = AtLeast<ptx43> in
    defm int_nvvm_tex : Fetches<["texture", "sampler"], has_cube_gradients = false>;
  defm int_nvvm_tex_unified : Fetches<["texture"], has_cube_gradients = true>;

  // One channel of the four texels around a position.
  foreach channel = ["r", "g", "b", "a"] in {
    let Needs = AtLeast<ptx43> in
      defm int_nvvm_tld4_#channel#"_2d"
        : Texels<[Handle, Handle, F32, F32], ["texture", "sampler", "x", "y"]>;
    defm int_nvvm_tld4_unified_#channel#"_2d" : Texels<[Handle, F32, F32], ["texture", "x", "y"]>;
  }

  foreach fact = ImageFacts # ["num_samples", "num_mipmap_levels"] in
    def int_nvvm_txq_#fact : ImageQuery<fact>;
  foreach kind = ["texture", "sampler", "surface"] in
    def int_nvvm_istypep_#kind : HandleQuery<I1>;
}

// A separate sampler calls for `texmode_independent`, which llc does not declare for CUDA. ptxas
// lets some of those forms pass all the same, and refuses these.
class WithSeparateSampler<string forms, Condition targets>
    : IntrinsicOverlay<!instances<Intrinsic>("^int_nvvm_tex_(" # forms # ")_v4"),
                       [AvailableOn<targets, "CUDA's textures are unified: use tex.unified">]>;

def : WithSeparateSampler<"(1d|2d|cube)_array.*|cube|3d_level", Nowhere>;
def : WithSeparateSampler<"3d_grad", Before<sm_90>>;
