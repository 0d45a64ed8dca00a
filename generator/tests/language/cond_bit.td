// Among bits, a `!cond` of type `bit` is its own bit 0. LLVM 22 prints `{0}` after it.
class Flags<bit on> { bits<2> Value = {!cond(on: !eq(1, 0), true: on), on}; }
class Late<bit on> : Flags<on>;
def Off : Late<0>;
