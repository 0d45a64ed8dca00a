//! LLVM's classes. The conformance suite `tables` compares many more with `llvm-tblgen`.

use anyhow::Result;

use crate::run;

#[test]
fn rows_are_sorted_and_found_by_every_key() -> Result<()> {
    let spec = r#"
        class Kind<bits<8> n> { bits<8> N = n; } def user : Kind<3>; def root : Kind<0>; def admin : Kind<0>;
        def Kinds : GenericEnum { let FilterClass = "Kind"; let ValueField = "N"; }
        def Ranks : GenericEnum { let FilterClass = "Kind"; }
        class Alias<string vendor, string name, bits<8> n, Kind kind, bit kept = 1> {
          string Vendor = vendor; string Name = name; bits<8> N = n; Kind Owner = kind; bit Kept = kept;
          code Needs = [{ {A, B} }];
        }
        def : Alias<"zeta", "tick", 2, user>; def : Alias<"acme", "tock", 2, root>;
        def : Alias<"acme", "tick", 1, admin>; def : Alias<"gone", "tick", 3, user, 0>;
        def Aliases : GenericTable {
          let FilterClass = "Alias"; let FilterClassField = "Kept";
          let Fields = ["Vendor", "Name", "N", "Owner", "Needs"]; string TypeOf_Owner = "Kinds";
          let PrimaryKey = ["N"]; let PrimaryKeyName = "byNumber"; let PrimaryKeyReturnRange = true;
        }
        def findAlias : SearchIndex { let Table = Aliases; let Key = ["Vendor", "Name"]; }
        def byOwner : SearchIndex { let Table = Aliases; let Key = ["Owner"]; }"#;
    let main = r#"
        let rows: &[Alias] = aliases();
        assert_eq!(
            format!("{:?}", rows[0]),
            "Alias { vendor: \"acme\", name: \"tick\", n: 1, owner: admin, needs: \" {A, B} \" }"
        );
        assert_eq!((rows.len(), by_number(2), by_number(3)), (3, &rows[1..], &[][..]));
        assert_eq!((find_alias("ZETA", "Tick"), find_alias("zeta", "tock")), (Some(&rows[2]), None));
        assert_eq!(by_owner(Kinds::Root), Some(&rows[0]));
        assert_eq!(Kinds::ALL.iter().map(|kind| kind.value()).collect::<Vec<u8>>(), [0, 0, 3]);
        assert_eq!((Kinds::from_value(0), Kinds::from_value(1)), (Some(Kinds::Admin), None));
        assert_eq!((Kinds::User as u8, Ranks::User as u8, Ranks::Root.value()), (3, 2, 1));"#;
    run(spec, main)
}

#[test]
fn the_older_form_gives_an_enum_a_table_and_lookups() -> Result<()> {
    let spec = r#"
        class Hint<string name, bits<4> n> : SearchableTable {
          let SearchableFields = ["Name", "N"]; let EnumValueField = "N"; string Name = name; bits<4> N = n;
        }
        def : Hint<"stream", 9>; def : Hint<"keep", 12>;"#;
    let main = r#"
        assert_eq!((HintValues::ALL[0], HintValues::Keep as u8), (HintValues::Stream, 12));
        assert_eq!(lookup_hint_by_name("KEEP"), Some(&hints_list()[0]));
        assert_eq!(lookup_hint_by_n(9).map(Hint::name), Some("stream"));"#;
    run(spec, main)
}

#[test]
fn instructions_and_intrinsics_are_enums_and_tables_share_a_type_if_they_can() -> Result<()> {
    let spec = r#"include "tdgen/Intrinsics.td"
        def int_toy_b : Intrinsic<[]>; def int_toy_a : Intrinsic<[]>;
        class Instruction<bit pseudo> { bit isPseudo = pseudo; }
        def ADD : Instruction<0>; def MOVE : Instruction<1>; def NOP : Instruction<0>;
        class Pair<Instruction op, Intrinsic call, list<int> costs> {
          Instruction Op = op; Intrinsic Call = call; list<int> Costs = costs;
        }
        def : Pair<ADD, int_toy_a, [1]>; def : Pair<MOVE, int_toy_b, [2, 3]>;
        class Table<string type, list<string> fields> : GenericTable {
          let FilterClass = "Pair"; let CppTypeName = type; let Fields = fields;
          let PrimaryKey = [fields[0]]; let PrimaryKeyName = "search" # NAME;
        }
        def Ops : Table<"Info", ["Op", "Costs"]>; def Again : Table<"Info", ["Op", "Costs"]>;
        def Calls : Table<"Other", ["Call"]>; def Both : Table<"Other", ["Call", "Op"]>;"#;
    let main = r#"
        use generated::intrinsics::Intrinsic;
        assert_eq!((ops()[0].op(), ops()[0].costs(), ops()), (Instruction::Move, &[2, 3][..], again()));
        assert_eq!((search_ops(Instruction::Add), search_ops(Instruction::Nop)), (Some(&ops()[1]), None));
        assert_eq!(search_calls(Intrinsic::ToyB).map(Calls::call), Some(Intrinsic::ToyB));
        assert_eq!(search_both(Intrinsic::ToyA).map(Both::op), Some(Instruction::Add));"#;
    run(spec, main)
}
