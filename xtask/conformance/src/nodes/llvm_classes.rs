//! The types that only LLVM's classes have, and tdgen's additions on top of those classes.

use anyhow::{Result, ensure};
use tdgen_tests::Scratch;

use super::try_spec;

const SPEC: &str = r#"
include "llvm/Target/Target.td"
include "tdgen/NodeChains.td"

def Wide : HwMode<[]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def WordPointer : PtrValueTypeByHwMode<Word, 0>;
def ShortPointer : PtrValueType<i16, 3>;

def : SDNode<"T::POINTERS", SDTypeProfile<1, 2, [SDTCisVT<0, Word>, SDTCisVT<1, WordPointer>, SDTCisVT<2, ShortPointer>]>>;
def : SDNode<"T::CAPABILITY", SDTypeProfile<0, 1, [SDTCisVT<0, cPTR>]>, [SDNPInChain]> {
  string Description = "Spends a capability.";
}
def : SDNode<"T::CAST", SDTypeProfile<1, 1, [SDTCisSameSizeAs<0, 1>]>>;
"#;

const USES: [(&str, bool); 10] = [
    ("T::POINTERS (i64, i16) -> (i64)", true),
    ("T::POINTERS (i32, i16) -> (i64)", false),
    ("T::POINTERS (i64, i32) -> (i64)", false),
    ("T::POINTERS (i64, i16) -> (i64) mode=Wide", true),
    ("T::POINTERS (i32, i16) -> (i32) mode=Wide", false),
    ("T::CAPABILITY (ch, c128) -> ()", true),
    ("T::CAPABILITY (ch, i128) -> ()", false),
    ("T::CAST (i64x8) -> (v8i64)", true),
    ("T::CAST (riscv_nxv1i8x2) -> (nxv2i8)", true),
    ("T::CAST (riscv_nxv1i8x2) -> (v2i8)", false),
];

pub(super) fn run() -> Result<()> {
    let scratch = Scratch::new()?;
    let spec = scratch.write("spec.td", SPEC)?;
    let (rust, verdicts) = try_spec(&spec, &USES.map(|case| case.0))?;
    ensure!(
        rust.code().contains("/// Spends a capability."),
        "the description is lost"
    );
    for ((query, expected), found) in USES.into_iter().zip(verdicts) {
        ensure!(found == expected, "wrong verdict on `{query}`");
    }
    println!("LLVM's own kinds of type: {0} of {0} verdicts", USES.len());
    Ok(())
}
