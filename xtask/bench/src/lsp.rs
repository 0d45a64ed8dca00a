//! Types into a spec through `tdgen lsp`, and waits for its answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tdgen_tests::editor::{Editor, end_of, uri};
use tdgen_tests::repository;

use crate::Options;
use crate::command::tdgen;

const FIRST_EDITS: usize = 10;
/// Every def and class fits here.
const HALF_TYPED: &str = "defvar typed = (";
/// Long enough for all that the server does after it has sent diagnostics.
const REST: Duration = Duration::from_secs(2);

/// A file that is not a root, and what is asked in it.
struct Case {
    label: &'static str,
    workspace: PathBuf,
    file: &'static str,
    /// Hovered over.
    def: &'static str,
    counts_memory: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let program = tdgen()?;
    let mut cases = vec![Case {
        label: "`spec/`",
        workspace: repository().join("spec"),
        file: "instructions/atomics.td",
        def: "Atom",
        counts_memory: true,
    }];
    match &options.llvm_source {
        Some(source) => cases.extend(
            [
                (
                    "NVPTX",
                    "lib/Target/NVPTX/NVPTXInstrInfo.td",
                    "int_nvvm_fabs",
                    true,
                ),
                ("RISCV", "lib/Target/RISCV/RISCVInstrInfo.td", "ADDI", false),
            ]
            .map(|(label, file, def, counts_memory)| Case {
                label,
                workspace: source.clone(),
                file,
                def,
                counts_memory,
            }),
        ),
        None => println!("not measured, for lack of --llvm-source: NVPTX, RISCV"),
    }
    println!(
        "| Median / longest, ms | Opening | An edit's diagnostics | Hover | Completion | MB after {FIRST_EDITS} / {} edits |",
        options.edits
    );
    println!("|---|---|---|---|---|---|");
    (cases.iter()).try_for_each(|case| measure(options, &program, case).context(case.label))
}

/// An open file, in which one line is rewritten.
struct Typist {
    editor: Editor,
    path: PathBuf,
    /// All before that line.
    text: String,
    edit_count: usize,
}

impl Typist {
    fn write(&mut self, line: &str) -> Result<()> {
        let start = end_of(&self.text);
        let end = json!({ "line": start["line"], "character": u32::MAX });
        self.editor.change(&self.path, Some([start, end]), line)
    }

    /// Makes a mistake or mends it, and waits until the diagnostics say so.
    fn edit(&mut self) -> Result<()> {
        self.edit_count += 1;
        let (number, is_wrong) = (self.edit_count, self.edit_count % 2 == 1);
        let value = if is_wrong { "\"text\"" } else { "1" };
        self.write(&format!("def Typed{number} {{ int Value = {value}; }}"))?;
        self.expect_errors(is_wrong.into())
    }

    fn expect_errors(&mut self, count: usize) -> Result<()> {
        let all = self.editor.diagnostics(&self.path, |_| true)?;
        let errors = Vec::from_iter(all.iter().filter(|each| each["severity"] == 1));
        ensure!(
            errors.len() == count,
            "expected {count} errors, found {errors:?}"
        );
        Ok(())
    }

    /// Asks at the end of `line`, and requires an answer with something at `pointer`.
    fn ask(&mut self, method: &str, line: &str, pointer: &str) -> Result<()> {
        let position = end_of(&format!("{}{line}", self.text));
        let params = json!({ "textDocument": { "uri": uri(&self.path) }, "position": position });
        let answer: Value = self.editor.request(method, params)?;
        ensure!(answer.pointer(pointer).is_some(), "{method} gives {answer}");
        Ok(())
    }

    /// What the server holds after this many edits, once it has come to rest.
    fn megabytes_after(&mut self, edits: usize) -> Result<f64> {
        (self.edit_count..edits).try_for_each(|_| self.edit())?;
        thread::sleep(REST);
        let status = fs::read_to_string(format!("/proc/{}/status", self.editor.process.id()))?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kibibytes = resident.context("no VmRSS")?.trim_end_matches("kB");
        Ok(kibibytes.trim().parse::<f64>()? * 1024.0 / 1e6)
    }
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1e3)
}

fn cell(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!(
        "{:.1} / {:.1}",
        times[times.len() / 2],
        times[times.len() - 1]
    )
}

fn measure(options: &Options, program: &Path, case: &Case) -> Result<()> {
    let workspace = case.workspace.canonicalize()?;
    let path = workspace.join(case.file);
    let original = fs::read_to_string(&path)?;
    // The typing stays inside the file's guard.
    let (before, after) = original.split_at(original.rfind("#endif").unwrap_or(original.len()));
    let mut typist = Typist {
        editor: Editor::start(Command::new(program).arg("lsp"), Some(&workspace))?,
        text: before.to_owned(),
        path,
        edit_count: 0,
    };
    let opening = milliseconds(|| {
        typist
            .editor
            .open(&typist.path, &format!("{before}\n{after}"))?;
        typist.expect_errors(0)
    })?;
    let edits = (0..FIRST_EDITS).map(|_| milliseconds(|| typist.edit()));
    let edits = edits.collect::<Result<_>>()?;
    let memory = match case.counts_memory {
        true => {
            let first = typist.megabytes_after(FIRST_EDITS)?;
            format!("{first:.0} / {:.0}", typist.megabytes_after(options.edits)?)
        }
        false => format!("{:.0} / not measured", typist.megabytes_after(FIRST_EDITS)?),
    };

    let (mut hovers, mut completions) = (Vec::new(), Vec::new());
    let usage = format!("defvar typed = {}", case.def);
    for _ in 0..options.runs.get() {
        typist.write(&format!("{usage};"))?;
        typist.expect_errors(0)?;
        thread::sleep(REST / 2);
        hovers.push(milliseconds(|| {
            typist.ask("textDocument/hover", &usage, "/contents")
        })?);
        // As in an editor, the request follows the edit at once, and a new run is under way.
        completions.push(milliseconds(|| {
            typist.write(HALF_TYPED)?;
            typist.ask("textDocument/completion", HALF_TYPED, "/items/100")
        })?);
    }
    let [edits, hovers, completions] = [edits, hovers, completions].map(cell);
    println!(
        "| {} | {opening:.0} | {edits} | {hovers} | {completions} | {memory} |",
        case.label
    );
    Ok(())
}
