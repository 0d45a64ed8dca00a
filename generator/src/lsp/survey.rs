//! For requests that are about more than the roots of the open files. They evaluate the others one at a time.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use super::analysis::{Analysis, Job};
use super::documents::Documents;
use super::specs::Specs;
use super::workspace::{Root, Workspace};
use crate::config::Config;

/// A search evaluates other roots only if there are no more than this. All of LLVM's would take a minute.
pub(super) const MOST_SEARCHED_ROOTS: usize = 16;

/// The state of the session when the request came.
pub(super) struct Survey {
    pub(super) documents: Documents,
    config: Config,
    workspace: Arc<Mutex<Workspace>>,
    /// The roots of the open files, each with its analysis if that is of the present text.
    kept: IndexMap<Root, Option<Arc<Analysis>>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Survey {
    pub(super) fn new(
        specs: &Specs,
        documents: &Documents,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Self {
        let kept = specs
            .iter()
            .map(|(root, fresh)| (root.clone(), fresh.cloned()));
        Self {
            documents: documents.clone(),
            config: specs.config.clone(),
            workspace: Arc::clone(&specs.workspace),
            kept: kept.collect(),
            is_cancelled: Arc::clone(is_cancelled),
        }
    }

    /// The roots that are kept, and then the others that include `path`, or all others, unless there are more than `most`.
    pub(super) fn roots(&self, path: Option<&Path>, most: usize) -> Vec<Root> {
        let mut workspace = self
            .workspace
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        workspace.refresh(&self.documents, false);
        let mut others = match path {
            Some(path) => workspace.all_roots_of(path),
            None => workspace.roots(&self.documents),
        };
        let may_read = |fresh: &Option<Arc<Analysis>>| {
            (fresh.as_ref().zip(path)).is_none_or(|(analysis, path)| analysis.reads(path))
        };
        let kept = self.kept.iter().filter(|kept| may_read(kept.1));
        others.retain(|root| !self.kept.contains_key(root));
        if others.len() > most {
            others.clear();
        }
        kept.map(|kept| kept.0.clone()).chain(others).collect()
    }

    /// There is none once the request is cancelled.
    pub(super) fn analysis(&self, root: &Root) -> Option<Arc<Analysis>> {
        (self.kept.get(root).cloned().flatten()).or_else(|| self.evaluate(root, &self.documents))
    }

    pub(super) fn evaluate(&self, root: &Root, documents: &Documents) -> Option<Arc<Analysis>> {
        let is_wanted = || !self.is_cancelled.load(Ordering::Relaxed);
        let job = Job::new(&self.config, root.clone(), documents, &self.is_cancelled);
        is_wanted().then(|| job.evaluate()).filter(|_| is_wanted())
    }
}
