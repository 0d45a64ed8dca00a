// The machine value types, under the names that LLVM gives them.
// Include either this file or LLVM's CodeGen/ValueTypes.td, not both.

#ifndef TDGEN_VALUE_TYPES_TD
#define TDGEN_VALUE_TYPES_TD

// A type of `size` bits (the minimum, if it is scalable; 0 if it has no size).
class ValueType<int size, string llvm_name = NAME> {
  string LLVMName = llvm_name;
  int Size = size;
  bit isInteger = false; // Also of a vector of integers.
  bit isFP = false;      // Also of a vector of floats.
  bit isVector = false;
  bit isScalable = false;
  int nElem = 1;
  ValueType ElementType = ?;
  bit isOverloaded = false;
}

class VTInt<int size> : ValueType<size> { let isInteger = true; }
class VTFP<int size> : ValueType<size> { let isFP = true; }

class VTVec<int nelem, ValueType elt> : ValueType<!mul(nelem, elt.Size)> {
  let isVector = true;
  let nElem = nelem;
  let ElementType = elt;
  let isInteger = elt.isInteger;
  let isFP = elt.isFP;
}

class VTScalableVec<int nelem, ValueType elt> : VTVec<nelem, elt> {
  let isScalable = true;
}

// Stands for a family of types in the signature of an overloaded intrinsic.
class VTAny : ValueType<0> { let isOverloaded = true; }

foreach width = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512] in
  def "i" # width : VTInt<width>;
foreach width = [16, 32, 64, 80, 128] in
  def "f" # width : VTFP<width>;
def bf16 : VTFP<16>;
def ppcf128 : VTFP<128>;

// The common vectors. Declare another as `def v13i64 : VTVec<13, i64>;`.
foreach element = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in {
  foreach count = !range(1, 13) # [16, 24, 32, 48, 64, 128, 256, 512, 1024, 2048, 4096] in
    def "v" # count # !cast<string>(element) : VTVec<count, element>;
  foreach count = [1, 2, 4, 8, 16, 32, 64] in
    def "nxv" # count # !cast<string>(element) : VTScalableVec<count, element>;
}
def v128i2 : VTVec<128, i2>;
def v256i2 : VTVec<256, i2>;
def v64i4 : VTVec<64, i4>;
def v128i4 : VTVec<128, i4>;
def v1i128 : VTVec<1, i128>;

// Chains, blocks, condition codes and operands that carry a type.
def OtherVT : ValueType<0, "Other">;
def Glue : ValueType<0>;
def isVoid : ValueType<0>;
def untyped : ValueType<8, "Untyped">;
def token : ValueType<0>;
def MetadataVT : ValueType<0, "Metadata">;

// Opaque types of single targets.
def x86mmx : ValueType<64>;
def x86amx : ValueType<8192>;
def aarch64svcount : ValueType<16>;
def externref : ValueType<0>;
def funcref : ValueType<0>;
def exnref : ValueType<0>;

// An integer as wide as a pointer.
def iPTR : ValueType<0>;

def Any : VTAny;
def iAny : VTAny;
def fAny : VTAny;
def vAny : VTAny;
def pAny : VTAny;

#endif // TDGEN_VALUE_TYPES_TD
