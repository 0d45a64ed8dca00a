//! The NVPTX spec's instructions, through the compiled crate and through `tdgen check`.
//!
//! The conformance suite's own tests replay the recorded verdicts of ptxas.

use std::collections::HashSet;

use tdgen_nvptx::modifiers::{
    CacheOperator, DataType, Instruction, L1Priority, Ld, ParseError, Space, St, VerifyError,
};
use tdgen_nvptx::targets::{Processor, Target, Version};
use tdgen_tests::assert_answers;

use crate::{best_repair, forms};

const SPEC: &str = "spec/nvptx.td";

fn is_legal(opcode: &str, target: Target) -> bool {
    opcode
        .parse::<Instruction>()
        .is_ok_and(|instruction| instruction.verify_for(target).is_ok())
}

#[test]
fn legalize_makes_the_best_repair() {
    let hints = [
        "cs",
        "L2::cache_hint",
        "L1::evict_first",
        "L2::evict_last",
        "L2::256B",
    ];
    let accesses = forms(&[
        &["ld", "st"],
        &["", "volatile", "relaxed.gpu", "relaxed"],
        &["", "global", "shared"],
        &["", "cs"],
        &["", "L1::evict_first"],
        &["", "L2::evict_last"],
        &["", "L2::cache_hint"],
        &["", "L2::256B"],
        &["b32", "v8.b32"],
    ]);
    let mut repairs = 0;
    for target in ["sm_60,ptx60", "sm_75,ptx87", "sm_100,ptx88"] {
        let target = target.parse().unwrap();
        for form in &accesses {
            // `st` has no prefetch size.
            let Ok(instruction) = form.join(".").parse::<Instruction>() else {
                continue;
            };
            let best = best_repair(form, &hints, |form| is_legal(&form.join("."), target));
            repairs += usize::from(best.as_ref().is_some_and(|best| best != form));
            let repair = instruction.legalize_for(target).ok();
            assert_eq!(
                repair.map(|(legal, dropped)| (legal.to_string(), dropped.count())),
                best.map(|best| (best.join("."), form.len() - best.len())),
                "{instruction} on {target}"
            );
        }
    }
    assert!(repairs > 1_000, "{repairs}");
}

#[test]
fn every_cache_operator_excludes_every_l1_priority() {
    let mut pairs = 0;
    for (name, operators) in [
        ("ld", &["ca", "cg", "cs", "lu", "cv"][..]),
        ("st", &["wb", "cg", "cs", "wt"]),
    ] {
        for (operator, priority) in operators
            .iter()
            .flat_map(|o| L1Priority::ALL.iter().map(move |p| (o, p)))
        {
            assert!(is_legal(
                &format!("{name}.global.{operator}.b32"),
                Target::ANY
            ));
            assert!(is_legal(
                &format!("{name}.global.{priority}.b32"),
                Target::ANY
            ));
            let both: Instruction = format!("{name}.global.{operator}.{priority}.b32")
                .parse()
                .unwrap();
            assert_eq!(
                both.verify().unwrap_err().to_string(),
                format!(
                    ".{operator} cannot go with .{priority}: a cache operator already sets the L1 policy"
                )
            );
            assert_eq!(
                both.legalize().unwrap().0.to_string(),
                format!("{name}.global.{operator}.b32")
            );
            pairs += 1;
        }
    }
    assert_eq!(pairs, 45);
}

#[test]
fn instructions_are_ordered_by_name_and_then_by_field() {
    let texts = [
        "add.s32",
        "ld.b32",
        "ld.b64",
        "ld.global.b32",
        "ld.weak.b8",
        "st.b8",
    ];
    let all = texts.map(|text| text.parse::<Instruction>().unwrap());
    assert!(all.is_sorted_by(|a, b| a < b));
    assert_eq!(
        HashSet::<_>::from_iter([all, all].concat()).len(),
        all.len()
    );
    assert!(Ld::new(DataType::B64) < Ld::new(DataType::B32).with_space(Space::Global));
}

#[test]
fn errors_hold_the_facts() {
    let store = St::new(DataType::B32)
        .with_space(Space::Global)
        .with_cache_operator(CacheOperator::Cs)
        .with_l1_priority(L1Priority::L1EvictFirst);
    assert_eq!(store.to_string(), "st.global.cs.L1::evict_first.b32");
    let Err(VerifyError::Excluded {
        first,
        second,
        reason,
        ..
    }) = store.verify()
    else {
        panic!()
    };
    let modifiers = first
        .iter()
        .chain(second.iter())
        .map(|modifier| (modifier.group(), modifier.name()));
    assert_eq!(
        Vec::from_iter(modifiers),
        [("CacheOperator", "cs"), ("L1Priority", "L1::evict_first")]
    );
    assert_eq!(reason, "a cache operator already sets the L1 policy");

    let load: Ld = "ld.volatile.local.b32".parse().unwrap();
    let on = |version| Target::new(Processor::Sm90, version);
    assert_eq!(
        (load.verify(), load.verify_for(on(Version::Ptx91))),
        (Ok(()), Ok(()))
    );
    let Err(VerifyError::Unavailable { mut needs, .. }) = load.verify_for(on(Version::Ptx90))
    else {
        panic!()
    };
    assert!(needs.next().unwrap().expected.is_met_by(on(Version::Ptx91)));
    assert_eq!(needs.next(), None);

    let Err(ParseError::UnknownInstruction {
        expected, found, ..
    }) = "st.b32".parse::<Ld>()
    else {
        panic!()
    };
    assert_eq!((expected, found.as_str()), (Some("ld"), "st"));
}

