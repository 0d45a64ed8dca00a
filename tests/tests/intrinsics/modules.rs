//! `tdgen check --file`, and retired names.

use std::fs;

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};
use tdgen::Config;
use tdgen_nvptx::intrinsics::{Intrinsic, Operand, Type};
use tdgen_tests::{Run, assert_answers, generate, repository, tdgen};

use crate::data;

const NVPTX: &str = "spec/nvptx.td";
const TOY: &str = "tests/specs/intrinsics/toy.td";

fn fixture(name: &str) -> String {
    fs::read_to_string(data("modules").join(name)).unwrap()
}

/// Checks `module` as standard input.
fn check(spec: &str, flags: &[&str], module: &str) -> Run {
    let spec = repository().join(spec);
    let arguments = [&["check", spec.to_str().unwrap(), "--file", "-"], flags].concat();
    let run = tdgen(&arguments, module);
    assert_eq!(run.stdout, "");
    run
}

fn short(spec: &str, flags: &[&str], module: &str) -> (u8, String) {
    let run = check(
        spec,
        &[&["--message-format", "short"], flags].concat(),
        module,
    );
    (run.status, run.stderr.replace("<stdin>:", ""))
}

/// Checks each of `modules` as a file, in one run, and returns its status and its lines without the folder.
fn check_files(spec: &str, modules: &[impl AsRef<[u8]>]) -> Result<(u8, String)> {
    let folder = tempfile::tempdir()?;
    let folder_name = format!("{}/", folder.path().display());
    let mut paths = vec![
        repository().join(spec).display().to_string(),
        "--file".to_owned(),
    ];
    for (index, module) in modules.iter().enumerate() {
        paths.push(format!("{folder_name}{index}.ll"));
        fs::write(&paths[index + 2], module)?;
    }
    let mut arguments = vec!["check", "--message-format=short"];
    arguments.extend(paths.iter().map(String::as_str));
    let run = tdgen(&arguments, "");
    Ok((run.status, run.stderr.replace(&folder_name, "")))
}

#[test]
fn a_valid_module_passes_in_silence_and_each_of_its_calls_is_checked() {
    let valid = fixture("valid.ll");
    let run = check(NVPTX, &[], &valid);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let run = check(TOY, &[], &valid);
    assert_eq!(
        run.stderr,
        "<stdin>: 6 intrinsic calls, 6 not covered (the first on line 19)\n"
    );
    assert_eq!(run.status, 0);
}

#[test]
fn every_fault_is_found_in_one_run() {
    assert_eq!(
        short(NVPTX, &[], &fixture("faulty.ll")),
        (1, fixture("faulty.txt"))
    );
}

#[test]
fn a_call_is_read_exactly_if_llvm_reads_it() {
    assert_answers(NVPTX, &[], &fixture("calls.txt"));
}

#[test]
fn the_flag_overrides_the_target_of_a_function() {
    let module = "define void @f() \"target-cpu\"=\"sm_70\" {
        call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 96) }";
    assert_eq!(
        short(NVPTX, &["--target", "sm_90a"], module),
        (0, String::new())
    );
    assert_eq!(short(NVPTX, &[], module).0, 1);
    let (status, message) = short(NVPTX, &["--target", "sm_120,ptx78"], "");
    assert!(status == 1 && message.contains("sm_120"), "{message}");
}

