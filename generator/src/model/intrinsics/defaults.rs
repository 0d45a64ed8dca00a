//! Reads and checks the default values of immediates.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tdgen_runtime::intrinsics::{Attribute, Position};

use super::signature::{Signature, check_value};
use super::{Fault, fault};
use crate::records::Record;

/// The default that an `ImmArg` at `position` gives, if any.
pub(super) fn read(
    property: Record,
    position: Position,
    signature: &Signature,
) -> Result<Option<Attribute<'static>>, Fault> {
    let carrier = property.get::<Option<Record>>("Default").unwrap_or(None);
    let carrier = carrier.filter(|carrier| carrier.is_a("DefaultValue"));
    let Some(value) = carrier.map_or(Ok(None), |carrier| carrier.get::<Option<i64>>("Value"))?
    else {
        return Ok(None);
    };
    if signature.is_overloaded() {
        return fault!("an overloaded intrinsic can have no default values");
    }
    check_value(value, signature.integer_width(position, false)?)?;
    match u64::try_from(value) {
        Ok(value) => Ok(Some(Attribute::Default(value))),
        Err(_) => fault!("the default value {value} is negative"),
    }
}

/// Only the last operands can be left out, and each has one default.
pub(super) fn check(
    attributes: &IndexSet<(Position, Attribute), FxBuildHasher>,
    signature: &Signature,
) -> Result<(), Fault> {
    let mut optional = FxHashSet::default();
    for entry in attributes {
        if let &(position @ Position::Operand(operand), Attribute::Default(_)) = entry
            && !optional.insert(operand)
        {
            return fault!("{position} has two default values");
        }
    }
    let Some(&first) = optional.iter().min() else {
        return Ok(());
    };
    let count = signature.operands.len() + usize::from(signature.variadic);
    match (first..count).find(|operand| !optional.contains(operand)) {
        Some(later) => {
            fault!("operand #{first} has a default value, and operand #{later} has none")
        }
        None => Ok(()),
    }
}
