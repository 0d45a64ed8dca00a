//! Lookups in `tdgen check`.

use tdgen_tests::assert_answers;

#[test]
fn a_lookup_gives_the_names_of_its_defs() {
    assert_answers(
        "generator/examples/tables/spec/cpu.td",
        &[],
        r#"
        opcodeByEncoding(0x10)
        ok load
        opcodeByEncoding ( 0b1 )
        ok add
        opcodesNeeding(base)
        ok add load store
        registerByAlias("SP")
        ok r14
        registerByAlias("a@b, \"c\") -> d")
        error: registerByAlias: no `Reg` has this key
        registerByAlias(sp)
        error: expected a string in quotes for `Alias`, found `sp`
        registerByAlias("sp)
        error: a string has no closing `"`
        registerByAlias("s" "p")
        error: expected `,` after a string
        registerByNumber(256)
        error: expected a `u8` for `Number`, found `256`
        registerByNumber("1")
        error: expected a `u8` for `Number`, found `"1"`
        registerByNumber(1, 2)
        error: expected `registerByNumber(Number)`
        registerByNumber(1
        error: expected `)` at the end of the lookup
        opcodesNeeding(multiplx)
        error: `multiplx` is no variant of `Feature`; did you mean `multiply`?
        opcodesNeding(base)
        error: unknown lookup `opcodesNeding`; did you mean `opcodesNeeding`?"#,
    );
}

#[test]
fn the_number_of_keys_chooses_among_lookups_with_one_name() {
    assert_answers(
        "tests/specs/tables/overloads.td",
        &[],
        "
        findOp(2, 1)
        ok mul
        findOp(7)
        ok add
        findOp()
        error: expected `findOp(Unit, Slot)`",
    );
}
