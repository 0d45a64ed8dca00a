// The NVPTX spec. `cargo xtask codegen` turns it into the crate in generated/.

include "tdgen/RustNames.td"
include "tdgen/ValueTypes.td"
include "intrinsics.td"
include "instructions.td"
include "nodes.td"

// Released enums whose names an instruction could come to have.
foreach name = ["Operation", "Scope", "Semantics", "Space", "Vector"] in
  def : RustNameOf<name, name>;
