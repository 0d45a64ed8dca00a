// Two lookups with one name, which C++ tells apart by their keys.
include "tdgen/SearchableTable.td"

class Op<bits<4> unit, bits<4> slot, bits<8> number> {
  bits<4> Unit = unit;
  bits<4> Slot = slot;
  bits<8> Number = number;
}
def add : Op<1, 2, 7>;
def mul : Op<2, 1, 9>;

def Ops : GenericTable {
  let FilterClass = "Op";
  let Fields = ["Unit", "Slot", "Number"];
  let PrimaryKey = ["Unit", "Slot"];
  let PrimaryKeyName = "findOp";
}

def findOp : SearchIndex {
  let Table = Ops;
  let Key = ["Number"];
}
