//! The command: its formats, its exit status and its files.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";
const CLASH: &str = "st.global.cs.L1::evict_first.b32 [a], 1;";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let kernel = |body| format!("{HEADER}.entry k {{ .reg .b64 a;\n{body}\n}}\n");
        folder.write("legal.ptx", &kernel(CLASH.replace(".L1::evict_first", "")));
        folder.write("hints.ptx", &kernel(CLASH.to_owned()));
        folder.write(
            "faulty.ptx",
            &(kernel(".loc 1 7 2\nbra x;\n.reg .b8 a;".to_owned()) + ".file 1 \"k.cu\""),
        );
        folder.write(
            "later.ptx",
            &kernel("teleport;".to_owned()).replace("8.0", "19.0"),
        );
        folder.write(
            "needy.ptx",
            &kernel("discard.global.L2 [a], 128;".to_owned()),
        );
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The exit status, standard output and standard error. `hints.ptx` is on standard input.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_tdgen-ptx"))
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .stdin(Stdio::from(
                fs::File::open(self.0.path().join("hints.ptx")).unwrap(),
            ))
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), stdout, stderr)
    }
}

fn objects(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_exit_status_tells_the_outcome() {
    let folder = Folder::new();
    assert_eq!(folder.run("legal.ptx"), (0, String::new(), String::new()));
    for (arguments, status, message) in [
        (
            "faulty.ptx legal.ptx",
            1,
            "faulty.ptx: 1 instruction, 2 errors",
        ),
        ("missing.ptx faulty.ptx", 1, "cannot read `missing.ptx`"),
        ("missing.ptx faulty.ptx", 1, "2 errors"),
        ("-", 1, "<stdin>:5:13"),
        (
            "later.ptx --deny-warnings",
            0,
            "1 statement not covered (the first on line 5)",
        ),
        ("needy.ptx --target sm_75", 1, "sm_80"),
        ("faulty.ptx --lowest-target", 1, "2 errors"),
        ("", 2, "Usage"),
        ("legal.ptx --target sm_81", 2, "sm_81"),
        (
            "legal.ptx --target sm_90,ptx70",
            2,
            "ptx70 does not know sm_90",
        ),
        ("legal.ptx --message-format xml", 2, "human, short, json"),
        ("legal.ptx -o out.ptx", 2, "--legalize"),
        ("legal.ptx legal.ptx --legalize", 2, "one file"),
        (
            "legal.ptx --legalize --lowest-target",
            2,
            "cannot be used with",
        ),
    ] {
        let (found, stdout, stderr) = folder.run(arguments);
        assert_eq!((found, &*stdout), (status, ""), "{arguments}");
        assert!(stderr.contains(message), "`{arguments}` prints\n{stderr}");
    }
}

#[test]
fn short_and_json_have_a_line_for_each_finding() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("faulty.ptx later.ptx --message-format short").2,
        "faulty.ptx:6:5: error: `x` is not declared (from k.cu:7:2)\n\
         faulty.ptx:7:10: error: `a` is already declared (from k.cu:7:2)\n\
         later.ptx:5:1: note: 1 statement not covered, from here on\n"
    );
    let found = objects(&folder.run("faulty.ptx --message-format json").2);
    let second = json!({
        "file": "faulty.ptx", "line": 7, "column": 10, "end_line": 7, "end_column": 11,
        "severity": "error", "message": "`a` is already declared", "help": null,
        "related": [{"file": "faulty.ptx", "line": 4, "column": 22, "end_line": 4, "end_column": 23,
                     "message": "the earlier declaration is here"}],
        "source": {"file": "k.cu", "line": 7, "column": 2},
    });
    assert_eq!(found[1..], [second]);

    folder.write(
        "many.ptx",
        &format!("{HEADER}.entry k {{ {} }}", "x;".repeat(1200)),
    );
    assert_eq!(
        folder
            .run("many.ptx --message-format short")
            .2
            .lines()
            .count(),
        1200
    );
    assert!(
        folder
            .run("many.ptx")
            .2
            .contains("1200 errors, of which 1000 are shown")
    );
}

#[test]
fn the_lowest_target_is_one_line_and_json_adds_its_causes() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("needy.ptx --lowest-target"),
        (0, "sm_80,ptx74\n".into(), String::new())
    );
    let (_, stdout, stderr) = folder.run("needy.ptx --lowest-target --message-format json");
    let [processor, version] = &objects(&stderr)[..] else {
        panic!("{stderr}");
    };
    assert_eq!(stdout, "sm_80,ptx74\n");
    assert_eq!(
        [&processor["processor"], &version["version"]],
        ["sm_80", "ptx74"]
    );
    assert_eq!(version["statement"], "discard.global.L2 [a], 128;");
}

#[test]
fn legalize_writes_all_or_nothing() {
    let folder = Folder::new();
    let (legal, hints) = (folder.read("legal.ptx"), folder.read("hints.ptx"));
    let (status, stdout, stderr) = folder.run("- --legalize");
    assert_eq!((status, &stdout), (0, &legal));
    assert!(
        stderr.starts_with("warning: dropped .L1::evict_first"),
        "{stderr}"
    );

    for failing in [
        "faulty.ptx -o hints.ptx",
        "hints.ptx -o hints.ptx --deny-warnings",
        "hints.ptx -o no/out.ptx",
    ] {
        assert_eq!(folder.run(&format!("--legalize {failing}")).0, 1);
        assert_eq!(folder.read("hints.ptx"), hints);
    }
    assert_eq!(folder.run("hints.ptx --legalize -o hints.ptx").0, 0);
    assert_eq!(folder.read("hints.ptx"), legal);
    assert_eq!(
        fs::read_dir(&folder.0).unwrap().count(),
        5,
        "a temporary file is left"
    );
}

#[cfg(unix)]
#[test]
fn a_file_behind_standard_output_is_not_replaced() {
    let folder = Folder::new();
    let script = r#"("$0" legal.ptx --legalize -o /dev/stdout; echo after) > both.txt"#;
    let status = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_tdgen-ptx")])
        .current_dir(&folder.0)
        .status();
    assert!(status.unwrap().success());
    assert_eq!(
        folder.read("both.txt"),
        folder.read("legal.ptx") + "after\n"
    );
}

/// Runs each `$ tdgen-ptx` of the README and the manual on the module that they show.
#[test]
fn the_transcripts_in_the_docs_are_true() {
    let (folder, repository) = (
        Folder::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
    );
    let module = "runtime/ptx/examples/store.ptx";
    fs::create_dir_all(folder.0.path().join("runtime/ptx/examples")).unwrap();
    for name in [module, "store.ptx"] {
        fs::copy(repository.join(module), folder.0.path().join(name)).unwrap();
    }
    let mut count = 0;
    for page in ["README.md", "docs/ptx.md"] {
        let text = fs::read_to_string(repository.join(page)).unwrap();
        let entries = Vec::from_iter(text.split("\n$ tdgen-ptx ").skip(1));
        count += entries.len();
        for entry in entries {
            let entry = entry.split("\n```").next().unwrap();
            let (arguments, expected) = entry.split_once('\n').unwrap_or((entry, ""));
            let (_, stdout, stderr) = folder.run(arguments);
            assert_eq!((stderr + &stdout).trim_end(), expected, "{arguments}");
        }
    }
    assert!(count >= 3, "only {count} commands were found");
}
