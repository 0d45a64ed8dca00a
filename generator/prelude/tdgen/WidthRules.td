// Rules on the width of an overload. Include it after either vocabulary.
//
// The width is that of an integer or a float, or of the element of a vector, in bits. A type
// without one, such as a pointer, passes. Overloads are numbered as in `LLVMMatchType`.

#ifndef TDGEN_WIDTH_RULES_TD
#define TDGEN_WIDTH_RULES_TD

include "tdgen/IntrinsicRules.td"

class OverloadWidthRule<int overload, OperandValueRule widths, string reason> : IntrinsicRule<reason> {
  int Overload = overload;
  // Its operand counts for nothing.
  OperandValueRule Widths = widths;
}

class WidthMultipleOf<int overload, int factor, string reason = "">
    : OverloadWidthRule<overload, MultipleOf<ArgIndex<0>, factor>, reason>;

class WidthPowerOfTwo<int overload, string reason = "">
    : OverloadWidthRule<overload, PowerOfTwo<ArgIndex<0>>, reason>;

// The range holds `lower` but not `upper`.
class WidthInRange<int overload, int lower, int upper, string reason = "">
    : OverloadWidthRule<overload, RangeIfConstant<ArgIndex<0>, lower, upper>, reason>;

#endif // TDGEN_WIDTH_RULES_TD
