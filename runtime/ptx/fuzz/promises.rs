//! What holds of any bytes. The fuzzer and the mutation test share it.

use tdgen_ptx::{Placeholder, RegisterType, Target};

/// Panics if `module` makes the library break a promise.
pub(crate) fn assert_kept(module: &[u8]) {
    let report = tdgen_ptx::check(module);
    assert!(
        report
            .findings
            .is_sorted_by_key(|finding| finding.location.bytes.start)
    );
    for finding in report.findings.iter().take(3) {
        let before = &module[..finding.location.bytes.start];
        assert_eq!(
            finding.location.line,
            before.split(|&byte| byte == b'\n').count()
        );
        assert!(
            !finding.to_string().contains(char::is_control),
            "{finding:?}"
        );
        assert!(
            finding
                .render("m.ptx", module)
                .contains(&finding.severity.to_string())
        );
    }
    if let Ok(lowest) = tdgen_ptx::lowest_target(module) {
        let report = tdgen_ptx::check_for(module, lowest.target());
        assert!(report.is_legal(), "it is illegal for {lowest}:\n{report}");
    }
    match tdgen_ptx::legalize(module) {
        Ok(repaired) if report.is_legal() => assert_eq!(repaired.module, module),
        Ok(repaired) => assert!(tdgen_ptx::check(repaired.module).is_legal()),
        Err(_) => assert!(!report.is_legal()),
    }
    let placeholders = [
        ("%0", Placeholder::Register(RegisterType::B32)),
        ("{1}", Placeholder::Integer(1)),
    ];
    _ = tdgen_ptx::check_fragment(&String::from_utf8_lossy(module), &placeholders, Target::ANY);
}
