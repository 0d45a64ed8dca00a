//! What one call needs of its target.

use core::fmt;

use super::descriptor::Descriptor;
use super::{Constraint, Rule};
use crate::targets::Requirement;
use crate::targets::descriptor::TargetId;

/// What a call needs of its target, given its overloads and constants: one [`Requirement`], or
/// several that must all be met. A `TargetSet` can be made from it.
///
/// It displays to follow the word "needs".
#[derive(Clone, Copy)]
pub struct CallRequirement<'a> {
    descriptor: Descriptor<'a>,
    /// A bit for each conditional rule on targets that binds the call.
    binding: u64,
}

/// The rules of an intrinsic that are about targets and have premises, each with its bit. From the
/// 64th on they share one, which can only make a requirement stricter.
fn conditional(descriptor: Descriptor<'_>) -> impl Iterator<Item = (u64, Rule<'_>)> + Clone {
    let rules = (descriptor.rules()).filter(|rule| {
        matches!(rule.constraint, Constraint::Target(_)) && !rule.premises.is_empty()
    });
    (0_u32..).map(|index| 1 << index.min(63)).zip(rules)
}

impl<'a> CallRequirement<'a> {
    pub(super) fn of_every_call(descriptor: Descriptor<'a>) -> Self {
        Self {
            descriptor,
            binding: 0,
        }
    }

    pub(super) fn new(descriptor: Descriptor<'a>, binds: impl Fn(&Rule<'a>) -> bool) -> Self {
        let binding = conditional(descriptor).filter(|(_, rule)| binds(rule));
        let binding = binding.fold(0, |bits, (bit, _)| bits | bit);
        Self {
            descriptor,
            binding,
        }
    }

    fn rules(self) -> impl Iterator<Item = Rule<'a>> + Clone {
        conditional(self.descriptor)
            .filter_map(move |(bit, rule)| (self.binding & bit != 0).then_some(rule))
    }

    /// The requirements that it is the intersection of. There is at least one.
    pub fn parts(self) -> impl Iterator<Item = Requirement<'a>> + Clone {
        // A conditional rule states all that its calls need.
        let base = (self.binding == 0).then(|| self.descriptor.requirement());
        base.into_iter()
            .chain(self.rules().filter_map(Rule::requirement))
    }

    /// Whether `target` meets all of it. For a part that is left out, one choice must do so.
    pub fn is_met_by(self, target: impl Into<TargetId>) -> bool {
        target.into().meets(self.parts())
    }

    /// Writes each part with what makes it bind.
    pub(super) fn write_rules(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, rule) in self.rules().enumerate() {
            write!(f, "{}{rule}", if index == 0 { "" } else { "; and " })?;
        }
        Ok(())
    }
}

impl fmt::Display for CallRequirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.parts().enumerate() {
            if !self.parts().take(index).any(|earlier| earlier == part) {
                write!(f, "{}{part}", if index == 0 { "" } else { "; and " })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for CallRequirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.parts()).finish()
    }
}

impl PartialEq for CallRequirement<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.parts().eq(other.parts())
    }
}

impl Eq for CallRequirement<'_> {}
