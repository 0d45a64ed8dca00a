//! What an optimiser may assume of an intrinsic, its result and its operands.

use core::fmt;

/// A fact about an intrinsic as a whole.
// The discriminants are bit positions in committed tables: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// It is seldom called.
    Cold,
    /// Its first two operands can be swapped.
    Commutative,
    /// The set of threads that run it together must not change.
    Convergent,
    /// It has an effect besides that on memory.
    HasSideEffects,
    /// It does not call back into the caller's module.
    NoCallback,
    /// It yields `undef` or `poison` only if it is given one.
    NoCreateUndefOrPoison,
    /// A call must not be duplicated.
    NoDuplicate,
    /// It frees no memory.
    NoFree,
    /// Calls must not be merged.
    NoMerge,
    /// It never returns.
    NoReturn,
    /// It does not synchronise with other threads.
    NoSync,
    /// It can run where the program would not have called it.
    Speculatable,
    /// It observes the floating-point environment.
    StrictFp,
    /// It may unwind. Every other intrinsic is `nounwind`.
    Throws,
    /// It returns or unwinds in the end.
    WillReturn,
}

impl Property {
    pub(super) const ALL: [Self; 15] = [
        Self::Cold,
        Self::Commutative,
        Self::Convergent,
        Self::HasSideEffects,
        Self::NoCallback,
        Self::NoCreateUndefOrPoison,
        Self::NoDuplicate,
        Self::NoFree,
        Self::NoMerge,
        Self::NoReturn,
        Self::NoSync,
        Self::Speculatable,
        Self::StrictFp,
        Self::Throws,
        Self::WillReturn,
    ];
}

/// A fact about the result or about one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute<'a> {
    /// It must be an integer or floating-point constant (`ImmArg`).
    Immediate,
    /// It is at least `lower` and less than `upper`. This is enforced on an immediate, and is a
    /// promise to the optimiser anywhere else.
    Range {
        /// The first value in the range.
        lower: i64,
        /// The first value past the range.
        upper: i64,
    },
    /// It is neither `undef` nor `poison`.
    NoUndef,
    /// The result is this operand.
    Returned,
    /// The pointer is not null.
    NonNull,
    /// No other pointer reaches the memory that this one does.
    NoAlias,
    /// The intrinsic keeps no copy of the pointer.
    NoCapture,
    /// Nothing is read or written through the pointer.
    ReadNone,
    /// Nothing is written through the pointer.
    ReadOnly,
    /// Nothing is read through the pointer.
    WriteOnly,
    /// The pointer is aligned to this many bytes.
    Align(u64),
    /// This many bytes can be read at the pointer.
    Dereferenceable(u64),
    /// What the spec calls the operand (`ArgName`).
    Name(&'a str),
}

/// What an intrinsic may do to some memory.
// The discriminants are stored in committed tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Nothing.
    None,
    /// Read it.
    Read,
    /// Write it.
    Write,
    /// Read and write it.
    ReadWrite,
}

/// A part of memory.
// The discriminants are positions in committed tables: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemoryLocation {
    /// What the operands point to (`argmem`).
    Operands,
    /// What the calling module cannot reach (`inaccessiblemem`).
    Inaccessible,
    /// The first kind of state that a target defines.
    Target0,
    /// The second kind of state that a target defines.
    Target1,
    /// All the rest.
    Other,
}

/// What an intrinsic may do to each part of memory, as in LLVM's `memory` attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoryEffects(pub(super) u16);

impl MemoryEffects {
    const LOCATIONS: [MemoryLocation; 5] = [
        MemoryLocation::Operands,
        MemoryLocation::Inaccessible,
        MemoryLocation::Target0,
        MemoryLocation::Target1,
        MemoryLocation::Other,
    ];

    pub(super) fn from_fn(access: impl Fn(MemoryLocation) -> Access) -> Self {
        let bits =
            Self::LOCATIONS.map(|location| (access(location) as u16) << (2 * location as u16));
        Self(bits.iter().sum())
    }

    /// What it may do to one part of memory.
    pub fn at(self, location: MemoryLocation) -> Access {
        [Access::None, Access::Read, Access::Write, Access::ReadWrite]
            [usize::from(self.0 >> (2 * location as u16) & 3)]
    }

    /// Whether it may read any memory.
    pub fn may_read(self) -> bool {
        self.0 & 0x5555 != 0
    }

    /// Whether it may write any memory.
    pub fn may_write(self) -> bool {
        self.0 & 0xaaaa != 0
    }
}

impl fmt::Debug for MemoryEffects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(Self::LOCATIONS.map(|location| (location, self.at(location))))
            .finish()
    }
}
