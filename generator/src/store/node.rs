//! Typed views of nodes. Each is a few words that are read from the heap, and costs nothing more.

use super::heap::{Annex, Head};
use super::{ClassId, Heap, Op, Value};
use crate::symbols::Symbol;

/// A field, a template parameter, or the variable of a loop or an operator.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub(crate) name: Symbol,
    /// Where a look-up is likely to find it, among fields or bindings.
    pub(crate) guess: usize,
}

/// `bits{index}`
#[derive(Clone, Copy)]
pub(crate) struct BitOf {
    pub(crate) bits: Value,
    pub(crate) index: usize,
}

/// `record.name`
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) record: Value,
    pub(crate) name: Symbol,
}

/// `!if(condition, then, otherwise)`
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) condition: Value,
    pub(crate) then: Value,
    pub(crate) otherwise: Value,
}

/// `Class<arguments>`
#[derive(Clone, Copy)]
pub(crate) struct Instance<'h> {
    pub(crate) class: ClassId,
    pub(crate) arguments: &'h [Value],
    /// The index of the parameter of each named argument. These come last among the arguments.
    pub(crate) named: &'h [Value],
}

impl Instance<'_> {
    /// How many children precede the arguments.
    pub(crate) const LEADING: usize = 2;

    /// `named` is a list, or `?` if there are none.
    pub(crate) fn leading_children(class: ClassId, named: Value) -> [Value; Instance::LEADING] {
        [Value::small(class.0), named]
    }
}

impl Head<'_> {
    /// For a node that is a variable.
    #[inline]
    pub(crate) fn variable(self) -> Variable {
        let (name, guess) = self.variable_words();
        Variable {
            name: Symbol(name.payload()),
            guess: guess as usize,
        }
    }
}

impl Heap {
    #[inline]
    pub(crate) fn as_variable(&self, value: Value) -> Option<Variable> {
        (self.is(value, Op::Variable)).then(|| self.head(value).variable())
    }

    pub(crate) fn is_variable_named(&self, value: Value, name: Symbol) -> bool {
        (self.as_variable(value)).is_some_and(|variable| variable.name == name)
    }

    #[inline]
    pub(crate) fn set_guess(&mut self, variable: Value, index: usize) {
        self.set_annex(variable, Annex::GUESS, index as u32);
    }

    /// The string that an anonymous def is called, unless that turns out to be taken.
    #[inline]
    pub(crate) fn as_anonymous_name(&self, value: Value) -> Option<Value> {
        (self.is(value, Op::AnonymousName)).then(|| self.child(value, 0))
    }

    #[inline]
    pub(crate) fn as_bit_of(&self, value: Value) -> Option<BitOf> {
        self.is(value, Op::BitOf).then(|| self.bit_of(value))
    }

    #[inline]
    pub(crate) fn bit_of(&self, node: Value) -> BitOf {
        let [bits, index] = self.operands(node);
        let index = index.payload() as usize;
        BitOf { bits, index }
    }

    #[inline]
    pub(crate) fn access(&self, node: Value) -> Access {
        let [record, name] = self.operands(node);
        let name = Symbol(name.payload());
        Access { record, name }
    }

    #[inline]
    pub(crate) fn choice(&self, node: Value) -> Choice {
        let [condition, then, otherwise] = self.operands(node);
        Choice {
            condition,
            then,
            otherwise,
        }
    }

    #[inline]
    pub(crate) fn instance(&self, node: Value) -> Instance<'_> {
        let [class, named] = self.operands(node);
        Instance {
            class: ClassId(class.payload()),
            arguments: &self.children(node)[Instance::LEADING..],
            named: self.children_if(named, Op::List).unwrap_or_default(),
        }
    }

    /// The names, as strings, that `!foreach`, `!filter`, `!sort` or `!foldl` binds in its last operand.
    pub(crate) fn bound_names(&self, binder: Value) -> [Value; 2] {
        if self.is(binder, Op::Foldl) {
            let [_start, _list, total, element] = self.operands(binder);
            [total, element]
        } else {
            [self.child(binder, 0); 2]
        }
    }

    /// Where an open operator or instance is written.
    pub(crate) fn position(&self, node: Value) -> Option<u32> {
        let is_data = matches!(
            self.op(node),
            Op::Variable | Op::Bits | Op::List | Op::Dag | Op::BitOf
        );
        (node.is_open() && !is_data).then(|| self.operator_position(node))
    }

    /// The same, for a node that is known to be one.
    #[inline]
    pub(crate) fn operator_position(&self, node: Value) -> u32 {
        self.annex(node, Annex::POSITION)
    }

    /// LLVM places the def of an instance where its spelling first came up (`shared_instances`).
    #[inline]
    pub(crate) fn first_position(&self, instance: Value) -> u32 {
        self.annex(instance, Annex::FIRST_POSITION)
    }

    pub(crate) fn set_first_position(&mut self, instance: Value, position: u32) {
        self.set_annex(instance, Annex::FIRST_POSITION, position);
    }

    /// The def that was made for a canonical instance.
    #[inline]
    pub(crate) fn instance_def(&self, instance: Value) -> Option<Value> {
        Some(Value(self.annex(instance, Annex::DEF))).filter(|def| def.as_def().is_some())
    }

    pub(crate) fn set_instance_def(&mut self, instance: Value, def: Value) {
        self.set_annex(instance, Annex::DEF, def.0);
    }

    /// The open value that open bits are, bit for bit and in order, if that has been noted.
    #[inline]
    pub(crate) fn whole(&self, bits: Value) -> Option<Value> {
        Some(Value(self.annex(bits, Annex::WHOLE))).filter(|whole| whole.is_open())
    }

    pub(crate) fn set_whole(&mut self, bits: Value, whole: Value) {
        self.set_annex(bits, Annex::WHOLE, whole.0);
    }
}
