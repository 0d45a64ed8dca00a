// A def sees itself by name, but only once it is complete.
class Node { Node Next; bit SeesItself; bit SeesLater; list<Node> Earlier = !instances<Node>("^n"); }
class Named : Node { let Next = !cast<Node>(NAME); let SeesItself = !exists<Node>(NAME); let SeesLater = !exists<Node>("z"); }
def n10 : Named;
def n9 : Named;
foreach i = 0...1 in def : Named;
def z : Node { let Next = z; }
