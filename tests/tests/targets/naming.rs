//! Naming targets.

use tdgen_nvptx::targets::{ParseTargetError, Processor, Target, Version};
use tdgen_tests::{repository, tdgen};

use crate::{spec_file, target};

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
fn an_alias_reads_as_the_name() {
    assert_eq!(target("compute_90a,+ptx87").to_string(), "sm_90a,ptx87");
    assert_eq!("compute_100f".parse(), Ok(Processor::Sm100f));
    assert_eq!("ptx95".parse(), Ok(Version::Ptx95));
    assert_eq!(Processor::from_name("compute_90"), None);

    let spec = repository().join("spec/targets.td");
    let run = tdgen(
        &[
            "check",
            spec.to_str().unwrap(),
            "--target",
            "compute_120,+ptx78",
            "x",
        ],
        "",
    );
    assert!(
        run.stdout.contains("ptx78 does not know sm_120"),
        "{}",
        run.stderr
    );
}

#[test]
fn an_error_quotes_the_name() {
    let error = |text: &str| text.parse::<Target>().unwrap_err().to_string();
    assert_eq!(
        error("ptx80, sm_7"),
        "`sm_7` is neither a processor nor a version"
    );
    assert!(error("a\nb").starts_with("`a\\nb` is"));
    assert!(error(&"€".repeat(99)).starts_with(&format!("`{}...` is", "€".repeat(12))));
    assert_eq!(
        "ptx80".parse::<Processor>().unwrap_err().to_string(),
        "`ptx80` is not a processor"
    );
    assert_eq!(
        "".parse::<Version>().unwrap_err().to_string(),
        "`` is not a version"
    );
}

#[test]
fn an_alias_must_be_one_parts_own_name() {
    for (aliases, message) in [
        (r#""a""#, "the alias `a` already names `a`"),
        (r#""x""#, "the alias `x` already names `a`"),
        (r#""y,z""#, "cannot hold a comma or white space"),
    ] {
        let spec = spec_file(&format!(
            "def a : TargetProcessor<1>, TargetAliases<[\"x\"]>;
             def b : TargetVersion<1>, TargetAliases<[{aliases}]>;"
        ));
        let run = tdgen(&["check", spec.path().to_str().unwrap()], "");
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