#[test]
fn a_dropped_cache_hint_takes_its_operand_with_it() {
    let load = Ld::new(DataType::F32).with_l2_cache_hint(true);
    let (legal, dropped) = load
        .legalize_for(Target::ANY.with_processor(Processor::Sm75))
        .unwrap();
    assert_eq!(legal, Ld::new(DataType::F32));
    assert_eq!(
        Vec::from_iter(dropped.map(|hint| hint.modifier.operand())),
        [Some("cache policy")]
    );
}

#[test]
fn check_explains_what_it_refuses() {
    let transcript = "
        st.global.cs.L1::evict_first.b32
        error: .cs cannot go with .L1::evict_first: a cache operator already sets the L1 policy
        st.b32.cs.global
        ok st.global.cs.b32
        ld.global.nc.b32
        ok ld.global.nc.b32
        ld.weak.global.nc.b32
        error: .nc cannot go with .weak: a non-coherent load is outside the memory model
        ld.global.v8.b16
        error: .v8 cannot go with .b16: load eight 16-bit values as .v4.b32
        st.relaxed.b32
        error: .relaxed needs a scope: an ordering holds among the threads of a scope
        red.min.f32
        error: .min.f32 without a vector size is not a form of red: the operation is not defined for this type and vector size; use .u32, .u64, .s32 or .s64 in place of .f32
        st.ca.b32
        error: st does not take .ca
        st.globl.b32
        error: st does not take .globl; did you mean `.global`?
        ld.cs.ca.b32
        error: .cs cannot go with .ca: both are of the group CacheOperator
        ld.cs.cs.b32
        error: .cs is written twice
        ld.global
        error: ld needs a type
        ld..b32
        error: expected a modifier after the dot
        atim.add.u32
        error: unknown instruction `atim`; did you mean `atom`?
        mul.s32
        error: mul does not take .s32; see mul.hi, mul.lo, mul.wide
        mad.s32
        error: mad does not take .s32; see mad.hi, mad.lo, mad.wide
        mad.f32
        error: mad needs a rounding mode
        @p add.s32 b32, b32, b32
        error: a guard is no part of a query; leave out `@p`";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn check_explains_operands() {
    let transcript = "
        add.f32 f32, b32, 1.0
        ok add.f32 f32, b32, 1.0
        add.f32 f32, f32, 1
        error: the operand `b` must be a .b32 or .f32 register or a floating-point literal, not the integer 1
        add.s32 b32, b32
        error: add takes `d, a, b` here, not 2 operands
        ld.global.f32 f32, [b32]
        error: the operand `a` must be an address [a 64-bit integer register or a .global variable], not `[b32]`
        cp.async.cg.shared.global [b32], [b64], 8
        error: the operand `size` must be 16 (.cg copies 16 bytes, and .ca also 4 or 8), not the integer 8
        mov.b32 b32, %clusterid.x
        error: `%clusterid.x` as the operand `a` needs sm_90 or later with ptx78 or later";
    assert_answers(SPEC, &["--target", "sm_80,ptx78"], transcript);
}

#[test]
fn words_that_ptxas_passes_over_are_dropped() {
    let transcript = "
        add.s32.rank
        ok add.s32
        add.sat.sat.s32
        ok add.sat.s32
        add.ftz.ftz.f32
        error: .ftz is written twice
        testp.normal.f32
        ok testp.normal.f32
        testp.normal.finite.f32
        error: .normal cannot go with .finite: both are of the group FloatClass";
    assert_answers(SPEC, &[], transcript);
}

#[test]
fn check_reports_what_it_drops() {
    let transcript = "
        st.global.cs.L1::evict_first.b32
        ok st.global.cs.b32 (dropped .L1::evict_first: a cache operator already sets the L1 policy)
        st.global.cs.b32
        ok st.global.cs.b32
        ld.relaxed.gpu.cs.L1::evict_first.b32
        ok ld.relaxed.gpu.L1::evict_first.b32 (dropped .cs: only a weak access can choose how it is cached)
        ld.L2::cache_hint.b32
        ok ld.b32 (dropped .L2::cache_hint: it needs sm_80 or later with ptx74 or later, and its cache policy operand is removed with it)
        ld.relaxed.cs.L1::evict_first.b32
        error: .relaxed needs a scope: an ordering holds among the threads of a scope
        st.cs.L1::evict_first.v8.b32
        error: .v8.b32 needs sm_100 or later with ptx88 or later";
    assert_answers(SPEC, &["--legalize", "--target", "sm_75,ptx87"], transcript);
}
