//! Has make and ninja read the depfile of a spec whose files have awkward names.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use tdgen_tests::{Scratch, output, tdgen};

use crate::Options;

const NAMES: [&str; 16] = [
    "plain", "a b", "a=b", "a:b", "a;b", "a#b", "a$b", "a%b", "a*b", "a|b", "a'b", "a&b", "a[b]",
    "a(b)", "é", "a\\b",
];

/// The recipe stands in for tdgen, which has written `rule` before.
const MAKEFILE: &str = "OUT:\n\tcp rule out.d && touch OUT && echo >> runs\n-include out.d\n";
const NINJA_FILE: &str = "rule tdgen\n  command = cp rule out.d && touch OUT && echo >> runs\n  depfile = out.d\nDEPS\nbuild OUT: tdgen\n";

pub(crate) fn run(_: &Options) -> Result<()> {
    let tools = [
        ("make", "Makefile", MAKEFILE.to_owned()),
        ("ninja", "build.ninja", NINJA_FILE.replace("DEPS", "")),
        (
            "ninja",
            "build.ninja",
            NINJA_FILE.replace("DEPS", "  deps = gcc"),
        ),
    ];
    for (tool, file, rules) in &tools {
        for name in NAMES {
            try_name(tool, file, rules, name).with_context(|| format!("{tool}, `{name}`"))?;
        }
    }
    println!(
        "make and ninja rebuild just when they must, for {} names",
        NAMES.len()
    );
    Ok(())
}

fn try_name(tool: &str, file: &str, rules: &str, name: &str) -> Result<()> {
    let folder = Scratch::new()?;
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let (root, included) = (path(&format!("{name}.td")), path(name));
    fs::write(&root, format!("include {included:?}"))?;
    fs::write(&included, "")?;
    folder.write(file, &rules.replace("OUT", &path("out")))?;
    let run = tdgen(&[&root, "-o", &path("out"), "-d", &path("rule")], "");
    ensure!(run.status == 0, "{}", run.stderr);
    fs::remove_file(path("out"))?;

    let expect_runs = |count: u64, when: &str| {
        output(Command::new(tool).current_dir(folder.path()))?;
        let runs = fs::metadata(path("runs"))?.len();
        ensure!(runs == count, "{runs} runs {when}, not {count}");
        Ok(())
    };
    let set_time = |file: &str, time| File::open(file)?.set_modified(time);
    expect_runs(1, "at first")?;
    expect_runs(1, "with no change")?;
    for (count, file) in [(2, &root), (3, &included)] {
        set_time(file, SystemTime::now() + Duration::from_secs(60))?;
        expect_runs(count, "after a change")?;
        set_time(file, SystemTime::now() - Duration::from_secs(60))?;
        expect_runs(count, "with no further change")?;
    }
    fs::remove_file(&included)?;
    expect_runs(4, "after a deletion")
}
