// tcgen05.mma with a mask of disabled output lanes, which has four words for each block of the group.

class Tcgen05Mma<bit sparse, bit a_in_tensor, bit scale_d, int group, bit shift_a>
    : NVPTXNode<"TCGEN05_MMA" # !if(sparse, "_SP", "") # !if(a_in_tensor, "_TENSOR", "_SHARED") #
                    !if(scale_d, "_SCALE_D", "") # "_DISABLE_OUTPUT_LANE_CG" # group # !if(shift_a, "_ASHIFT", ""),
                FixedTypes<[], !listconcat([i32],                             // D
                                           [!if(a_in_tensor, i32, i64), i64], // A and B
                                           [i32, i1],                         // descriptor; whether D is read
                                           !if(sparse, [i32], []),            // metadata of a sparse A
                                           !if(scale_d, [i64], []),           // scale of D
                                           !listsplat(i32, !mul(group, 4)),   // disabled lanes
                                           [i32, i32])>,                      // kind; use of the collector
                [SDNPHasChain, SDNPMemOperand, SDNPSideEffect],
                "Multiplies and accumulates matrices in " # !if(!eq(group, 1), "one block", "a pair of blocks") #
                    ", with some output lanes disabled. A is " # !if(sparse, "sparse", "dense") # " and in " #
                    !if(a_in_tensor, "tensor", "shared") # " memory" # !if(shift_a, ", and its rows are shifted", "") #
                    "." # !if(scale_d, " D is scaled first.", "")>;

foreach sparse = [false, true] in
  foreach scale_d = [false, true] in
    foreach group = [1, 2] in {
      def : Tcgen05Mma<sparse, false, scale_d, group, false>;
      foreach shift_a = [false, true] in
        def : Tcgen05Mma<sparse, true, scale_d, group, shift_a>;
    }
