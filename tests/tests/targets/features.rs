//! Features, in generated Rust and on the command line.

use std::fs;

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, answers, generate, repository, tdgen};

use crate::spec_file;

fn spec() -> std::path::PathBuf {
    repository().join("tests/specs/features.td")
}

#[test]
fn the_generated_code_passes_its_driver() -> Result<()> {
    let config = Config::new().deny_warnings(true);
    let rust = config.generate_rust(&config.read(spec())?)?;
    let scratch = Scratch::new()?;
    scratch.library(rust.code())?;
    scratch.clippy(rust.code())?;
    scratch.rustdoc(rust.code())?;
    let driver = fs::read_to_string(repository().join("tests/specs/features_driver.rs"))?;
    assert_eq!(scratch.run(&driver)?, "done\n");
    Ok(())
}

#[test]
fn an_error_names_the_feature() {
    let needs = |name: &str, words: &str| {
        format!("error: llvm.{name}: not available on this target; needs {words}")
    };
    let calls = ["mac", "both", "either", "soft", "late", "named"];
    let calls = calls.map(|name| format!("call void @llvm.{name}()"));
    assert_eq!(
        answers(&spec(), &["--target", "k1,v1"], &calls),
        [
            needs("mac", "the feature dsp"),
            needs("both", "the features dsp and crypto"),
            needs("either", "the feature crypto, or k2 or later"),
            needs("soft", "a target without the feature fpu"),
            needs("late", "the feature crypto on v2 or later"),
            needs("named", "the vector unit"),
        ]
    );
    let queries = ["add.packed", "KISD::SQRT (f32) -> (f32)", "add"];
    assert_eq!(
        answers(&spec(), &["--target", "-fpu"], &queries),
        [
            "error: .packed needs the feature simd",
            "error: KISD::SQRT: not available on this target; needs the feature fpu: it is no library call",
            "ok add"
        ]
    );
}

#[test]
fn a_feature_that_is_taken_away_is_no_flag() {
    for name in ["fast-mul", "legalize", "omit-comments", "o"] {
        let spec = spec_file(&format!(
            "def {name:?} : TargetFeature; def int_a : Intrinsic<[], [], [AvailableOn<HasFeatures<{name:?}>>]>;"
        ));
        let flags = ["--target", &format!("-{name}")];
        let answers = answers(spec.path(), &flags, &["call void @llvm.a()"]);
        assert!(answers[0].ends_with(&format!("needs the feature {name}")));
    }
}

#[test]
fn a_wrong_feature_is_a_usage_error() {
    for (target, message) in [
        ("k1,+dps", "unknown feature `dps`; did you mean `dsp`?"),
        ("k1,-", "unknown feature ``; the spec declares fpu, softfp,"),
        ("k1,dsp", "the feature `dsp` needs a `+` or a `-` before it"),
    ] {
        let spec = spec();
        let run = tdgen(&["check", spec.to_str().unwrap(), "--target", target], "");
        assert_eq!(run.status, 2, "{target}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn the_most_features_and_processors_work_to_their_ends() -> Result<()> {
    let spec = spec_file(
        r#"def x0 : TargetFeature;
        foreach i = 1...1023 in def x#i : TargetFeature<[!cast<TargetFeature>("x" # !sub(i, 1))]>;
        foreach i = 0...1023 in def p#i : TargetProcessor<i>, WithFeatures<[!cast<TargetFeature>("x" # i)]>;
        def int_a : Intrinsic<[], [], [AvailableOn<AllOf<[HasFeature<x1023>, AtLeast<p300>]>>]>;"#,
    );
    let scratch = Scratch::new()?;
    scratch.library(generate(&Config::new(), &fs::read_to_string(spec)?)?.code())?;
    let printed = scratch.run(
        r#"use generated::{intrinsics::Intrinsic, targets::*};
        fn main() {
            let needs = Intrinsic::A.requirement();
            let meets = ["p1023", "p1023,-x0", "p300,+x1023", "p299,+x1023"].map(|it| needs.is_met_by(it.parse::<Target>().unwrap()));
            print!("{needs} {meets:?} {:?} {}", Target::lowest_for(needs), Processor::P1023.features().count());
        }"#,
    )?;
    assert_eq!(
        printed,
        "the feature x1023 on p300 or later [true, false, true, false] Some(Target(p1023)) 1024"
    );
    Ok(())
}

/// The fields that LLVM's classes have.
const LIKE_LLVM: &str = r#"
    class SubtargetFeature<string n, list<SubtargetFeature> i = []> { string Name = n; list<SubtargetFeature> Implies = i; }
    class Processor<string n, list<SubtargetFeature> f, list<SubtargetFeature> t = []> {
      string Name = n; int ProcItin = 0; list<SubtargetFeature> Features = f; list<SubtargetFeature> TuneFeatures = t;
    }
    class ProcessorAlias<string n, string a> { string Name = n; string Alias = a; }
    def Neon : SubtargetFeature<"neon">;
    def V8 : SubtargetFeature<"v8.1a", [Neon]>;
    def : Processor<"cortex-a53", [V8, SubtargetFeature<"">]>;
    def : Processor<"generic", [], [Neon]>;
    def : ProcessorAlias<"little", "cortex-a53">;
    def int_a : Intrinsic<[], [], [AvailableOn<HasFeatures<"neon">>]>;"#;

#[test]
fn llvms_classes_give_features_and_processors() {
    let is_ok = |spec: &str, target| {
        let flags = ["--target", target];
        answers(spec_file(spec).path(), &flags, &["call void @llvm.a()"]) == ["ok llvm.a"]
    };
    assert!(is_ok(LIKE_LLVM, "cortex-a53") && is_ok(LIKE_LLVM, "little,-v8.1a"));
    assert!(!is_ok(LIKE_LLVM, "generic") && is_ok(LIKE_LLVM, "+v8.1a,generic"));
    // A spec's own processors keep their names.
    let own = format!("{LIKE_LLVM} def \"cortex-a53\" : TargetProcessor<1>;");
    assert!(!is_ok(&own, "cortex-a53") && is_ok(&own, "cortex-a53,+neon"));
}

#[test]
fn a_class_of_the_same_name_is_left_alone() -> Result<()> {
    let classes = [
        "Processor",
        "SubtargetFeature",
        "TargetFeature",
        "HasFeatures",
        "ProcessorAlias",
    ];
    let spec = classes.map(|class| format!("class {class} {{ int Name = 1; }} def : {class};"));
    let config = Config::new().deny_warnings(true);
    assert_eq!(
        generate(&config, &spec.concat())?.code(),
        generate(&config, "")?.code()
    );
    Ok(())
}
