//! The kinds of node.

macro_rules! ops {
    ($($(#[$doc:meta])* $syntax:ident,)* ; $($operator:ident = $name:literal,)*) => {
        /// What a node is. An operator's children are its operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, reason = "the operators have their own names")]
        pub(crate) enum Op {
            $($(#[$doc])* $syntax,)*
            $($operator,)*
        }

        impl Op {
            /// Each bang operator, and its name without the `!`.
            pub(crate) const OPERATORS: &[(Self, &str)] = &[$((Self::$operator, $name)),*];

            #[inline]
            pub(crate) const fn from_number(number: u8) -> Self {
                #![allow(non_upper_case_globals)]
                $(const $syntax: u8 = Op::$syntax as u8;)*
                $(const $operator: u8 = Op::$operator as u8;)*
                match number {
                    $($syntax => Self::$syntax,)*
                    $($operator => Self::$operator,)*
                    _ => Self::LargeInt,
                }
            }

            /// Empty for what is not a bang operator.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$operator => $name,)*
                    _ => "",
                }
            }
        }
    };
}

ops! {
    /// An integer too large for a value's word, in limbs, the lowest first.
    LargeInt,
    /// The lowest bit first.
    Bits,
    List,
    /// The operator and each argument, each followed by its name or `?`.
    Dag,
    /// The name.
    Variable,
    /// The name, which a def in a loop trades for a new one if it is taken.
    AnonymousName,
    /// The class, the parameters that the named arguments are for (or `?`), then the arguments.
    Instance,
    /// The record and the field's name.
    Field,
    /// The value and the index.
    BitOf,
    /// `list[index]`
    Element,
    /// `list[indices]`
    Slice,
    /// `first...last`
    Interval,
    ;
    Add = "add",
    And = "and",
    Cast = "cast",
    Con = "con",
    Cond = "cond",
    MakeDag = "dag",
    Div = "div",
    Empty = "empty",
    Eq = "eq",
    Exists = "exists",
    Filter = "filter",
    Find = "find",
    Foldl = "foldl",
    Foreach = "foreach",
    Ge = "ge",
    GetDagArg = "getdagarg",
    GetDagName = "getdagname",
    GetDagOp = "getdagop",
    GetDagOpName = "getdagopname",
    Gt = "gt",
    Head = "head",
    If = "if",
    Initialized = "initialized",
    Instances = "instances",
    Interleave = "interleave",
    IsA = "isa",
    Le = "le",
    ListConcat = "listconcat",
    ListFlatten = "listflatten",
    ListRemove = "listremove",
    ListSplat = "listsplat",
    LogTwo = "logtwo",
    Lt = "lt",
    Match = "match",
    Mul = "mul",
    Ne = "ne",
    Not = "not",
    Or = "or",
    Range = "range",
    Repr = "repr",
    SetDagArg = "setdagarg",
    SetDagName = "setdagname",
    SetDagOp = "setdagop",
    SetDagOpName = "setdagopname",
    Shl = "shl",
    Size = "size",
    Sort = "sort",
    Sra = "sra",
    Srl = "srl",
    StrConcat = "strconcat",
    Sub = "sub",
    Subst = "subst",
    Substr = "substr",
    Tail = "tail",
    ToLower = "tolower",
    ToUpper = "toupper",
    Xor = "xor",
}
