//! Applies an operator: its result if the operands give one, or else a node.

use super::Resolver;
use super::pass::Current;
use crate::eval::Outcome;
use crate::eval::fold::{self, Folded, truth};
use crate::store::{Op, Type, Value};
use crate::symbols::Symbol;

/// Where and when an operator is applied.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) position: u32,
    pub(super) current: Current,
    pub(super) is_final: bool,
}

impl Resolver {
    /// For an operator as it is written. `ty` is the type of the result.
    pub(in crate::eval) fn apply_at(
        &mut self,
        op: Op,
        ty: Type,
        operands: &[Value],
        position: u32,
        current: Current,
    ) -> Outcome<Value> {
        let site = Site {
            position,
            current,
            is_final: false,
        };
        self.apply(op, ty, operands, site)
    }

    #[inline]
    pub(super) fn apply(
        &mut self,
        op: Op,
        ty: Type,
        operands: &[Value],
        site: Site,
    ) -> Outcome<Value> {
        match self.fold(op, ty, operands, site) {
            Ok(Some(result)) => Ok(result),
            Ok(None) => {
                // A more special record may declare the field with another type.
                let own_type = match (op, operands) {
                    (Op::Field, &[record, name]) => {
                        self.accessed_type(record, Symbol(name.payload()))
                    }
                    _ => None,
                };
                (self.build).node(op, own_type.unwrap_or(ty), operands, site.position)
            }
            Err(fault) => Err(fault),
        }
        .map_err(|fault| fault.or_at_position(site.position))
    }

    /// The operators that run passes or look for defs are here, and the others in `fold`.
    #[inline]
    fn fold(&mut self, op: Op, ty: Type, operands: &[Value], site: Site) -> Folded {
        let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
        let (a, b, c) = (operand(0), operand(1), operand(2));
        match op {
            Op::Field => self.fold_field(a, Symbol(b.payload()), site),
            Op::Cast => self.fold_cast(a, ty, site),
            Op::IsA => Ok(self.is_of_type(a, Type(b.payload())).map(truth)),
            Op::Exists => Ok(self.exists(a, Type(b.payload()), site)?.map(truth)),
            Op::Instances => self.fold_instances(a, ty, site),
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => {
                self.iterate(op, ty, [a, b, c, operand(3), operand(4)], site)
            }
            _ => fold::operator(&mut self.build, op, ty, [a, b, c]),
        }
    }
}
