//! The features of one spec, and what `+` and `-` do to them.

use super::bits::{Bits, FEATURE_WORDS, FeatureBits, has_bit};

/// A feature's position, and whether it is on.
pub type Setting = (u16, bool);

/// What any sequence of `+` and `-` adds up to, whatever the processor.
///
/// `on` has all that its features imply, and `off` all that imply its features. They share none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Changes<const WORDS: usize = FEATURE_WORDS> {
    pub(super) on: Bits<WORDS>,
    pub(super) off: Bits<WORDS>,
}

impl<const WORDS: usize> Changes<WORDS> {
    /// No change.
    pub const NONE: Self = Self {
        on: Bits::NONE,
        off: Bits::NONE,
    };

    /// The same in another number of words, which must hold the spec's features.
    #[inline]
    pub fn resized<const OTHER: usize>(&self) -> Changes<OTHER> {
        Changes {
            on: Bits::from_words(&self.on.0),
            off: Bits::from_words(&self.off.0),
        }
    }

    /// Whether it makes every change that `other` does.
    pub fn includes(&self, other: &Self) -> bool {
        (other.on - self.on).is_empty() && (other.off - self.off).is_empty()
    }
}

/// The features of a spec. A set of them is a row of words, with a bit for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features<'a> {
    pub(super) names: &'a [&'a str],
    implied: &'a [u64],
    of_processors: &'a [u64],
    exclusive: &'a [&'a [u16]],
}

impl<'a> Features<'a> {
    /// `implied` has a row for each feature, with itself and all that it implies, and `of_processors`
    /// one for each processor. A target can have only one feature of each list in `exclusive`.
    pub const fn new(
        names: &'a [&'a str],
        implied: &'a [u64],
        of_processors: &'a [u64],
        exclusive: &'a [&'a [u16]],
    ) -> Self {
        Self {
            names,
            implied,
            of_processors,
            exclusive,
        }
    }

    /// The arguments of [`new`](Self::new), but for the names.
    pub const fn tables(&self) -> (&'a [u64], &'a [u64], &'a [&'a [u16]]) {
        (self.implied, self.of_processors, self.exclusive)
    }

    #[inline]
    fn row(&self, rows: &'a [u64], index: usize) -> &'a [u64] {
        let length = self.names.len().div_ceil(64);
        (rows.get(index * length..(index + 1) * length)).unwrap_or_default()
    }

    /// `feature` and all that it implies.
    pub fn implied_by<const WORDS: usize>(&self, feature: usize) -> Bits<WORDS> {
        Bits::from_words(self.row(self.implied, feature))
    }

    /// The features of `processor` after `changes`.
    pub fn of<const WORDS: usize>(
        &self,
        processor: Option<usize>,
        changes: &Changes<WORDS>,
    ) -> Bits<WORDS> {
        let own = processor.map_or(&[][..], |processor| self.row(self.of_processors, processor));
        (Bits::from_words(own) - changes.off) | changes.on
    }

    /// One bit of [`of`](Self::of).
    #[inline]
    pub(super) fn has(&self, processor: usize, changes: Option<&Changes>, feature: u16) -> bool {
        let feature = usize::from(feature);
        match changes {
            Some(changes) if changes.on.contains(feature) => true,
            Some(changes) if changes.off.contains(feature) => false,
            _ => has_bit(self.row(self.of_processors, processor), feature),
        }
    }

    /// Adds a `+`, which brings what the feature implies, or a `-`, which takes what implies it.
    pub fn change<const WORDS: usize>(&self, changes: &mut Changes<WORDS>, setting: Setting) {
        let (feature, is_on) = (usize::from(setting.0), setting.1);
        if is_on {
            let added = self.implied_by(feature);
            (changes.on, changes.off) = (changes.on | added, changes.off - added);
        } else {
            let implies_it = |&other: &usize| has_bit(self.row(self.implied, other), feature);
            let removed = (0..self.names.len()).filter(implies_it).collect();
            (changes.on, changes.off) = (changes.on - removed, changes.off | removed);
        }
    }

    /// The changes of both, unless no target can have them all.
    pub fn join(&self, first: &Changes, second: &Changes) -> Option<Changes> {
        let (on, off) = (first.on | second.on, first.off | second.off);
        ((on & off).is_empty() && self.clash(&on).is_none()).then_some(Changes { on, off })
    }

    /// The changes that make all of `settings` hold, unless no target can have them all.
    pub fn demanded_by(&self, settings: &[Setting]) -> Option<Changes> {
        settings.iter().try_fold(Changes::NONE, |all, &setting| {
            let mut one = Changes::NONE;
            self.change(&mut one, setting);
            self.join(&all, &one)
        })
    }

    /// The fewest settings that give `changes`, those that are on first.
    pub fn settings(&self, changes: &Changes) -> impl Iterator<Item = Setting> + use<'a> {
        let (features, Changes { on, off }) = (*self, *changes);
        let others = move |feature: usize| {
            let mut implied: FeatureBits = features.implied_by(feature);
            implied.set(feature, false);
            implied
        };
        let added = on
            .positions()
            .fold(on, |left, feature| left - others(feature));
        let removed = (off.positions()).filter(move |&feature| (others(feature) & off).is_empty());
        (added.positions().map(|feature| (feature as u16, true)))
            .chain(removed.map(|feature| (feature as u16, false)))
    }

    /// Two of `features` that exclude each other.
    pub fn clash(&self, features: &FeatureBits) -> Option<[u16; 2]> {
        self.exclusive.iter().find_map(|list| {
            let mut present = (list.iter()).filter(|&&feature| features.contains(feature.into()));
            Some([*present.next()?, *present.next()?])
        })
    }

    #[inline]
    pub(super) fn clash_on(&self, processor: Option<usize>, changes: &Changes) -> Option<[u16; 2]> {
        if self.exclusive.is_empty() {
            return None;
        }
        self.clash(&self.of(processor, changes))
    }

    /// The fewest changes with which `processor` is a target that has what `demanded` says.
    pub(super) fn fewest_changes(&self, processor: usize, demanded: &Changes) -> Changes {
        let mut changes = Changes::NONE;
        for (feature, is_on) in self.settings(demanded) {
            if self.has(processor, None, feature) != is_on {
                self.change(&mut changes, (feature, is_on));
            }
        }
        while let Some([first, second]) = self.clash_on(Some(processor), &changes) {
            let is_kept = demanded.on.contains(first.into());
            self.change(&mut changes, (if is_kept { second } else { first }, false));
        }
        changes
    }
}
