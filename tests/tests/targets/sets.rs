//! `TargetSet`, and what a processor tells of itself.

use std::collections::HashSet;

use tdgen_nvptx::intrinsics::{Constraint, Intrinsic, Type};
use tdgen_nvptx::targets::{Processor, Requirement, Target, TargetSet, Version};

use crate::{possible_targets, target};

/// The distinct requirements of the NVVM intrinsics.
pub(crate) fn requirements() -> Vec<Requirement<'static>> {
    let rules = Intrinsic::ALL
        .iter()
        .flat_map(|intrinsic| intrinsic.rules());
    let requirements = rules.filter_map(|rule| match rule.constraint {
        Constraint::Target(requirement) => Some(requirement),
        _ => None,
    });
    let mut seen = HashSet::new();
    requirements
        .filter(|&requirement| seen.insert(requirement))
        .collect()
}

#[test]
fn an_intersection_has_the_targets_that_meet_both() {
    let (possible, requirements) = (possible_targets(), requirements());
    assert!(requirements.len() > 30);
    for (&first, &second) in requirements.iter().zip(requirements.iter().cycle().skip(7)) {
        let both: TargetSet = [first, second].into_iter().collect();
        let meets_both = |pair| first.is_met_by(pair) && second.is_met_by(pair);
        for &pair in &possible {
            assert_eq!(both.is_met_by(pair), meets_both(pair), "{both} on {pair}");
        }
        let lowest = possible.iter().copied().find(|&pair| meets_both(pair));
        assert_eq!(
            (both.lowest(), both.is_empty()),
            (lowest, lowest.is_none()),
            "{both}"
        );
        assert_eq!(both, TargetSet::from(second) & first);
    }
}

#[test]
fn a_set_has_the_words_of_its_requirement() {
    for requirement in requirements() {
        assert_eq!(
            TargetSet::from(requirement).to_string(),
            requirement.to_string()
        );
    }
    assert_eq!(TargetSet::ALL.to_string(), "any target");
    assert_eq!(TargetSet::ALL, Requirement::ALWAYS.into());
}

#[test]
fn the_lowest_target_is_possible_and_prefers_a_family() {
    let lowest = |intrinsic: Intrinsic| Target::lowest_for(intrinsic.requirement());
    assert_eq!(TargetSet::ALL.lowest(), Some(target("sm_30,ptx40")));
    assert_eq!(
        lowest(Intrinsic::NvvmElectSync),
        Some(target("sm_90,ptx80"))
    );
    assert_eq!(
        lowest(Intrinsic::NvvmTcgen05WaitLd),
        Some(target("sm_100f,ptx88"))
    );
    assert_eq!(lowest(Intrinsic::NvvmLg2ApproxD), None);

    let [vote, elect] =
        [Intrinsic::NvvmVoteAll, Intrinsic::NvvmElectSync].map(Intrinsic::requirement);
    assert!(TargetSet::from(vote).intersection(elect).is_empty());
    assert!(!TargetSet::ALL.is_met_by(target("sm_120,ptx78")));
}

#[test]
fn an_instance_needs_what_its_overload_does() {
    let needs = |ty| {
        Intrinsic::NvvmEx2ApproxFtz
            .instantiate([ty])
            .unwrap()
            .requirement()
    };
    assert!(needs(Type::F32).is_met_by(target("sm_80")));
    assert_eq!(
        needs(Type::BF16).to_string(),
        "sm_90 or later with ptx78 or later"
    );
    assert_eq!(
        Target::lowest_for(needs(Type::BF16)),
        Some(target("sm_90,ptx78"))
    );
}

#[test]
fn a_processor_tells_its_number_its_variant_and_its_hosts() {
    let facts = |processor: Processor| {
        let hosts: Vec<&str> = processor.runs_on().map(Processor::name).collect();
        (processor.number(), processor.variant(), hosts.join(" "))
    };
    assert_eq!(facts(Processor::Sm90a), (90, Some("a"), "sm_90a".into()));
    assert_eq!(
        facts(Processor::Sm121),
        (121, None, "sm_121 sm_121f sm_121a".into())
    );
    assert_eq!(
        facts(Processor::Sm103f),
        (
            103,
            Some("f"),
            "sm_103 sm_103f sm_103a sm_107 sm_107f sm_107a".into()
        )
    );
    assert!(Processor::Sm120.can_run(Processor::Sm52));
    assert!(!Processor::Sm52.can_run(Processor::Sm120));
    assert_eq!(Version::Ptx87.number(), 87);
}
