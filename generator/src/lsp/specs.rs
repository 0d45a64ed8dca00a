//! Keeps an analysis of each root that an open file needs, and starts a new one when its inputs change.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Job};
use super::documents::Documents;
use super::inputs::Inputs;
use super::workspace::{Includes, Root, Workspace};
use super::{Event, Settings, contained, in_background, tidily};
use crate::config::Config;

/// A file that more roots include is analysed with just one of them.
const MOST_ROOTS_OF_A_FILE: usize = 4;
/// An editor asks for completions right after an edit. The new run waits, so that they get the processor.
const PAUSE: Duration = Duration::from_millis(20);

/// The roots of the open files.
#[derive(Default)]
pub(super) struct Plan {
    made_for: Includes,
    /// The roots that include a file, the best first, and the file as a root of its own.
    roots: FxHashMap<PathBuf, (Vec<Root>, Root)>,
}

/// Stops the work that looks at its flag, when it is dropped.
#[derive(Default)]
pub(super) struct Cancellation(pub(super) Arc<AtomicBool>);

impl Drop for Cancellation {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
struct Spec {
    /// The inputs of the latest run, which may have ended.
    run: Option<(Arc<Inputs>, Cancellation)>,
    last: Option<Arc<Analysis>>,
}

impl Spec {
    fn fresh(&self) -> Option<&Arc<Analysis>> {
        let (inputs, _) = self.run.as_ref()?;
        (self.last.as_ref()).filter(|last| Arc::ptr_eq(&last.inputs, inputs))
    }
}

pub(super) struct Specs {
    pub(super) config: Config,
    pub(super) workspace: Arc<Mutex<Workspace>>,
    events: Sender<Event>,
    plan: Plan,
    is_planning: bool,
    /// Whether the plan is known to be out of date.
    needs_plan: bool,
    has_disk_changed: bool,
    specs: IndexMap<Root, Spec>,
}

impl Specs {
    pub(super) fn new(settings: Settings, events: Sender<Event>) -> Self {
        Self {
            workspace: Arc::new(Mutex::new(Workspace::new(&settings))),
            config: settings.config,
            events,
            plan: Plan::default(),
            is_planning: false,
            needs_plan: false,
            has_disk_changed: false,
            specs: IndexMap::new(),
        }
    }

    /// Brings the plan and the runs in line with the editor's text.
    pub(super) fn update(&mut self, documents: &Documents) {
        self.needs_plan = self.plan.made_for != documents.includes();
        if self.needs_plan || self.has_disk_changed {
            self.replan(documents);
        }
        if self.needs_plan {
            return;
        }
        let roots = Vec::from_iter(documents.iter().map(|document| {
            (
                document,
                IndexSet::<Root>::from_iter(self.roots_of(&document.file.path).cloned()),
            )
        }));
        (self.specs).retain(|root, _| roots.iter().any(|each| each.1.contains(root)));
        for root in roots.iter().flat_map(|each| &each.1) {
            self.specs.entry(root.clone()).or_default();
        }
        for (root, spec) in &mut self.specs {
            let mut own = roots.iter().filter(|each| each.1.contains(root));
            let is_current = |(inputs, _): &(Arc<Inputs>, _)| {
                own.all(|each| inputs.has(each.0)) && inputs.agree_with(documents)
            };
            if !spec.run.as_ref().is_some_and(is_current) {
                let (cancellation, events) = (Cancellation::default(), self.events.clone());
                let job = Job::new(&self.config, root.clone(), documents, &cancellation.0);
                let inputs = Arc::clone(&job.inputs);
                let pause = spec.last.as_ref().map_or(Duration::ZERO, |_| PAUSE);
                let work = move || {
                    thread::sleep(pause);
                    job.run(&events);
                };
                spec.run = in_background(tidily(work)).then_some((inputs, cancellation));
            }
        }
    }

