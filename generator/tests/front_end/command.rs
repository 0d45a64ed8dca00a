//! The `tdgen` binary.
#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::SystemTime;

use tempfile::TempDir;

const ONE_DEF: &str =
    "------------- Classes -----------------\n------------- Defs -----------------\ndef d {\n}\n";

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// The exit status, standard output and standard error.
    pub(crate) fn run(&self, arguments: &str, stdin: &str) -> (i32, String, String) {
        let mut child = self.command(arguments).spawn().unwrap();
        // The command may end without reading.
        _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn flags_are_spelled_as_in_llvm() {
    let folder = Folder::with(&[
        ("a.td", "include \"b.td\""),
        ("inc/b.td", "#ifdef ON\ndef d;\n#endif"),
        ("flags", "\u{FEFF}-I 'inc'\r\n-DON\r\n"),
    ]);
    for arguments in [
        "a.td -I inc -D ON",
        "-Iinc -DON a.td -print-records",
        "-I=inc -D=ON a.td --print-records -o -",
        "--I inc --D=ON a.td --dump-json --print-records -write-if-changed=true -no-warn-on-unused-template-args",
        "-Inowhere -Iinc -DON -",
        "-Iinc -DON",
        "@flags a.td --long-string-literals=0 -omit-comments --color=false",
    ] {
        assert_eq!(
            folder.run(arguments, "include \"a.td\""),
            (0, ONE_DEF.to_owned(), String::new()),
            "{arguments}"
        );
    }
    assert_eq!(
        folder.run("-null-backend", "def d;"),
        (0, String::new(), String::new())
    );
    assert!(
        folder
            .run("-dump-json", "def d;")
            .1
            .contains("\"!locs\":[\"<stdin>:1\"]")
    );
}

#[test]
fn the_exit_status_tells_a_bad_spec_from_bad_usage() {
    let folder = Folder::with(&[("a.td", "def d;"), ("cycle", "@cycle")]);
    for (arguments, status, message) in [
        ("missing.td", 1, "error: cannot read `missing.td`"),
        (
            "a.td -o nowhere/out",
            1,
            "error: cannot write `nowhere/out`",
        ),
        (
            "--deny-warnings",
            1,
            "error: unused template argument: C:n\n --> <stdin>:1:13",
        ),
        ("a.td --max-defs 0", 1, "raise the limit with `--max-defs`"),
        ("a.td -dump-jsno", 2, "--dump-json"),
        ("a.td -D A=1", 2, "a macro has only a name"),
        ("a.td -d deps", 2, "-o <OUT>"),
        ("a.td -o a.td", 2, "`a.td` is a file of the spec"),
        ("a.td -o new -d ./new", 2, "both the output and the depfile"),
        ("a.td b.td", 2, "one file only, and `b.td` is a second"),
        ("a.td -gen-instr-info", 2, "no back end `--gen-instr-info`"),
        ("a.td --gen-rst", 2, "'--gen-rust'"),
        ("@cycle", 2, "`@cycle` names itself"),
        ("check", 2, "<FILE>"),
    ] {
        let (actual, stdout, stderr) = folder.run(arguments, "class C<int n>;");
        assert_eq!((actual, stdout.as_str()), (status, ""), "{arguments}");
        assert!(
            stderr.contains(message) && !stderr.contains('\x1B'),
            "{arguments}: {stderr}"
        );
    }
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = Folder::with(&[("out", "old")]);
    assert_eq!(folder.run("-o out -d deps", "def d; def d;").0, 1);
    assert_eq!(folder.run("-o out -d nowhere/deps", "def d;").0, 1);
    assert_eq!(
        (
            folder.read("out").as_str(),
            fs::read_dir(folder.0.path()).unwrap().count()
        ),
        ("old", 1)
    );
}

#[test]
fn write_if_changed_keeps_the_time_of_an_equal_file() {
    let folder = Folder::with(&[("out", ONE_DEF)]);
    let open = || {
        File::options()
            .append(true)
            .open(folder.0.path().join("out"))
            .unwrap()
    };
    for (arguments, spec, is_kept) in [
        ("--write-if-changed", "def d;", true),
        ("", "def d;", false),
        ("--write-if-changed", "def e;", false),
    ] {
        open().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(folder.run(&format!("-o out {arguments}"), spec).0, 0);
        assert_eq!(
            open().metadata().unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH,
            is_kept
        );
    }
    assert!(folder.read("out").contains("def e"));

    // Not even a temporary file is made.
    #[cfg(unix)]
    {
        let dir = File::open(folder.0.path()).unwrap();
        dir.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(folder.run("-o out --write-if-changed", "def e;").0, 0);
        assert_eq!(
            dir.metadata().unwrap().modified().unwrap(),
            SystemTime::UNIX_EPOCH
        );
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real", "old")]);
    let (real, link) = (folder.0.path().join("real"), folder.0.path().join("link"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();
    assert_eq!(folder.run("-o link", "def d;").0, 0);
    assert!(link.is_symlink() && folder.read("real") == ONE_DEF);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.run("-o /dev/stdout", "def d;").1, ONE_DEF);
}

#[test]
fn the_depfile_lists_the_files_on_disk() {
    let spec =
        "include \"z.td\" include \"my file.td\" include \"z.td\" include \"tdgen/Targets.td\"";
    let folder = Folder::with(&[("a.td", spec), ("z.td", ""), ("my file.td", "")]);
    assert_eq!(folder.run("a.td -o out -d deps", "").0, 0);
    assert_eq!(
        folder.read("deps"),
        "out: a.td my\\ file.td z.td\nmy\\ file.td:\nz.td:\n"
    );
}

#[test]
fn colour_can_be_asked_for() {
    assert!(Folder::with(&[]).run("--color", "def").2.contains('\x1B'));
}

#[test]
fn a_file_that_is_included_twice_is_named_as_the_cause() {
    for text in [
        "class C { int x; }",
        "def d;",
        "multiclass M { def x; }",
        "defvar v = 1;",
    ] {
        let (status, _, stderr) =
            Folder::with(&[("b.td", text)]).run("", "include \"b.td\"\ninclude \"./b.td\"");
        assert!(
            status == 1 && stderr.contains("is already defined: its file is included twice"),
            "{stderr}"
        );
        assert!(
            stderr.contains("<stdin>:1:9") && stderr.contains("<stdin>:2:9"),
            "{stderr}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_shell_may_redirect_files_and_limit_memory() {
    let large = "foreach i = 0...60000 in def d#i { list<int> l = [i]; }";
    let folder = Folder::with(&[("a.td", "def d;"), ("large.td", large)]);
    let shell = |script| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tdgen")]);
        shell
            .current_dir(folder.0.path())
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(
        shell("(echo before; $0 a.td -o /dev/stdout; echo after) > out"),
        Some(0)
    );
    assert_eq!(folder.read("out"), format!("before\n{ONE_DEF}after\n"));
    assert_eq!(shell("$0 -o a.td < a.td"), Some(2));
    assert_eq!(folder.read("a.td"), "def d;");
    assert_eq!(
        shell("ulimit -v 120000; $0 large.td --null-backend"),
        Some(0)
    );
}

#[test]
fn only_a_spec_for_tdgen_finds_files_beside_it() {
    let folder = Folder::with(&[("spec/a.td", "include \"b.td\""), ("spec/b.td", "")]);
    let (status, _, stderr) = folder.run("spec/a.td", "");
    assert!(status == 1 && stderr.contains("pass `-I spec`"), "{stderr}");
    assert_eq!(folder.run("spec/a.td --gen-rust", "").0, 0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("a.td", "foreach i = 0...20000 in def d#i;")]);
    for action in ["--print-records", "--dump-json"] {
        let mut child = folder.command(&format!("a.td {action}")).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

const ONE_INTRINSIC: &str = "include \"tdgen/Intrinsics.td\" def int_a : Intrinsic<[]>;";

#[test]
fn a_rejected_query_counts_though_nobody_reads_the_answers() {
    let valid = "call void @llvm.a()\n".repeat(5000);
    let late_fault = valid.clone() + "call i8 @llvm.a()";
    let folder = Folder::with(&[("a.td", ONE_INTRINSIC)]);
    for (queries, status) in [("nonesuch", 1), (&late_fault, 1), (&valid, 0)] {
        let mut child = folder.command("check a.td").spawn().unwrap();
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(queries.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(status), Vec::new())
        );
    }
}

#[test]
fn queries_have_any_line_end_and_utf_16_is_refused_by_name() {
    let folder = Folder::with(&[("a.td", ONE_INTRINSIC)]);
    let queries = "; a comment\ncall void @llvm.a()\ncall void @llvm.a()\n";
    for end in ["\r", "\r\n"] {
        let (status, answers, _) = folder.run("check a.td", &queries.replace('\n', end));
        assert_eq!((status, answers.as_str()), (0, "ok llvm.a\nok llvm.a\n"));
    }
    let wide = String::from_iter(queries.chars().flat_map(|letter| [letter, '\0']));
    let message =
        "error: cannot read standard input: it is encoded as UTF-16; save it as UTF-8\n\n";
    assert_eq!(
        folder.run("check a.td", &wide),
        (1, String::new(), message.to_owned())
    );
}

#[test]
fn help_version_and_the_prelude_are_at_hand() {
    let folder = Folder::with(&[]);
    assert!(folder.run("--help", "").1.contains("Examples:\n  tdgen "));
    assert!(
        folder
            .run("check -help", "")
            .1
            .contains("Examples:\n  tdgen check ")
    );
    assert_eq!(
        folder.run("-version", "").1,
        format!("tdgen {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert_eq!(folder.run("--write-prelude include", "").0, 0);
    assert_eq!(
        folder.read("include/tdgen/Intrinsics.td"),
        include_str!("../../prelude/tdgen/Intrinsics.td")
    );
}
