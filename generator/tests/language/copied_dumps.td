// A def in a loop or a multiclass loses its dumps, so they make no instance.
class Shown<int n> { string Text = "n is " # n; }
foreach i = [1] in def Looped { dump Shown<i>.Text; }
def Plain { int N = 2; dump Shown<N>.Text; }
