// Vector loads and stores, and 128-bit atomics.
//
// An address is SDTCisInt and not SDTCisPtrTy: on a 64-bit target, a return
// value is stored through a 32-bit address.

class MemoryNode<string name, SDTypeProfile profile, list<SDNodeProperty> effects, string description>
    : NVPTXNode<name, profile, [SDNPHasChain, SDNPMemOperand] # effects, description>;

// `lanes` values of one type, which are results or operands, then an address.
class LanesThenAddress<int results, int operands, int lanes, list<SDTypeConstraint> rest>
    : SDTypeProfile<results, operands,
                    !listconcat(!foreach(lane, !range(1, lanes), SDTCisSameAs<lane, 0>), [SDTCisInt<lanes>], rest)>;

class Load<string name, int lanes, string what>
    : MemoryNode<name,
                 LanesThenAddress<lanes, 4, lanes, [SDTCisSameAs<!add(lanes, 1), lanes>,
                                                    SDTCisVT<!add(lanes, 2), i32>, SDTCisInt<!add(lanes, 3)>]>,
                 [SDNPMayLoad],
                 "Loads " # what # ". Takes the address, an offset, a mask of the bytes that are used " #
                 "and the kind of extension.">;

def : Load<"MLoad", 1, "one packed register under a mask">;

foreach lanes = [2, 4, 8] in {
  def : Load<"LoadV" # lanes, lanes, lanes # " values">;
  def : MemoryNode<"StoreV" # lanes,
                   LanesThenAddress<0, !add(lanes, 2), lanes, [SDTCisSameAs<!add(lanes, 1), lanes>]>, [SDNPMayStore],
                   "Stores " # lanes # " values. Takes the values, the address and an offset.">;
}

foreach lanes = [2, 4] in
  def : MemoryNode<"LDUV" # lanes, LanesThenAddress<lanes, 2, lanes, [SDTCisVT<!add(lanes, 1), i32>]>, [SDNPMayLoad],
                   "Loads " # lanes # " values from an address that the whole warp shares. " #
                   "Takes the address and the alignment.">;

// Yields the old value, and takes an address and `values` more. Each is two i64, the low half first.
class Atomic128<string name, int values, string description>
    : MemoryNode<"ATOMIC_" # name # "_B128",
                 SDTypeProfile<2, !add(!mul(values, 2), 1),
                               !foreach(i, !range(!add(!mul(values, 2), 3)),
                                        !if(!eq(i, 2), SDTCisInt<i>, SDTCisVT<i, i64>))>,
                 [SDNPMayLoad, SDNPMayStore], description # " Each value is two halves, the low one first.">;

def : Atomic128<"SWAP", 1, "Exchanges 128 bits atomically. Takes the address and the new value.">;
def : Atomic128<"CMP_SWAP", 2,
                "Compares and exchanges 128 bits atomically. Takes the address, the expected value and the new one.">;
