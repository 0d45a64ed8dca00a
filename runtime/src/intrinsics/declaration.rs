//! Prints the `declare` line of an instance.

use core::fmt::{self, Write};

use super::{Access, Attribute, Instance, MemoryEffects, MemoryLocation, Position, Property, Type};

/// The properties that are attributes in LLVM IR. `Throws` is the lack of one.
const KEYWORDS: [(Property, bool, &str); 13] = [
    (Property::Cold, true, "cold"),
    (Property::Convergent, true, "convergent"),
    (Property::NoCallback, true, "nocallback"),
    (
        Property::NoCreateUndefOrPoison,
        true,
        "nocreateundeforpoison",
    ),
    (Property::NoDuplicate, true, "noduplicate"),
    (Property::NoFree, true, "nofree"),
    (Property::NoMerge, true, "nomerge"),
    (Property::NoReturn, true, "noreturn"),
    (Property::NoSync, true, "nosync"),
    (Property::Throws, false, "nounwind"),
    (Property::Speculatable, true, "speculatable"),
    (Property::StrictFp, true, "strictfp"),
    (Property::WillReturn, true, "willreturn"),
];

pub(super) struct Declaration<'i, 'a>(pub(super) &'i Instance<'a>);

impl fmt::Display for Declaration<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (instance, descriptor) = (self.0, self.0.descriptor);
        f.write_str("declare")?;
        let mut results = instance.results();
        match (results.next(), results.clone().next()) {
            (None, _) => f.write_str(" void")?,
            (Some(only), None) => {
                self.write_attributes(f, Position::Result(0), only)?;
                write!(f, " {only}")?;
            }
            (Some(first), Some(_)) => {
                self.write_attributes(f, Position::Result(0), Type::Struct(&[]))?;
                write!(f, " {{ {first}")?;
                results.try_for_each(|ty| write!(f, ", {ty}"))?;
                f.write_str(" }")?;
            }
        }

        let name = instance.name();
        if write!(BareName, "{name}").is_ok() {
            write!(f, " @{name}(")?;
        } else {
            f.write_str(" @\"")?;
            write!(QuotedName(f), "{name}")?;
            f.write_str("\"(")?;
        }
        let mut separator = "";
        for (index, ty) in instance.operands().enumerate() {
            write!(f, "{}{ty}", core::mem::replace(&mut separator, ", "))?;
            self.write_attributes(f, Position::Operand(index), ty)?;
        }
        if descriptor.signature().is_variadic() {
            write!(f, "{separator}...")?;
        }
        f.write_str(")")?;

        for (property, is_present, keyword) in KEYWORDS {
            if descriptor.has(property) == is_present {
                write!(f, " {keyword}")?;
            }
        }
        write_memory(f, descriptor.memory_effects())
    }
}

impl Declaration<'_, '_> {
    fn write_attributes(&self, f: &mut fmt::Formatter<'_>, at: Position, ty: Type) -> fmt::Result {
        let write = |attribute| match attribute {
            Attribute::Immediate => f.write_str(" immarg"),
            Attribute::NoUndef => f.write_str(" noundef"),
            Attribute::Returned => f.write_str(" returned"),
            Attribute::NonNull => f.write_str(" nonnull"),
            Attribute::NoAlias => f.write_str(" noalias"),
            Attribute::NoCapture => f.write_str(" captures(none)"),
            Attribute::ReadNone => f.write_str(" readnone"),
            Attribute::ReadOnly => f.write_str(" readonly"),
            Attribute::WriteOnly => f.write_str(" writeonly"),
            Attribute::Align(bytes) => write!(f, " align {bytes}"),
            Attribute::Dereferenceable(bytes) => write!(f, " dereferenceable({bytes})"),
            Attribute::Range { lower, upper } => write_range(f, ty, lower, upper),
            Attribute::Name(_) | Attribute::Default(_) => Ok(()),
        };
        self.0.descriptor.attributes(at).try_for_each(write)
    }
}

/// IR has the bounds at the width of the type, and cannot say that every value is in range.
fn write_range(f: &mut fmt::Formatter<'_>, ty: Type, lower: i64, upper: i64) -> fmt::Result {
    let Some(super::Scalar::Int(bits @ 1..)) = ty.element() else {
        return Ok(());
    };
    let unused = i64::BITS.saturating_sub(bits);
    let [lower, upper] = [lower, upper].map(|bound| bound << unused >> unused);
    if lower == upper {
        return Ok(());
    }
    write!(f, " range(i{bits} {lower}, {upper})")
}

fn write_memory(f: &mut fmt::Formatter<'_>, effects: MemoryEffects) -> fmt::Result {
    let word = |access| match access {
        Access::None => "none",
        Access::Read => "read",
        Access::Write => "write",
        Access::ReadWrite => "readwrite",
    };
    let usual = effects.at(MemoryLocation::Other);
    let parts = [
        (MemoryLocation::Operands, "argmem"),
        (MemoryLocation::Inaccessible, "inaccessiblemem"),
        (MemoryLocation::Target0, "target_mem0"),
        (MemoryLocation::Target1, "target_mem1"),
    ];
    let mut exceptions = (parts.into_iter())
        .filter(|part| effects.at(part.0) != usual)
        .peekable();
    let mut separator = match (usual, exceptions.peek()) {
        (Access::ReadWrite, None) => return Ok(()),
        (Access::None, Some(_)) => " memory(",
        _ => write!(f, " memory({}", word(usual)).map(|()| ", ")?,
    };
    for (location, name) in exceptions {
        let separator = core::mem::replace(&mut separator, ", ");
        write!(f, "{separator}{name}: {}", word(effects.at(location)))?;
    }
    f.write_str(")")
}

/// Fails on text that a name can have only in quotes.
struct BareName;

impl Write for BareName {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte);
        text.bytes().all(is_bare).then_some(()).ok_or(fmt::Error)
    }
}

struct QuotedName<'f, 'w>(&'f mut fmt::Formatter<'w>);

impl Write for QuotedName<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => self.0.write_char(byte.into()),
            _ => write!(self.0, "\\{byte:02X}"),
        })
    }
}
