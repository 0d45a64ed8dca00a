//! `tdgen fmt`. Each `tests/format/NAME.td` must become `NAME.formatted`.
#![cfg(feature = "cli")]

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tdgen::Config;

use crate::command::Folder;
use crate::{files, printed};

const MUTANTS: u64 = 3000;

/// Standard output, or else standard error.
fn tdgen(arguments: Vec<OsString>, mut stdin: &[u8]) -> Result<Vec<u8>, String> {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    match tdgen::cli::run(arguments, &mut stdin, &mut stdout, &mut stderr) {
        0 => Ok(stdout),
        status => {
            assert_eq!((status, stdout), (1, vec![]));
            Err(String::from_utf8(stderr).unwrap())
        }
    }
}

fn format(text: impl AsRef<[u8]>) -> Result<Vec<u8>, String> {
    let arguments = ["fmt", "--message-format=short", "-"];
    tdgen(arguments.map(Into::into).into(), text.as_ref())
}

fn formatted(text: &str) -> String {
    String::from_utf8(format(text).unwrap()).unwrap()
}

#[test]
fn the_samples_are_formatted_with_any_line_ends() {
    for path in files("format", "td") {
        let input = fs::read_to_string(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("formatted")).unwrap();
        for (mark, end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
            let [input, expected] =
                [&input, &expected].map(|text| mark.to_owned() + &text.replace('\n', end));
            assert_eq!(formatted(&input), expected, "{}", path.display());
            assert_eq!(formatted(&expected), expected, "{}", path.display());
        }
    }
}

#[test]
fn odd_bytes_stay() {
    let input = b"def a:B; // caf\xE9\0\r\n\x0C\ndef\tb{\rstring s=\"\xFF\";\r  \n}  ";
    let expected = b"def a : B; // caf\xE9\0\r\n\x0C\ndef b {\r  string s = \"\xFF\";\r \n}";
    assert_eq!(format(input).unwrap(), expected);
    assert_eq!(formatted(""), "");
}

#[test]
fn what_cannot_be_formatted_is_refused() {
    let deep = |count| "let a = 1 in {\n".repeat(count) + &"}\n".repeat(count);
    for (text, error) in [
        (
            "def a {\n  int x\n}".to_owned(),
            "<stdin>:2:8: error: expected `;`, found `}`",
        ),
        (
            "#ifdef A\n".to_owned(),
            "<stdin>:1:1: error: this conditional has no `#endif`",
        ),
        (
            "d\0e\0f\0".to_owned(),
            "<stdin>:1:1: error: this file is encoded as UTF-16",
        ),
        (
            "def a\n#define{}".to_owned(),
            "error: cannot format `<stdin>`: that would change its tokens",
        ),
        (
            "(".repeat(20_000),
            "<stdin>:1:1: error: expected a statement",
        ),
        (
            deep(4500),
            "error: cannot format `<stdin>`: it would be longer than 16 MiB",
        ),
        (
            " ".repeat(17 << 20),
            "error: cannot format `<stdin>`: it is longer than 16 MiB",
        ),
    ] {
        let message = format(&text).unwrap_err();
        assert!(message.starts_with(error), "{message}");
    }
}

#[test]
fn deep_and_long_statements_take_little_stack_and_time() {
    let deep = |comma: &str| {
        format!(
            "defvar x = {}1{};",
            format!("[0{comma}").repeat(9000),
            "]".repeat(9000)
        )
    };
    assert!(formatted(&deep(",")) == deep(", "));
    let long =
        |comma: &str| format!("def a : A<[{}0]>;\n", format!("1{comma}").repeat(50_000)).repeat(2);
    assert!(formatted(&long(",")) == long(", "));
}

/// Changes the white space of `text`, and now and then something else.
fn mutant(text: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let spaces = [
        " ",
        "  ",
        "     ",
        "\t",
        "\n",
        "\n",
        "\n   ",
        "\r",
        "\r\n",
        "",
        " // c\n",
        "/* c */",
        "/*\n*/",
        "\x0C",
        "\n#define M\n",
    ];
    let (rarity, drops_indents) = (rng.usize(3..60), rng.u8(..5) == 0);
    let mut mutant = Vec::new();
    for &byte in text {
        match byte {
            b' ' if drops_indents && mutant.ends_with(b"\n") => {}
            b' ' | b'\n' if rng.usize(..rarity) == 0 => {
                mutant.extend(rng.choice(spaces).unwrap().bytes());
                mutant.push(byte);
            }
            _ if rng.usize(..4 * text.len()) == 0 => mutant.push(rng.u8(..)),
            _ => mutant.push(byte),
        }
    }
    mutant
}

