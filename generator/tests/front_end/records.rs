//! The view for writing back ends.

use tdgen::Config;
use tdgen::records::{Dag, Record, Records, Type, Value};

use crate::headline;

const SPEC: &str = r#"class Op { int Size = 4; bit IsPure = 1; bits<3> Code = 5; string Name = NAME; bits<2> Free; }
class Binary : Op;
def zed : Binary { list<Op> Peers = []; }
multiclass Wide {
  def _w : Op { dag Pattern = (zed:$r 1:$a, ?); list<Op> Peers = [zed, Binary<>]; bits<2> Word = Free; }
}
defm add : Wide;
def half { string Text = !substr("é", 0, 1); }"#;

fn records() -> Records {
    Config::new().read_source("ops.td", SPEC).unwrap()
}

fn names<'r>(records: impl IntoIterator<Item = Record<'r>>) -> Vec<&'r str> {
    records.into_iter().map(Record::name).collect()
}

#[test]
fn defs_come_by_class_in_order_of_definition() {
    let records = records();
    assert_eq!(
        names(records.defs_of("Op")),
        ["zed", "anonymous_0", "add_w"]
    );
    assert_eq!(names(records.defs_of("Nothing")), [""; 0]);
    assert_eq!(names(records.classes()), ["Op", "Binary"]);
    let (zed, add) = (records.def("zed").unwrap(), records.def("add_w").unwrap());
    assert_eq!(names(zed.superclasses()), ["Op", "Binary"]);
    assert!(
        zed < add
            && zed.is_a("Binary")
            && !add.is_a("Binary")
            && add.derives_from(records.class("Op").unwrap())
    );
    assert!(records.def("anonymous_0").unwrap().is_anonymous() && records.def("Op").is_none());
}

#[test]
fn fields_read_as_rust_types() {
    let records = records();
    let add = records.def("add_w").unwrap();
    assert_eq!(
        (
            add.get::<i64>("Size").unwrap(),
            add.get::<i64>("Code").unwrap()
        ),
        (4, 5)
    );
    assert_eq!(
        (
            add.get::<bool>("IsPure").unwrap(),
            add.get::<&str>("Name").unwrap()
        ),
        (true, "add_w")
    );
    assert_eq!(add.get::<Vec<bool>>("Code").unwrap(), [true, false, true]);
    assert_eq!(
        names(add.get::<Vec<Record>>("Peers").unwrap()),
        ["zed", "anonymous_0"]
    );
    assert_eq!(
        (
            add.get::<Option<i64>>("Free").unwrap(),
            add.get::<Option<i64>>("Absent").unwrap()
        ),
        (None, None)
    );
    assert_eq!(
        format!("{:?}", add.get::<Vec<Value>>("Word").unwrap()),
        "[Unresolved(Free{0}), Unresolved(Free{1})]"
    );
    let pattern: Dag = add.get("Pattern").unwrap();
    assert_eq!(
        format!("{:?} {:?}", pattern.operator(), pattern.operator_name()),
        r#"Record(zed) Some("r")"#
    );
    assert_eq!(
        format!("{:?}", pattern.arguments().collect::<Vec<_>>()),
        r#"[(Int(1), Some("a")), (Unset, None)]"#
    );
    assert!(matches!(
        records.def("half").unwrap().get("Text"),
        Ok(Value::Bytes([0xC3]))
    ));
}

#[test]
fn errors_point_into_the_source() {
    let records = records();
    let add = records.def("add_w").unwrap();
    let mismatch = add.get::<&str>("Size").unwrap_err();
    assert_eq!(
        headline(&mismatch),
        "5:7: expected a UTF-8 string in the field `Size` of `add_w`, found `4` of type `int`"
    );
    let related: Vec<_> = mismatch
        .related()
        .map(|(at, note)| format!("{at}: {note}"))
        .collect();
    assert_eq!(
        related,
        [
            "ops.td:7:12: in this `defm` of the multiclass `Wide`",
            "ops.td:1:16: `Size` is declared here"
        ]
    );
    let missing = add.get::<i64>("Sise").unwrap_err();
    assert_eq!(
        (headline(&missing).as_str(), missing.help()),
        (
            "5:7: `add_w` has no field `Sise`",
            Some("did you mean `Size`?")
        )
    );
}

