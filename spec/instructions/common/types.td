// The type words of PTX. A def's leading underscore stands for the dot.

#ifndef NVPTX_INSTRUCTIONS_COMMON_TYPES_TD
#define NVPTX_INSTRUCTIONS_COMMON_TYPES_TD

include "tdgen/Instructions.td"

multiclass Members<ModifierGroup group, list<string> spellings> {
  foreach spelling = spellings in
    def NAME # !subst("::", "_", spelling) : Modifier<group, spelling>;
}

def DataType : MandatoryGroup<"a type">;
defm _ : Members<DataType, [
  "b8", "b16", "b32", "b64", "b128",
  "u8", "u16", "u32", "u64",
  "s8", "s16", "s32", "s64",
  "f16", "f16x2", "bf16", "bf16x2", "f32", "f64",
  "pred", "tf32", "f32x2",
  // Narrow and packed integers.
  "b1", "u2", "s2", "u4", "s4", "u16x2", "s16x2", "u8x4", "s8x4",
  // Floats of 8, 6 and 4 bits.
  "e4m3", "e4m3x2", "e4m3x4", "e5m2", "e5m2x2", "e5m2x4",
  "e2m3", "e2m3x2", "e2m3x4", "e3m2", "e3m2x2", "e3m2x4",
  "e2m1", "e2m1x2", "e2m1x4", "e2m1p4x4",
  // Scale factors, and fixed point.
  "ue8m0", "ue8m0x2", "ue8m0x4", "ue4m3", "ue5m3x2", "s2f6x2",
  // Rows of narrow elements, as they lie in memory.
  "b8x16", "b6x16_p32", "b4x16_p64",
  // Indices into a group of a sparse row.
  "b2", "b4",
]>;

// For instructions with several types: that of the result, and those of the sources.
def DType : Role<DataType, "a type for d">;
def AType : Role<DataType, "a type for a">;
def BType : Role<DataType, "a type for b">;
def CType : Role<DataType, "a type for c">;

class TypeIn<list<Modifier> types> : Only<DataType, types>;

def Of8Bits       : AnyOf<[_b8, _u8, _s8]>, Called<"an 8-bit type">;
def Of16Bits      : AnyOf<[_b16, _u16, _s16]>, Called<"a 16-bit type">;
def Of32Bits      : AnyOf<[_b32, _u32, _s32, _f32]>, Called<"a 32-bit type">;
def Of64Bits      : AnyOf<[_b64, _u64, _s64, _f64]>, Called<"a 64-bit type">;
def HalfPrecision : AnyOf<[_f16, _bf16, _f16x2, _bf16x2]>, Called<"a half-precision type">;

#endif // NVPTX_INSTRUCTIONS_COMMON_TYPES_TD
