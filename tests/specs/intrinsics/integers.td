// Each rule of arithmetic, on integers of any width.

include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"

defvar A0 = ArgIndex<0>;
defvar A1 = ArgIndex<1>;
class Rules<list<IntrinsicProperty> rules> : Intrinsic<[], [llvm_anyint_ty, llvm_anyint_ty], rules>;
// A negative value in a list makes the operand signed, and this one binds no call of the test.
def Signed : Whenever<OverloadIn<0, [llvm_v4i32_ty]>, ValueIn<A0, [-1]>>;

def int_power : Rules<[PowerOfTwo<A0>]>;
def int_three : Rules<[MultipleOf<A0, 3>]>;
def int_large : Rules<[MultipleOf<A0, 0x7FFFFFFFFFFFFFFF>]>;
def int_small : Rules<[RangeIfConstant<A0, -3, 200>]>;
def int_less : Rules<[ValuesCompare<A0, "<", A1>]>;
def int_differ : Rules<[ValuesCompare<A0, "!=", A1>]>;
def int_sum : Rules<[SumAtMost<A0, A1, 100>]>;
def int_signed_power : Rules<[Signed, PowerOfTwo<A0>]>;
def int_signed_three : Rules<[Signed, MultipleOf<A0, 3>]>;
def int_signed_less : Rules<[Signed, ValuesCompare<A0, "<", A1>]>;
def int_signed_sum : Rules<[Signed, SumAtMost<A0, A1, 100>]>;
