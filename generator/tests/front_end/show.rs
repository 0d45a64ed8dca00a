//! `tdgen list` and `tdgen show`.
#![cfg(feature = "cli")]

use crate::command::Folder;

const RECORDS: &str = r#"class Tag<int n> { int N = n; int Fixed = 7; }
class Op<string text = "a\"b"> { string Text = text; list<Tag> Tags = []; }
def ins;
def "add.f32" : Op { let Tags = [Tag<1>]; bits<2> Code = 2; dag In = (ins 1:$a, ?); }
def add : Op<[{x
y}]>;
"#;

const DESCRIBED: &str = r#"include "tdgen/Intrinsics.td"
include "tdgen/IntrinsicRules.td"
include "tdgen/Nodes.td"
include "tdgen/Modifiers.td"
def int_toy_grow : Intrinsic<[], [llvm_i32_ty],
    [IntrNoMem, ImmArg<ArgIndex<0>>, MultipleOf<ArgIndex<0>, 8, "banks are [8] wide">]>;
def : SDNode<"AISD::X", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>, [SDNPHasChain]>;
def other : SDNode<"BISD::Y", SDTypeProfile<0, 0, []>>;
def Fast : ModifierFlag<"fast">;
def Safe : ModifierFlag<"safe">;
def Go : Mnemonic<"go", [Fast, Safe]>;
def : Excludes<Fast, Safe, "choose">;
"#;

fn run(arguments: &str, spec: &str) -> (i32, String, String) {
    Folder::with(&[]).run(&format!("{arguments} --message-format short"), spec)
}

fn printed(arguments: &str, spec: &str) -> String {
    let (status, stdout, stderr) = run(arguments, spec);
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}

#[test]
fn defs_are_listed_in_order() {
    assert_eq!(printed("list - Op", RECORDS), "add.f32\nadd\n");
}

#[test]
fn records_and_fields_are_shown() {
    let def = r#"// <stdin>:4:1
def add.f32 : Op {
  string Text = "a\"b";
    // <stdin>:2:41: declared as `text`
    // <stdin>:4:17: through the class `Op`
    // <stdin>:2:24: where `text` has its default, `"a\"b"`
  list<Tag> Tags = [Tag{N = 1}];
    // <stdin>:4:26: set by a `let` to `[Tag<1>]`
  bits<2> Code = 0b10;
    // <stdin>:4:51: declared as `2`
  dag In = (ins 1:$a, ?);
    // <stdin>:4:65: declared as `(ins 1:$a, ?)`
}
"#;
    assert_eq!(printed("show - add.f32", RECORDS), def);
    assert_eq!(
        printed("show - add.f32.Code", RECORDS),
        "bits<2> Code = 0b10;\n  // <stdin>:4:51: declared as `2`\n"
    );
    assert!(printed("show - add.Text", RECORDS).starts_with("string Text = [{x\ny}];\n"));
    assert!(printed("show - Op", RECORDS).contains(r#"class Op<string text = "a\"b"> {"#));
}

#[test]
fn misspelt_names_get_suggestions() {
    for (arguments, message) in [
        ("list - Tga", "no class is named `Tga`; did you mean `Tag`?"),
        (
            "show - ad",
            "no def or class is named `ad`; did you mean `add`?",
        ),
        (
            "show - ad.Text",
            "no def or class is named `ad`; did you mean `add`?",
        ),
        (
            "show - add.Txt",
            "`add` has no field `Txt`; did you mean `Text`?",
        ),
        (
            "show - add.f23",
            "`add` has no field `f23`; did you mean `add.f32`?",
        ),
    ] {
        let (status, stdout, stderr) = run(arguments, RECORDS);
        assert_eq!((status, stdout.as_str()), (1, ""));
        assert!(stderr.ends_with(&format!("error: {message}\n")), "{stderr}");
    }
}

#[test]
fn rules_are_put_in_words() {
    for (name, path, rule) in [
        (
            "int_toy_grow",
            "intrinsics::Intrinsic::ToyGrow",
            "operand #0 is a multiple of 8: banks are [8] wide",
        ),
        (
            "AISD::X",
            "nodes::aisd::Node::X",
            "result #0 must have the same type as operand #1",
        ),
        (
            "Go",
            "modifiers::Go",
            "`.fast` cannot go with `.safe`: choose",
        ),
    ] {
        let text = printed(&format!("show - {name}"), DESCRIBED);
        assert!(text.contains(&format!("\nIn Rust: {path}\n")), "{text}");
        assert!(text.contains(&format!("\n- {rule}\n")), "{text}");
    }
}

#[test]
fn fields_are_shown_despite_errors_of_the_model() {
    let spec = format!("{DESCRIBED}def int_bad : Intrinsic<[], [], [ImmArg<ArgIndex<3>>]>;");
    let (status, stdout, stderr) = run("show - other", &spec);
    assert_eq!(status, 1);
    assert!(stdout.contains(r#"string Opcode = "BISD::Y";"#) && stdout.ends_with("}\n"));
    assert!(stderr.starts_with("<stdin>:13:34: error: "), "{stderr}");
}

#[test]
fn a_value_that_doubles_at_each_level_is_cut_short() {
    let spec = "def op; def d { dag D = !foldl((op), !range(20), d, i, (op d, d)); }";
    let text = printed("show - d.D", spec);
    assert!(text.len() < 2 << 20 && text.contains("...);\n"));
}
