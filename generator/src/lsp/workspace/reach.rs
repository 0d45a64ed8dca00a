//! Follows the includes of a file as the loader would, and guesses the folders that nobody has named.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Root;
use super::index::{Includes, Index, Listing};
use crate::limits::INCLUDE_DEPTH;
use crate::lsp::paths;
use crate::source::prelude;

/// Real paths. A file goes by its number here.
pub(super) type Files = IndexSet<PathBuf, FxBuildHasher>;

/// A file as a root, and all that it leads to, itself included.
pub(super) struct Reach {
    pub(super) root: Root,
    pub(super) own: usize,
    pub(super) files: FxHashSet<usize>,
}

pub(super) struct Explorer<'w> {
    /// From the command line.
    include_dirs: &'w [PathBuf],
    listing: &'w Listing,
    open: &'w Includes,
    index: &'w mut Index,
    pub(super) files: Files,
    names: FxHashMap<usize, Rc<[String]>>,
    /// Most roots try the same paths.
    probes: FxHashMap<OsString, Option<usize>>,
}

impl<'w> Explorer<'w> {
    pub(super) fn new(
        include_dirs: &'w [PathBuf],
        listing: &'w Listing,
        open: &'w Includes,
        index: &'w mut Index,
    ) -> Self {
        Self {
            include_dirs,
            listing,
            open,
            index,
            files: Files::default(),
            names: FxHashMap::default(),
            probes: FxHashMap::default(),
        }
    }

    pub(super) fn reach(&mut self, root: Root) -> Reach {
        let own = self.files.insert_full(root.path.clone()).0;
        let mut chain = vec![root.path.clone()];
        let mut reach = Reach {
            root,
            own,
            files: FxHashSet::from_iter([own]),
        };
        self.follow(own, &mut chain, &mut reach);
        reach
    }

    /// `chain` has the files that led to `file`, and then its own path, each as it was found.
    fn follow(&mut self, file: usize, chain: &mut Vec<PathBuf>, reach: &mut Reach) {
        for name in self.names_in(file).iter() {
            if prelude::FILES.iter().any(|file| file.0 == name) {
                continue;
            }
            let named = self.include_dirs.iter().chain(&reach.root.include_dirs);
            let beside = chain.iter().rev().filter_map(|path| path.parent());
            let mut folders = named.map(PathBuf::as_path).chain(beside);
            let found = (folders.find_map(|folder| self.probe(folder, name))).or_else(|| {
                let folder = self.guess(name, chain.last()?)?;
                let found = self.probe(&folder, name)?;
                reach.root.include_dirs.push(folder);
                Some(found)
            });
            if let Some((path, included)) = found
                && chain.len() < INCLUDE_DEPTH
                && reach.files.insert(included)
            {
                chain.push(path);
                self.follow(included, chain, reach);
                chain.pop();
            }
        }
    }

    fn names_in(&mut self, file: usize) -> Rc<[String]> {
        let path = &self.files[file];
        let read = || match self.open.get(path) {
            Some(names) => names[..].into(),
            None => self.index.names(path).into(),
        };
        Rc::clone(self.names.entry(file).or_insert_with(read))
    }

    fn probe(&mut self, folder: &Path, name: &str) -> Option<(PathBuf, usize)> {
        let path = folder.join(name);
        let look = || {
            let real = paths::real(&path);
            let exists = self.open.contains_key(&real) || real.is_absolute() && real.is_file();
            exists.then(|| self.files.insert_full(real).0)
        };
        let file = *self.probes.entry(path.clone().into()).or_insert_with(look);
        Some((path, file?))
    }

    /// A folder above `includer` or an `include` in one; or else, for a name of several parts, the nearest that fits.
    fn guess(&mut self, name: &str, includer: &Path) -> Option<PathBuf> {
        let above = includer.ancestors().skip(1);
        let mut above = above.flat_map(|folder| [folder.to_owned(), folder.join("include")]);
        (above.find(|folder| self.probe(folder, name).is_some())).or_else(|| {
            let parts = Some(Path::new(name).iter().count()).filter(|&parts| parts > 1)?;
            let nearest = (self.listing.sources.keys())
                .filter(|path| path.ends_with(name))
                .min_by_key(|path| Reverse(paths::nearness(path, includer)))?;
            nearest.ancestors().nth(parts).map(Path::to_owned)
        })
    }
}
