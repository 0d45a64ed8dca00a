// Instances are shared by spelling, and numbered in the order of reading, in dead code too.
class Pair<int a, int b = 2> { int Sum = !add(a, b); }
class Outer<int n> { Pair Inner = Pair<n, n>; }
class Unused { Pair Early = Pair<0>; }
if false then def Dead { Pair Made = Pair<9>; }
def All { list<Pair> Pairs = [Pair<1>, Pair<0b1>, Pair<true>, Pair<1, 2>, Pair<a = 1>, Pair<b = 2, a = 1>, Outer<5>.Inner]; }
class Open<int x> { Pair Named = Pair<x, b = x>; }
foreach i = 3...4 in def : Pair<i> { Pair Own = Pair<i, i>; }
