// The names that an anonymous `defm` gives in a loop are all the same, and only the first def stays.
multiclass Box<int n> { def Content { int N = n; } }
foreach n = [1, 2] in defm : Box<n>;
