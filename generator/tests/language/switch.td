// A `!switch` is a `!cond` of comparisons.
def red; def green;
class Choice<int n> {
  string Name = !switch(n, 1: "one", !add(1, 1): "two", "many");
  list<int> List = !switch(n, 0: [], [n]);
  int Converted = !switch(n, 0: 0b10, 0b11);
  int Colour = !switch(green, red: 1, green: 2, 3);
}
def Two : Choice<2>;
def Zero : Choice<0>;
