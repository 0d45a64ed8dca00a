// A number for a `bit` of an inherited multiclass stays an `int`, so `A` and `B` get an instance each.
class Flag<bit on> { bit On = on; }
multiclass Inner<bit on> { def "" { Flag Value = Flag<on>; bits<2> Code = 0; } }
multiclass Outer : Inner<0>;
defm A : Inner<0>;
// LLVM 23 would share the instance. It refuses this `let`, so 22 is the judge.
let Code<0> = 1 in defm B : Outer;