#[test]
fn records_and_errors_can_cross_threads() {
    let records = records();
    let error = std::thread::scope(|scope| {
        scope
            .spawn(|| records.def("zed").unwrap().error("no"))
            .join()
            .unwrap()
    });
    assert_eq!(headline(&error), "3:5: no");
}

#[test]
fn declarations_have_types() {
    let spec = "class Unit; deftype Word = bits<8>;
        class Op<Word word, list<list<Unit>> units = [], code text = [{}]> {
          Word W = word; list<list<Unit>> Units = units; code Text = text; bit B; int I; dag D;
        }
        def a : Op<1>;";
    let records = Config::new().read_source("ops.td", spec).unwrap();
    let (class, def) = (records.class("Op").unwrap(), records.def("a").unwrap());
    assert_eq!(
        Vec::from_iter(def.fields().map(|field| field.ty().to_string())),
        ["bits<8>", "list<list<Unit>>", "string", "bit", "int", "dag"]
    );
    let Type::List(units) = def.field("Units").unwrap().ty() else {
        panic!("it is a list");
    };
    let unit = Type::Record(records.class("Unit").unwrap());
    assert!(matches!(units.element(), Type::List(inner) if inner.element() == unit));

    let arguments = class.template_arguments();
    assert_eq!(
        Vec::from_iter(
            arguments.map(|each| format!("{} {} {:?}", each.ty, each.name, each.default))
        ),
        [
            "bits<8> word None",
            "list<list<Unit>> units Some(List([]))",
            "string text Some(String(\"\"))"
        ]
    );
    assert_eq!(def.template_arguments().count(), 0);
}

#[test]
fn a_defset_lists_its_defs() {
    let spec = "class Op; defvar other = []<Op>;
        defset list<Op> all = { def a : Op; defset list<Op> inner = { foreach n = [1, 2] in def b#n : Op; } }";
    let records = Config::new().read_source("ops.td", spec).unwrap();
    assert_eq!(names(records.defset("all").unwrap()), ["a", "b1", "b2"]);
    assert_eq!(records.defset("other"), None);
    assert_eq!(
        Vec::from_iter(records.defsets().map(|(name, defs)| (name, defs.len()))),
        [("inner", 2), ("all", 3)]
    );
}

#[test]
fn the_bits_of_an_encoding_refer_to_fields() {
    let spec = "def a { bits<5> rs1; bit vm; field bits<5> Inst = {rs1{3-2}, vm, !not(vm), 1}; }";
    let records = Config::new().read_source("ops.td", spec).unwrap();
    let bits: Vec<Value> = records.def("a").unwrap().get("Inst").unwrap();
    let references = bits.into_iter().map(|bit| match bit {
        Value::Unresolved(open) => open.bit_of_field(),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(references),
        [
            None,
            None,
            Some(("vm", 0)),
            Some(("rs1", 2)),
            Some(("rs1", 3))
        ]
    );
}

#[test]
fn a_misspelt_class_can_be_an_error() {
    let records = records();
    assert_eq!(
        names(records.try_defs_of("Binary").unwrap()),
        ["zed", "anonymous_0"]
    );
    let error = records.try_defs_of("Binery").err().unwrap();
    assert_eq!(
        (error.message(), error.help()),
        ("no class is named `Binery`", Some("did you mean `Binary`?"))
    );
}

#[test]
fn a_spec_with_errors_gives_partial_records() {
    let spec = "class A { int x = 1; int y = typo; int z = !add(y, 1); }\ndef a : A;\ndef b : <;\ndef c : A { let y = 2; }";
    let config = Config::new();
    let records = config.read_source_partial("spec.td", spec);
    assert_eq!(records.errors().unwrap().iter().count(), 2);
    assert_eq!(
        Vec::from_iter(records.defs().map(|def| def.name())),
        ["a", "c"]
    );
    let (a, c) = (records.def("a").unwrap(), records.def("c").unwrap());
    assert_eq!(a.get::<i64>("x").unwrap(), 1);
    assert_eq!(
        format!("{:?}", a.field("y").unwrap()),
        "y = Unresolved(<error>)"
    );
    assert_eq!(c.get::<i64>("z").unwrap(), 3);
    assert_eq!(
        config.generate_rust(&records).unwrap_err().iter().count(),
        2
    );

    assert!(
        config
            .read_source_partial("spec.td", "def a;")
            .errors()
            .is_none()
    );
    let absent = config.read_partial("absent.td");
    assert!(absent.errors().is_some() && absent.files().next().is_none());
}
