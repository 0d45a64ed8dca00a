let A = 1 in {
let B = 2 in
def a : B<1,
[2,
3]>,
C {
list<B> All = [
B<1,   "one">,
// A comment.
B<100, "hundred">,
B<[
1
]>
];
}
}
