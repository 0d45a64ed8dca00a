def op;
multiclass Inner {
  def _direct { bits<2> Source; bit Lone; bits<3> Word = {Source, Lone}; field int Open = !add(Source, 1); }
}
multiclass Outer<list<int> all> {
  defm _once : Inner;
  foreach i = all in defm _ # i : Inner;
}
defm Top : Outer<[1]>;
def "!early \"quoted\"" { dag Call = (op:$n 1:$a, ?, [op]); string Text = "\t\n\\/"; }
