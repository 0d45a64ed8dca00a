//! Talks to `tdgen lsp` over the protocol. The conformance suite `editor` does so through Neovim.

mod completion;
mod diagnostics;
mod names;
mod protocol;
mod roots;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tdgen_tests::editor::{Editor, end_of, uri};
use tempfile::TempDir;

/// Under `--max-steps` without a bound, this takes hours, and little memory.
const RUNAWAY: &str = "defvar all = !range(10000);
foreach a = all in foreach b = all in foreach c = all in if !lt(!add(a, b, c), 0) then def;";

/// A workspace, and an editor in it.
struct Session {
    editor: Editor,
    folder: TempDir,
}

impl Session {
    fn new(files: &[(&str, &str)]) -> Result<Self> {
        Self::with(&[], ".", files)
    }

    /// The server starts in the folder of the files, and `workspace` is in that.
    fn with(flags: &[&str], workspace: &str, files: &[(&str, &str)]) -> Result<Self> {
        let folder = TempDir::with_prefix("a é%[1] ")?;
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().context("no folder")?)?;
            fs::write(path, text)?;
        }
        let mut server = server();
        (server.args(flags).current_dir(&folder))
            .env("XDG_CACHE_HOME", folder.path().join(".cache"));
        let workspace = PathBuf::from_iter(folder.path().join(workspace).components());
        let editor = Editor::start(&mut server, Some(&workspace))?;
        Ok(Self { editor, folder })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With its text on disk.
    fn open(&mut self, name: &str) -> Result<()> {
        let path = self.path(name);
        self.editor.open(&path, &fs::read_to_string(&path)?)
    }

    fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.editor.change(&self.path(name), None, text)
    }

    /// Waits until the file has this many, and gives each as `line:column message`, counted from 0.
    fn diagnostics(&mut self, name: &str, count: usize) -> Result<Vec<String>> {
        let all = (self.editor).diagnostics(&self.path(name), |all| all.len() == count)?;
        let brief = |each: &Value| format!("{} {}", start(each), text(&each["message"]));
        Ok(all.iter().map(brief).collect())
    }

    /// The parameters for the place just after `before`, with which the file starts.
    fn after(&self, name: &str, before: &str) -> Value {
        json!({ "textDocument": { "uri": uri(&self.path(name)) }, "position": end_of(before) })
    }

    /// The same for the start of the first `word` in the file on disk.
    fn at(&self, name: &str, word: &str) -> Result<Value> {
        let text = fs::read_to_string(self.path(name))?;
        Ok(self.after(name, text.split_once(word).context("no such word")?.0))
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.editor
            .request(&format!("textDocument/{method}"), params)
    }

    fn hover(&mut self, params: Value) -> Result<String> {
        Ok(text(&self.ask("hover", params)?["contents"]["value"]).to_owned())
    }

    /// Each location as `file:line:column`.
    fn places(&self, locations: &Value) -> Vec<String> {
        let folder = uri(self.folder.path()) + "/";
        let place = |each: &Value| {
            format!(
                "{}:{}",
                text(&each["uri"]).replace(&folder, ""),
                start(each)
            )
        };
        items(locations).map(place).collect()
    }
}

fn server() -> Command {
    let mut server = Command::new(env!("CARGO_BIN_EXE_tdgen-under-test"));
    server.arg("lsp");
    server
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn start(ranged: &Value) -> String {
    let start = &ranged["range"]["start"];
    format!("{}:{}", start["line"], start["character"])
}

/// Applies edits that are each within one line, and in order.
fn edited(original: &str, edits: &Value) -> String {
    let mut lines = Vec::from_iter(
        original
            .split('\n')
            .map(|line| Vec::from_iter(line.encode_utf16())),
    );
    for edit in Vec::from_iter(items(edits)).into_iter().rev() {
        let number = |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
        let columns = number("start", "character")..number("end", "character");
        lines[number("start", "line")].splice(columns, text(&edit["newText"]).encode_utf16());
    }
    Vec::from_iter(lines.iter().map(|line| String::from_utf16_lossy(line))).join("\n")
}
