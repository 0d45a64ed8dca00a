//! The options of a run, and the stages in their order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumpalo::Bump;

use crate::diagnostic::{self, Diagnostic, Diagnostics};
use crate::limits::Limit;
use crate::model::{Budget, Model, Selection};
use crate::records::Records;
use crate::source::{Loader, Preprocessor, Provider};
use crate::store::Store;
use crate::text::{SourceFile, SourceMap};
use crate::{emit, eval, output, stack};

/// How to read a spec, and what to generate from it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) include_dirs: Vec<PathBuf>,
    provider: Option<Arc<dyn Provider>>,
    macros: Vec<String>,
    pub(crate) selection: Selection,
    evaluation: eval::Options,
    denies_warnings: bool,
    /// Whether `include` also looks beside the including file, which `llvm-tblgen` does not.
    pub(crate) looks_beside: bool,
}

/// Generated Rust.
#[derive(Clone, Debug)]
pub struct RustSource {
    code: String,
    warnings: Vec<Diagnostic>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            include_dirs: Vec::new(),
            provider: None,
            macros: Vec::new(),
            selection: Selection::default(),
            evaluation: eval::Options::default(),
            denies_warnings: false,
            looks_beside: true,
        }
    }
}

impl Config {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder for `include` to search, as `-I` does. The search goes through the prelude,
    /// the current folder, these folders in order, and the folders of the including files.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Generates only the intrinsics with this `TargetPrefix`, such as `nvvm`, or `""` for the generic ones.
    /// Each call adds a prefix. By default all are generated.
    pub fn intrinsic_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.selection.intrinsic_prefixes.push(prefix.into());
        self
    }

    /// Generates only the nodes of this namespace, such as `NVPTXISD`. Each call adds a namespace.
    /// By default all but `ISD` are generated.
    pub fn sdnode_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.selection.sdnode_namespaces.push(namespace.into());
        self
    }

    /// Whether warnings are errors. By default they are not.
    pub fn deny_warnings(mut self, denies: bool) -> Self {
        self.denies_warnings = denies;
        self
    }

    /// Whether to warn of a template argument that its class or multiclass never uses. By default it does.
    pub fn warn_on_unused_template_args(mut self, warns: bool) -> Self {
        self.evaluation.warns_of_unused_arguments = warns;
        self
    }

    /// Whether to keep where each value came from, for [`Field::origins`](crate::records::Field::origins).
    /// That takes time and memory, so by default it is not kept.
    pub fn track_origins(mut self, tracks: bool) -> Self {
        self.evaluation.tracks_origins = tracks;
        self
    }

    /// For tests, which show that no result depends on the evaluator's caches.
    #[doc(hidden)]
    pub fn without_caches(mut self) -> Self {
        self.evaluation.uses_caches = false;
        self
    }

    /// Reads files through `provider`, keeps a glossary and origins, and ends once `is_cancelled` is set.
    #[cfg(feature = "lsp")]
    pub(crate) fn for_editor(
        mut self,
        provider: Arc<dyn Provider>,
        is_cancelled: Arc<std::sync::atomic::AtomicBool>,
    ) -> Self {
        self.provider = Some(provider);
        self.evaluation.keeps_glossary = true;
        self.evaluation.is_cancelled = Some(is_cancelled);
        self.track_origins(true)
    }

    /// Moves a limit on size.
    pub fn limit(mut self, limit: Limit, value: u64) -> Self {
        self.evaluation.limits.set(limit, value);
        self
    }

    /// Reads and evaluates the spec whose root is the file at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the spec has errors. One run reports all of them.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Records, Diagnostics> {
        self.read_partial(path).into_whole()
    }

    /// Like [`read`](Self::read), but gives what it could make of a spec that has errors, with these in
    /// [`Records::errors`]. A def may then be missing or lack a parent, and a value that could not be
    /// computed is unresolved, and spelled `<error>`.
    pub fn read_partial(&self, path: impl AsRef<Path>) -> Records {
        let path = path.as_ref();
        match self.loader().load(path) {
            Ok(root) => self.evaluate(Arc::unwrap_or_clone(root)),
            Err(error) => {
                let error =
                    Diagnostic::unlocated(format!("cannot read `{}`: {error}", path.display()));
                Records::new(
                    Store::new(false),
                    SourceMap::default(),
                    Vec::new(),
                    Err(error.into()),
                )
            }
        }
    }

    /// Reads and evaluates the spec `text`, which diagnostics will call `name`.
    ///
    /// # Errors
    ///
    /// If the spec has an error.
    pub fn read_source(
        &self,
        name: impl Into<PathBuf>,
        text: impl Into<Vec<u8>>,
    ) -> Result<Records, Diagnostics> {
        self.read_source_partial(name, text).into_whole()
    }

    /// Is to [`read_source`](Self::read_source) what [`read_partial`](Self::read_partial) is to [`read`](Self::read).
    pub fn read_source_partial(
        &self,
        name: impl Into<PathBuf>,
        text: impl Into<Vec<u8>>,
    ) -> Records {
        self.evaluate(SourceFile::new(name.into(), text.into(), false))
    }

    fn loader(&self) -> Loader<'_> {
        Loader::new(&self.include_dirs, self.looks_beside).through(self.provider.as_deref())
    }

    fn evaluate(&self, root: SourceFile) -> Records {
        let mut source = Preprocessor::new(root, self.loader(), &self.macros);
        let (store, faults) = eval::evaluate(&mut source, &self.evaluation);
        let messages = self.judge(
            faults
                .into_iter()
                .map(|fault| fault.locate(&source.map))
                .collect(),
        );
        let absent_files = source.absent_files();
        Records::new(store, source.map, absent_files, messages)
    }

    /// Checks the intrinsics, nodes, instructions and targets among `records`, and generates their Rust.
    ///
    /// # Errors
    ///
    /// If one of them is described wrongly.
    pub fn generate_rust(&self, records: &Records) -> Result<RustSource, Diagnostics> {
        let (code, warnings) = self.emit(records, emit::rust)?;
        Ok(RustSource { code, warnings })
    }

    /// For `cargo xtask codegen`: the path and the text of each file of a crate whose `lib.rs` starts with `root`.
    #[doc(hidden)]
    pub fn generate_crate(
        &self,
        records: &Records,
        root: &str,
    ) -> Result<Vec<(String, String)>, Diagnostics> {
        Ok(self
            .emit(records, |model| emit::crate_files(model, root))?
            .0)
    }

    fn emit<T>(
        &self,
        records: &Records,
        print: impl FnOnce(&Model<'_>) -> Result<T, Diagnostic>,
    ) -> Result<(T, Vec<Diagnostic>), Diagnostics> {
        self.with_model(records, |model, mut warnings| {
            let printed = print(model)?;
            model.budget.check()?;
            warnings.extend(model.rust_names.findings(self.selection.is_whole()));
            Ok((printed, self.judge_model(warnings)?))
        })?
    }

    /// Gives `consume` the model and its warnings, unless it has errors.
    pub(crate) fn with_model<T>(
        &self,
        records: &Records,
        consume: impl FnOnce(&Model<'_>, Vec<Diagnostic>) -> T,
    ) -> Result<T, Diagnostics> {
        records.errors().cloned().map_or(Ok(()), Err)?;
        stack::with_headroom(|| {
            let (arena, mut diagnostics) = (Bump::new(), Vec::new());
            let budget = Budget::new(self.evaluation.limits, records, &arena)
                .until(self.evaluation.is_cancelled.as_deref());
            let model = Model::build(records, &self.selection, &arena, &budget, &mut diagnostics)?;
            Ok(consume(&model, self.judge_model(diagnostics)?))
        })
    }

    fn judge_model(&self, diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Diagnostics> {
        self.judge(diagnostic::capped(diagnostics))
    }

    fn judge(&self, diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Diagnostics> {
        Diagnostics::check(if self.denies_warnings {
            diagnostics.into_iter().map(Diagnostic::denied).collect()
        } else {
            diagnostics
        })
    }
}

impl RustSource {
    /// The text of one file, which works as a `lib.rs`, as a module, and through `include!`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The warnings about what the records describe. Those about the text are in [`Records::warnings`].
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Replaces the file at `path` in one step, unless it already holds this code.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. It is then as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        output::write_if_changed(path.as_ref(), self.code.as_bytes())
    }
}
