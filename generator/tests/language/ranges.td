foreach i = {4294967296, 3-2, 5...6} in def R#i;
defvar letters = ["a", "b", "c", "d"];
def Lists {
  list<string> Sliced = letters[3...2, 0, [1, 1], 0-1];
  list<string> Single = letters[0,];
  list<list<int>> Ranges = [!range(3), !range(letters), !range(5, 0, -2), !range(1, 0)];
  list<int> Flat = !listflatten(Ranges);
  list<int> Removed = !listremove(Flat, [0b1, 2]);
  list<int> Odd = !filter(n, Flat, !and(n, 1));
  int Sum = !foldl(0, Flat, total, n, !add(total, n));
  list<string> Splat = !tail(!listsplat(!head(letters), 3));
  list<int> Numbers = [!sra(-8, 1), !srl(-8, 60), !shl(1, 63), !div(-7, 2), !logtwo(9), !xor(5, 1, 2), !find("abcb", "b", 2)];
}
