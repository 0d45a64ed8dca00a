// `let append` and `let prepend` join in the order of the lets, and replace a value that is unset.
def op;
class Base<list<int> start> {
  list<int> List = start;
  code Text = [{b}];
  dag Dag = (op 1);
  string Unset;
  bits<4> Bits = 0;
  string append = "a";
}
class Derived<list<int> more> : Base<more> {
  let prepend List = [0];
  let append Text = "c";
  let append Dag = (op 2);
  let append Unset = "first";
  let append append = "b";
}
multiclass Pair { def _a : Derived<[1]> { let append List = [2]; } }
let append List = [3], prepend Text = "a", Bits{3-2} = 0b10 in
let prepend Dag = (op 0), append = "replaced" in
defm Joined : Pair;