#[test]
fn mutants_keep_their_text_and_records_and_are_formatted_at_once() {
    let paths = [
        files("format", "td"),
        files("format", "formatted"),
        files("language", "td"),
    ];
    let samples =
        paths.map(|paths| Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap())));
    let visible =
        |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|byte| !b" \t".contains(byte)));
    let (mut accepted, mut evaluated) = (0, 0);
    for seed in 0..MUTANTS {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sample = rng.choice(&samples[seed as usize % 3]).unwrap();
        let before = mutant(sample, &mut rng);
        let (shown, records) = (
            String::from_utf8_lossy(&before),
            printed(&Config::new(), &*before).ok(),
        );
        let after = match format(&before) {
            Ok(after) => after,
            Err(error) => {
                assert!(
                    records.is_none() && error.starts_with("<stdin>:"),
                    "{error}\n{shown}"
                );
                continue;
            }
        };
        assert!(visible(&after) == visible(&before), "seed {seed}:\n{shown}");
        assert!(format(&after).unwrap() == after, "seed {seed}:\n{shown}");
        assert!(
            printed(&Config::new(), after).ok() == records,
            "seed {seed}:\n{shown}"
        );
        accepted += 1;
        evaluated += u64::from(records.is_some());
    }
    assert!(
        accepted > MUTANTS / 3 && evaluated > MUTANTS / 20,
        "{accepted}, {evaluated}"
    );
}

#[test]
fn each_file_is_replaced_or_left_alone() {
    let folder = Folder::with(&[
        ("bad.td", "def  a"),
        ("good.td", "def a;\n"),
        ("untidy.td", "\ndef a:B;\n"),
    ]);
    let good = File::options()
        .write(true)
        .open(folder.0.path().join("good.td"))
        .unwrap();
    good.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let run = |arguments: &str| {
        let (status, stdout, stderr) =
            folder.run(&format!("fmt --message-format short {arguments}"), "");
        let places = stderr.lines().map(|line| line.split(": ").next().unwrap());
        (status, stdout + &Vec::from_iter(places).join(" "))
    };
    assert_eq!(
        run("--check good.td untidy.td"),
        (1, "untidy.td:2:6".into())
    );
    assert_eq!(folder.read("untidy.td"), "\ndef a:B;\n");
    assert_eq!(
        run("bad.td absent.td . good.td untidy.td"),
        (1, "bad.td:1:7 error error".into())
    );
    assert_eq!(folder.read("bad.td"), "def  a");
    assert_eq!(folder.read("untidy.td"), "\ndef a : B;\n");
    let time = fs::metadata(folder.0.path().join("good.td"))
        .unwrap()
        .modified();
    assert_eq!(time.unwrap(), SystemTime::UNIX_EPOCH);
    assert_eq!(run("--check good.td untidy.td"), (0, String::new()));
    assert_eq!(run("- -").0, 2);
}

fn specs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| {
        if path.is_dir() {
            specs_in(&path)
        } else {
            vec![path]
        }
    });
    all.filter(|path| path.extension().is_some_and(|own| own == "td"))
        .collect()
}

#[test]
fn our_own_files_are_formatted() {
    let folders =
        ["prelude", "../spec"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    for folder in folders {
        let paths = specs_in(&folder).into_iter().map(Into::into);
        let arguments = ["fmt", "--check"]
            .map(OsString::from)
            .into_iter()
            .chain(paths);
        tdgen(arguments.collect(), b"").unwrap_or_else(|errors| panic!("{errors}"));
    }
}

#[test]
fn bash_completes_commands_and_flags() {
    let folder = Folder::with(&[]);
    let (_, script, _) = folder.run("completions bash", "");
    for (words, expected) in [("tdgen fm", "fmt\n"), ("tdgen fmt --ch", "--check\n")] {
        let last = words.matches(' ').count();
        let trial = format!(
            "{script}\nCOMP_WORDS=({words}); COMP_CWORD={last}\n\
             _tdgen tdgen ${{COMP_WORDS[{last}]}} ${{COMP_WORDS[{last} - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        let output = std::process::Command::new("bash")
            .args(["-c", &trial])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }
}
