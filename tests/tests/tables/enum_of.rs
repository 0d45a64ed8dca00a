//! The classes of `tdgen/Tables.td`.

use anyhow::Result;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

use crate::{INCLUDES, run};

#[test]
fn a_field_has_the_type_of_its_declaration() -> Result<()> {
    let spec = r#"
        class Unit; def alu : Unit; def fpu : Unit; class Port; def p0 : Port; def p1 : Port;
        class Op {
          bit mayLoad = 0; bits<1> One = 1; bits<9> Nine = 511; bits<64> Wide = -1; bits<0> None = 0;
          bits<128> Huge = 1; int Size = -4; string Text = "a\"\\\n"; code Body = [{ {x} }];
          list<int> Sizes = []; list<list<Unit>> Steps = [[alu], []]; list<bit> Holes = [1, ?];
          Unit Runs = fpu; Port Issue = p1; Op Next; string Note; bits<3> Open;
        }
        def sub : Op { bits<4> Own = 3; let Huge{127} = 1; }
        def add : Op { let mayLoad = 1; let Next = sub; let Note = "n"; let Sizes = [-9223372036854775808]; }
        def mul : Op { bits<12> Own = 4000; let Open = 5; }
        def : EnumOf<"Unit">;
        def Opcode : EnumOf<"Op", ["mayLoad", "One", "Nine", "Wide", "None", "Huge", "Size", "Text", "Body",
          "Sizes", "Steps", "Holes", "Runs", "Issue", "Next", "Note", "Open", "Own"]>;"#;
    let main = r#"
        use Opcode::*;
        const SIZE: i64 = Add.size();
        assert_eq!((Opcode::ALL, Add.name(), Opcode::from_name("mul")), (&[Sub, Add, Mul][..], "add", Some(Mul)));
        assert_eq!((Add.may_load(), Sub.may_load(), SIZE), (true, false, -4));
        assert_eq!((Add.one(), Add.nine(), Add.wide(), Add.none()), (1u8, 511u16, u64::MAX, 0u8));
        assert_eq!((Add.huge(), Sub.huge()), (1u128, 1 << 127 | 1));
        assert_eq!((Add.text(), Add.body()), ("a\"\\\n", " {x} "));
        assert_eq!((Add.sizes(), Sub.sizes()), (&[i64::MIN][..], &[][..]));
        assert_eq!(Add.steps(), [&[Unit::Alu][..], &[]]);
        assert_eq!(Add.holes(), [Some(true), None]);
        assert_eq!((Add.runs(), Add.issue(), Port::ALL.len()), (Unit::Fpu, Port::P1, 2));
        assert_eq!((Add.next(), Sub.next(), Add.note(), Sub.note()), (Some(Sub), None, Some("n"), None));
        assert_eq!((Mul.open(), Add.open()), (Some(5u8), None));
        assert_eq!([Sub, Add, Mul].map(Opcode::own), [Some(3u16), None, Some(4000)]);"#;
    run(spec, main)
}

#[test]
fn the_spec_chooses_defs_names_and_discriminants() -> Result<()> {
    let spec = r#"
        class Op<string name, int code_, bit real> { string Name = name; int Code = code_; bit Real = real; }
        def a : Op<"x.a", 7, 1>; def b : Op<"x.b", -1, 1> { int Old = 2; } def c : Op<"x.c", 3, 0>;
        def d : Op<?, 0, 1> { Op Twin = a; }
        def Real : EnumOf<"Op", ["Twin"]> { let Where = ["Real"]; let Unless = ["Old"]; string TypeOf_Twin = "Some"; }
        def Some : EnumOf<"Op", ["Name", "Code"]> {
          let Only = ["c", "b", "a", "c"]; let NameField = "Name"; let ValueField = "Code";
        }
        def All : EnumOf<"Op", ["Name"]> { let NameField = "Name"; }
        def : RustNameOfField<"All", "Name", "label">;
        def : RustNameOf<"d", "Last">;"#;
    let main = r#"
        assert_eq!((Real::ALL, Real::Last.twin()), (&[Real::A, Real::Last][..], Option::Some(Some::XA)));
        let all = Some::ALL.iter().map(|&each| (each.name(), each as i64, each.code()));
        assert_eq!(all.collect::<Vec<_>>(), [("x.c", 3, 3), ("x.b", -1, -1), ("x.a", 7, 7)]);
        assert_eq!((Some::from_name("x.b"), Some::from_name("b")), (Option::Some(Some::XB), None));
        assert_eq!((All::Last.name(), All::Last.label()), ("d", None));"#;
    run(spec, main)
}

#[test]
fn a_lookup_finds_exactly_the_defs_with_its_key() -> Result<()> {
    let spec = r#"
        class Bank; def even : Bank; def odd : Bank; def spare : Bank;
        class Reg<int n> {
          Bank Bank = !if(!and(n, 1), odd, even); int Half = !sub(0, !srl(n, 1));
          string Alias = !if(!lt(n, 10), ?, "Alias[" # n);
        }
        foreach n = 0...299 in def r#n : Reg<n>;
        def R : EnumOf<"Reg">;
        def byAlias : LookupOne<R, ["Alias"]>;
        def byAnyCase : LookupOne<R, ["Alias"]> { let IgnoreCase = true; }
        def byPlace : LookupOne<R, ["Bank", "Half"]>;
        def inBank : LookupAll<R, ["Bank"]>;
        class Nothing { Nothing Peer; int N; }
        def Empty : EnumOf<"Nothing"> { let ValueField = "N"; }
        def byPeer : LookupAll<Empty, ["Peer", "N"]>;"#;
    let main = r#"
        for (n, &register) in R::ALL.iter().enumerate() {
            let aliased = Some(register).filter(|_| n >= 10);
            assert_eq!(by_alias(&format!("Alias[{}", n)), aliased);
            assert_eq!(by_alias(&format!("ALIAS[{}", n)), None);
            assert_eq!(by_any_case(&format!("aLIAS[{}", n)), aliased);
            assert_eq!(by_any_case(&format!("Alias{{{}", n)), None);
            assert_eq!(by_place(register.bank(), register.half()), Some(register));
            assert_eq!(in_bank(register.bank())[n / 2], register);
        }
        assert_eq!((in_bank(Bank::Odd).len(), in_bank(Bank::Spare).len()), (150, 0));
        assert_eq!((by_place(Bank::Odd, 1), by_alias("")), (None, None));
        assert!(Empty::ALL.is_empty());"#;
    run(spec, main)
}

#[test]
fn the_rustdoc_of_a_variant_stays_text() -> Result<()> {
    let spec = r#"class Op<string doc> { string Doc = doc; }
        def a : Op<"Adds [x] <b>.\n\n    panic!()">; def b : Op<?>;
        def E : EnumOf<"Op"> { let DocField = "Doc"; }"#;
    let rust = generate(&Config::new(), &[INCLUDES, spec].concat())?;
    let scratch = Scratch::new()?;
    scratch.clippy(rust.code())?;
    let page = std::fs::read_to_string(scratch.rustdoc(rust.code())?.join("tables/enum.E.html"))?;
    for text in ["Adds [x] &lt;b&gt;.", "<p>panic!()</p>", "<code>b</code>"] {
        assert!(page.contains(text), "{text}");
    }
    Ok(())
}
