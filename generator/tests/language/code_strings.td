// What keeps a string code.
def Text {
  string Pasted = "a" # [{b}];
  string Part = !substr([{abc}], 1);
  string First = !interleave([[{a}], "b"], "-");
  string Second = !interleave(["a", [{b}]], "-");
  string Upper = !toupper([{a}]);
  code Plain = "adjacent " "literals\t\\\"";
  bit Equal = !eq([{a}], "a");
  int Bytes = !size("é");
  string Half = !substr("é", 0, 1);
}
