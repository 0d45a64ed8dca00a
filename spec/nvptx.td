// The NVPTX spec. `cargo xtask codegen` turns it into the crate in generated/.

include "tdgen/ValueTypes.td"
include "intrinsics.td"
include "instructions.td"
include "nodes.td"
