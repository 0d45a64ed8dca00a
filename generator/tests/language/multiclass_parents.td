class Tagged<string tag> { string Tag = tag; int Level = 0; }
class Raised { int Level = 2; }
multiclass Inner<int n, string tag = "t" # n> {
  def _plain : Tagged<tag> { let Level = 1; }
  def before_ # NAME { string Shown = !repr(n); }
  if !gt(n, 0) then foreach i = !range(!add(n, 0)) in def _ # i : Tagged<NAME>;
}
// The argument becomes an `int`, as in a `defm`. In LLVM 22 it stays a `bits<2>`.
multiclass Outer<bits<2> n> : Inner<n> { defm _cast : Inner<n>; }
defm A : Outer<1>;
multiclass One { def "" : Tagged<"one"> { let Level = 1; } }
defm B : One, Raised;
let Level = 3 in defm C : One, Raised;
