// PTX's instructions, with the rules that ptxas enforces on their modifiers, operands and targets.

include "instructions/common/operands.td"

// Arithmetic, logic and control.
include "instructions/special_registers.td"
include "instructions/moves.td"
include "instructions/integers.td"
include "instructions/bits.td"
include "instructions/floats.td"
include "instructions/mixed_precision.td"
include "instructions/comparisons.td"
include "instructions/conversions.td"
include "instructions/narrow_conversions.td"
include "instructions/control.td"
include "instructions/video.td"

// Memory.

// Matrices, textures and surfaces.
