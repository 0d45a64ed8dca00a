// A fold that only appends takes a shorter way, which must not show.
class Box<int n> { int N = n; }
class Folds<string open> {
  string Text = !foldl("", ["a", [{b}], "c"], all, part, all # "-" # part);
  string Rereading = !foldl("x", [1, 2], all, n, all # n # !size(all));
  string Interrupted = !foldl("", [1, 0, 2], all, n, all # !if(n, "n", open));
  list<Box> Boxes = !foldl([]<Box>, [1, 2, 1], all, n, all # [Box<n>]);
  list<string> Mixed = !foldl([]<string>, [1, 0, 2], all, n, !listconcat(all, [!if(n, "n", open)]));
  list<int> Empty = !foldl([7], []<int>, all, n, all # [n]);
}
def Result : Folds<"?">;
