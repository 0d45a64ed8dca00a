//! An intrinsic with its overloads chosen.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::declaration::Declaration;
use super::descriptor::{Descriptor, MAX_OVERLOADS};
use super::{CallRequirement, MangledName, Signature, Type, TypePattern};

/// An intrinsic with a valid type for each overload: all that is needed to declare it in LLVM IR.
///
/// Instances are ordered by [`name`](Self::name).
#[derive(Clone)]
pub struct Instance<'a> {
    pub(super) descriptor: Descriptor<'a>,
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
            descriptor,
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

    /// Its `declare` line with all attributes, as LLVM 21 and later spell them.
    pub fn declaration(&self) -> impl fmt::Display {
        Declaration(self)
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

impl Hash for Instance<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.base_name, self.overloads()).hash(state);
    }
}

impl PartialOrd for Instance<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Instance<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // A struct and a packed one have the same suffix.
        let by_parts =
            || (self.base_name, self.overloads()).cmp(&(other.base_name, other.overloads()));
        self.name().cmp(&other.name()).then_with(by_parts)
    }
}

impl fmt::Debug for Instance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.name()).finish()
    }
}
