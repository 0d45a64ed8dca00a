//! Statements as they are written.

use std::ops::Range;

use crate::source::Span;

pub(crate) enum Statement {
    /// `.version`, with the span of its number.
    Version(Span),
    /// `.target`, with its names.
    Target(Vec<Span>),
    AddressSize(Count),
    File {
        index: Count,
        name: Span,
    },
    Loc {
        position: Position,
        inlining: Option<Inlining>,
    },
    Pragma(Vec<Span>),
    Alias {
        alias: Span,
        function: Span,
    },
    /// `.section`, with its name and the labels that it defines.
    Section(Span, Vec<Span>),
    /// A directive that only tools read.
    Annotation,
    Variables(Storage, Vec<Declarator>),
    Function(Box<Function>),
    Open,
    Close,
    Label(Span),
    BranchTargets(Span, Vec<Names>),
    CallTargets(Span, Vec<Span>),
    CallPrototype(Span, Box<Prototype>),
    /// Its parts are in the caller's [`InstructionText`].
    Instruction,
    /// What is left of a statement with a syntax error.
    Broken {
        /// The names that it may have meant to declare.
        names: Vec<Names>,
        /// It was the head of a function, and its `{` has been read.
        opens_body: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant {
    Signed(i64),
    Unsigned(u64),
    /// Written with `0f`.
    Single(f32),
    Double(f64),
}

impl Constant {
    /// The 64 bits of an integer.
    pub(crate) fn integer(self) -> Option<i64> {
        match self {
            Self::Signed(value) => Some(value),
            Self::Unsigned(value) => Some(value.cast_signed()),
            Self::Single(_) | Self::Double(_) => None,
        }
    }
}

/// An integer literal, where no expression may stand.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub(crate) value: u64,
    pub(crate) span: Span,
}

/// A place in the program that the module was compiled from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) file: u32,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

/// The rest of a `.loc` of inlined code.
#[derive(Clone, Copy)]
pub(crate) struct Inlining {
    /// A label of `.debug_str`, or that section.
    pub(crate) function_name: Span,
    pub(crate) call: Position,
    pub(crate) call_span: Span,
}

/// `name`, or `name<count>`.
#[derive(Clone, Copy)]
pub(crate) struct Names {
    pub(crate) name: Span,
    pub(crate) count: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Linkage {
    Internal,
    Extern,
    Visible,
    Weak,
    Common,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    Reg,
    Param,
    Local,
    Shared,
    Global,
    Const,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Predicate,
    Bits,
    Signed,
    Unsigned,
    Float,
    PackedFloats,
    Texture,
    Sampler,
    Surface,
}

/// A type that a variable can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Scalar {
    pub(crate) class: Class,
    pub(crate) bytes: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Attributes {
    pub(crate) is_unified: bool,
}

/// What the variables of one declaration share.
#[derive(Clone, Copy)]
pub(crate) struct Storage {
    pub(crate) linkage: Linkage,
    pub(crate) space: Space,
    pub(crate) alignment: Option<u32>,
    pub(crate) attributes: Option<Attributes>,
    /// 1 unless it is a vector.
    pub(crate) lanes: u8,
    pub(crate) scalar: Scalar,
    /// The type's word, with its dot.
    pub(crate) type_word: Span,
}

pub(crate) struct Declarator {
    pub(crate) names: Names,
    /// 0 stands for `[]`.
    pub(crate) dimensions: Vec<u64>,
    pub(crate) initializer: Option<Initializer>,
}

pub(crate) struct Initializer {
    pub(crate) span: Span,
    pub(crate) value: InitialValue,
}

pub(crate) enum InitialValue {
    Constant(Constant),
    Address {
        name: Span,
        /// It stands in `generic(..)`, or has an offset.
        is_adjusted: bool,
        is_masked: bool,
    },
    List(Vec<Initializer>),
    /// `field = value`, of a texture, a sampler or a surface.
    Field,
}

pub(crate) struct Parameter {
    pub(crate) storage: Storage,
    pub(crate) name: Span,
    /// The length of an array, which is 0 for `[]`.
    pub(crate) length: Option<u64>,
    /// `.ptr` or `.align` after the type.
    pub(crate) pointer: Option<Span>,
}

#[derive(Default)]
pub(crate) struct Prototype {
    pub(crate) results: Vec<Parameter>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) no_return: Option<Span>,
}

pub(crate) struct Function {
    pub(crate) linkage: Linkage,
    pub(crate) is_kernel: bool,
    pub(crate) name: Span,
    pub(crate) prototype: Prototype,
    /// The directives between the parameters and the body, but for pragmas.
    pub(crate) directives: Vec<Span>,
    pub(crate) pragmas: Vec<Span>,
    /// The token after the head. If it is `{`, it has been read.
    pub(crate) end: Span,
    pub(crate) has_body: bool,
}

/// An instruction statement. One value serves for all of a module's, so that none allocates.
#[derive(Default)]
pub(crate) struct InstructionText {
    /// From the guard to the semicolon.
    pub(crate) span: Span,
    pub(crate) guard: Option<Span>,
    pub(crate) opcode: Span,
    /// What ptxas takes the statement's line from: the opcode, or the token after one of a single word.
    pub(crate) anchor: Span,
    /// The words of the opcode if blanks part them, and otherwise empty.
    pub(crate) spaced_opcode: Vec<Span>,
    /// The operands of a call have a syntax of their own, and must fit a declaration.
    pub(crate) is_call: bool,
    pub(crate) operands: Vec<Term>,
    /// What the operands hold.
    pub(crate) parts: Vec<Term>,
}

impl InstructionText {
    pub(crate) fn parts(&self, parts: Parts) -> &[Term] {
        &self.parts[parts.range()]
    }

    /// An operand, with the comma that parts it from a neighbour.
    pub(crate) fn span_with_comma(&self, position: usize) -> Span {
        let mut span = self.operands[position].span;
        if let Some(before) = position.checked_sub(1) {
            span.start = self.operands[before].span.end;
        } else if let Some(after) = self.operands.get(1) {
            span.end = after.span.start;
        }
        span
    }
}

/// An operand, or a part of one.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) span: Span,
    pub(crate) prefix: Option<char>,
    pub(crate) core: Core,
    pub(crate) offset: Option<i64>,
    /// With its dot.
    pub(crate) suffix: Option<Span>,
}

#[derive(Clone, Copy)]
pub(crate) enum Core {
    Name(Span),
    Constant(Constant),
    Sink,
    /// `array[index + offset]`.
    Element {
        array: Span,
        index: Option<Span>,
    },
    Vector(Parts),
    List(Parts),
    Pair(Parts),
    Address(Parts),
}

/// A run of [`InstructionText::parts`].
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Parts {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
