//! Puts one slip into a call of a valid module. If `opt` then refuses it, tdgen must point at that line alone.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::{Findings, Opt, Spec, expect_none, read, split_list, write_all};

const SLIPS: usize = 300;
const SLIPS_IN_FULL: usize = 5000;
const LARGEST_MODULE: usize = 100_000;

/// The messages in which LLVM rejects a call by its declaration or its tables, and not in hand-written C++.
const ABOUT_THE_SIGNATURE: &[&str] = &[
    "Intrinsic called with incompatible signature",
    "invalid intrinsic signature",
    "unknown intrinsic",
    "immarg operand has non-immediate parameter",
    "immarg value ",
];

/// LLVM accepts any operands of these: it drops broken debug information, and upgrades the old name to a call without any.
const DROPPED_UNCHECKED: &[&str] = &["@llvm.dbg.", "@llvm.thread.pointer("];

struct Slip {
    /// The test that it is in.
    test: usize,
    line: usize,
    call: String,
}

/// `clean` are the findings in `tests` as they are.
pub(super) fn run(
    opt: &Opt,
    spec: &Spec,
    tests: &[PathBuf],
    clean: &Findings,
    is_full: bool,
    rng: &mut Rng,
) -> Result<()> {
    let wanted = if is_full { SLIPS_IN_FULL } else { SLIPS };
    let (mut slips, mut modules, mut is_valid) = (Vec::new(), Vec::new(), BTreeMap::new());
    for test in (0..tests.len()).cycle().take(100 * wanted) {
        if slips.len() == wanted {
            break;
        }
        // With a warning or a call that is not covered, there are lines on which tdgen has no verdict.
        let is_judged = |severity| severity == "note" && spec.prefix != "@llvm.";
        if !clean
            .of(&tests[test])
            .iter()
            .all(|finding| is_judged(finding.severity.as_str()))
        {
            continue;
        }
        let text = read(&tests[test])?;
        let mut lines: Vec<&str> = text.lines().collect();
        let calls =
            (0..lines.len()).filter_map(|line| Some((line, Call::find(lines[line], spec.prefix)?)));
        let Some((line, call)) = rng
            .choice(Vec::from_iter(calls))
            .filter(|_| text.len() < LARGEST_MODULE)
        else {
            continue;
        };
        if let Entry::Vacant(unknown) = is_valid.entry(test) {
            unknown.insert(opt.read(&tests[test])?.is_ok());
        }
        if let Some(call) = call.with_slip(spec.prefix, rng).filter(|_| is_valid[&test]) {
            lines[line] = &call;
            modules.push(lines.join("\n"));
            slips.push(Slip {
                test,
                line: line + 1,
                call,
            });
        }
    }
    let folder = tempfile::tempdir()?;
    let modules = write_all(folder.path(), modules)?;
    let findings = spec.check(&modules)?;
    let (mut classes, mut differences) = (BTreeMap::<_, usize>::new(), Vec::new());
    for ((slip, module), verdict) in slips.iter().zip(&modules).zip(opt.read_all(&modules)?) {
        let lines = Vec::from_iter(findings.errors(module).map(|error| error.line));
        let is_certain = |message: &str| {
            ABOUT_THE_SIGNATURE
                .iter()
                .any(|words| message.contains(words))
        };
        let class = match (&verdict, &lines[..]) {
            (Err(_), &[line]) if line == slip.line => FOUND,
            (Ok(_), []) => "that both accept",
            (Ok(_), &[line]) if line == slip.line && spec.prefix != "@llvm." => {
                "that only the spec's own rules refuse"
            }
            (Err(message), []) if !is_certain(message) => {
                "that only LLVM refuses, in hand-written C++ or by crashing"
            }
            _ => {
                let (test, theirs) = (tests[slip.test].display(), verdict.err());
                differences.push(format!(
                    "{test}:{}: {}\n    errors on {lines:?}; opt: {theirs:?}",
                    slip.line, slip.call
                ));
                continue;
            }
        };
        *classes.entry(class).or_default() += 1;
    }
    println!("{:>8} slips in them", slips.len());
    for (class, count) in &classes {
        println!("{count:>8} {class}");
    }
    expect_none(
        "that are missed, misplaced or wrongly refused",
        &differences,
    )?;
    ensure!(
        classes.get(FOUND).is_some_and(|&found| found > wanted / 3),
        "too few slips are errors"
    );
    Ok(())
}

const FOUND: &str = "that both refuse, and tdgen at that line alone";

/// A call that stands on one line.
struct Call<'t> {
    /// Up to the end of the name.
    head: &'t str,
    operands: Vec<&'t str>,
    tail: &'t str,
}

impl<'t> Call<'t> {
    fn find(line: &'t str, prefix: &str) -> Option<Self> {
        let line = line.split(';').next()?;
        let name = line
            .find(prefix)
            .filter(|&name| line[..name].contains("call ") && !line[..name].contains('@'))?;
        let open = name + line[name..].find('(')?;
        let mut depth = 0;
        let length = line[open..].find(|next| {
            depth += i32::from(next == '(') - i32::from(next == ')');
            depth == 0
        })?;
        let is_dropped = DROPPED_UNCHECKED.iter().any(|name| line.contains(name));
        (!is_dropped).then(|| Self {
            head: &line[..open],
            operands: split_list(&line[open + 1..open + length]),
            tail: &line[open + length + 1..],
        })
    }

    fn with_slip(&self, prefix: &str, rng: &mut Rng) -> Option<String> {
        let mut head = self.head.to_owned();
        let mut operands = Vec::from_iter(self.operands.iter().map(|&operand| operand.to_owned()));
        let chosen = rng.choice(0..operands.len());
        let is_number =
            |operand: &&mut String| operand.starts_with('i') && !operand.contains(['%', '(']);
        match rng.u8(..6) {
            0 => drop(operands.remove(chosen?)),
            1 => operands.push("i32 0".to_owned()),
            2 => {
                operands[chosen?] =
                    (*rng.choice(&["i16 1", "double 1.0", "ptr null", "<3 x i8> poison"])?)
                        .to_owned()
            }
            3 => head = head.replacen(prefix, &format!("{prefix}q"), 1),
            _ => {
                let operand = rng.choice(Vec::from_iter(operands.iter_mut().filter(is_number)))?;
                *operand = format!(
                    "{} {}",
                    operand.split(' ').next()?,
                    rng.choice(["poison", "-1", "77"])?
                );
            }
        }
        Some(format!("{head}({}){}", operands.join(", "), self.tail))
    }
}
