//! Checks the lists of result and operand types, and answers what properties ask about them.

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::MAX_OVERLOADS;
use tdgen_runtime::intrinsics::{Derivation, Position, Scalar, Type, TypeKind, TypePattern};

use super::types::{Entry, TypeReader};
use super::{Fault, counted, fault};
use crate::records::Record;

pub(super) struct Signature<'a> {
    pub(super) results: Vec<TypePattern<'a>>,
    pub(super) operands: Vec<TypePattern<'a>>,
    pub(super) variadic: bool,
    /// For each overload that the spec counts, its number in the mangled name and its kind. Before
    /// LLVM 23, the two numbers differ after a vector of any pointers, which only the name counts.
    overloads: Vec<(usize, TypeKind)>,
    /// The numbers in the mangled name of those vectors.
    dependent: Vec<usize>,
}

impl<'a> Signature<'a> {
    pub(super) fn read(
        results: &[Record<'a>],
        operands: &[Record<'a>],
        types: &mut TypeReader<'a>,
        arena: &'a Bump,
    ) -> Result<Self, Fault> {
        let mut patterns = Vec::with_capacity(results.len() + operands.len());
        let mut variadic = false;
        for (index, &ty) in results.iter().chain(operands).enumerate() {
            let position = match index.checked_sub(results.len()) {
                Some(operand) => Position::Operand(operand),
                None => Position::Result(index),
            };
            match (
                types.entry(ty).map_err(|fault| fault.at(position))?,
                position,
            ) {
                (Entry::Pattern(pattern), _) => patterns.push((position, pattern)),
                (Entry::Absent, _) => {}
                (Entry::Vararg, Position::Operand(operand)) if operand + 1 == operands.len() => {
                    variadic = true;
                }
                (Entry::Vararg, _) => {
                    return fault!(
                        "{position} is a vararg (or void), which only the last operand can be"
                    );
                }
            }
        }

        let chosen = patterns.iter().filter_map(|(_, pattern)| match *pattern {
            TypePattern::Any(kind) => Some(Some(kind)),
            TypePattern::AnyPointersLike(_) => Some(None),
            _ => None,
        });
        let count = chosen.clone().count();
        if count > MAX_OVERLOADS {
            return fault!("it has {count} overloads, and at most {MAX_OVERLOADS} are supported");
        }
        let dependent = (chosen.clone().enumerate())
            .filter_map(|(number, kind)| kind.is_none().then_some(number))
            .collect();
        let if_dependent = (types.follows_llvm_22).then_some(TypeKind::PointerVector);
        let overloads = chosen
            .enumerate()
            .filter_map(|(number, kind)| Some((number, kind.or(if_dependent)?)))
            .collect();
        let mut signature = Self {
            results: Vec::new(),
            operands: Vec::new(),
            variadic,
            overloads,
            dependent,
        };
        for (index, (position, pattern)) in patterns.into_iter().enumerate() {
            let pattern = signature
                .renumber(pattern, arena)
                .map_err(|fault| fault.at(position))?;
            // As in LLVM, the next type takes the place of one that is absent.
            if index < results.len() {
                &mut signature.results
            } else {
                &mut signature.operands
            }
            .push(pattern);
        }
        Ok(signature)
    }

    fn renumber(
        &self,
        pattern: TypePattern<'a>,
        arena: &'a Bump,
    ) -> Result<TypePattern<'a>, Fault> {
        let number = |overload: usize| match self.overload(overload as i64)?.0 {
            number if self.dependent.contains(&number) => {
                fault!("overload #{overload} depends on another, so no type can depend on it")
            }
            number => Ok(number),
        };
        Ok(match pattern {
            TypePattern::AnyPointersLike(overload) => {
                TypePattern::AnyPointersLike(number(overload)?)
            }
            TypePattern::Derived(overload, how) => TypePattern::Derived(number(overload)?, how),
            TypePattern::SameLength(overload, &element) => TypePattern::SameLength(
                number(overload)?,
                arena.alloc(self.renumber(element, arena)?),
            ),
            other => other,
        })
    }

    pub(super) fn is_overloaded(&self) -> bool {
        !self.overloads.is_empty()
    }

    /// The number in the mangled name, and the kind, of the overload that the spec calls `number`.
    pub(super) fn overload(&self, number: i64) -> Result<(usize, TypeKind), Fault> {
        match usize::try_from(number)
            .ok()
            .and_then(|number| self.overloads.get(number))
        {
            Some(&overload) => Ok(overload),
            None => fault!(
                "there is no overload #{number}, as the intrinsic has {}",
                counted(self.overloads.len(), "overload")
            ),
        }
    }

    /// The place that the `Value` of an `AttrIndex` names.
    pub(super) fn position(&self, value: i64) -> Result<Position, Fault> {
        match usize::try_from(value) {
            Ok(0) if self.results.is_empty() => fault!("the intrinsic has no result"),
            Ok(0) => Ok(Position::Result(0)),
            _ => self.operand(value).map(Position::Operand),
        }
    }

    /// The operand that the `Value` of an `ArgIndex` names.
    pub(super) fn operand(&self, value: i64) -> Result<usize, Fault> {
        let index = i128::from(value) - 1;
        match usize::try_from(index) {
            Ok(index) if index < self.operands.len() => Ok(index),
            _ => fault!(
                "there is no operand #{index}, as the intrinsic has {}",
                counted(self.operands.len(), "operand")
            ),
        }
    }

    /// The type of an operand, or of the result unless that is a struct of several.
    pub(super) fn type_at(&self, position: Position) -> Option<TypePattern<'a>> {
        match (position, self.results.as_slice()) {
            (Position::Operand(index), _) => Some(self.operands[index]),
            (Position::Result(_), &[only]) => Some(only),
            (Position::Result(_), _) => None,
        }
    }

