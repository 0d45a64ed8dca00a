// PTX's instructions, with the rules that ptxas enforces on their modifiers, operands and targets.

include "instructions/common/operands.td"

// Arithmetic, logic and control.

// Memory.

// Matrices, textures and surfaces.
