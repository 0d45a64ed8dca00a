//! A pair that cannot go together is an error, and a part that is left out never makes one.

use anyhow::Result;
use tdgen::Config;
use tdgen_nvptx::intrinsics::{Intrinsic, Type, VerifyError};
use tdgen_nvptx::targets::{Processor, Requirement, Target, Version};
use tdgen_tests::{Scratch, answers, generate, repository, tdgen};

use crate::{possible_targets, spec_file, target};

const IMPOSSIBLE: &str = "ptx78 does not know sm_120, which needs ptx87 or later";

#[test]
fn an_impossible_pair_fails_what_has_no_requirement() {
    let impossible = Target::new(Processor::Sm120, Version::Ptx78);
    assert_eq!(impossible.verify().unwrap_err().to_string(), IMPOSSIBLE);
    assert_eq!(impossible.with_version(Version::Ptx87).verify(), Ok(()));
    assert!(!Requirement::ALWAYS.is_met_by(impossible));
    assert_eq!(Intrinsic::available_on(impossible).count(), 0);

    let error = Intrinsic::NvvmReadPtxSregTidX
        .verify_for(impossible, [Type::I32], [])
        .unwrap_err();
    assert!(matches!(error, VerifyError::ImpossibleTarget { .. }));
    assert_eq!(
        error.to_string(),
        format!("llvm.nvvm.read.ptx.sreg.tid.x: {IMPOSSIBLE}")
    );
}

#[test]
fn an_impossible_pair_fails_every_kind_of_query() {
    let targets = repository().join("spec/targets.td");
    let spec = spec_file(&format!(
        "include \"tdgen/Nodes.td\"\ninclude {targets:?}
         def int_nop : Intrinsic<[]>; def Nop : Mnemonic<\"nop\", []>;
         def : SDNode<\"ToyISD::NOP\", SDTypeProfile<0, 0, []>>;"
    ));
    let check = |target| {
        let queries = ["call void @llvm.nop()", "nop", "ToyISD::NOP () -> ()"];
        let arguments = ["check", spec.path().to_str().unwrap(), "--target", target];
        tdgen(&[arguments.as_slice(), &queries].concat(), "")
    };
    assert_eq!(check("sm_120,ptx87").status, 0);
    let run = check("sm_120,ptx78");
    assert_eq!(
        (run.status, run.stdout),
        (1, format!("error: {IMPOSSIBLE}\n").repeat(3))
    );
}

#[test]
fn a_part_that_is_left_out_ranges_over_possible_pairs() {
    assert!(
        Intrinsic::NvvmVoteAll
            .requirement()
            .is_met_by(target("sm_75"))
    );
    assert!(
        !Intrinsic::NvvmVoteAll
            .requirement()
            .is_met_by(target("sm_90"))
    );

    let possible = possible_targets();
    for requirement in crate::sets::requirements() {
        let meeting: Vec<&Target> = possible
            .iter()
            .filter(|&&pair| requirement.is_met_by(pair))
            .collect();
        for &processor in Processor::ALL {
            let expected = meeting
                .iter()
                .any(|pair| pair.processor() == Some(processor));
            let found = requirement.is_met_by(Target::ANY.with_processor(processor));
            assert_eq!(found, expected, "{requirement} on {processor}");
        }
        for &version in Version::ALL {
            let expected = meeting.iter().any(|pair| pair.version() == Some(version));
            let found = requirement.is_met_by(Target::ANY.with_version(version));
            assert_eq!(found, expected, "{requirement} on {version}");
        }
    }
}

/// The two operands can ask for versions that no one target has.
const TWO_MODES: &str = "
    foreach i = 1...3 in def v#i : TargetVersion<i>;
    def old : TargetProcessor<1>;
    def new : TargetProcessor<2> { let KnownIn = AtLeast<v2>; }
    def dropped : TargetProcessor<3> { let KnownIn = AnyOf<[]>; }
    def int_two : Intrinsic<[], [llvm_i32_ty, llvm_i32_ty], [
      Whenever<ValueIn<ArgIndex<0>, [1]>, AvailableOn<AnyOf<[AtMost<v1>, AtLeast<v3>]>>>,
      Whenever<ValueIn<ArgIndex<1>, [1]>, AvailableOn<AtMost<v2>>>]>;";

#[test]
fn one_choice_must_meet_all_that_a_call_needs() {
    let spec = spec_file(TWO_MODES);
    let queries = ["1, i32 0", "0, i32 1", "1, i32 1"]
        .map(|modes| format!("call void @llvm.two(i32 {modes})"));
    let on = |target| answers(spec.path(), &["--target", target], &queries);
    assert_eq!(on("old"), ["ok llvm.two"; 3]);
    let conflict = "error: llvm.two: not available on this target; \
        needs old to new with v1 or v3 or later when operand #0 is 1; \
        and needs old to new with v2 or earlier when operand #1 is 1";
    assert_eq!(on("new")[..2], ["ok llvm.two"; 2]);
    assert_eq!(on("new")[2], conflict);
    assert_eq!(on("dropped"), ["error: no version knows dropped"; 3]);
}

#[test]
fn an_instance_needs_what_all_its_operands_do() -> Result<()> {
    let scratch = Scratch::new()?;
    let spec = std::fs::read_to_string(spec_file(TWO_MODES))?;
    scratch.library(generate(&Config::new(), &spec)?.code())?;
    let printed = scratch.run(
        r#"use generated::{intrinsics::*, targets::*};
        fn main() {
            for modes in [[0, 0], [1, 0], [1, 1]] {
                let call = Intrinsic::Two.verify([], modes.map(|mode| Operand::int(32, mode))).unwrap();
                let (needs, new) = (call.requirement(), Target::ANY.with_processor(Processor::New));
                let set = TargetSet::from(needs);
                println!("{} {} {}", needs.is_met_by(new), set.is_met_by(new), set.lowest().unwrap());
            }
        }"#,
    )?;
    assert_eq!(
        printed,
        "true true old,v1\ntrue true old,v1\nfalse false old,v1\n"
    );
    Ok(())
}