    /// The width of the integer at `position`, unless a call chooses it.
    ///
    /// With `or_vector`, the width of the elements will do. It is a fault if no call can have an
    /// integer there.
    pub(super) fn integer_width(
        &self,
        position: Position,
        or_vector: bool,
    ) -> Result<Option<u32>, Fault> {
        let Some(pattern) = self.type_at(position) else {
            return fault!("the result is a struct, not an integer");
        };
        match self.width_of(pattern, or_vector) {
            Some(width) => Ok(width),
            None => fault!("{position} has type `{pattern}`, which is not an integer"),
        }
    }

    fn width_of(&self, pattern: TypePattern, or_vector: bool) -> Option<Option<u32>> {
        let may_be_integer = |kind, or_vector| match kind {
            TypeKind::Any | TypeKind::Int | TypeKind::ScalarInt => true,
            TypeKind::Vector | TypeKind::IntVector => or_vector,
            _ => false,
        };
        let is_possible = match pattern {
            TypePattern::Fixed(Type::Scalar(Scalar::Int(bits))) => return Some(Some(bits)),
            TypePattern::Fixed(
                Type::Vector(_, Scalar::Int(bits)) | Type::ScalableVector(_, Scalar::Int(bits)),
            ) if or_vector => return Some(Some(bits)),
            TypePattern::SameLength(_, &element) => return self.width_of(element, or_vector),
            TypePattern::Any(kind) => may_be_integer(kind, or_vector),
            TypePattern::Derived(overload, derivation) => {
                let &(_, kind) = self
                    .overloads
                    .iter()
                    .find(|(number, _)| *number == overload)?;
                match derivation {
                    Derivation::Element => may_be_integer(kind, true),
                    Derivation::BitcastToInt => or_vector,
                    Derivation::OneNth(_) | Derivation::ExactNth(_) | Derivation::Subdivided(_)
                        if !or_vector =>
                    {
                        false
                    }
                    _ => may_be_integer(kind, or_vector),
                }
            }
            _ => false,
        };
        is_possible.then_some(None)
    }
}

/// Checks that every value of `[lower, upper)` is an integer of `width` bits, signed or unsigned.
pub(super) fn check_range(lower: i64, upper: i64, width: Option<u32>) -> Result<(), Fault> {
    if lower >= upper {
        return fault!("the range [{lower}, {upper}) is empty");
    }
    match width {
        Some(width) if !fits(lower, upper - 1, width) => {
            fault!("the range [{lower}, {upper}) does not fit in i{width}")
        }
        _ => Ok(()),
    }
}

/// Checks that `value` is an integer of `width` bits, signed or unsigned.
pub(super) fn check_value(value: i64, width: Option<u32>) -> Result<(), Fault> {
    match width {
        Some(width) if !fits(value, value, width) => fault!("{value} does not fit in i{width}"),
        _ => Ok(()),
    }
}

fn fits(first: i64, last: i64, width: u32) -> bool {
    let (first, last, values) = (i128::from(first), i128::from(last), 1i128 << width.min(64));
    first >= -values / 2 && last < values && last - first < values
}
