def MatrixMoves
    : IntrinsicFamily<"Moves small matrices between shared memory and the registers of a warp.">;

def InSharedMemory : OverloadIn<0, [Ptr, SharedPtr]>;

// Each form moves one, two or four matrices, of which a thread holds `registers` words each.
multiclass LoadMatrices<string format, int registers = 1> {
  foreach count = !filter(count, [1, 2, 4], !le(!mul(count, registers), 4)) in
    def _x#count#_#format
      : Collective<!listsplat(I32, !mul(count, registers)), [AnyPtr], ReadsAddress>;
}

multiclass StoreMatrices<string format> {
  foreach count = [1, 2, 4] in {
    defvar values = !listsplat(I32, count);
    let OperandNames = ["address"] # Numbered<"value", values>.Names in
      def _x#count#_#format : Collective<[], [AnyPtr] # values, WritesAddress>;
  }
}

let Family = MatrixMoves, Rules = [InSharedMemory] in {
  foreach format = ["b16", "trans_b16"] in {
    let Needs = Since<sm_75, ptx65> in
      defm int_nvvm_ldmatrix_sync_aligned_m8n8 : LoadMatrices<format>;
    let Needs = Since<sm_90, ptx78> in
      defm int_nvvm_stmatrix_sync_aligned_m8n8 : StoreMatrices<format>;
  }

  let Needs = WithNarrowFloats, Words = PackedFormats in {
    defm int_nvvm_ldmatrix_sync_aligned_m16n16 : LoadMatrices<"trans_b8", registers = 2>;
    defm int_nvvm_stmatrix_sync_aligned_m16n8  : StoreMatrices<"trans_b8">;
    foreach packed = PackedFormats in {
      defm int_nvvm_ldmatrix_sync_aligned_m8n16 : LoadMatrices<"b8x16_" # packed>;
      defm int_nvvm_ldmatrix_sync_aligned_m16n16
        : LoadMatrices<"trans_b8x16_" # packed, registers = 2>;
    }
  }
}
