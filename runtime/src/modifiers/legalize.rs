//! Makes an instruction legal by dropping hints.

use core::fmt;

use super::written::Written;
use super::{Modifier, VerifyError};
use crate::targets::descriptor::TargetId;
use crate::words::write_separated;

/// A mask of positions in the instruction's list of hints, so a smaller number spares the preferred hints.
type Hints = u32;

impl<'a> Written<'a> {
    /// The instruction without the fewest hints that make it legal.
    ///
    /// Of two choices of one size, it takes the one that keeps the most preferred hint they differ in.
    pub fn legalize(
        self,
        target: Option<TargetId>,
    ) -> Result<(Self, DroppedHints<'a>), VerifyError<'a>> {
        let dropped = match self.verify(target) {
            Ok(()) => 0,
            Err(error) => match self.fewest_to_drop(target) {
                Some(dropped) => dropped,
                None => return Err(self.lasting_error(Hints::MAX, target).unwrap_or(error)),
            },
        };
        let report = DroppedHints {
            original: self,
            target,
            dropped,
            unreported: dropped,
        };
        Ok((self.without(dropped), report))
    }

    /// [`legalize`](Self::legalize) for a generated type. `like` makes a value of the form of `original`.
    #[inline]
    pub fn legalize_as<T>(
        self,
        target: Option<TargetId>,
        original: T,
        like: fn(T, Self) -> T,
    ) -> Result<(T, DroppedHints<'a>), VerifyError<'a>> {
        let (legal, dropped) = self.legalize(target)?;
        Ok((like(original, legal), dropped))
    }

    fn hints(&self) -> impl Iterator<Item = (Hints, usize)> + use<'a> {
        let slots = self.instruction.hints.iter().enumerate();
        slots.map(|(position, &slot)| (1 << position, usize::from(slot)))
    }

    fn without(mut self, dropped: Hints) -> Self {
        for (_, slot) in self.hints().filter(|(hint, _)| dropped & hint != 0) {
            self.values[slot] = 0;
        }
        self
    }

    /// Dropping one hint can break a rule that needed it, so no greedy order finds the fewest.
    fn fewest_to_drop(&self, target: Option<TargetId>) -> Option<Hints> {
        let present = self.hints().filter(|&(_, slot)| self.values[slot] != 0);
        let present = present.fold(0, |hints, (hint, _)| hints | hint);
        let ascending_subsets = core::iter::successors(Some(0), |subset: &Hints| {
            Some(subset.wrapping_sub(present) & present).filter(|&next| next != 0)
        });
        (1..=present.count_ones()).find_map(|size| {
            let mut subsets = ascending_subsets
                .clone()
                .filter(|subset| subset.count_ones() == size);
            subsets.find(|&subset| self.without(subset).verify(target).is_ok())
        })
    }

    /// A fault that is there with `hints` and without them, so that they are not its cause.
    fn lasting_error(&self, hints: Hints, target: Option<TargetId>) -> Option<VerifyError<'a>> {
        let bare = self.without(hints);
        let mut rules = self.instruction.rules.iter();
        (bare.verify_slots().err())
            .or_else(|| {
                let rule = rules.find(|rule| bare.breaks(rule) && self.breaks(rule))?;
                Some(bare.explain(rule))
            })
            .or_else(|| {
                self.verify_gates(&target)
                    .err()
                    .and(bare.verify_gates(&target).err())
            })
    }
}

/// A hint that `legalize` dropped. It displays as `dropped .hint: reason`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedHint<'a> {
    /// The hint. If it has an [operand](Modifier::operand), the caller must remove that too.
    pub modifier: Modifier<'a>,
    /// What would be wrong with the result if it had kept the hint.
    pub error: VerifyError<'a>,
}

impl fmt::Display for DroppedHint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dropped {}: ", self.modifier)?;
        match (&self.error, self.error.reason()) {
            (VerifyError::Unavailable { needs }, _) => {
                for (index, need) in needs.clone().enumerate() {
                    let joint = if index == 0 { "it needs" } else { ", and" };
                    write!(f, "{joint} {}", need.expected)?;
                    need.reason
                        .map_or(Ok(()), |reason| write!(f, ": {reason}"))?;
                }
            }
            (_, Some(reason)) => f.write_str(reason)?,
            (error, None) => write!(f, "{error}")?,
        }
        match self.modifier.operand() {
            Some(operand) => write!(f, ", and its {operand} operand is removed with it"),
            None => Ok(()),
        }
    }
}

/// An iterator over the hints that `legalize` dropped, in the order in which they were printed.
///
/// It displays as those that are left, with `; ` between them.
#[derive(Clone, PartialEq, Eq)]
pub struct DroppedHints<'a> {
    original: Written<'a>,
    target: Option<TargetId>,
    dropped: Hints,
    unreported: Hints,
}

impl DroppedHints<'_> {
    /// Whether there is nothing to report, as for an instruction that was legal already.
    pub const fn is_empty(&self) -> bool {
        self.unreported == 0
    }
}

impl<'a> Iterator for DroppedHints<'a> {
    type Item = DroppedHint<'a>;

    fn next(&mut self) -> Option<DroppedHint<'a>> {
        let left = self
            .original
            .hints()
            .filter(|(hint, _)| self.unreported & hint != 0);
        let (hint, slot) = left.min_by_key(|&(_, slot)| slot)?;
        self.unreported &= !hint;
        // No smaller set was enough, so putting one hint back is always an error.
        let kept = self.original.without(self.dropped & !hint);
        // A clash with another hint does not say why this was the one to go.
        let error =
            (kept.lasting_error(!hint, self.target)).or_else(|| kept.verify(self.target).err())?;
        Some(DroppedHint {
            modifier: self.original.modifier(slot)?,
            error,
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.unreported.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for DroppedHints<'_> {}

impl fmt::Display for DroppedHints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_separated(f, self.clone(), "; ")
    }
}

impl fmt::Debug for DroppedHints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
