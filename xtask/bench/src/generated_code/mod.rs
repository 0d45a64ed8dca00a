//! Measures the generated code: what it costs rustc, and how fast it looks up and verifies.

// It runs against another generated crate. It is built here too, so that lints see it.
#[expect(dead_code)]
mod lookup;
mod timing;

use std::env;
use std::process::Command;

use anyhow::Result;
use tdgen::Config;
use tdgen_nvptx as generated;
use tdgen_tests::workloads::WORKLOADS;
use tdgen_tests::{Scratch, generate, output, repository, tools};

use crate::Options;
use crate::usage::Usage;

/// Short names, and long ones.
const TABLES: &str = r#"
include "llvm/IR/Intrinsics.td"
include "llvm/TableGen/SearchableTable.td"
include "tdgen/Tables.td"
def Ty : EnumOf<"ValueType"> { let Where = ["isNormalValueType"]; }
def typeBySpelling : LookupOne<Ty, ["LLVMName"]>;
def Builtins : GenericTable { let FilterClass = "ClangBuiltin"; let Fields = ["ClangBuiltinName"]; }
def builtinByName : SearchIndex { let Table = Builtins; let Key = ["ClangBuiltinName"]; }
"#;

/// `cargo check` of the crates for all of LLVM's intrinsics, and for all of RISC-V's instructions.
pub(crate) fn compile(options: &Options) -> Result<()> {
    check("LLVM's intrinsics", &llvm_intrinsics()?)?;
    let Some(source) = &options.llvm_source else {
        println!("cargo check of RISC-V's instructions: not run, since it needs --llvm-source");
        return Ok(());
    };
    let dirs = [source.join("lib/Target/RISCV"), source.join("include")];
    let config = dirs.iter().fold(Config::new(), Config::include_dir);
    let records = config.read(repository().join("tests/specs/tables/riscv-opcodes.td"))?;
    check(
        "RISC-V's instructions, tables, nodes and intrinsics",
        config.generate_rust(&records)?.code(),
    )
}

/// From clean.
fn check(title: &str, code: &str) -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.write("lib.rs", code)?;
    let manifest = format!(
        "package = {{ name = 'intrinsics', edition = '2024' }}\n\
         lib.path = 'lib.rs'\n\
         dependencies.tdgen-runtime.path = {:?}\n\
         [workspace]",
        repository().join("runtime"),
    );
    scratch.write("Cargo.toml", &manifest)?;
    let runs = (0..3).map(|run| {
        let mut cargo = cargo();
        cargo.args([
            "check",
            "--quiet",
            "--offline",
            &format!("--target-dir=target{run}"),
        ]);
        Usage::of(cargo.current_dir(scratch.path()))
    });
    let usage = Usage::median(&runs.collect::<Result<Vec<_>>>()?);
    print_usage(&format!("cargo check of {title}"), usage);
    Ok(())
}

/// `cargo build`, from clean, of `tdgen-nvptx` with its runtime.
pub(crate) fn build() -> Result<()> {
    for profile in ["dev", "release"] {
        let runs = (0..3).map(|_| {
            let scratch = Scratch::new()?;
            let mut cargo = cargo();
            cargo.args(["build", "--quiet", "--offline", "--package=tdgen-nvptx"]);
            cargo.args(["--profile", profile, "--target-dir"]);
            Usage::of(cargo.arg(scratch.path()).current_dir(repository()))
        });
        let usage = Usage::median(&runs.collect::<Result<Vec<_>>>()?);
        print_usage(&format!("cargo build of tdgen-nvptx, {profile}"), usage);
    }
    Ok(())
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn print_usage(what: &str, usage: Usage) {
    let Usage {
        wall_seconds,
        cpu_seconds,
        peak_megabytes,
    } = usage;
    println!("{what}: {wall_seconds:.2} s wall, {cpu_seconds:.2} s CPU, {peak_megabytes:.0} MB");
}

/// `from_name` on all of LLVM's intrinsics.
pub(crate) fn look_up() -> Result<()> {
    let scratch = Scratch::with_opt_level(3)?;
    scratch.library(&llvm_intrinsics()?)?;
    let path = |file| {
        repository()
            .join("xtask/bench/src/generated_code")
            .join(file)
    };
    let program = scratch.program(&format!(
        "use generated; #[path = {:?}] mod lookup; #[path = {:?}] mod timing; fn main() {{ lookup::main() }}",
        path("lookup.rs"),
        path("timing.rs"),
    ))?;
    print!(
        "{}",
        output(Command::new(program).arg(tools::llvm_library()?))?
    );
    Ok(())
}

/// Each kind of lookup by name in a table.
pub(crate) fn look_up_in_tables() -> Result<()> {
    let config = Config::new().include_dir(tools::llvm_include_dir(tools::LLVM)?);
    let scratch = Scratch::with_opt_level(3)?;
    scratch.library(generate(&config.intrinsic_prefix("bpf"), TABLES)?.code())?;
    scratch.write("timing.rs", include_str!("timing.rs"))?;
    let program = [include_str!("table_lookup.rs"), "mod timing;"].concat();
    print!("{}", scratch.run(&program)?);
    Ok(())
}

/// Each kind of verifier in `tdgen-nvptx`.
pub(crate) fn verify() -> Result<()> {
    const CALLS: usize = 20_000;
    for workload in WORKLOADS {
        let mut verify_all =
            || (0..CALLS).for_each(|_| assert_eq!((workload.run)(None), workload.is_valid));
        let [nanoseconds] = timing::nanoseconds_each(CALLS, [&mut verify_all]);
        let verdict = if workload.is_valid {
            "valid"
        } else {
            "invalid"
        };
        println!("{:<32}{verdict:<8}{nanoseconds:>7.1} ns", workload.name);
    }
    Ok(())
}

fn llvm_intrinsics() -> Result<String> {
    let include_dir = tools::llvm_include_dir(tools::LLVM)?;
    let config = Config::new().include_dir(&include_dir);
    let records = config.read(include_dir.join("llvm/IR/Intrinsics.td"))?;
    Ok(config.generate_rust(&records)?.code().to_owned())
}
