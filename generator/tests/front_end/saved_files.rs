//! Files as people save them read like clean ones.

use std::fs;

use tdgen::Config;

use crate::{headline, printed};

const SPEC: &str = "#define A\n#ifdef A\n// note\ndef d {\n  code c = [{one\ntwo}];\n}\n#endif\n";

#[test]
fn line_ends_marks_tabs_and_comments_change_nothing() {
    let clean = printed(&Config::new(), SPEC).unwrap();
    let latin1 = [b"// caf\xE9\n/* \xFF\0 */\n", SPEC.as_bytes()].concat();
    let texts = [
        SPEC.replace('\n', "\r\n"),
        SPEC.replace('\n', "\r"),
        format!("\u{FEFF}{SPEC}"),
        SPEC.replace(' ', "\t"),
        SPEC.trim_end().to_owned(),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([latin1]) {
        assert_eq!(printed(&Config::new(), text).unwrap(), clean);
    }
}

#[test]
fn positions_count_lines_and_characters() {
    let errors = printed(&Config::new(), "\u{FEFF}def a;\r\n/* é */\tdef b : C;").unwrap_err();
    assert_eq!(
        errors.iter().map(headline).collect::<Vec<_>>(),
        ["2:17: unknown class `C`"]
    );
}

#[test]
fn a_zero_byte_in_code_is_refused() {
    let errors = printed(&Config::new(), "defvar x = [{a\0}];").unwrap_err();
    assert_eq!(
        errors.iter().map(headline).collect::<Vec<_>>(),
        ["1:15: unexpected character U+0000"]
    );
}

#[test]
fn utf16_is_refused_by_name() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for mark in ["\u{FEFF}", ""] {
            let text: Vec<u8> = format!("{mark}{SPEC}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect();
            let errors = printed(&Config::new(), text).unwrap_err();
            assert_eq!(
                errors.iter().map(headline).collect::<Vec<_>>(),
                ["1:1: this file is encoded as UTF-16"]
            );
        }
    }
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let folder = tempfile::tempdir().unwrap();
    let (root, included) = (
        folder.path().join("mon café.td"),
        folder.path().join("à côté.td"),
    );
    fs::write(&root, "include \"à côté.td\"").unwrap();
    fs::write(&included, "\u{FEFF}def d;\r\n").unwrap();
    let records = Config::new().read(&root).unwrap();
    assert_eq!(records.def("d").unwrap().location().path(), included);
    assert_eq!(records.files().collect::<Vec<_>>(), [root, included]);
}
