//! The example overlay on X86, against what `llc` can select.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tdgen::Config;
use tdgen_tests::{Scratch, output, repository};

use crate::tools::llvm_tool;
use crate::{llvm_source, parallel};

const TARGETS: usize = 200;

/// Each intrinsic, with the length of its vectors.
const CALLS: [(&str, u32); 3] = [
    ("llvm.x86.aesni.aesenc", 2),
    ("llvm.x86.aesni.aesdec.256", 4),
    ("llvm.x86.aesni.aesenclast.512", 8),
];

/// Lists the names to draw from. With arguments, prints for each target whether it has 64 bits,
/// and its verdict on each call.
const DRIVER: &str = r#"
use generated::intrinsics::{Intrinsic, Operand, Scalar, Type};
use generated::targets::{Feature, Processor, Target};

fn main() {
    let targets = Vec::from_iter(std::env::args().skip(1));
    if targets.is_empty() {
        let near = |feature: &&Feature| [Feature::Vaes, Feature::Avx512f, Feature::Aes].iter().any(|key| {
            *feature == key || key.implies().any(|it| it == **feature) || feature.implies().any(|it| it == *key)
        });
        println!("{:?}\n{:?}", Processor::ALL, Feature::ALL);
        println!("{:?}", Vec::from_iter(Feature::ALL.iter().filter(near)));
    }
    for text in targets {
        let target: Target = text.parse().unwrap();
        assert_eq!(target.to_string().parse(), Ok(target));
        print!("{}", target.has(Feature::from_name("64bit").unwrap()));
        for (name, lanes) in CALLS {
            let ty = Type::Vector(lanes, Scalar::Int(64));
            let verdict = Intrinsic::from_name(name).unwrap().verify_for(target, [ty], [Operand::variable(ty); 2]);
            print!(" {}", verdict.is_ok());
        }
        println!();
    }
}
"#;

pub(super) fn run(source: &Path, seed: u64) -> Result<()> {
    let include = llvm_source::include_dirs(source, &source.join("lib/Target/X86/X86.td"));
    let config = Config::new().define("WITH_X86").intrinsic_prefix("x86");
    let config = include.iter().fold(config, Config::include_dir);
    let records = config.read(repository().join("generator/examples/llvm-overlay.td"))?;
    let scratch = Scratch::new()?;
    scratch.library(config.generate_rust(&records)?.code())?;
    let driver = scratch.program(&format!(
        "const CALLS: [(&str, u32); 3] = {CALLS:?};{DRIVER}"
    ))?;

    let targets = draw(&output(&mut Command::new(&driver))?, seed)?;
    let answers = output(Command::new(&driver).args(&targets))?;
    let mut cases = Vec::new();
    for (target, answers) in targets.iter().zip(answers.lines()) {
        let mut answers = answers.split(' ').map(|word| word == "true");
        let has_64_bits = answers.next() == Some(true);
        cases.extend(
            (0..)
                .zip(answers)
                .map(|(call, ours)| (target, has_64_bits, call, ours)),
        );
    }
    ensure!(cases.len() == TARGETS * CALLS.len(), "answers are missing");
    for (call, &(name, lanes)) in CALLS.iter().enumerate() {
        scratch.write(&format!("{call}.ll"), &module(name, lanes))?;
    }
    let theirs = parallel::map(&cases, |&(target, has_64_bits, call, _)| {
        selects(
            &scratch.path().join(format!("{call}.ll")),
            target,
            has_64_bits,
        )
    });
    let mut differences = Vec::new();
    for (&(target, _, call, ours), theirs) in cases.iter().zip(theirs) {
        if theirs? != ours {
            differences.push(format!("{} on {target}: tdgen says {ours}", CALLS[call].0));
        }
    }
    let accepted = cases.iter().filter(|case| case.3).count();
    println!(
        "X86: {TARGETS} targets, {accepted} AES calls accepted and {} refused; {} differences from llc",
        cases.len() - accepted,
        differences.len()
    );
    ensure!(differences.is_empty(), "{differences:#?}");
    Ok(())
}

/// Targets whose names `llc` knows too. Three changes in four are to a feature that bears on AES.
fn draw(lists: &str, seed: u64) -> Result<Vec<String>> {
    let mut help = Command::new(llvm_tool("llc")?);
    let help = help
        .args(["-mtriple=x86_64", "-mcpu=help"])
        .output()?
        .stderr;
    let help = String::from_utf8_lossy(&help);
    let known = Vec::from_iter(
        help.lines()
            .filter_map(|line| line.split_whitespace().next()),
    );
    // The triple sets the mode.
    let is_usable = |name: &&str| known.contains(name) && !name.ends_with("bit-mode");
    let lists = lists
        .lines()
        .map(|list| Vec::from_iter(list.trim_matches(['[', ']']).split(", ").filter(is_usable)));
    let [processors, any, near] = &Vec::from_iter(lists)[..] else {
        anyhow::bail!("expected three lists of names");
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let target = |_| {
        let mut target = (*rng.choice(processors)?).to_owned();
        for _ in 0..rng.usize(1..=5) {
            let features = if rng.u8(..4) == 0 { any } else { near };
            target.extend([if rng.bool() { ",+" } else { ",-" }, rng.choice(features)?]);
        }
        Some(target)
    };
    let targets = (0..TARGETS).map(target).collect::<Option<_>>();
    targets.context("llc knows none of the names")
}

fn module(intrinsic: &str, lanes: u32) -> String {
    let ty = format!("<{lanes} x i64>");
    format!(
        "define void @f(ptr %p) {{
           %a = load {ty}, ptr %p
           %r = call {ty} @{intrinsic}({ty} %a, {ty} %a)
           store {ty} %r, ptr %p
           ret void
         }}"
    )
}

/// It is an error if `llc` fails for another reason than the call.
fn selects(module: &Path, target: &str, has_64_bits: bool) -> Result<bool> {
    let (processor, features) = target.split_once(',').context("no features")?;
    let triple = if has_64_bits { "x86_64" } else { "i686" };
    let run = Command::new("prlimit")
        .arg("--core=0")
        .arg(llvm_tool("llc")?)
        .arg(module)
        .args([format!("-mtriple={triple}"), format!("-mcpu={processor}")])
        .args([&format!("-mattr={features}"), "-o", "-"])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .output()?;
    let log = String::from_utf8_lossy(&run.stderr);
    ensure!(
        run.status.success() || log.contains("Cannot select") || log.contains("Do not know how to"),
        "llc on {target}: {log}"
    );
    Ok(run.status.success())
}
