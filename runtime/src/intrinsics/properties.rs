//! What an optimiser may assume of an intrinsic, its result and its operands.

use core::fmt;

use crate::numbered::numbered;

numbered! {
    /// A fact about an intrinsic as a whole.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Property with room for 21 {
        /// It is seldom called.
        Cold = 0,
        /// Its first two operands can be swapped.
        Commutative = 1,
        /// The set of threads that run it together must not change.
        Convergent = 2,
        /// It has an effect besides that on memory.
        HasSideEffects = 3,
        /// It does not call back into the caller's module.
        NoCallback = 4,
        /// It yields `undef` or `poison` only if it is given one.
        NoCreateUndefOrPoison = 5,
        /// A call must not be duplicated.
        NoDuplicate = 6,
        /// It frees no memory.
        NoFree = 7,
        /// Calls must not be merged.
        NoMerge = 8,
        /// It never returns.
        NoReturn = 9,
        /// It does not synchronise with other threads.
        NoSync = 10,
        /// It can run where the program would not have called it.
        Speculatable = 11,
        /// It observes the floating-point environment.
        StrictFp = 12,
        /// It may unwind. Every other intrinsic is `nounwind`.
        Throws = 13,
        /// It returns or unwinds in the end.
        WillReturn = 14,
        /// On vectors, it does to each element what it does to a scalar. LLVM says so from 23 on.
        TriviallyScalarizable = 15,
    }
}

/// A fact about the result or about one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute<'a> {
    /// It must be an integer or floating-point constant (`ImmArg`).
    Immediate,
    /// It is at least `lower` and less than `upper`. This is enforced on an immediate, and is a
    /// promise to the optimiser anywhere else. If `lower` is the greater, the range wraps.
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
    /// A call may leave out the immediate, which then has this value (`DefaultValue`).
    Default(u64),
}

numbered! {
    /// What an intrinsic may do to some memory.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Access with room for 4 {
        /// Nothing.
        None = 0,
        /// Read it.
        Read = 1,
        /// Write it.
        Write = 2,
        /// Read and write it.
        ReadWrite = 3,
    }
}

numbered! {
    /// A part of memory.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum MemoryLocation with room for 5 {
        /// What the operands point to (`argmem`).
        Operands = 0,
        /// What the calling module cannot reach (`inaccessiblemem`).
        Inaccessible = 1,
        /// The first kind of state that a target defines.
        Target0 = 2,
        /// The second kind of state that a target defines.
        Target1 = 3,
        /// All the rest.
        Other = 4,
    }
}

/// What an intrinsic may do to each part of memory, as in LLVM's `memory` attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoryEffects(pub(super) u16);

impl MemoryEffects {
    pub(super) fn from_fn(access: impl Fn(MemoryLocation) -> Access) -> Self {
        let bits =
            MemoryLocation::ALL.map(|location| (access(location) as u16) << (2 * location as u16));
        Self(bits.iter().sum())
    }

    /// What it may do to one part of memory.
    pub fn at(self, location: MemoryLocation) -> Access {
        Access::ALL[usize::from(self.0 >> (2 * location as u16) & 3)]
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
            .entries(MemoryLocation::ALL.map(|location| (location, self.at(location))))
            .finish()
    }
}
