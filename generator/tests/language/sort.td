// The sort is stable. Keys are numbers or strings, and each is evaluated even if another is not known.
class Key<int n> { int Value = !sub(0, n); }
class Sorted<int n> {
  list<int> Waiting = !sort(e, [2, 1, 3], !if(!eq(e, 2), n, Key<e>.Value));
  list<int> Stable = !sort(e, [3, 1, n, 0], !and(e, 1));
  list<string> Bytewise = !sort(e, ["b9", "b10", "B"], e);
  list<int> Empty = !sort(e, []<int>, e);
}
def Done : Sorted<-8>;
