//! What nodes need of the target.

use super::VerifyError;
use crate::targets::descriptor::TargetId;
use crate::targets::{Requirement, Unmet};

/// For the nodes that need something, in ascending order: the index, the targets and the spec's reason.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs<'a>(pub &'a [(usize, Requirement<'a>, &'a str)]);

impl<'a> Needs<'a> {
    /// The targets that have the node with the index `node`, and the reason.
    pub fn of(self, node: usize) -> (Requirement<'a>, &'a str) {
        let found = self.0.binary_search_by_key(&node, |need| need.0);
        found.map_or((Requirement::ALWAYS, ""), |at| (self.0[at].1, self.0[at].2))
    }

    /// Checks that `target` has the node with this index and this name.
    pub fn verify(
        self,
        index: usize,
        node: &'a str,
        target: &TargetId,
    ) -> Result<(), VerifyError<'a>> {
        let (expected, reason) = self.of(index);
        (target.check(core::iter::once(expected))).map_err(|unmet| match unmet {
            Unmet::Impossible(target) => VerifyError::ImpossibleTarget { node, target },
            Unmet::Some | Unmet::Together => VerifyError::NotOnTarget {
                node,
                expected,
                reason,
            },
        })
    }
}
