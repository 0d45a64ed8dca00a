//! A module as people and programs save it.

use tdgen_ptx::check;

use crate::TOUR;

#[test]
fn saving_changes_no_finding() {
    let faulty = TOUR.replace("fma.rn", "/* é */ fma.nr");
    let expected = check(&faulty).to_string();
    assert!(
        expected.starts_with("45:16: error: fma does not take .nr"),
        "{expected}"
    );
    for saved in [
        faulty.replace('\n', "\r\n"),
        format!("\u{feff}{faulty}"),
        format!("{faulty}\0"),
        format!("{faulty}\0\0\0\n"),
        faulty.trim_end().to_owned(),
        faulty.replace('\n', " \t\n"),
    ] {
        assert_eq!(check(saved).to_string(), expected);
    }
    assert!(check("\u{feff}.entry").to_string().starts_with("1:7: "));
}

#[test]
fn what_cannot_be_read_gets_its_cause() {
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (saved, cause) in [
        (utf16(format!("\u{feff}{TOUR}")), "UTF-16"),
        (utf16(TOUR.to_owned()), "UTF-16"),
        (TOUR.replace('\n', "\r").into(), "CR alone"),
        (b"\x7fELF\x02\x01".into(), "compiled code"),
        (
            TOUR.replace("ret;\n}\n.g", "ret\u{a0};\n}\n.g").into(),
            "not ASCII",
        ),
        (TOUR.replace("done:", "done:\0").into(), "NUL"),
        (format!("\x1b[1m{TOUR}").into(), "control character"),
        (Vec::new(), "must start with `.version`"),
    ] {
        let report = check(saved);
        assert_eq!(report.findings.len(), 1, "{report}");
        assert!(report.findings[0].message.contains(cause), "{report}");
    }
}
