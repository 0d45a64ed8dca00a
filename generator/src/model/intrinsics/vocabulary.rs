//! Tells which classes a spec builds its intrinsics on: the prelude's, or those of some LLVM.

use crate::diagnostic::Diagnostic;
use crate::records::{Record, Records};

/// What tdgen reads of the classes that every vocabulary has.
#[rustfmt::skip]
const CORE: [(&str, &[&str]); 3] = [
    ("Intrinsic", &["LLVMName", "TargetPrefix", "RetTypes", "ParamTypes", "IntrProperties"]),
    ("LLVMType", &["VT"]),
    ("ValueType", &["Size", "isInteger", "isVector", "isScalable", "nElem", "ElementType"]),
];

/// The same for the properties that it may have.
const PROPERTIES: [(&str, &[&str]); 9] = [
    ("Align", &["ArgNo", "Align"]),
    ("ArgInfo", &["ArgNo", "Properties"]),
    ("Dereferenceable", &["ArgNo", "Bytes"]),
    ("ImmArg", &["ArgNo"]),
    ("IntrRead", &["MemLoc"]),
    ("IntrWrite", &["MemLoc"]),
    ("NoCapture", &["ArgNo"]),
    ("NoUndef", &["ArgNo"]),
    ("Range", &["ArgNo", "Lower", "Upper"]),
];

/// Fails if the spec has intrinsics, and a class of theirs lacks a field that tdgen reads.
pub(super) fn check(records: &Records) -> Result<(), Diagnostic> {
    if records.defs_of("Intrinsic").next().is_none() {
        return Ok(());
    }
    let declared = |&(name, fields): &(_, &'static [_])| Some((records.class(name)?, fields));
    let properties = PROPERTIES.iter().filter_map(declared);
    let properties = properties.filter(|(class, _)| class.is_a("IntrinsicProperty"));
    for (class, fields) in CORE.iter().filter_map(declared).chain(properties) {
        if let Some(field) = fields.iter().find(|field| class.field(field).is_none()) {
            let what = format!("the class `{}` has no field `{field}`", class.name());
            return Err(unknown(class, &what));
        }
    }
    Ok(())
}

/// The one error for a vocabulary of which `place` is a part. It ends the reading of intrinsics.
pub(super) fn unknown(place: Record, what: &str) -> Diagnostic {
    place
        .error(format!(
            "tdgen does not know this vocabulary of intrinsics: {what}"
        ))
        .with_note(
            "it reads \"tdgen/Intrinsics.td\", and the \"llvm/IR/Intrinsics.td\" of LLVM 19 to 23",
        )
}

/// Whether the spec includes LLVM's `Intrinsics.td`, every release of which has this def.
pub(super) fn is_llvms(records: &Records) -> bool {
    records.def("int_donothing").is_some()
}

/// Whether it is that of LLVM 19 or earlier, which a type that 20 renamed gives away.
pub(super) fn predates_llvm_20(records: &Records) -> bool {
    records.def("iPTRAny").is_some()
}

/// Whether it is that of LLVM 23 or later, which gave dependent types a base class.
pub(super) fn follows_llvm_22(records: &Records) -> bool {
    records.class("LLVMDependentType").is_some()
}
