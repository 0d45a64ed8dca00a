// Bits resolve one by one, and a reference to an unset bit stays.
class Encoding<bits<3> opcode> {
  bits<2> Register;
  bit Flag;
  bits<8> Word;
  let Word{7...5} = opcode;
  let Word{0...1} = Register;
  let Word{2} = Flag;
}
def Open : Encoding<-2>;
let Word<4-3> = 0b01 in
def Closed : Encoding<0b101> { let Register = 2; let Flag = true; }
