//! One run over one root, and what is kept of it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::documents::Documents;
use super::inputs::Inputs;
use super::workspace::Root;
use super::{Event, contained, in_background, paths, tidily};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::emit::describe::{Describer, Description, may_describe};
use crate::model::Model;
use crate::records::{Record, Records};
use crate::store::Store;
use crate::store::glossary::Glossary;
use crate::text::{SourceFile, SourceMap};

/// Printing the Rust takes as long as all else and seldom finds anything, so it waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(300);
/// How long a hover waits for a model that is still being built.
const WAIT_FOR_WORDS: Duration = Duration::from_secs(1);

/// The name of a def, and where its description goes.
type Question = (String, Sender<Option<Description>>);

pub(super) struct Analysis {
    pub(super) root: Root,
    /// Those of the command line too.
    pub(super) include_dirs: Vec<PathBuf>,
    pub(super) inputs: Arc<Inputs>,
    pub(super) records: Arc<Records>,
    /// The real path of each file, by the path under which it was found.
    real_paths: FxHashMap<PathBuf, PathBuf>,
    /// The text of each file and the first position of each of its inclusions, by its real path.
    files: FxHashMap<PathBuf, (Arc<SourceFile>, Vec<u32>)>,
    /// What the back ends find in the model, and later in printing it too.
    checked: OnceLock<Vec<Diagnostic>>,
    printed: OnceLock<Vec<Diagnostic>>,
    /// The model borrows the records, so it stays on the thread of the run, which ends when this is dropped.
    questions: Sender<Question>,
}

impl Analysis {
    pub(super) fn store(&self) -> &Store {
        self.records.parts().0
    }

    pub(super) fn map(&self) -> &SourceMap {
        self.records.parts().1
    }

    pub(super) fn glossary(&self) -> &Glossary {
        &self.store().glossary
    }

    pub(super) fn real_path<'a>(&'a self, file: &'a SourceFile) -> &'a Path {
        self.real_paths.get(&file.path).unwrap_or(&file.path)
    }

    pub(super) fn reads(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub(super) fn text(&self, path: &Path) -> Option<&SourceFile> {
        Some(&self.files.get(path)?.0)
    }

    /// The position of a byte of a file, in each of its inclusions.
    pub(super) fn positions<'a>(
        &'a self,
        path: &Path,
        offset: usize,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let file = self.files.get(path);
        let starts = file.filter(|file| offset <= file.0.text.len()).into_iter();
        (starts.flat_map(|file| &file.1)).map(move |start| start + offset as u32)
    }

    pub(super) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let errors = self.records.errors();
        let warnings = self
            .records
            .warnings()
            .iter()
            .filter(move |_| errors.is_none());
        let of_back_ends = self.printed.get().or(self.checked.get());
        (errors.into_iter().flat_map(Diagnostics::iter))
            .chain(warnings)
            .chain(of_back_ends.into_iter().flatten())
    }

    pub(super) fn describe(&self, def: Record) -> Option<Description> {
        let (sender, answer) = may_describe(def).then(mpsc::channel)?;
        self.questions.send((def.name().to_owned(), sender)).ok()?;
        answer.recv_timeout(WAIT_FOR_WORDS).ok()?
    }
}

/// A run that has not started.
pub(super) struct Job {
    config: Config,
    root: Root,
    pub(super) inputs: Arc<Inputs>,
    is_cancelled: Arc<AtomicBool>,
}

impl Job {
    pub(super) fn new(
        config: &Config,
        root: Root,
        documents: &Documents,
        is_cancelled: &Arc<AtomicBool>,
    ) -> Self {
        let inputs = Inputs::new(documents);
        let config = (root.include_dirs.iter()).fold(config.clone(), Config::include_dir);
        Self {
            config: config.for_editor(inputs.clone(), Arc::clone(is_cancelled)),
            root,
            inputs,
            is_cancelled: Arc::clone(is_cancelled),
        }
    }

