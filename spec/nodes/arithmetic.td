// Nodes that compute a value and have no chain.

// ---- Integers

def : NVPTXNode<"BFI",
                SDTypeProfile<1, 4, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>,
                                     SDTCisVT<3, i32>, SDTCisVT<4, i32>]>, [],
                "Inserts a bit field into a value. Takes the field, the value, the first bit and the length.">;

def : NVPTXNode<"PRMT", FixedTypes<[i32], [i32, i32, i32, i32]>, [],
                "Picks four bytes out of two values. Takes the values, the selector and the mode.">;

foreach sign = ["SIGNED", "UNSIGNED"] in
  def : NVPTXNode<"MUL_WIDE_" # sign,
                  SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>, [SDNPCommutative],
                  "The full product of two " # !tolower(sign) # " integers.">;

// `inputs` values of the result's type, then an amount for each element.
class ClampedShift<string name, int inputs, string what>
    : NVPTXNode<name # "_CLAMP",
                SDTypeProfile<1, !add(inputs, 1),
                              SDTUniform<inputs>.Constraints #
                              [SDTCisInt<0>, SDTCisInt<!add(inputs, 1)>, SDTCisSameNumEltsAs<0, !add(inputs, 1)>]>,
                [], what # ", by an amount that is clamped to the width.">;

def : ClampedShift<"SHL", 1, "A shift to the left">;
def : ClampedShift<"SRL", 1, "A logical shift to the right">;
def : ClampedShift<"FSHL", 2, "A funnel shift to the left">;
def : ClampedShift<"FSHR", 2, "A funnel shift to the right">;

// ---- Floats

def : NVPTXNode<"FCOPYSIGN", SDTFPBinOp, [], "The magnitude of the first operand with the sign of the second.">;

foreach end = ["MAX", "MIN"] in {
  defvar pick = "The " # !if(!eq(end, "MAX"), "greatest", "least") # " of three floats";
  def : NVPTXNode<"F" # end # "NUM3", SDTFPTernaryOp, [SDNPCommutative], pick # ", passing over a NaN.">;
  def : NVPTXNode<"F" # end # "IMUM3", SDTFPTernaryOp, [SDNPCommutative], pick # ", or NaN if one is NaN.">;
}

foreach pair = [v2f16, v2bf16] in
  def : NVPTXNode<"SETP_" # !toupper(pair.ElementType.LLVMName) # "X2",
                  FixedTypes<[i1, i1], [pair, pair, OtherVT]>, [],
                  "Compares two pairs of " # pair.ElementType.LLVMName # ", lane by lane, by a condition code.">;

// Four 4-bit floats fill an integer; the wider formats fill a vector of bytes.
foreach format = ["E2M1", "E2M3", "E3M2", "E4M3", "E5M2"] in
  def : NVPTXNode<"CVT_" # format # "X4_F32X4_RS_SF",
                  SDTypeProfile<1, 6, !listconcat([!if(!eq(format, "E2M1"), SDTCisInt<0>, SDTCisVec<0>)],
                                                  !foreach(i, [1, 2, 3, 4], SDTCisFP<i>),
                                                  [SDTCisInt<5>, SDTCisInt<6>])>, [],
                  "Converts four floats to packed " # !tolower(format) # ", rounding stochastically and saturating. " #
                  "Takes the floats, the random bits and the mode.">;

// ---- Packed values

def : NVPTXNode<"BUILD_VECTOR", SDTypeProfile<1, 2, []>, [], "Packs two values into one register.">;

// Despite the name, the operand is a scalar.
def : NVPTXNode<"UNPACK_VECTOR", FixedTypes<[i32, i32], [i64]>, [], "Splits a value into its low and its high half.">;

// Reads the 128-bit response to a request to cancel a cluster's launch.
class CancelQuery<string name, string answer>
    : NVPTXNode<"CLUSTERLAUNCHCONTROL_QUERY_CANCEL_" # name, SDTypeProfile<1, 2, []>, [],
                answer # ". Takes the two halves of the response to the request to cancel it.">;

def : CancelQuery<"IS_CANCELED", "Whether the launch of a cluster was cancelled">;
foreach axis = ["X", "Y", "Z"] in
  def : CancelQuery<"GET_FIRST_CTAID_" # axis,
                    "The " # !tolower(axis) # " coordinate of the first block of a cancelled cluster">;
