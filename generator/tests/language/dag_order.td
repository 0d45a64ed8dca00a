// A dag's arguments are resolved before its operator, and so get the lower numbers.
class Part<int n> { int Value = n; }
class Whole<int n> { dag Parts = (Part<n> Part<!add(n, 1)>, (Part<!add(n, 2)> Part<!add(n, 3)>)); }
def Done : Whole<10>;
