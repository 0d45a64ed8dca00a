// The choices that names spell, in more than one family.

defvar Axes        = ["x", "y", "z"];
defvar Roundings   = ["_rn", "_rz", "_rm", "_rp"];
defvar Flushes     = ["", "_ftz"];
defvar Relus       = ["", "_relu"];
defvar Saturations = ["", "_satfinite"];
defvar Layouts     = ["_row", "_col"];

defvar Float8 = ["e4m3", "e5m2"];
defvar Float6 = ["e2m3", "e3m2"];
defvar Float4 = ["e2m1"];

// Sixteen narrow elements and their padding, which a load widens to bytes.
defvar PackedFormats = ["b4x16_p64", "b6x16_p32"];
