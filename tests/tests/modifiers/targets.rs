//! Naming targets, and the words for sets of them.

use std::fs;

use tdgen_nvptx::targets::{ParseTargetError, Processor, Target, Version};
use tdgen_tests::{answers, repository, tdgen};

#[test]
fn a_target_is_read_in_any_order_and_written_back() {
    let both = Target::new(Processor::Sm100f, Version::Ptx88);
    assert_eq!("ptx88, sm_100f".parse(), Ok(both));
    for target in [both, Target::ANY, Target::ANY.with_version(Version::Ptx63)] {
        assert_eq!(target.to_string().parse(), Ok(target));
    }
    assert_eq!(
        "sm_80,sm_90".parse::<Target>(),
        Err(ParseTargetError::TwoProcessors)
    );
    assert_eq!(
        "ptx80,ptx81".parse::<Target>(),
        Err(ParseTargetError::TwoVersions)
    );
    assert!(matches!(
        "sm_80,".parse::<Target>(),
        Err(ParseTargetError::UnknownName { index: 1, .. })
    ));
}

#[test]
fn an_unknown_target_is_a_usage_error_that_suggests_the_nearest() {
    let spec = repository().join("spec/targets.td");
    for (target, message) in [
        ("sm90a", "unknown target `sm90a`; did you mean `sm_90a`?"),
        ("SM_80", "unknown target `SM_80`; did you mean `sm_80`?"),
        ("sm_95", "unknown target `sm_95`; did you mean `sm_90`?"),
        (
            "sm_90,ptx79",
            "unknown target `ptx79`; did you mean `ptx78`?",
        ),
        ("ptx8.7", "unknown target `ptx8.7`; did you mean `ptx87`?"),
        (
            "hopper",
            "unknown target `hopper`; the spec declares sm_30, sm_32,",
        ),
        ("sm_80,sm_90", "a target has at most one processor"),
    ] {
        let run = tdgen(
            &[
                "check",
                spec.to_str().unwrap(),
                "--target",
                target,
                "ld.b32",
            ],
            "",
        );
        assert_eq!((run.status, &*run.stdout), (2, ""), "{target}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_set_of_targets_is_described_whatever_way_it_was_written() {
    let cases = [
        ("Not<Before<sm_90>>", "sm_90 or later"),
        ("AllOf<[AtLeast<ptx70>, AtLeast<ptx80>]>", "ptx80 or later"),
        ("OnProcessors<[sm_103a, sm_100a]>", "sm_100a or sm_103a"),
        ("AllOf<[AtLeast<sm_80>, AtMost<sm_89>]>", "sm_80 to sm_89"),
        (
            "AllOf<[AtLeast<sm_80>, Before<ptx80>]>",
            "sm_80 or later with ptx78 or earlier",
        ),
        (
            "AnyOf<[OnProcessorsSince<[sm_90a], ptx80>, Since<sm_120, ptx87>]>",
            "sm_90a with ptx80 or later, or sm_120 or later with ptx87 or later",
        ),
    ];
    let mut spec = fs::read_to_string(repository().join("spec/targets.td")).unwrap();
    spec += "include \"tdgen/Modifiers.td\"\n";
    for (index, (condition, _)) in cases.iter().enumerate() {
        spec += &format!("def I{index} : Mnemonic<\"i{index}\", []>;\n");
        spec +=
            &format!("let Mnemonics = [I{index}] in def : NeedsTarget<AllOf<[]>, {condition}>;\n");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, spec).unwrap();
    let queries: Vec<String> = (0..cases.len()).map(|index| format!("i{index}")).collect();
    let expected = queries
        .iter()
        .zip(cases)
        .map(|(query, case)| format!("error: {query} needs {}", case.1));
    assert_eq!(
        answers(file.path(), &["--target", "sm_75,ptx63"], &queries),
        Vec::from_iter(expected)
    );
}
