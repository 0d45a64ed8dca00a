// A base that is reached twice is listed twice, and resets its fields.
class Ahead;
class Base { int Value = 0; }
class Left : Base { let Value = 1; }
class Right : Base, Ahead;
class Ahead : Left;
def Both : Left, Right;
def OnlyLeft : Left;
def Mixed { list<Base> Common = [Both, OnlyLeft]; }
