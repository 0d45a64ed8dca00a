//! Puts a set of targets into words, which never name a pair that cannot go together.

use core::fmt;

use super::Requirement;
use super::bits::{Bits, MAX_PROCESSORS, Versions};
use super::catalog::Catalog;

/// Some processors, or some versions.
type Parts = Bits<{ MAX_PROCESSORS / 64 }>;

/// A longer run of names is given by its ends.
const MOST_LISTED: usize = 3;

impl Catalog<'_> {
    fn every_processor(&self) -> Parts {
        Parts::below(self.processors.len().max(1))
    }

    /// Writes `set` as `p2 or later with v3 or later, or p1a with v5 or later`.
    pub fn describe(&self, set: &[u64], f: &mut dyn fmt::Write) -> fmt::Result {
        let (every_processor, every_version) = (self.every_processor(), self.every_version());
        let rows = Rows { catalog: self, set };
        let stated = rows.stated_versions();
        let mut separator = None;
        for first in every_processor.positions() {
            let versions = stated[first];
            if versions.is_empty() || stated[..first].contains(&versions) {
                continue;
            }
            let positions = every_processor.positions();
            let processors: Parts = positions
                .filter(|&other| stated[other] == versions)
                .collect();
            f.write_str(separator.replace(", or ").unwrap_or(""))?;
            match (processors == every_processor, versions == every_version) {
                (true, true) => write!(f, "{}", Requirement::ALWAYS)?,
                (true, false) => self.write_versions(versions, f)?,
                (false, true) => rows.write_processors(processors, None, f)?,
                (false, false) => {
                    rows.write_processors(processors, versions.positions().next(), f)?;
                    f.write_str(" with ")?;
                    self.write_versions(versions, f)?;
                }
            }
        }
        separator.map_or_else(|| write!(f, "{}", Requirement::NEVER), |_| Ok(()))
    }

    pub(super) fn write_versions(&self, versions: Versions, f: &mut dyn fmt::Write) -> fmt::Result {
        let versions = Parts::from_words(&versions.0);
        let list = List {
            names: self.versions,
            chosen: versions,
            spannable: versions,
            listable: versions,
            is_open: true,
        };
        list.write(f)
    }
}

/// A set, read by processor.
struct Rows<'r> {
    catalog: &'r Catalog<'r>,
    set: &'r [u64],
}

impl Rows<'_> {
    fn written(&self, processor: usize) -> Versions {
        self.catalog.row(self.set, processor) & self.catalog.every_version()
    }

    fn possible(&self, processor: usize) -> Versions {
        self.written(processor) & self.catalog.known_in(processor)
    }

    /// A span of ranks stands for every variant in it, so only whole ranks can be part of one.
    fn whole_ranks(&self, agree: impl Fn(usize, usize) -> bool) -> Parts {
        let (mut whole, mut start) = (Parts::NONE, 0);
        for rank in self.catalog.ranks.chunk_by(|a, b| a == b) {
            let variants = start..start + rank.len();
            if variants.clone().all(|variant| agree(start, variant)) {
                whole = whole | variants.clone().collect();
            }
            start = variants.end;
        }
        whole
    }

    /// For each processor, the versions that the words give for it. Of these, the ones that know it
    /// are exactly the set's.
    fn stated_versions(&self) -> [Versions; MAX_PROCESSORS] {
        let every_version = self.catalog.every_version();
        let processors = self.catalog.every_processor().positions();
        let processors = processors.filter(|&processor| !self.possible(processor).is_empty());
        let whole = self.whole_ranks(|first, variant| {
            self.written(first) == self.written(variant) && !self.possible(variant).is_empty()
        });
        let mut stated = [Versions::NONE; MAX_PROCESSORS];
        for processor in processors.clone() {
            let (written, possible) = (self.written(processor), self.possible(processor));
            let known_in = self.catalog.known_in(processor);
            let spans_from = |previous: &usize| {
                whole.contains(processor)
                    && whole.contains(*previous)
                    && self.written(*previous) == written
                    && stated[*previous] & known_in == possible
            };
            // A version that bounds none of a list of variants is better left out than split up.
            let splits_list = |other: usize| {
                !whole.contains(other)
                    && self.written(other) == written
                    && self.possible(other) != written
            };
            stated[processor] = if let Some(previous) = processor.checked_sub(1).filter(spans_from)
            {
                stated[previous]
            } else if written == every_version
                || (possible == known_in
                    && !whole.contains(processor)
                    && processors.clone().any(splits_list))
            {
                every_version
            } else {
                possible
            };
        }
        stated
    }

    /// `version` is the one that is named beside them.
    fn write_processors(
        &self,
        chosen: Parts,
        version: Option<usize>,
        f: &mut dyn fmt::Write,
    ) -> fmt::Result {
        let names = self.catalog.processors;
        let goes_with_version = |&processor: &usize| {
            version.is_none_or(|version| self.catalog.known_in(processor).contains(version))
        };
        let list = List {
            names,
            chosen,
            spannable: self.whole_ranks(|_, variant| chosen.contains(variant)),
            listable: chosen.positions().filter(goes_with_version).collect(),
            is_open: !self.written(names.len()).is_empty(),
        };
        list.write(f)
    }
}

/// Parts with their names.
struct List<'l> {
    names: &'l [&'l str],
    chosen: Parts,
    /// Those that can be in a span.
    spannable: Parts,
    /// Those that a short run may name one by one.
    listable: Parts,
    /// Whether what may come after the last name is meant too.
    is_open: bool,
}

#[derive(Clone, Copy)]
enum Phrase {
    One(usize),
    OrLater(usize),
    OrEarlier(usize),
    Span(usize, usize),
}

impl List<'_> {
    fn phrases(&self) -> impl Iterator<Item = Phrase> {
        let joins_next = |at: usize| self.spannable.contains(at) && self.spannable.contains(at + 1);
        let starts = (self.chosen.positions()).filter(move |&at| at == 0 || !joins_next(at - 1));
        starts.flat_map(move |first| {
            let last = first + (first..).take_while(|&at| joins_next(at)).count();
            let is_listable = (first..=last).all(|at| self.listable.contains(at));
            let span =
                if self.is_open && self.spannable.contains(first) && last + 1 == self.names.len() {
                    Some(Phrase::OrLater(first))
                } else if first == last {
                    None
                } else if first == 0 && self.listable.contains(last) {
                    Some(Phrase::OrEarlier(last))
                } else {
                    (last - first >= MOST_LISTED || !is_listable)
                        .then_some(Phrase::Span(first, last))
                };
            let listed = (first..=last).filter(move |_| span.is_none());
            span.into_iter().chain(listed.map(Phrase::One))
        })
    }

    fn write(&self, f: &mut dyn fmt::Write) -> fmt::Result {
        let (names, count) = (self.names, self.phrases().count());
        for (index, phrase) in self.phrases().enumerate() {
            match index {
                0 => {}
                _ if index + 1 == count => f.write_str(" or ")?,
                _ => f.write_str(", ")?,
            }
            match phrase {
                Phrase::One(at) => f.write_str(names[at]),
                Phrase::OrLater(at) => write!(f, "{} or later", names[at]),
                Phrase::OrEarlier(at) => write!(f, "{} or earlier", names[at]),
                Phrase::Span(first, last) => write!(f, "{} to {}", names[first], names[last]),
            }?;
        }
        Ok(())
    }
}
