//! Reads the properties that LLVM's vocabulary has.

use tdgen_runtime::intrinsics::{
    Access, Attribute, MemoryLocation, Position, Property, Scalar, Type, TypeKind, TypePattern,
};

use super::signature::{Signature, check_range};
use super::{Fault, fault};
use crate::records::Record;

/// What a property def says, as far as that is the same for every intrinsic that lists it.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Flag(Property),
    /// The intrinsic does no more to memory than this.
    Memory(Memory),
    /// With the `Value` of its `AttrIndex`.
    Attribute(i64, Attribute<'a>),
    Description(&'a str),
    Rule,
    /// It is for tools other than tdgen.
    Irrelevant,
    Unknown,
    /// It names this location, which tdgen does not know.
    UnknownMemory(Record<'a>),
}

/// The locations that may be read and those that may be written, each as a set of bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Memory {
    read: u8,
    written: u8,
}

impl Memory {
    pub(super) const ANY: Self = Self::only(u8::MAX);
    pub(super) const NONE: Self = Self::only(0);

    const fn only(locations: u8) -> Self {
        Self {
            read: locations,
            written: locations,
        }
    }

    pub(super) fn narrow(&mut self, limit: Self) {
        self.read &= limit.read;
        self.written &= limit.written;
    }

    pub(super) fn access(self, location: MemoryLocation) -> Access {
        match (
            self.read & bit(location) != 0,
            self.written & bit(location) != 0,
        ) {
            (false, false) => Access::None,
            (true, false) => Access::Read,
            (false, true) => Access::Write,
            (true, true) => Access::ReadWrite,
        }
    }
}

const fn bit(location: MemoryLocation) -> u8 {
    1 << location as u8
}

pub(super) fn meaning(property: Record<'_>) -> Result<Meaning<'_>, Fault> {
    if let Some(meaning) = by_name(property.name()) {
        return Ok(meaning);
    }
    Ok(if property.is_a("IntrinsicRule") {
        Meaning::Rule
    } else if property.is_a("IntrinsicDoc") {
        Meaning::Description(property.get("Text")?)
    } else if property.is_a("IntrRead") {
        memory(property, |read| Memory {
            read,
            ..Memory::ANY
        })?
    } else if property.is_a("IntrWrite") {
        memory(property, |written| Memory {
            written,
            ..Memory::ANY
        })?
    } else if let Some(attribute) = attribute(property)? {
        Meaning::Attribute(property.get("ArgNo")?, attribute)
    } else if property.is_a("ArgInfo") {
        Meaning::Irrelevant
    } else {
        Meaning::Unknown
    })
}

fn by_name(name: &str) -> Option<Meaning<'static>> {
    const OPERANDS: u8 = bit(MemoryLocation::Operands);
    const INACCESSIBLE: u8 = bit(MemoryLocation::Inaccessible);
    let memory = |memory| Some(Meaning::Memory(memory));
    Some(Meaning::Flag(match name {
        "IntrNoMem" => return memory(Memory::NONE),
        "IntrReadMem" => {
            return memory(Memory {
                written: 0,
                ..Memory::ANY
            });
        }
        "IntrWriteMem" => {
            return memory(Memory {
                read: 0,
                ..Memory::ANY
            });
        }
        "IntrArgMemOnly" => return memory(Memory::only(OPERANDS)),
        "IntrInaccessibleMemOnly" => return memory(Memory::only(INACCESSIBLE)),
        "IntrInaccessibleMemOrArgMemOnly" => return memory(Memory::only(OPERANDS | INACCESSIBLE)),
        "Commutative" => Property::Commutative,
        "Throws" => Property::Throws,
        "IntrCold" => Property::Cold,
        "IntrConvergent" => Property::Convergent,
        "IntrHasSideEffects" => Property::HasSideEffects,
        "IntrNoCallback" => Property::NoCallback,
        "IntrNoCreateUndefOrPoison" => Property::NoCreateUndefOrPoison,
        "IntrNoDuplicate" => Property::NoDuplicate,
        "IntrNoFree" => Property::NoFree,
        "IntrNoMerge" => Property::NoMerge,
        "IntrNoReturn" => Property::NoReturn,
        "IntrNoSync" => Property::NoSync,
        "IntrSpeculatable" => Property::Speculatable,
        "IntrStrictFP" => Property::StrictFp,
        "IntrTriviallyScalarizable" => Property::TriviallyScalarizable,
        "IntrWillReturn" => Property::WillReturn,
        _ => return None,
    }))
}

/// `limit` gets the locations that `property` lists.
fn memory(property: Record<'_>, limit: impl Fn(u8) -> Memory) -> Result<Meaning<'_>, Fault> {
    let mut locations = 0;
    for location in property.get::<Vec<Record>>("MemLoc")? {
        locations |= bit(match location.name() {
            "ArgMem" => MemoryLocation::Operands,
            "InaccessibleMem" => MemoryLocation::Inaccessible,
            "TargetMem0" => MemoryLocation::Target0,
            "TargetMem1" => MemoryLocation::Target1,
            _ => return Ok(Meaning::UnknownMemory(location)),
        });
    }
    Ok(Meaning::Memory(limit(locations)))
}

fn attribute(property: Record<'_>) -> Result<Option<Attribute<'_>>, Fault> {
    const PLAIN: [(&str, Attribute); 9] = [
        ("ImmArg", Attribute::Immediate),
        ("NoAlias", Attribute::NoAlias),
        ("NoCapture", Attribute::NoCapture),
        ("NoUndef", Attribute::NoUndef),
        ("NonNull", Attribute::NonNull),
        ("ReadNone", Attribute::ReadNone),
        ("ReadOnly", Attribute::ReadOnly),
        ("Returned", Attribute::Returned),
        ("WriteOnly", Attribute::WriteOnly),
    ];
    Ok(if property.is_a("Range") {
        Some(Attribute::Range {
            lower: property.get("Lower")?,
            upper: property.get("Upper")?,
        })
    } else if property.is_a("Align") {
        let bytes: i64 = property.get("Align")?;
        match u64::try_from(bytes) {
            Ok(bytes) if bytes.is_power_of_two() => Some(Attribute::Align(bytes)),
            _ => return fault!("the alignment {bytes} is not a power of two"),
        }
    } else if property.is_a("Dereferenceable") {
        let bytes: i64 = property.get("Bytes")?;
        match u64::try_from(bytes) {
            Ok(bytes) => Some(Attribute::Dereferenceable(bytes)),
            Err(_) => return fault!("the size {bytes} is negative"),
        }
    } else if property.is_a("ArgInfo") {
        let facts: Vec<Record> = property.get("Properties")?;
        let name = facts.into_iter().find(|fact| fact.is_a("ArgName"));
        name.map(|name| name.get("Name"))
            .transpose()?
            .map(Attribute::Name)
    } else {
        PLAIN
            .iter()
            .find(|(class, _)| property.is_a(class))
            .map(|&(_, attribute)| attribute)
    })
}

/// Where an attribute goes in `signature`, if it can go there.
pub(super) fn place(
    value: i64,
    attribute: Attribute,
    signature: &Signature,
    is_llvms: bool,
) -> Result<Position, Fault> {
    let position = signature.position(value)?;
    match (attribute, position) {
        (Attribute::Range { lower, upper }, _) => {
            let width = signature.integer_width(position, true)?;
            // LLVM's ranges may wrap. Elsewhere, positive bounds in the wrong order are more likely a slip.
            if lower > upper && (is_llvms || upper <= 0) {
                check_range(upper, lower, width)
                    .map_err(|Fault(why)| Fault(format!("it wraps around a gap, and {why}")))?;
            } else {
                check_range(lower, upper, width)?;
            }
        }
        (Attribute::Immediate, Position::Result(_)) => {
            return fault!("a result cannot be an immediate");
        }
        _ => {}
    }
    Ok(position)
}

/// What is wrong with a range whose bounds LLVM cuts to the same number, if `attribute` is one.
pub(super) fn collapsed_range(
    attribute: Attribute,
    position: Position,
    signature: &Signature,
) -> Option<String> {
    let Attribute::Range { lower, upper } = attribute else {
        return None;
    };
    let width = signature.integer_width(position, true).ok()??;
    // To LLVM, equal bounds with all bits set mean every value.
    let span = 1i64.checked_shl(width).filter(|_| width < 63)?;
    (lower.abs_diff(upper) == span.unsigned_abs() && (lower + 1) % span != 0).then(|| {
        format!("LLVM cuts the bounds of [{lower}, {upper}) to i{width}, where they are equal, and so admits no value")
    })
}

/// Why no call can be valid with `attribute` on a value of type `ty`, if that is so.
pub(super) fn misfit(attribute: Attribute, ty: TypePattern) -> Option<&'static str> {
    let (may_be_number, may_be_pointer) = match ty {
        TypePattern::Fixed(
            Type::Scalar(Scalar::Pointer(_)) | Type::Vector(_, Scalar::Pointer(_)),
        )
        | TypePattern::Any(TypeKind::Pointer | TypeKind::Vector | TypeKind::PointerVector) => {
            (false, true)
        }
        TypePattern::Fixed(Type::Scalar(_))
        | TypePattern::Any(
            TypeKind::Int | TypeKind::Float | TypeKind::ScalarInt | TypeKind::ScalarFloat,
        ) => (true, false),
        TypePattern::Fixed(_) | TypePattern::Any(TypeKind::IntVector | TypeKind::FloatVector) => {
            (false, false)
        }
        _ => return None,
    };
    match attribute {
        Attribute::Immediate => (!may_be_number).then_some("which has no immediates"),
        Attribute::Range { .. } | Attribute::NoUndef | Attribute::Returned | Attribute::Name(_) => {
            None
        }
        _ => (!may_be_pointer).then_some("which is not a pointer"),
    }
}
