// An index out of range is an error only if the value is used.
class Pick<list<int> all, int index> {
  bit IsInside = !lt(index, !size(all));
  int Value = !if(IsInside, all[index], -1);
  field list<int> Rest = all[index...0, 1];
}
def Inside : Pick<[4, 5], 1>;
def Outside : Pick<[4, 5], 2>;
