// A class shows its values partly folded.
class Base { int N = 0; }
def op;
class Shown<int n, string s, list<int> l, dag d, Base b, bit c = n, bits<2> two = 1> {
  int Sum = !add(1, 2, n, 3, 4);
  string Text = !substr(s # n, 1) # !interleave(l, s);
  list<int> Parts = l[1, n] # l[n...0] # !range(l) # [l[0], !find(s, "a"), b.N, two];
  int Chosen = !cond(c: 1, !isa<Base>(!getdagop(d)): !getdagarg<int>(d, 0), !exists<Base>(s): !initialized(n));
  list<Base> All = !instances<Base>();
  int Folded = !foldl(0, !filter(x, l, x), total, y, !add(total, y));
  bits<2> Bits = n;
  Base Found = !cast<Base>(s);
}
