//! PTX modules for the tests, the conformance suite and the benchmark of `tdgen-ptx`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail};
use tdgen_nvptx::targets::{Processor, Target, Version};

use crate::{Scratch, files_in, output, repository, tools};

const REGISTERS: &str = ".reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<8>; .reg .b64 %rd<8>; \
                         .reg .f32 %f<8>; .reg .f64 %fd<4>;";

/// A small module, with what `tdgen-ptx` must find in it. `tests/data/ptx/README.md` has the format.
pub struct Case {
    /// Its line in the file of cases.
    pub written: String,
    /// The whole module.
    pub module: String,
    /// Each as `LINE: error: MESSAGE`.
    pub findings: Vec<String>,
    /// What ptxas says, if that is not the lines of the errors.
    pub ptxas: Option<String>,
}

/// The cases of every file.
pub fn cases() -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for path in files_in(&repository().join("tests/data/ptx"), "txt")? {
        for line in fs::read_to_string(path)?.lines() {
            match (line.strip_prefix("  "), cases.last_mut()) {
                _ if line.is_empty() || line.starts_with("//") => {}
                (Some(expected), Some(case)) => match expected.strip_prefix("ptxas: ") {
                    Some(verdict) => case.ptxas = Some(verdict.to_owned()),
                    None => case.findings.push(expected.to_owned()),
                },
                _ => cases.push(Case {
                    written: line.to_owned(),
                    module: module_of(line).with_context(|| format!("in the case `{line}`"))?,
                    findings: Vec::new(),
                    ptxas: None,
                }),
            }
        }
    }
    Ok(cases)
}

fn module_of(case: &str) -> Result<String> {
    let (head, text) = case.split_once(": ").context("it has no colon")?;
    let text = text.replace("\\n", "\n");
    let (kind, target) = head.split_once(' ').unwrap_or((head, "sm_90 9.0"));
    let (processor, version) = target.split_once(' ').context("it has no version")?;
    let header = format!(".version {version} .target {processor} .address_size 64\n");
    let (before, body) = text.split_once(" ## ").unwrap_or(("", &text));
    let function = |head| format!("{header}{before} {head} {{ {REGISTERS} {body}\n}}\n");
    Ok(match kind {
        "text" => format!("{text}\n"),
        "module" => format!("{header}{text}\n"),
        "kernel" => function(".entry k(.param .u64 kp)"),
        "function" => function(".func (.param .b32 rp) fn(.param .b64 ip)"),
        _ => bail!("`{kind}` is no kind of case"),
    })
}

/// A piece of LLVM IR whose global names end in `_COPY`.
pub struct Kernel {
    /// The first processor that llc compiles it for.
    pub processor: Processor,
    /// The first version.
    pub version: Version,
    /// The IR.
    pub text: &'static str,
}

/// The pieces of `tests/data/ptx/kernels.ll`.
pub fn kernels() -> Result<Vec<Kernel>> {
    let pieces = include_str!("../data/ptx/kernels.ll").split("\n; needs ");
    let kernel = |piece: &'static str| {
        let (needs, text) = piece.split_once('\n')?;
        let (processor, version) = needs.trim().split_once(' ')?;
        Some(Kernel {
            processor: Processor::from_name(processor)?,
            version: Version::from_name(version)?,
            text,
        })
    };
    let kernels: Option<_> = pieces.skip(1).map(kernel).collect();
    kernels.context("a kernel does not name its target")
}

/// The module that llc makes of `kernels`. With `has_lines`, each instruction has a `.loc`.
pub fn compile(
    kernels: &[&Kernel],
    target: Target,
    level: &str,
    has_lines: bool,
) -> Result<String> {
    let scratch = Scratch::new()?;
    let path = scratch.path().join("kernels.ll");
    let text: String = kernels.iter().map(|kernel| kernel.text).collect();
    fs::write(
        &path,
        format!("target triple = \"nvptx64-nvidia-cuda\"\n{text}"),
    )?;
    if has_lines {
        let mut opt = Command::new(tools::llvm_tool("opt")?);
        let debugify = ["-S", "-passes=debugify", "-debugify-level=locations"];
        fs::write(&path, output(opt.args(debugify).arg(&path))?)?;
    }
    let mut llc = Command::new(tools::llvm_tool("llc")?);
    llc.args(
        target
            .processor()
            .map(|processor| format!("-mcpu={processor}")),
    )
    .args(target.version().map(|version| format!("-mattr=+{version}")));
    output(llc.args([level, "-o", "-"]).arg(&path))
}
