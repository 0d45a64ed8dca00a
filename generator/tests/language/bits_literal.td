// A literal splices bits and plain variables of a `bits` type; anything else is one bit.
class Joined<bits<2> pair, bits<1> single, int number> {
  bits<7> Value = {pair, 0b10, single, !if(number, single, single), number};
}
def Result : Joined<1, 1, 0>;
