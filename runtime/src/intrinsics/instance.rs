//! An intrinsic with its overloads chosen.

use core::fmt;

use super::descriptor::{Descriptor, MAX_OVERLOADS};
use super::{CallRequirement, Signature, Type, TypePattern, mangle};

/// An intrinsic with a valid type for each overload: all that is needed to declare it in LLVM IR.
#[derive(Clone)]
pub struct Instance<'a> {
    pub(super) base_name: &'a str,
    pub(super) signature: Signature<'a>,
    pub(super) requirement: CallRequirement<'a>,
    overloads: [Type<'a>; MAX_OVERLOADS],
    overload_count: usize,
}

impl<'a> Instance<'a> {
    /// It is not valid until every overload is pushed and `verify` has checked them.
    pub(super) fn new(descriptor: Descriptor<'a>, signature: Signature<'a>) -> Self {
        Self {
            base_name: descriptor.name(),
            signature,
            requirement: CallRequirement::of_every_call(descriptor),
            overloads: [Type::Void; MAX_OVERLOADS],
            overload_count: 0,
        }
    }

    pub(super) fn push(&mut self, overload: Type<'a>) {
        self.overloads[self.overload_count] = overload;
        self.overload_count += 1;
    }

    /// The name with a suffix for each overload, such as `llvm.memcpy.p0.p0.i64`.
    pub fn name(&self) -> MangledName<'_> {
        MangledName {
            base: self.base_name,
            overloads: self.overloads(),
        }
    }

    /// The type chosen for each overload.
    pub fn overloads(&self) -> &[Type<'a>] {
        &self.overloads[..self.overload_count]
    }

    /// What it needs of its target. That counts its overloads and, if it comes from a verified call,
    /// the constants of that call.
    pub fn requirement(&self) -> CallRequirement<'a> {
        self.requirement
    }

    /// The types of the results. LLVM IR wraps two or more in a struct.
    pub fn results(&self) -> impl Iterator<Item = Type<'a>> + Clone {
        self.types(self.signature.results(), 0)
            .filter(|&ty| ty != Type::Void)
    }

    /// The types of the operands that every call has.
    pub fn operands(&self) -> impl Iterator<Item = Type<'a>> + Clone {
        let in_results = self
            .signature
            .results()
            .filter(|ty| ty.is_overload())
            .count();
        self.types(self.signature.operands(), in_results)
    }

    fn types(
        &self,
        patterns: impl Iterator<Item = TypePattern<'a>> + Clone,
        first_overload: usize,
    ) -> impl Iterator<Item = Type<'a>> + Clone {
        let mut overloads = self.overloads()[first_overload..].iter().copied();
        patterns.map_while(move |ty| {
            ty.resolve(self.overloads())
                .ok()?
                .or_else(|| overloads.next())
        })
    }
}

impl PartialEq for Instance<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.base_name == other.base_name && self.overloads() == other.overloads()
    }
}

impl Eq for Instance<'_> {}

impl fmt::Debug for Instance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.name()).finish()
    }
}

/// The full name of an [`Instance`]. Display it, or compare it with a string; neither allocates.
#[derive(Clone, Copy)]
pub struct MangledName<'a> {
    base: &'a str,
    overloads: &'a [Type<'a>],
}

impl fmt::Display for MangledName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.base)?;
        self.overloads.iter().try_for_each(|&ty| {
            f.write_str(".")?;
            mangle::write(f, ty)
        })
    }
}

impl fmt::Debug for MangledName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl PartialEq<str> for MangledName<'_> {
    fn eq(&self, name: &str) -> bool {
        /// Fails on text that does not continue the name.
        struct Unmatched<'n>(&'n str);

        impl fmt::Write for Unmatched<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
                Ok(())
            }
        }

        let mut rest = Unmatched(name);
        fmt::write(&mut rest, format_args!("{self}")).is_ok() && rest.0.is_empty()
    }
}

impl PartialEq<&str> for MangledName<'_> {
    fn eq(&self, name: &&str) -> bool {
        *self == **name
    }
}
