//! The compiler's own IR, which knows nothing of PTX or of tdgen.

#[derive(Clone, Copy)]
pub(crate) enum Ty {
    Int,
    Float,
    Ptr(Memory),
    /// Orders the nodes that have side effects.
    Chain,
}

#[derive(Clone, Copy)]
pub(crate) enum Memory {
    Global,
    Shared,
    Local,
}

#[derive(Clone, Copy)]
pub(crate) enum Value {
    Int(i32),
    Reg(Ty),
}

pub(crate) enum Op {
    Call {
        callee: &'static str,
        args: Vec<Value>,
        result: Option<Ty>,
    },
    Node {
        name: &'static str,
        operands: Vec<Value>,
        results: Vec<Ty>,
    },
    Load(Load),
    /// PTX from the user, in which `%0`, `%1` and so on stand for the operands.
    Assembly {
        template: &'static str,
        operands: Vec<Ty>,
    },
}

/// Any mix of hints is a valid program: which ones go together is the business of a target.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub(crate) ty: Ty,
    pub(crate) from: Memory,
    pub(crate) is_volatile: bool,
    pub(crate) caching: Option<Caching>,
    pub(crate) eviction: Option<Eviction>,
    /// Whether a cache policy is given at run time.
    pub(crate) has_policy: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Caching {
    L2Only,
    Streaming,
}

#[derive(Clone, Copy)]
pub(crate) enum Eviction {
    First,
    Last,
}
