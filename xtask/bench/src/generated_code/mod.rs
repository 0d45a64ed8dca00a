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
use tdgen_tests::{Scratch, output, repository, tools};

use crate::usage::Usage;

/// `cargo check`, from clean, of the crate for all of LLVM's intrinsics.
pub(crate) fn compile() -> Result<()> {
    let scratch = Scratch::new()?;
    scratch.write("lib.rs", &llvm_intrinsics()?)?;
    let manifest = format!(
        "package = {{ name = 'intrinsics', edition = '2024' }}\n\
         lib.path = 'lib.rs'\n\
         dependencies.tdgen-runtime.path = {:?}\n\
         [workspace]",
        repository().join("runtime"),
    );
    scratch.write("Cargo.toml", &manifest)?;
    let runs = (0..3).map(|run| {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.args([
            "check",
            "--quiet",
            "--offline",
            &format!("--target-dir=target{run}"),
        ]);
        Usage::of(cargo.current_dir(scratch.path()))
    });
    let Usage {
        wall_seconds,
        cpu_seconds,
        peak_megabytes,
    } = Usage::median(&runs.collect::<Result<Vec<_>>>()?);
    println!(
        "cargo check of LLVM's intrinsics: {wall_seconds:.2} s wall, {cpu_seconds:.2} s CPU, {peak_megabytes:.0} MB"
    );
    Ok(())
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
