      // A misplaced comment.
   multiclass M<int n> {
foreach i = [1, 2] in {
// Before a statement.
        if !eq(i, n) then {
def a#i;
    } else if !lt(i, n) then
            def b#i;
    // Before `else`.
      else {
  def c#i
      {
          int x = 1;
// Before the end.
      }
            }
}
    }

let A = 1,
    B = 2 in def d {
      let C = 3;
  }

let Flush = 1 in {
// Stays with its body.
def e {
int x;
}
  def f;
}

let Indented = 1 in {
    include "absent.td"
def g;
}

foreach i = [1] in
foreach j = [2] in
	def h#i#j;
