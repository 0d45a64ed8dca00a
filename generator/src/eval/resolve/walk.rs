//! The one walk that puts values for variables and folds what it can.
//!
//! Its order shows in the output, since instances are numbered as they are made. So does what it
//! leaves alone: an operator is folded only when an operand changes.

use super::Resolver;
use super::pass::Pass;
use crate::eval::{Layer, Outcome};
use crate::store::{Op, Value};

/// A node no deeper than this is walked without a look at the stack or the budget.
const SHALLOW: u32 = 24;

type Visitor = fn(&mut Resolver, Value, &Pass<'_>) -> Outcome<Value>;

/// By the number of an op. Each is a small function, since entering one is much of what a node costs.
static VISITORS: [Visitor; 128] = {
    let mut table: [Visitor; 128] = [Resolver::resolve_operator; 128];
    macro_rules! set {
        ($($visitor:expr => $($op:ident)+;)+) => { $($(table[Op::$op as usize] = $visitor;)+)+ };
    }
    macro_rules! set_pairs {
        ($($op:ident)+) => { set! { $(Resolver::resolve_pair::<{ Op::$op as u8 }> => $op;)+ } };
    }
    set! {
        Resolver::resolve_variable => Variable;
        Resolver::resolve_anonymous_name => AnonymousName;
        Resolver::resolve_field => Field;
        Resolver::resolve_element => Element;
        Resolver::resolve_cast => Cast;
        Resolver::resolve_subst => Subst;
        Resolver::resolve_if => If;
        Resolver::resolve_bit => BitOf;
        Resolver::resolve_bits => Bits;
        Resolver::resolve_instance => Instance;
        Resolver::resolve_dag => Dag;
        Resolver::resolve_list => List;
        Resolver::resolve_cond => Cond;
        Resolver::resolve_chain => StrConcat ListConcat;
        Resolver::resolve_binder::<3> => Foreach Filter Sort;
        Resolver::resolve_binder::<5> => Foldl;
    }
    set_pairs!(Add Sub Mul And Or Xor Eq Ne Lt Le Gt Ge);
    table
};

impl Resolver {
    /// Whether the value is a node of `op` that the pass does not skip.
    #[inline(always)]
    pub(super) fn may_change(&self, value: Value, op: Op, pass: &Pass<'_>) -> bool {
        value.is_open() && {
            let head = self.build.store.heap.head(value);
            head.op_number() == op as u8 && head.mask().meets(pass.mask.get())
        }
    }

    #[inline(always)]
    pub(in crate::eval) fn resolve(&mut self, value: Value, pass: &Pass<'_>) -> Outcome<Value> {
        if !value.is_open() {
            return Ok(value);
        }
        let head = self.build.store.heap.head(value);
        if !head.mask().meets(pass.mask.get()) {
            return Ok(value);
        }
        if head.op_number() == Op::Variable as u8
            && let Some(known) = pass.known_value(&self.bindings, head)
        {
            return Ok(known);
        }
        let (is_deep, op_number) = (head.is_deeper_than(SHALLOW), head.op_number());
        self.build.take_step();
        let visitor = if is_deep {
            Self::resolve_deep
        } else {
            VISITORS[usize::from(op_number)]
        };
        visitor(self, value, pass)
    }

    #[inline(never)]
    fn resolve_deep(&mut self, node: Value, pass: &Pass<'_>) -> Outcome<Value> {
        self.deeper(|this| VISITORS[this.build.store.heap.op(node) as usize](this, node, pass))
    }
}
