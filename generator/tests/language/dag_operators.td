def op;
def other;
defvar call = (op:$result 1:$a, "two":$b, $c, (op other));
def Dags {
  dag NewOperator = !setdagop(call, other);
  dag NewName = !setdagopname(call, "n");
  dag NewArgument = !setdagarg(call, "b", 7);
  dag Renamed = !setdagname(call, 0, ?);
  dag Joined = !con((? 0), call, (op));
  dag Built = !dag(op, [1, 2], ["x", ?]);
  dag Mapped = !foreach(part, call, !isa<int>(part));
  string Name = !getdagopname(call);
  string Label = !getdagname(call, 2);
  int WrongType = !getdagarg<int>(call, "b");
  dag Nested = (!getdagop(call) !size(call), !empty(call));
}
