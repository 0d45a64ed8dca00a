//! Runs the `tdgen` command and `llvm-tblgen` in turn on the same files.

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use tdgen_tests::{Scratch, output, repository, tools};

use crate::Options;
use crate::usage::Usage;

const BACK_ENDS: [&str; 4] = ["NVPTX", "X86", "RISCV", "AMDGPU"];
const INTRINSICS: &str = "llvm/IR/Intrinsics.td";
/// The size of a synthetic spec at 1x.
const BASE_COUNT: usize = 16_000;

pub(crate) fn tdgen() -> Result<PathBuf> {
    build("tdgen")
}

/// Builds the command of a package beside this program, which is a release build.
pub(crate) fn build(package: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    output(
        cargo
            .args(["build", "--release", "--package", package])
            .current_dir(repository()),
    )?;
    Ok(env::current_exe()?.with_file_name(package))
}

fn command(program: &Path, action: &str, file: &Path, include_dirs: &[&Path]) -> Command {
    let mut command = Command::new(program);
    command.arg(action).arg(file).stdout(Stdio::null());
    for dir in include_dirs {
        command.arg("-I").arg(dir);
    }
    command
}

/// Prints a row: the medians of two commands, and those of the second over those of the first.
pub(crate) fn compare(options: &Options, label: &str, mut commands: [Command; 2]) -> Result<f64> {
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..options.runs.get() {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(Usage::of(command)?);
        }
    }
    let [first, second] = runs.map(|runs| Usage::median(&runs));
    let figures = |usage: Usage| {
        [
            usage.wall_seconds * 1e3,
            usage.cpu_seconds * 1e3,
            usage.peak_megabytes,
        ]
    };
    let cells = figures(first)
        .into_iter()
        .zip(figures(second))
        .map(|(a, b)| format!("{a:.0} / {b:.0} = {:.1}x", b / a));
    println!("| {label} | {} |", cells.collect::<Vec<_>>().join(" | "));
    Ok(second.wall_seconds / first.wall_seconds)
}

pub(crate) fn print_header(pair: &str) {
    println!("| {pair} | Wall, ms | CPU, ms | Peak memory, MB |\n|---|---|---|---|");
}

/// `--null-backend` on real files.
pub(crate) fn read(options: &Options) -> Result<()> {
    let (programs, headers) = (
        [tdgen()?, tools::llvm_tool("llvm-tblgen")?],
        tools::llvm_include_dir(tools::LLVM)?,
    );
    let mut inputs = vec![
        (headers.join(INTRINSICS), headers.clone()),
        (headers.join("mlir/Dialect/LLVMIR/NVVMOps.td"), headers),
    ];
    match &options.llvm_source {
        Some(source) => inputs.extend(BACK_ENDS.map(|name| {
            (
                source.join(format!("lib/Target/{name}/{name}.td")),
                source.join("include"),
            )
        })),
        None => println!(
            "not measured, for lack of --llvm-source: {}",
            BACK_ENDS.join(", ")
        ),
    }
    print_header("tdgen / llvm-tblgen");
    let mut product = 1.0;
    for (file, include_dir) in &inputs {
        let include_dirs = [file.parent().unwrap_or(include_dir), include_dir];
        let commands = programs
            .each_ref()
            .map(|program| command(program, "--null-backend", file, &include_dirs));
        product *= compare(
            options,
            &format!("`{}`", file.file_name().unwrap_or_default().display()),
            commands,
        )?;
    }
    println!(
        "geometric mean of the wall time ratios: {:.1}x",
        product.powf(1.0 / inputs.len() as f64)
    );
    Ok(())
}

/// The actions that have output, on LLVM's intrinsics.
pub(crate) fn write(options: &Options) -> Result<()> {
    let (programs, headers) = (
        [tdgen()?, tools::llvm_tool("llvm-tblgen")?],
        tools::llvm_include_dir(tools::LLVM)?,
    );
    print_header("tdgen / llvm-tblgen");
    for actions in [
        ["--print-records"; 2],
        ["--dump-json"; 2],
        ["--gen-rust", "--gen-intrinsic-impl"],
    ] {
        let commands = [0, 1].map(|tool| {
            command(
                &programs[tool],
                actions[tool],
                &headers.join(INTRINSICS),
                &[&headers],
            )
        });
        compare(
            options,
            &format!("`{}` / `{}`", actions[0], actions[1]),
            commands,
        )?;
    }
    Ok(())
}

/// What a synthetic spec starts with, its `n`th item, and what it ends with.
type Synthetic = (&'static str, fn(usize) -> String, &'static str);

const SYNTHETIC_INTRINSICS: Synthetic = (
    "include \"tdgen/Intrinsics.td\"\n",
    |n| {
        let ty = ["i32", "i64", "float", "anyint"][n % 4];
        format!(
            "def int_family{}_op{n}_x : Intrinsic<[llvm_{ty}_ty], [llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<0>>, Range<ArgIndex<0>, 0, {}>]>;",
            n / 100,
            2 + n / 10
        )
    },
    "",
);

const SYNTHETIC_NODES: Synthetic = (
    "include \"tdgen/Nodes.td\"\n",
    |n| {
        format!(
            "def node{n} : SDNode<\"ToyISD::OP{n}\", SDTypeProfile<1, {}, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>, [SDNPHasChain]>;",
            1 + n % 7
        )
    },
    "",
);

const SYNTHETIC_FIELDS: Synthetic = (
    "def Wide {\nint f0 = 0;\n",
    |n| format!("int f{} = !add(f{}, 1);", n + 1, n / 2),
    "}",
);

/// Synthetic specs at 1x and 10x.
pub(crate) fn scale(options: &Options) -> Result<()> {
    let (tdgen, scratch) = (tdgen()?, Scratch::new()?);
    print_header(&format!("{BASE_COUNT} / {}", 10 * BASE_COUNT));
    for (what, action, (start, item, end)) in [
        ("intrinsics", "--gen-rust", SYNTHETIC_INTRINSICS),
        ("nodes", "--gen-rust", SYNTHETIC_NODES),
        ("fields of one def", "--print-records", SYNTHETIC_FIELDS),
    ] {
        let command_for = |count: usize| -> Result<Command> {
            // The text is never in memory, since a child's peak memory starts at that of its parent.
            let path = scratch.path().join(format!("{count}.td"));
            let mut spec = BufWriter::new(File::create(&path)?);
            spec.write_all(start.as_bytes())?;
            (0..count).try_for_each(|n| writeln!(spec, "{}", item(n)))?;
            spec.write_all(end.as_bytes())?;
            spec.flush()?;
            Ok(command(&tdgen, action, &path, &[]))
        };
        compare(
            options,
            &format!("{what}, `{action}`"),
            [command_for(BASE_COUNT)?, command_for(10 * BASE_COUNT)?],
        )?;
    }
    Ok(())
}
