//! Finds the roots that include a file.

mod compile_commands;
mod index;
mod reach;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) use index::{Includes, included_names};
use index::{Index, Listing};
use indexmap::IndexSet;
use reach::{Explorer, Files, Reach};

use super::documents::Documents;
use super::{Settings, paths};

/// A walk that takes less is made whenever roots are looked for.
const QUICK_WALK: Duration = Duration::from_millis(20);
/// A slower one is repeated after this many times as long as it took.
const REST_PER_WALK: u32 = 100;

/// A file to evaluate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Root {
    pub(super) path: PathBuf,
    /// Besides those of the command line.
    pub(super) include_dirs: Vec<PathBuf>,
}

impl Root {
    fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            include_dirs: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    include_dirs: Vec<PathBuf>,
    named_roots: Vec<PathBuf>,
    named_compile_commands: Vec<PathBuf>,
    listing: Listing,
    next_walk: Option<Instant>,
    index: Index,
    /// What the rest was worked out for.
    open: Includes,
    files: Files,
    /// The roots that the command line or a build names.
    declared: Vec<Reach>,
    /// Every file as a root, and whether no other includes it.
    discovered: Vec<(Reach, bool)>,
}

impl Workspace {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            include_dirs: settings.config.include_dirs.clone(),
            named_roots: Vec::from_iter(settings.roots.iter().map(|root| paths::real(root))),
            named_compile_commands: settings.compile_commands.clone(),
            ..Self::default()
        }
    }

    /// Catches up with the editor, and with the disk unless that was done lately and it is not known to have changed.
    pub(super) fn refresh(&mut self, documents: &Documents, has_disk_changed: bool) {
        let (open, start) = (documents.includes(), Instant::now());
        let is_stranger = |path: &PathBuf| {
            !self.open.contains_key(path) && !self.listing.sources.contains_key(path)
        };
        let mut has_changed = open != self.open;
        if has_disk_changed
            || self.next_walk.is_none_or(|due| due <= start)
            || open.keys().any(is_stranger)
        {
            let mut listing = Listing::of(documents.folders.keys(), open.keys());
            (self.named_compile_commands.iter())
                .for_each(|path| listing.add_compile_commands(path));
            has_changed |= self.index.prune() | (listing != self.listing);
            let time = start.elapsed();
            self.next_walk = (time > QUICK_WALK).then(|| start + time * REST_PER_WALK);
            self.listing = listing;
        }
        if has_changed {
            self.open = open;
            self.explore();
        }
    }

    fn explore(&mut self) {
        let built = self.listing.compile_commands.keys();
        let built = Vec::from_iter(built.flat_map(|path| compile_commands::read(path)));
        let named = self.named_roots.iter().map(|path| {
            (built.iter().find(|root| root.path == *path).cloned())
                .unwrap_or_else(|| Root::at(path))
        });
        let mut seen = IndexSet::new();
        let declared = (named.chain(built.iter().cloned())).filter(|root| {
            (self.open.contains_key(&root.path) || root.path.is_file())
                && seen.insert(root.path.clone())
        });
        let (listing, open) = (&self.listing, &self.open);
        let mut explorer = Explorer::new(&self.include_dirs, listing, open, &mut self.index);
        self.declared = declared.map(|root| explorer.reach(root)).collect();
        let sources: IndexSet<_> = listing.sources.keys().chain(open.keys()).collect();
        let all = Vec::from_iter(sources.iter().map(|path| explorer.reach(Root::at(path))));
        self.files = explorer.files;

        let mut includers = vec![Vec::new(); self.files.len()];
        for reach in &all {
            (reach.files.iter()).for_each(|&file| includers[file].push(reach.own));
        }
        // Files that include each other are all roots, unless something else includes them.
        let marked = all.into_iter().map(|reach| {
            let is_top = (includers[reach.own].iter()).all(|file| reach.files.contains(file));
            (reach, is_top)
        });
        self.discovered = marked.collect();
    }

    fn tops(&self) -> impl Iterator<Item = &Reach> {
        let is_declared = |reach: &Reach| self.declared.iter().any(|named| named.own == reach.own);
        let tops = self.discovered.iter().filter(|each| each.1);
        (tops.map(|each| &each.0)).filter(move |reach| !is_declared(reach))
    }

    /// Those of `reaches` that lead to `path`, the nearest first, and of those the smallest.
    fn holding<'w>(&self, reaches: impl Iterator<Item = &'w Reach>, path: &Path) -> Vec<Root> {
        let file = self.files.get_index_of(path);
        let holds = |reach: &&Reach| file.is_some_and(|file| reach.files.contains(&file));
        let mut holders = Vec::from_iter(reaches.filter(holds));
        holders.sort_by_key(|reach| {
            let nearness = paths::nearness(&reach.root.path, path);
            (Reverse(nearness), reach.files.len())
        });
        Vec::from_iter(holders.into_iter().map(|reach| reach.root.clone()))
    }

    /// The declared roots that include `path`, or if there are none, the others.
    pub(super) fn best_roots_of(&self, path: &Path) -> Vec<Root> {
        let declared = self.holding(self.declared.iter(), path);
        if declared.is_empty() {
            self.holding(self.tops(), path)
        } else {
            declared
        }
    }

    pub(super) fn all_roots_of(&self, path: &Path) -> Vec<Root> {
        self.holding(self.declared.iter().chain(self.tops()), path)
    }

    /// The declared roots, and the others that are in the workspace's folders.
    pub(super) fn roots(&self, documents: &Documents) -> Vec<Root> {
        let is_inside = |reach: &&Reach| {
            (documents.folders.keys()).any(|folder| reach.root.path.starts_with(folder))
        };
        let all = self.declared.iter().chain(self.tops().filter(is_inside));
        all.map(|reach| reach.root.clone()).collect()
    }

    /// An open file as a root of its own.
    pub(super) fn alone(&self, path: &Path) -> Root {
        let mut all = self.discovered.iter().map(|each| &each.0.root);
        (all.find(|root| root.path == path).cloned()).unwrap_or_else(|| Root::at(path))
    }
}
