//! What a name stands for.

use std::rc::Rc;

use tdgen_nvptx::operands::{RegisterType, SymbolKind};

use crate::source::Span;
use crate::syntax::{Class, Linkage, Parameter, Prototype, Scalar, Space, Storage, scalar_type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Register(RegisterType),
    Other(SymbolKind),
    /// Its declaration could not be read.
    Unknown,
}

/// The type of a variable or a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) scalar: Scalar,
    pub(super) lanes: u8,
    /// How many elements an array has in all, which is 0 if it does not say.
    pub(super) length: Option<u64>,
    pub(super) alignment: u32,
}

impl Shape {
    const NONE: Self = Self::of(Scalar {
        class: Class::Bits,
        bytes: 0,
    });

    const fn of(scalar: Scalar) -> Self {
        Self {
            scalar,
            lanes: 1,
            length: None,
            alignment: scalar.bytes as u32,
        }
    }

    pub(super) fn new(storage: &Storage, length: Option<u64>) -> Self {
        let natural = u32::from(storage.scalar.bytes * storage.lanes);
        Self {
            scalar: storage.scalar,
            lanes: storage.lanes,
            length,
            alignment: storage.alignment.unwrap_or(natural),
        }
    }

    pub(super) fn bytes(self) -> u64 {
        let element = u64::from(self.scalar.bytes * self.lanes);
        element.saturating_mul(self.length.unwrap_or(1))
    }
}

#[derive(Clone)]
pub(super) struct Symbol {
    pub(super) sort: Sort,
    pub(super) shape: Shape,
    pub(super) linkage: Linkage,
    /// It has one address on every device.
    pub(super) is_unified: bool,
    /// The name in its declaration.
    pub(super) declared: Span,
    /// What a call through this name must fit.
    pub(super) callees: Vec<Rc<Formals>>,
}

impl Symbol {
    pub(super) fn new(sort: Sort, declared: Span) -> Self {
        Self {
            sort,
            shape: Shape::NONE,
            linkage: Linkage::Internal,
            is_unified: false,
            declared,
            callees: Vec::new(),
        }
    }

    pub(super) fn placeholder(ty: RegisterType) -> Self {
        Self {
            shape: scalar_type(ty.name().as_bytes()).map_or(Shape::NONE, Shape::of),
            ..Self::new(Sort::Register(ty), Span::default())
        }
    }

    pub(super) fn is(&self, kind: SymbolKind) -> bool {
        self.sort == Sort::Other(kind)
    }
}

/// A parameter, as far as a caller is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Formal {
    pub(super) space: Space,
    pub(super) shape: Shape,
}

pub(super) struct Formals {
    pub(super) results: Vec<Formal>,
    pub(super) parameters: Vec<Formal>,
    pub(super) never_returns: bool,
    /// The name of the function or the prototype.
    pub(super) declared: Span,
}

impl Formals {
    pub(super) fn new(prototype: &Prototype, declared: Span) -> Rc<Self> {
        let formal = |parameter: &Parameter| Formal {
            space: parameter.storage.space,
            shape: Shape::new(&parameter.storage, parameter.length),
        };
        Rc::new(Self {
            results: prototype.results.iter().map(formal).collect(),
            parameters: prototype.parameters.iter().map(formal).collect(),
            never_returns: prototype.no_return.is_some(),
            declared,
        })
    }

    /// What the two differ in.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        [
            (self.parameters != other.parameters, "its parameters"),
            (self.results != other.results, "its results"),
            (self.never_returns != other.never_returns, "`.noreturn`"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }
}
