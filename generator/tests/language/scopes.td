defvar level = "global";
deftype Levels = list<string>;
class Scoped<string name> {
  defvar name = "local";
  defvar level = "class";
  Levels Outside = [name, level];
  Levels Inside = !foreach(unused, [0], name);
}
def Result : Scoped<"parameter">;
foreach i = [1] in foreach i = [2, 3] in def Inner#i { int I = i; }
defset list<Scoped> All = {
  defvar leaked = 1;
  def Member : Scoped<level>;
}
def Members { list<Scoped> Value = All; int Leaked = leaked; }
