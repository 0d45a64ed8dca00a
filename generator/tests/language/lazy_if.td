// The arm that is not taken makes no instance if the pass that binds the arguments decides the condition.
class Leaf<int n> { int N = n; }
class ByArgument<bit first, int n> { Leaf Chosen = !if(first, Leaf<n>, Leaf<!add(n, 1)>); }
class ByField<int n> { bit First = 1; Leaf Chosen = !if(First, Leaf<n>, Leaf<!add(n, 1)>); }
class Factorial<int n> { int Value = !if(n, !mul(n, Factorial<!sub(n, 1)>.Value), 1); }
def One : ByArgument<true, 10>;
def Both : ByField<20>;
def Six { int Value = Factorial<3>.Value; }
class Short<int a, int b> { int And = !and(a, !div(1, b)); int Or = !or(!sub(a, 1), !div(1, b)); }
def Circuit : Short<0, 0>;