#[test]
fn features_apply_in_order_and_a_finding_names_the_target() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let spec = folder.path().join("k.td");
    let text = r#"include "tdgen/Features.td" include "tdgen/Intrinsics.td" include "tdgen/IntrinsicRules.td"
        def dsp : TargetFeature;
        def simd : TargetFeature<[dsp]>;
        def k1 : TargetProcessor<1>;
        def k2 : TargetProcessor<2>, WithFeatures<[simd]>;
        def int_k_mac : Intrinsic<[], [], [AvailableOn<HasFeature<dsp>>]>;"#;
    fs::write(&spec, text)?;
    let functions = [
        (r#""target-cpu"="k1""#, Some("k1")),
        (r#""target-cpu"="k2""#, None),
        (
            r#""target-cpu"="k1" "target-features"="+other,+simd""#,
            None,
        ),
        (r#""target-cpu"="k1" "target-features"="-dsp,+dsp""#, None),
        (r#""target-cpu"="k2" #0"#, Some("k2,+dsp,-dsp")),
        (r#""target-features"="+dsp" #0"#, Some("+dsp,-dsp")),
        (r#""target-cpu"="other""#, None),
    ];
    let define =
        |(attributes, _)| format!("define void @f() {attributes} {{ call void @llvm.k.mac() }}\n");
    let module = functions.map(define).concat()
        + r#"attributes #0 = { "target-features"="+dsp,-other,-dsp" }"#;
    let mut notes = vec![Value::Null; functions.len()];
    for line in check(spec.to_str().unwrap(), &["--message-format=json"], &module)
        .stderr
        .lines()
    {
        let object: Value = serde_json::from_str(line)?;
        notes[object["line"].as_u64().unwrap() as usize - 1] = object["notes"].clone();
    }
    let note = |names| [format!("the function's target is `{names}`")];
    assert_eq!(notes, functions.map(|(_, names)| json!(names.map(note))));
    Ok(())
}

#[test]
fn findings_are_drawn_or_given_as_json() -> Result<()> {
    let module = "declare i8 @llvm.sum.i8(i8, i8)\n%é = call i16 @llvm.sum.i8(i16 1, i16 2)"
        .replace("%é", "%\"é\"");
    let message = "the types of the call are not those of its declaration";
    let object: Value =
        serde_json::from_str(&check(TOY, &["--message-format", "json"], &module).stderr)?;
    let declared = json!({
        "file": "<stdin>", "line": 1, "column": 12, "end_line": 1, "end_column": 24, "message": "declared here",
    });
    let expected = json!({
        "file": "<stdin>", "line": 2, "column": 17, "end_line": 2, "end_column": 29,
        "severity": "error", "message": message, "help": null, "notes": [], "related": [declared],
    });
    assert_eq!(object, expected);
    let drawn = check(TOY, &[], &module).stderr;
    assert!(
        drawn.starts_with(&format!("error: {message}\n --> <stdin>:2:17\n")),
        "{drawn}"
    );
    assert!(
        drawn.ends_with("\n<stdin>: 1 intrinsic call, 1 error\n"),
        "{drawn}"
    );
    Ok(())
}

#[test]
fn the_formats_serve_errors_in_a_spec_too() -> Result<()> {
    let spec = "class Long;\ndef a : Lonk;";
    for command in [&["--null-backend"][..], &["check", "-", "query"]] {
        let run = tdgen(&[command, &["--message-format", "short"]].concat(), spec);
        let line = "<stdin>:2:9: error: unknown class `Lonk`; did you mean `Long`?\n";
        assert_eq!((run.status, run.stderr.as_str()), (1, line));
        let run = tdgen(&[command, &["-message-format=json"]].concat(), spec);
        let object: Value = serde_json::from_str(&run.stderr)?;
        assert_eq!(
            (&object["end_column"], &object["help"]),
            (&json!(13), &json!("did you mean `Long`?"))
        );
    }
    Ok(())
}

#[test]
fn bad_usage_has_status_2_and_a_missing_file_hides_no_other() {
    for flags in [
        &["--legalize"][..],
        &["--message-format", "xml"],
        &["--target", "none"],
        &["-"],
    ] {
        assert_eq!(check(TOY, flags, "").status, 2, "{flags:?}");
    }
    let spec = repository().join(TOY);
    let run = tdgen(
        &["check", spec.to_str().unwrap(), "--file", "no.ll", "-"],
        "call i8 @llvm.nop()",
    );
    assert!(
        run.stderr.starts_with("error: cannot read `no.ll`: "),
        "{run:?}"
    );
    assert!(
        run.status == 1 && run.stderr.ends_with("1 error\n"),
        "{run:?}"
    );
}

#[test]
fn a_file_reads_however_it_was_saved_or_is_refused_by_name() -> Result<()> {
    let module = "; x\ndefine void @f() {\n call i8 @llvm.nop()\n}\n";
    let utf16 = Vec::from_iter(
        format!("\u{FEFF}{module}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let modules = [
        module.replace('\n', "\r\n").into_bytes(),
        module.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{module}\0").into_bytes(),
        [b";\xE9\xB0", module.as_bytes()].concat(),
        utf16,
        b"BC\xC0\xDE5\x14".to_vec(),
        b"\x1F\x8B\x08".to_vec(),
        b"//\n.version 8.0".to_vec(),
        b"int main() {}".to_vec(),
        b"define void @f() {\n call void @llvm.nop()".to_vec(),
    ];
    let fault = "3:7: error: llvm.nop: invalid number of results; expected 0, got 1";
    let expected = format!(
        "0.ll:{fault}\n1.ll:{fault}\n2.ll:{fault}\n3.ll:{fault}
4.ll:1:1: error: this file is encoded as UTF-16; save it as UTF-8
5.ll:1:1: error: this file is LLVM bitcode; turn it into text with `llvm-dis`
6.ll:1:1: error: this file is compressed; unpack it first
7.ll:1:1: error: this is no LLVM IR; if it is PTX, check it with `tdgen-ptx`
8.ll:1:1: error: expected a module of LLVM IR, found `int`
9.ll:1:18: error: the file ends before this `{{` is closed\n"
    );
    assert_eq!(check_files(TOY, &modules)?, (1, expected));
    Ok(())
}

/// Each would take minutes if some search ran from every repetition to the end.
#[test]
fn repetition_costs_no_more_than_its_length() -> Result<()> {
    const TIMES: usize = 50_000;
    let patterns = [
        "call i8 @llvm.nop() ",
        "call void @llvm.any({",
        "call void @llvm.nop() [ /* ",
        "%a = type i8 (/* ",
        "%a = type i8 (",
    ];
    let mut modules = Vec::from(patterns.map(|pattern| pattern.repeat(TIMES)));
    modules[4] += &")".repeat(TIMES);
    let (status, lines) = check_files(TOY, &modules)?;
    let last = format!(
        "0.ll:1:{}: error: llvm.nop",
        (TIMES - 1) * patterns[0].len() + 6
    );
    assert!(status == 1 && lines.contains(&last));
    Ok(())
}

#[test]
fn broken_modules_get_located_findings() -> Result<()> {
    let texts = [
        fixture("valid.ll"),
        fixture("faulty.ll"),
        fixture("calls.txt"),
    ]
    .map(String::into_bytes);
    let mut rng = Rng::with_seed(1);
    let mut mutant = |round: usize| {
        let mut bytes = texts[round % 2].clone();
        for _ in 0..rng.usize(1..4) {
            let (place, other) = (rng.usize(..=bytes.len()), &texts[rng.usize(..texts.len())]);
            let end = bytes.len().min(place + rng.usize(..12));
            let piece = match rng.u8(..4) {
                0 => vec![rng.u8(..)],
                1 => Vec::new(),
                _ => Vec::from_iter(
                    other
                        .iter()
                        .copied()
                        .skip(rng.usize(..other.len()))
                        .take(rng.usize(..40)),
                ),
            };
            bytes.splice(place..end, piece);
        }
        bytes
    };
    let modules = Vec::from_iter((0..3000).map(&mut mutant));
    let (_, lines) = check_files(NVPTX, &modules)?;
    let mut is_faulty = vec![false; modules.len()];
    for line in lines.lines() {
        let (index, rest) = line.split_once(".ll:").expect(line);
        let (index, number): (usize, usize) =
            (index.parse()?, rest.split(':').next().unwrap().parse()?);
        let breaks = modules[index].iter().filter(|byte| b"\r\n".contains(byte));
        assert!(number <= breaks.count() + 1, "{line}");
        is_faulty[index] |= rest.contains(": error: ");
    }
    let once_valid = is_faulty
        .iter()
        .step_by(2)
        .filter(|&&is_faulty| is_faulty)
        .count();
    assert!(
        (500..1400).contains(&once_valid),
        "{once_valid} of the 1,500 valid ones became faulty"
    );
    Ok(())
}

#[test]
fn a_retired_name_is_a_warning_unless_those_are_denied() {
    let module = "define void @f() {\n  call void @llvm.nvvm.barrier0()\n}";
    let message = "`llvm.nvvm.barrier0` is retired; use `llvm.nvvm.barrier.cta.sync.aligned.all` with barrier 0";
    assert_eq!(
        short(NVPTX, &[], module),
        (0, format!("2:13: warning: {message}\n"))
    );
    assert_eq!(
        short(NVPTX, &["--deny-warnings"], module),
        (1, format!("2:13: error: {message}\n"))
    );
}

#[test]
fn a_wrong_declaration_of_a_name_that_is_gone_is_no_error() {
    let module = "declare i8 @llvm.nvvm.clz.i(i32)\ncall i32 @llvm.nvvm.clz.i(i32 1)";
    let (status, lines) = short(NVPTX, &[], module);
    assert_eq!((status, lines.matches(": warning: ").count()), (0, 2));
}

#[test]
fn the_generated_crate_knows_what_replaces_a_retired_name() {
    let rotate = Intrinsic::retired("llvm.nvvm.rotate.b32").next().unwrap();
    assert_eq!(rotate.replacement(), "llvm.fshl");
    assert!(rotate.matches([Type::I32], [Operand::variable(Type::I32); 2]));
    assert!(!rotate.matches([Type::I64], [Operand::variable(Type::I32); 2]));
    let load = Intrinsic::retired("llvm.nvvm.ldg.global.f.f32.p1")
        .next()
        .unwrap();
    assert_eq!(
        (load.name(), load.replacement()),
        ("llvm.nvvm.ldg.global.f", "load")
    );
    assert_eq!(Intrinsic::retired("llvm.nvvm.abs.bf16").count(), 2);
    assert_eq!(Intrinsic::retired("llvm.nvvm.exit").count(), 0);
}

#[test]
fn a_replacement_of_the_same_prefix_must_exist() {
    let spec = r#"include "tdgen/Intrinsics.td" include "tdgen/RetiredIntrinsics.td"
        def int_toy_new : Intrinsic<[]>;
        def : RetiredIntrinsic<"llvm.toy.old", [], [], "llvm.toy.newer">;"#;
    let errors = generate(&Config::new(), spec).unwrap_err().to_string();
    assert!(
        errors.contains("`llvm.toy.newer`, which is no intrinsic of the spec"),
        "{errors}"
    );
    assert!(generate(&Config::new(), &spec.replace("newer", "new")).is_ok());
}

#[test]
fn what_llvm_upgrades_is_not_covered_by_its_own_list() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let spec = folder.path().join("llvm.td");
    let text = r#"include "tdgen/Intrinsics.td"
        def int_donothing : Intrinsic<[]>;
        def int_lifetime_start : Intrinsic<[], [llvm_anyptr_ty]>;"#;
    fs::write(&spec, text)?;
    let module = "declare void @llvm.x86.gone()
call void @llvm.lifetime.start.p5(i64 4, ptr addrspace(5) %p)
call void @llvm.lifetime.start.p0(i64 4, ptr %p, i1 true)
call void @llvm.x86.gone()
call void @llvm.x86.undeclared()
declare void @llvm.lifetime.start.p1(ptr addrspace(1))
call void @llvm.lifetime.start.p1(i64 4, ptr addrspace(1) %p)";
    let expected = "3:42: error: llvm.lifetime.start: invalid number of operands; expected 1, got 3
4:11: warning: unknown intrinsic `llvm.x86.gone`, unless it is an old name that LLVM upgrades
5:11: error: unknown intrinsic `llvm.x86.undeclared`
7:42: error: llvm.lifetime.start: invalid number of operands; expected 1, got 2
2:11: note: 1 call not covered, from here on\n";
    assert_eq!(
        short(spec.to_str().unwrap(), &[], module),
        (1, expected.to_owned())
    );
    Ok(())
}

#[test]
fn a_query_that_is_no_call_learns_how_to_write_one() {
    assert_answers(NVPTX, &[], &fixture("hints.txt"));
}
