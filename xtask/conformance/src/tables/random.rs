//! A spec of random searchable tables, with few values so that rows and keys often tie.

use std::fmt::Write;

use fastrand::Rng;

/// A target with few intrinsics.
pub(super) const INTRINSIC_PREFIX: &str = "bpf";
const TABLES: usize = 48;

/// In a longer table, LLVM leaves rows that tie in every field in no particular order.
const MOST_ORDERED_TIES: usize = 16;
/// The values that tie with another one and print differently.
const TWINS: [&str; 2] = ["k09", r#""A_B""#];

const START: &str = r#"
include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"
def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def R : Register<"r">;
def Rs : RegisterClass<"Toy", [i32], 32, (add R)>;
class Op<bit pseudo> : Instruction {
  let Namespace = "Toy"; let isPseudo = pseudo; let OutOperandList = (outs); let InOperandList = (ins);
}
def b9 : Op<0>; def b10 : Op<0>; def A : Op<0>; def z : Op<1>; def Z_ : Op<1>;

class Kind<string label, bits<64> number> { string Label = label; bits<64> Number = number; }
def k10 : Kind<"x9", 3>; def k9 : Kind<"x10", -1>; def k09 : Kind<"Y", 3>; def K : Kind<"_", 0>;
def ByDef : GenericEnum { let FilterClass = "Kind"; }
def ByLabel : GenericEnum { let FilterClass = "Kind"; let NameField = "Label"; }
def ByNumber : GenericEnum { let FilterClass = "Kind"; let ValueField = "Number"; }
"#;

/// The type of a field, and its values.
const TYPES: [(&str, &[&str]); 9] = [
    ("bit", &["0", "1"]),
    ("bits<1>", &["0", "1"]),
    ("bits<12>", &["0", "9", "10", "4095"]),
    ("bits<64>", &["0", "1", "-1", "0x100000000"]),
    ("Kind", &["k10", "k9", "k09", "K"]),
    ("Instruction", &["b9", "b10", "A", "z", "Z_", "COPY"]),
    (
        "Intrinsic",
        &[
            "int_bpf_pseudo",
            "int_bpf_load_word",
            "int_bpf_load_byte",
            "int_bpf_compare",
        ],
    ),
    (
        "string",
        &[
            r#""""#,
            r#""a_b""#,
            r#""A_B""#,
            r#""aab""#,
            r#""a9""#,
            r#""a10""#,
            r#""A long name, of 24 bytes""#,
        ],
    ),
    ("code", &["[{ {a, b} }]", "[{B}]", "[{a\n}]"]),
];

pub(super) fn spec(seed: u64) -> String {
    let (mut rng, mut spec) = (Rng::with_seed(seed), START.to_owned());
    for table in 0..TABLES {
        write_table(&mut spec, &mut rng, table).expect("a string takes any text");
    }
    spec
}

fn write_table(spec: &mut String, rng: &mut Rng, table: usize) -> std::fmt::Result {
    let is_older = table.is_multiple_of(6);
    let usable = Vec::from_iter(TYPES.iter().filter(|(ty, _)| !is_older || *ty != "Kind"));
    let types = Vec::from_iter((0..rng.usize(1..6)).map(|_| usable[rng.usize(..usable.len())]));
    let fields = Vec::from_iter((0..types.len()).map(|field| format!("F{field}")));
    let key = |rng: &mut Rng, takes_text: bool| {
        let fits = |field: &usize| takes_text || !["string", "code"].contains(&types[*field].0);
        let mut key = Vec::from_iter((0..types.len()).filter(fits).map(|field| &fields[field]));
        rng.shuffle(&mut key);
        key.truncate(rng.usize(1..4));
        key
    };

    let base = if is_older { ": SearchableTable" } else { "" };
    writeln!(
        spec,
        "class C{table} {base} {{ bit Kept; string Name = NAME; bits<4> Code;"
    )?;
    for (field, (ty, _)) in fields.iter().zip(&types) {
        writeln!(spec, "{ty} {field};")?;
    }
    if is_older {
        let value = if rng.bool() { r#""Code""# } else { "?" };
        writeln!(
            spec,
            "let SearchableFields = {:?}; let EnumValueField = {value};",
            key(rng, true)
        )?;
    }
    spec.push_str("}\n");
    let rows = rng.usize(1..30);
    let is_drawn = |value: &&&str| rows <= MOST_ORDERED_TIES || !TWINS.contains(value);
    for row in 0..rows {
        let (number, kept) = (rng.usize(..120), row == 0 || rng.bool());
        write!(
            spec,
            "def t{table}r{number}_{row} : C{table} {{ let Kept = {kept}; let Code = {};",
            rng.u8(..16)
        )?;
        for (field, (_, values)) in fields.iter().zip(&types) {
            let values = Vec::from_iter(values.iter().filter(is_drawn));
            write!(
                spec,
                " let {field} = {};",
                values[rng.usize(..values.len())]
            )?;
        }
        spec.push_str("}\n");
    }
    if is_older {
        return Ok(());
    }

    writeln!(
        spec,
        r#"def T{table} : GenericTable {{ let FilterClass = "C{table}"; let Fields = {fields:?};"#
    )?;
    if rng.bool() {
        writeln!(spec, r#"let FilterClassField = "Kept";"#)?;
    }
    for (field, _) in fields
        .iter()
        .zip(&types)
        .filter(|(_, (ty, _))| *ty == "Kind")
    {
        let name = ["ByDef", "ByLabel", "ByNumber"][rng.usize(..3)];
        writeln!(spec, r#"string TypeOf_{field} = "{name}";"#)?;
    }
    let (primary, is_range) = (key(rng, false), rng.bool());
    if !primary.is_empty() && rng.u8(..4) > 0 {
        writeln!(
            spec,
            r#"let PrimaryKey = {primary:?}; let PrimaryKeyName = "first{table}";"#
        )?;
        writeln!(spec, "let PrimaryKeyReturnRange = {is_range};")?;
    }
    writeln!(
        spec,
        "}}\ndef second{table} : SearchIndex {{ let Table = T{table}; let Key = {:?}; }}",
        key(rng, true)
    )
}
