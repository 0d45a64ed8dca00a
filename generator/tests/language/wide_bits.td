// Past 64 bits, a number is not sign-extended, and the index of a bit wraps.
def Wide {
  bits<66> MinusOne = -1;
  bits<66> High = {1, 0, 0x0{63...0}};
  int Wrapped = High;
  bits<0> None;
  list<int> Large = [268435455, 268435456, -268435456, -268435457, 0x7fffffffffffffff, 0x8000000000000000];
}