    /// Without the back ends.
    pub(super) fn evaluate(&self) -> Arc<Analysis> {
        self.analyse(mpsc::channel().0)
    }

    fn analyse(&self, questions: Sender<Question>) -> Arc<Analysis> {
        let (config, path) = (&self.config, &self.root.path);
        let (records, checked) = match contained(|| config.read_partial(path)) {
            Some(records) => (records, OnceLock::new()),
            None => (config.read_source_partial(path, ""), bug().into()),
        };
        let mut real_paths: FxHashMap<_, _> = self.inputs.real_paths();
        let mut files = FxHashMap::default();
        for (start, file, _) in records.parts().1.inclusions() {
            let embedded = || paths::PRELUDE_FOLDER.join(&file.path);
            let real = real_paths.entry(file.path.clone()).or_insert_with(embedded);
            let unseen = || (Arc::clone(file), Vec::new());
            (files.entry(real.clone()).or_insert_with(unseen).1).push(start);
        }
        Arc::new(Analysis {
            root: self.root.clone(),
            include_dirs: config.include_dirs.clone(),
            inputs: Arc::clone(&self.inputs),
            records: Arc::new(records),
            real_paths,
            files,
            checked,
            printed: OnceLock::new(),
            questions,
        })
    }

    /// Sends the analysis as soon as it has its diagnostics, and then describes defs for as long as it lives.
    pub(super) fn run(self, events: &Sender<Event>) {
        let (sender, questions) = mpsc::channel();
        let analysis = self.analyse(sender);
        let records = Arc::clone(&analysis.records);
        // LLVM's own files are written for other back ends, whose rules are not these.
        let uses_prelude = analysis.map().files().any(|file| !file.is_on_disk);
        let is_checked = uses_prelude || !self.config.selection.is_whole();
        let (weak, mut unsent) = (Arc::downgrade(&analysis), Some(analysis));
        let mut send = |findings: Vec<Diagnostic>| {
            if let Some(analysis) = unsent.take() {
                _ = analysis.checked.set(findings);
                _ = events.send(Event::Analysed(analysis));
            }
        };
        if !is_checked || records.errors().is_some() {
            send(Vec::new());
        }
        let serve = |model: &Model<'_>, warnings| {
            send(warnings);
            if is_checked {
                self.print_later(weak, events.clone());
            }
            answer(&questions, model, &records);
        };
        match contained(|| self.config.with_model(&records, serve)) {
            Some(Ok(())) => {}
            Some(Err(errors)) => send(errors.iter().cloned().collect()),
            None => send(bug()),
        }
        // Freeing the records takes a while, so this thread is the last to hold them.
        questions.into_iter().for_each(drop);
    }

    fn print_later(&self, analysis: Weak<Analysis>, events: Sender<Event>) {
        let (config, is_cancelled) = (self.config.clone(), Arc::clone(&self.is_cancelled));
        in_background(tidily(move || {
            thread::sleep(PAUSE);
            let Some(analysis) = analysis.upgrade() else {
                return;
            };
            let findings = match contained(|| config.generate_rust(&analysis.records)) {
                _ if is_cancelled.load(Ordering::Relaxed) => return,
                Some(Ok(rust)) => rust.warnings().to_vec(),
                Some(Err(errors)) => errors.iter().cloned().collect(),
                None => bug(),
            };
            _ = analysis.printed.set(findings);
            _ = events.send(Event::Amended);
        }));
    }
}

fn answer(questions: &Receiver<Question>, model: &Model<'_>, records: &Records) {
    let describer = Describer::new(model);
    for (name, asker) in questions {
        _ = asker.send(records.def(&name).and_then(|def| describer.describe(def)));
    }
}

fn bug() -> Vec<Diagnostic> {
    let error = Diagnostic::unlocated("tdgen has failed on this spec");
    vec![error.with_note("this is a bug in tdgen, not in the spec")]
}
