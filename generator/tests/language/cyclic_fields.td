// Fields that refer to each other may still resolve, and an `assert` sees what they become.
def Cycle {
  string First;
  bit Loops = 0;
  string Second = !cond(Loops: First, true: "end");
  let First = Second;
  assert !eq(First, "end"), First;
}
