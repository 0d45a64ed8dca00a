// A default may use earlier parameters. One with a `?` in it counts as no default, but not inside a `!cast`.
class Defaults<int a, int b = !add(a, 1), list<int> c = [a, b], list<string> d = !cast<list<string>>([a, ?])> {
  list<int> C = c;
}
def Result : Defaults<1>;
