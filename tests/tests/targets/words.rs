//! The words for sets of targets.

use std::fs;

use tdgen_tests::{answers, repository};

use crate::spec_file;

/// What an intrinsic with each condition is said to need on `target`.
#[track_caller]
fn assert_needs(targets: &str, target: &str, cases: &[(&str, &str)]) {
    let (mut spec, mut queries, mut expected) = (targets.to_owned(), vec![], vec![]);
    for (index, (condition, words)) in cases.iter().enumerate() {
        spec += &format!("def int_i{index} : Intrinsic<[], [], [AvailableOn<{condition}>]>;\n");
        queries.push(format!("call void @llvm.i{index}()"));
        expected.push(format!(
            "error: llvm.i{index}: not available on this target; needs {words}"
        ));
    }
    assert_eq!(
        answers(spec_file(&spec).path(), &["--target", target], &queries),
        expected
    );
}

fn nvptx() -> String {
    fs::read_to_string(repository().join("spec/targets.td")).unwrap()
}

#[test]
fn a_set_is_described_whatever_way_it_was_written() {
    let cases = [
        ("Not<Before<sm_90>>", "sm_90 or later"),
        ("AllOf<[AtLeast<ptx70>, AtLeast<ptx80>]>", "ptx80 or later"),
        ("OnProcessors<[sm_103a, sm_100a]>", "sm_100a or sm_103a"),
        ("AllOf<[AtLeast<sm_80>, AtMost<sm_89>]>", "sm_80 to sm_89"),
        ("Since<sm_90, ptx78>", "sm_90 or later with ptx78 or later"),
        (
            "AnyOf<[OnProcessorsSince<[sm_90a], ptx80>, Since<sm_120, ptx87>]>",
            "sm_90a with ptx80 or later, or sm_120 or later with ptx87 or later",
        ),
    ];
    assert_needs(&nvptx(), "sm_75,ptx63", &cases);
}

#[test]
fn no_impossible_pair_is_recommended() {
    let cases = [
        (
            "Since<sm_120, ptx78>",
            "sm_120 or later with ptx87 or later",
        ),
        ("AtMost<ptx60>", "sm_30 to sm_70 with ptx60 or earlier"),
        (
            "AllOf<[AtLeast<sm_89>, Before<ptx81>]>",
            "sm_89 to sm_90a with ptx78 or ptx80",
        ),
        (
            "OnProcessorsSince<Family120, ptx87>",
            "sm_120f, sm_120a, sm_121f or sm_121a",
        ),
        (
            "OnProcessorsSince<[sm_100a, sm_103a], ptx87>",
            "sm_100a with ptx87 or later, or sm_103a",
        ),
    ];
    assert_needs(&nvptx(), "sm_80,ptx90", &cases);
}

#[test]
fn only_a_minimum_takes_in_later_processors() {
    let targets = "def small : TargetProcessor<1>; def audio : TargetProcessor<2>; def dsp : TargetProcessor<3>;
        def HasDsp : OnProcessors<[audio, dsp]>, Called<\"the DSP extension\">;";
    let cases = [
        ("OnProcessors<[dsp]>", "dsp"),
        ("OnProcessors<[audio, dsp]>", "audio or dsp"),
        ("AtLeast<dsp>", "dsp or later"),
        ("HasDsp", "the DSP extension"),
    ];
    assert_needs(targets, "small", &cases);
}

#[test]
fn the_largest_spec_is_described_to_its_ends() {
    let targets = "foreach i = 0...255 in {
        def r#i : TargetVersion<i>;
        def p#i : TargetProcessor<i> { let KnownIn = AtLeast<!cast<TargetPart>(\"r\" # i)>; }
    }
    foreach i = 1...20000 in def c#i : AtLeast<p70>;";
    let cases = [
        ("Since<p255, r3>", "p255 or later with r255 or later"),
        ("Since<p63, r129>", "p63 or later with r129 or later"),
        ("AnyOf<!instances<AtLeast>(\"c.*\")>", "p70 or later"),
    ];
    assert_needs(targets, "p2,r200", &cases);
}
