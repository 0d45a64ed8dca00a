//! No choice of names breaks the generated Rust.

use std::fmt::Write;

use anyhow::{Context, Result};
use fastrand::Rng;

use crate::run;

/// They collide with each other, with keywords, with traits' methods, and with what is generated.
const NAMES: &str = "name Name from_name fromName ALL all index __index value from_value Self self type Type \
    clone max into fmt cmp row set f format2 intrinsics Intrinsic Option Some None str u8 Key LIST0 \
    a_b aB AB A_b A_B_ALL AB_KEYS ABKeys 2d 2D 1_ _1 _ __ a__b";

#[test]
fn any_names_compile_without_a_warning() -> Result<()> {
    let names = Vec::from_iter(NAMES.split_whitespace());
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let mut spec = String::from("class K; class Unit; def unit : Unit; class C {");
        let types = [
            ("int", "1"),
            ("string", "?"),
            ("Unit", "unit"),
            ("bit", "0"),
        ];
        for name in &names {
            let (ty, value) = types[rng.usize(..types.len())];
            write!(spec, "{ty} {name} = {value};")?;
        }
        // Each name is also that of an enum, a lookup or a table, and all of those defs are variants.
        let mut defs = names.clone();
        rng.shuffle(&mut defs);
        writeln!(spec, "}} def c : C;")?;
        for group in defs.chunks(5) {
            let mut key = || rng.choose_multiple(&names, 12);
            let (type_name, primary) = (key()[0], key()[0]);
            let bodies = [
                format!(r#"EnumOf<"C", {names:?}>;"#),
                format!(r#"LookupAll<!cast<EnumOf>("{}"), {:?}>;"#, group[0], key()),
                r#"GenericEnum { let FilterClass = "K"; }"#.to_owned(),
                format!(
                    r#"GenericTable {{ let FilterClass = "C"; let Fields = {names:?}; let CppTypeName = "{type_name}";
                    let PrimaryKey = {:?}; let PrimaryKeyName = "{primary}"; }}"#,
                    key()
                ),
                format!(
                    r#"SearchIndex {{ let Table = !cast<GenericTable>("{}"); let Key = {:?}; }}"#,
                    group.get(3).unwrap_or(&""),
                    key()
                ),
            ];
            for (name, body) in group.iter().zip(bodies) {
                writeln!(spec, r#"def "{name}" : K, {body}"#)?;
            }
        }
        run(&spec, "").with_context(|| format!("seed {seed}"))?;
    }
    Ok(())
}

#[test]
fn what_the_spec_names_wins_over_what_tdgen_names() -> Result<()> {
    let spec = r#"
        class Unit; def alu : Unit;
        class Reg { int Index = 5; int Max = 6; Unit Runs = alu; } def r : Reg;
        def Reg : EnumOf<"Reg", ["Index"]>;
        def byMax : LookupOne<Reg, ["Max"]>;
        def Regs : GenericTable { let FilterClass = "Reg"; let Fields = ["Max"]; }
        def regs : SearchIndex { let Table = Regs; let Key = ["Max"]; }
        def Fixed : GenericTable, RustName<"Entry"> { let FilterClass = "Reg"; let Fields = ["Runs"]; }"#;
    let main = r#"
        assert_eq!((Reg::R.index(), by_max(6)), (5, Some(Reg::R)));
        assert_eq!(regs(6).map(Regs::max), Some(6));
        assert_eq!(Entry::runs(&entry()[0]), Unit::Alu);"#;
    run(spec, main)
}

#[test]
fn lookups_with_one_name_say_their_keys() -> Result<()> {
    let main = "
        assert_eq!(find_op_by_unit_slot(2, 1).map(|op| op.number()), Some(9));
        assert_eq!(find_op_by_number(7).map(|op| op.slot()), Some(2));";
    run(include_str!("../../specs/tables/overloads.td"), main)
}