    /// Looks for roots on another thread, since that may walk a large folder.
    pub(super) fn replan(&mut self, documents: &Documents) {
        if self.is_planning {
            return;
        }
        let (workspace, documents) = (Arc::clone(&self.workspace), documents.clone());
        let (events, has_disk_changed) = (
            self.events.clone(),
            std::mem::take(&mut self.has_disk_changed),
        );
        self.is_planning = in_background(move || {
            let mut workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
            contained(|| workspace.refresh(&documents, has_disk_changed));
            let made_for = documents.includes();
            let roots = made_for.keys().map(|path| {
                let roots = (workspace.best_roots_of(path), workspace.alone(path));
                (path.clone(), roots)
            });
            let roots = roots.collect();
            _ = events.send(Event::Planned(Plan { made_for, roots }));
        });
    }

    pub(super) fn adopt(&mut self, mut plan: Plan) {
        for (roots, _) in plan.roots.values_mut() {
            if roots.len() > MOST_ROOTS_OF_A_FILE {
                let live = roots.iter().position(|root| self.specs.contains_key(root));
                *roots = vec![roots.swap_remove(live.unwrap_or(0))];
            }
        }
        (self.plan, self.is_planning) = (plan, false);
    }

    /// Keeps the result of a run, unless a later one has started.
    pub(super) fn accept(&mut self, analysis: Arc<Analysis>) {
        if let Some(spec) = self.specs.get_mut(&analysis.root)
            && (spec.run.as_ref()).is_some_and(|run| Arc::ptr_eq(&run.0, &analysis.inputs))
        {
            spec.last = Some(analysis);
        }
    }

    /// Ends the runs whose files have changed on disk. The next update starts them again.
    pub(super) fn check_disk(&mut self, documents: &Documents) {
        for spec in self.specs.values_mut() {
            let stale = spec.run.take_if(|run| !run.0.agree_with_disk(documents));
            self.has_disk_changed |= stale.is_some();
        }
    }

    pub(super) fn stop(&mut self) {
        self.specs.clear();
    }

    pub(super) fn note_disk_change(&mut self) {
        self.has_disk_changed = true;
    }

    /// A root may turn out not to read the file, whose `include` is turned off. The file then stands alone.
    fn roots_of(&self, path: &Path) -> impl Iterator<Item = &Root> {
        let planned = self.plan.roots.get(path).into_iter();
        planned.flat_map(move |(roots, alone)| {
            let passes_by = |root: &Root| {
                let last = self.specs.get(root).and_then(|spec| spec.last.as_ref());
                last.is_some_and(|last| !last.reads(path) && last.records.errors().is_none())
            };
            (roots.iter()).chain(roots.iter().all(passes_by).then_some(alone))
        })
    }

    /// The analysis that answers for an open file, and whether it is of the present text.
    pub(super) fn of(&self, path: &Path) -> Option<(&Arc<Analysis>, bool)> {
        let own = || (self.roots_of(path)).filter_map(|root| self.specs.get(root));
        let reads = |spec: &&Spec| spec.last.as_ref().is_some_and(|last| last.reads(path));
        let Some(spec) = own().find(reads) else {
            // An error that ends evaluation may come before the file.
            let analysis = own().next()?.fresh().filter(|_| self.is_settled(path))?;
            return Some((analysis, true));
        };
        let is_fresh = !self.needs_plan && spec.fresh().is_some();
        Some((spec.last.as_ref()?, is_fresh))
    }

    /// Whether no run that bears on the file is under way.
    pub(super) fn is_settled(&self, path: &Path) -> bool {
        let mut running = self.specs.values().filter(|spec| spec.fresh().is_none());
        !self.needs_plan
            && (self.roots_of(path)).all(|root| {
                self.specs
                    .get(root)
                    .is_some_and(|spec| spec.fresh().is_some())
            })
            && !running.any(|spec| spec.last.as_ref().is_some_and(|last| last.reads(path)))
    }

    /// Each root that is kept, with its analysis if that is of the present text.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Root, Option<&Arc<Analysis>>)> {
        (self.specs.iter()).map(|(root, spec)| (root, spec.fresh().filter(|_| !self.needs_plan)))
    }
}
