//! What a node takes and gives, as data.

use super::TypeConstraint;
use super::descriptor::{MachineId, Table};

/// One way to use a node: what one `SDTypeProfile` says. Chain and glue are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TypeProfile<'a> {
    /// The number of results.
    pub results: usize,
    /// The number of operands.
    pub operands: usize,
    /// Whether any further operands may follow.
    pub is_open_ended: bool,
    /// What the types must satisfy, in the spec's order.
    pub constraints: &'a [TypeConstraint<'a>],
}

impl<'a> Table<'a> {
    /// The profiles that a node has on `machine`.
    pub fn profiles(
        &'a self,
        node: usize,
        machine: MachineId,
    ) -> impl Iterator<Item = TypeProfile<'a>> + Clone {
        let forms = self.forms_of(node).iter().filter(move |form| {
            form.modes.is_empty() || machine.mode.is_none_or(|mode| form.modes.contains(&mode))
        });
        forms.map(|form| TypeProfile {
            results: form.results.into(),
            operands: form.operands.into(),
            is_open_ended: form.open_ended,
            constraints: self.constraints_of(form),
        })
    }
}
