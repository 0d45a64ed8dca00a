//! Asks ptxas which opcodes it assembles for one target.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tdgen_nvptx::targets::{Processor, Version};
use tempfile::TempDir;

use super::opcode::Opcode;
use crate::tools::ptxas_error;

/// The error holds the first message of ptxas.
pub(super) type Verdict = Result<(), String>;

/// The optimiser's time grows faster than the size of a kernel.
const OPCODES_IN_A_KERNEL: usize = 25;
const OPCODES_IN_A_FILE: usize = 500;
const HEADER_LINES: usize = 3;

pub(super) struct Assembler<'p> {
    ptxas: &'p Path,
    header: String,
    architecture: String,
    dir: TempDir,
}

impl<'p> Assembler<'p> {
    pub(super) fn new(ptxas: &'p Path, processor: Processor, version: Version) -> Result<Self> {
        let digits = version.name().trim_start_matches("ptx");
        let (major, minor) = digits.split_at(digits.len() - 1);
        Ok(Self {
            ptxas,
            header: format!(".version {major}.{minor}\n.target {processor}\n.address_size 64\n"),
            // The command line knows this processor only by its later name.
            architecture: processor.name().replace("sm_101", "sm_110"),
            dir: TempDir::new()?,
        })
    }

    /// Whether ptxas takes the target at all.
    pub(super) fn knows_target(&self) -> Result<bool> {
        Ok(self.run(".entry empty() { ret; }\n")?.is_ok())
    }

    /// An opcode is accepted only if it was in a file that ptxas compiled to the end.
    pub(super) fn verdicts<'o>(
        &self,
        opcodes: &[&'o Opcode],
    ) -> Result<HashMap<&'o Opcode, Verdict>> {
        ensure!(self.knows_target()?, "ptxas refuses {:?}", self.header);
        let mut verdicts = self.screen(opcodes)?;
        let mut rest = opcodes.to_vec();
        rest.retain(|opcode| !verdicts.contains_key(opcode));
        for batch in rest.chunks(OPCODES_IN_A_FILE) {
            self.compile(batch, &mut verdicts)?;
        }
        Ok(verdicts)
    }

    /// The front end's rejections, which come by line and all in one run.
    fn screen<'o>(&self, opcodes: &[&'o Opcode]) -> Result<HashMap<&'o Opcode, Verdict>> {
        let mut body = format!(
            ".entry all() {{ {ADDRESSES} {}\n",
            [16, 32, 64].map(registers).concat()
        );
        for opcode in opcodes {
            // Older versions refuse even to declare these registers.
            let wide = if register_bits(opcode) == 128 {
                registers(128)
            } else {
                String::new()
            };
            writeln!(body, "{{ {wide} {} }}", with_operands(opcode, 0))?;
        }
        // One sure error keeps the back end from starting.
        body.push_str("ld.b32.b32.b32 out32_0, [at]; }\n");
        let log = self
            .run(&body)?
            .err()
            .context("ptxas took a load with three types")?;
        let mut verdicts = HashMap::new();
        for (line, message) in log.lines().filter_map(ptxas_error) {
            if let Some(&opcode) = line
                .checked_sub(HEADER_LINES + 2)
                .and_then(|index| opcodes.get(index))
            {
                verdicts
                    .entry(opcode)
                    .or_insert_with(|| Err(message.to_owned()));
            }
        }
        Ok(verdicts)
    }

    /// A fault in the back end has no line, so a file that fails is halved.
    fn compile<'o>(
        &self,
        opcodes: &[&'o Opcode],
        verdicts: &mut HashMap<&'o Opcode, Verdict>,
    ) -> Result<()> {
        let kernels = opcodes.chunks(OPCODES_IN_A_KERNEL).enumerate();
        let body: String = kernels
            .map(|(number, opcodes)| kernel(number, opcodes))
            .collect();
        match self.run(&body)? {
            Err(_) if opcodes.len() > 1 => {
                let (first, second) = opcodes.split_at(opcodes.len() / 2);
                self.compile(first, verdicts)?;
                self.compile(second, verdicts)?;
            }
            verdict => {
                let verdict =
                    verdict.map_err(|log| log.lines().next().unwrap_or_default().to_owned());
                verdicts.extend(opcodes.iter().map(|&opcode| (opcode, verdict.clone())));
            }
        }
        Ok(())
    }

    /// The inner error holds all that ptxas said, and how it ended.
    fn run(&self, body: &str) -> Result<Result<(), String>> {
        let source = self.dir.path().join("opcodes.ptx");
        fs::write(&source, [&self.header, body].concat())?;
        let output = Command::new(self.ptxas)
            .args(["-arch", &self.architecture, "-o"])
            .args([source.with_extension("cubin"), source])
            .output()
            .context("cannot run ptxas")?;
        let log = || {
            format!(
                "{}{}",
                String::from_utf8_lossy(&output.stderr),
                output.status
            )
        };
        Ok(output.status.success().then_some(()).ok_or_else(log))
    }
}

const ADDRESSES: &str = ".reg .b64 base, at, policy;";

fn registers(bits: usize) -> String {
    format!(".reg .b{bits} in{bits}_<8>, out{bits}_<8>;")
}

fn register_bits(opcode: &Opcode) -> usize {
    opcode.element_bits().unwrap_or(32).max(16)
}

fn with_operands(opcode: &Opcode, offset: usize) -> String {
    let values = |kind: &str| {
        let lanes =
            (0..opcode.lanes()).map(|lane| format!("{kind}{}_{lane}", register_bits(opcode)));
        let list = lanes.collect::<Vec<_>>().join(", ");
        if opcode.lanes() > 1 {
            format!("{{{list}}}")
        } else {
            list
        }
    };
    let address = format!("[at+{offset}]");
    let mut operands = match opcode.mnemonic {
        "ld" => vec![values("out"), address],
        "atom" if opcode.has("cas") => vec![values("out"), address, values("in"), values("in")],
        "atom" => vec![values("out"), address, values("in")],
        _ => vec![address, values("in")],
    };
    if opcode.has("L2::cache_hint") {
        operands.push("policy".to_owned());
    }
    format!("{opcode} {};", operands.join(", "))
}

/// Inputs are loaded, results are stored and no two addresses are equal, so nothing is optimised away.
fn kernel(number: usize, opcodes: &[&Opcode]) -> String {
    let mut lines = vec![
        format!(".entry kernel{number}(.param .u64 pointer) {{ {ADDRESSES}"),
        "ld.param.u64 base, [pointer]; ld.global.v2.b64 {at, policy}, [base];".to_owned(),
    ];
    let mut next_address = (1..).map(|slot| format!("[base+{}]", slot * 16));
    let mut address = || next_address.next().unwrap_or_default();
    for bits in [16, 32, 64, 128] {
        let users = opcodes
            .iter()
            .filter(|opcode| register_bits(opcode) == bits);
        if let Some(lanes) = users.map(|opcode| opcode.lanes()).max() {
            lines.push(registers(bits));
            lines.extend(
                (0..lanes).map(|lane| format!("ld.global.b{bits} in{bits}_{lane}, {};", address())),
            );
        }
    }
    for (index, opcode) in opcodes.iter().enumerate() {
        lines.push(with_operands(opcode, index * 64));
        if matches!(opcode.mnemonic, "ld" | "atom") {
            let bits = register_bits(opcode);
            let store = |lane| format!("st.global.b{bits} {}, out{bits}_{lane};", address());
            lines.extend((0..opcode.lanes()).map(store));
        }
    }
    lines.push("ret; }\n".to_owned());
    lines.join("\n")
}
