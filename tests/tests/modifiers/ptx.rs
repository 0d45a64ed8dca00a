//! The NVPTX spec's instructions, through the compiled crate and through `tdgen check`.

use std::collections::BTreeMap;

use tdgen_nvptx::modifiers::{
    CacheOperator, DataType, Instruction, L1Priority, Ld, ParseError, Space, St, VerifyError,
};
use tdgen_nvptx::targets::{Processor, Target, Version};
use tdgen_tests::{answers, assert_answers, repository};

use crate::{best_repair, canonical};

const SPEC: &str = "spec/nvptx.td";

/// For each target, opcodes and whether ptxas assembles them.
fn recorded() -> BTreeMap<&'static str, Vec<(&'static str, bool)>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for line in include_str!("../../data/ptxas-verdicts.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let cells: Vec<&str> = line.split('\t').collect();
        rows.entry(cells[0])
            .or_default()
            .push((cells[1], cells[2] == "ok"));
    }
    assert!(rows.len() >= 10 && rows.values().flatten().count() >= 1000);
    rows
}

fn is_legal(opcode: &str, target: Target) -> bool {
    opcode
        .parse::<Instruction>()
        .is_ok_and(|instruction| instruction.verify_for(target).is_ok())
}

#[test]
fn the_compiled_crate_agrees_with_ptxas() {
    for (target, rows) in recorded() {
        for (opcode, is_accepted) in rows {
            assert_eq!(
                is_legal(opcode, target.parse().unwrap()),
                is_accepted,
                "{opcode} on {target}"
            );
        }
    }
}

#[test]
fn tdgen_check_agrees_with_ptxas() {
    for (target, rows) in recorded() {
        let (opcodes, verdicts): (Vec<&str>, Vec<bool>) = rows.into_iter().unzip();
        // The part of the spec that has the instructions is quicker to read.
        let lines = answers(
            &repository().join("spec/instructions.td"),
            &[
                "-I",
                repository().join("spec").to_str().unwrap(),
                "--target",
                target,
            ],
            &opcodes,
        );
        for ((opcode, is_accepted), line) in opcodes.iter().zip(verdicts).zip(lines) {
            assert_eq!(
                canonical(&line).is_some(),
                is_accepted,
                "{opcode} on {target}: {line}"
            );
        }
    }
}

#[test]
fn legalize_makes_the_best_repair() {
    let operators = CacheOperator::ALL.iter().map(|operator| operator.name());
    let hints: Vec<&str> = (operators.chain(["L2::cache_hint"]))
        .chain(L1Priority::ALL.iter().map(|priority| priority.name()))
        .chain([
            "L2::evict_normal",
            "L2::evict_first",
            "L2::evict_last",
            "L2::64B",
            "L2::128B",
            "L2::256B",
        ])
        .collect();
    for (target, rows) in recorded() {
        let target = target.parse().unwrap();
        for instruction in rows
            .iter()
            .filter_map(|row| row.0.parse::<Instruction>().ok())
        {
            let text = instruction.to_string();
            let form: Vec<&str> = text.split('.').collect();
            let best = best_repair(&form, &hints, |form| is_legal(&form.join("."), target));
            let repair = instruction.legalize_for(target).ok();
            assert_eq!(
                repair.map(|(legal, dropped)| (legal.to_string(), dropped.count())),
                best.map(|best| (best.join("."), form.len() - best.len())),
                "{text} on {target}"
            );
        }
    }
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
        error: .v8 needs a 32-bit type: a vector of eight is supported at 256 bits only
        st.global.v8.u8
        error: .v8 needs a 32-bit type: a vector of eight is supported at 256 bits only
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
        ld.b32 x, [y]
        error: expected an instruction with its modifiers, and no spaces or operands
        atim.add.u32
        error: unknown instruction `atim`; did you mean `atom`?
        ldu.b32
        error: unknown instruction `ldu`; did you mean `ld`?";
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
