//! Reads `SDTypeProfile` records, and finds the faults in them.

use bumpalo::Bump;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::nodes::Constraint;
use tdgen_runtime::nodes::{ExpectedType, Relation};

use super::satisfy;
use super::types::{Demand, Types};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::records::Record;

/// In the search for a contradiction, in the table and in the output.
const BYTES_PER_CONSTRAINT: usize = 300;

/// The counts and the constraints of a node.
#[derive(Clone, Copy)]
pub(super) struct Profile<'a> {
    pub(super) results: u16,
    /// If the profile is open-ended, as many as its constraints speak of.
    pub(super) operands: u16,
    pub(super) open_ended: bool,
    pub(super) variants: &'a [Variant<'a>],
    /// A message and a note for each warning that a node with this profile gets.
    pub(super) warnings: &'a [(&'a str, &'a str)],
}

/// The constraints of a profile in some hardware modes.
#[derive(Clone, Copy)]
pub(super) struct Variant<'a> {
    /// None for all.
    pub(super) modes: &'a [u32],
    pub(super) constraints: &'a [Constraint<'a>],
}

/// Reads each profile once, however many nodes share it.
pub(super) struct Profiles<'t, 'a> {
    types: &'t Types<'a>,
    arena: &'a Bump,
    pub(super) budget: &'t Budget<'t>,
    profiles: FxHashMap<Record<'a>, Profile<'a>>,
    rules: FxHashMap<Record<'a>, Rule<'a>>,
}

/// A constraint, before a hardware mode is chosen.
struct Rule<'a> {
    class: &'static str,
    index: i64,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Is(Demand<'a>),
    ElementIs(Demand<'a>),
    Relates(Relation, i64),
}

/// How the fields of a class of constraints are read.
#[derive(Clone, Copy)]
enum Reading {
    Type,
    ElementType,
    Is(ExpectedType<'static>),
    Relates(Relation, &'static str),
}

#[rustfmt::skip]
const CLASSES: [(&str, Reading); 13] = [
    ("SDTCisVT", Reading::Type),
    ("SDTCVecEltisVT", Reading::ElementType),
    ("SDTCisPtrTy", Reading::Is(ExpectedType::Pointer(None))),
    ("SDTCisInt", Reading::Is(ExpectedType::Integer)),
    ("SDTCisFP", Reading::Is(ExpectedType::Float)),
    ("SDTCisVec", Reading::Is(ExpectedType::Vector)),
    ("SDTCisSameAs", Reading::Relates(Relation::SameAs, "OtherOperandNum")),
    ("SDTCisOpSmallerThanOp", Reading::Relates(Relation::SmallerThan, "BigOperandNum")),
    ("SDTCisVTSmallerThanOp", Reading::Relates(Relation::CarriesSmallerThan, "OtherOperandNum")),
    ("SDTCisEltOfVec", Reading::Relates(Relation::ElementOf, "OtherOpNum")),
    ("SDTCisSubVecOfVec", Reading::Relates(Relation::SubvectorOf, "OtherOpNum")),
    ("SDTCisSameNumEltsAs", Reading::Relates(Relation::SameLengthAs, "OtherOperandNum")),
    ("SDTCisSameSizeAs", Reading::Relates(Relation::SameSizeAs, "OtherOperandNum")),
];

impl<'t, 'a> Profiles<'t, 'a> {
    pub(super) fn new(types: &'t Types<'a>, arena: &'a Bump, budget: &'t Budget<'t>) -> Self {
        Self {
            types,
            arena,
            budget,
            profiles: FxHashMap::default(),
            rules: FxHashMap::default(),
        }
    }

    pub(super) fn get(&mut self, record: Record<'a>) -> Result<Profile<'a>, Diagnostic> {
        if let Some(&profile) = self.profiles.get(&record) {
            return Ok(profile);
        }
        let profile = self.read(record)?;
        self.profiles.insert(record, profile);
        Ok(profile)
    }

    fn read(&mut self, record: Record<'a>) -> Result<Profile<'a>, Diagnostic> {
        let count = |what: &str, count: i64| {
            u16::try_from(count).map_err(|_| {
                record.error(format!(
                    "a node can have from 0 to {} {what}, not {count}",
                    u16::MAX
                ))
            })
        };
        let results = count("results", record.get("NumResults")?)?;
        let declared: i64 = record.get("NumOperands")?;
        let (open_ended, mut operands) = (declared < 0, count("operands", declared.max(0))?);

        let constraints: Vec<Record> = record.get("Constraints")?;
        self.budget
            .keep(record, constraints.len() * BYTES_PER_CONSTRAINT)?;
        for &constraint in &constraints {
            if !self.rules.contains_key(&constraint) {
                self.budget.keep_syntax(record, size_of::<Constraint>())?;
                self.rules
                    .insert(constraint, Rule::read(constraint, self.types)?);
            }
        }
        let (mut rules, mut warnings) = (Vec::with_capacity(constraints.len()), Vec::new());
        for rule in constraints.iter().map(|constraint| &self.rules[constraint]) {
            let last = rule.last_index();
            if open_ended {
                operands = operands.max(count(
                    "operands",
                    (last - i64::from(results)).saturating_add(1).max(0),
                )?);
            } else if last >= i64::from(results) + i64::from(operands) {
                let message = format!(
                    "the index {last} of `{}` is past the last operand",
                    rule.class
                );
                let note = format!(
                    "the constraint is ignored: an index counts {} and then {}, from 0, without chain and glue",
                    counted(results, "result"),
                    counted(operands, "operand"),
                );
                warnings.push((self.text(&message), self.text(&note)));
                continue;
            }
            rules.push(rule);
        }

        let variants = self.variants(record, &rules)?;
        if let Some(note) = self.contradiction(record, results, variants) {
            warnings.push(("no types can satisfy this profile", self.text(&note)));
        }
        Ok(Profile {
            results,
            operands,
            open_ended,
            variants,
            warnings: self.arena.alloc_slice_copy(&warnings),
        })
    }

    fn variants(
        &self,
        record: Record,
        rules: &[&Rule<'a>],
    ) -> Result<&'a [Variant<'a>], Diagnostic> {
        let depends_on_mode = rules.iter().any(|rule| rule.depends_on_mode());
        let mode_count = if depends_on_mode {
            self.types.modes.len()
        } else {
            1
        };
        (self.budget).keep(
            record,
            (mode_count - 1) * rules.len() * BYTES_PER_CONSTRAINT,
        )?;
        let mut variants = IndexMap::<Vec<Constraint>, Vec<u32>, FxBuildHasher>::default();
        for mode in (0..).take(mode_count) {
            let constraints: Option<Vec<_>> = rules.iter().map(|rule| rule.in_mode(mode)).collect();
            if let Some(constraints) = constraints {
                variants
                    .entry(constraints.into_iter().flatten().collect())
                    .or_default()
                    .push(mode);
            }
        }
        Ok(self
            .arena
            .alloc_slice_fill_iter(variants.iter().map(|(constraints, modes)| Variant {
                modes: if modes.len() == mode_count {
                    &[]
                } else {
                    self.arena.alloc_slice_copy(modes)
                },
                constraints: self.arena.alloc_slice_copy(constraints),
            })))
    }

    /// Says why no mode has types that fit. That some modes lack them is how a spec confines a node.
    fn contradiction(
        &self,
        record: Record,
        results: u16,
        variants: &[Variant<'a>],
    ) -> Option<String> {
        let spend = |steps| self.budget.spend(record, steps).is_ok();
        let conflicts = variants.iter().map(|variant| {
            satisfy::conflict(results, variant.constraints, self.types.sizes, &spend)
        });
        let conflicts: Vec<Vec<u32>> = conflicts.collect::<Option<_>>()?;
        let Some(indices) = conflicts.first() else {
            return Some(
                "there is no hardware mode in which all its types have a meaning".to_owned(),
            );
        };
        let indices: Vec<String> = indices.iter().map(u32::to_string).collect();
        let noun = if indices.len() == 1 {
            "index"
        } else {
            "indices"
        };
        Some(format!(
            "the constraints on the {noun} {} cannot all hold",
            indices.join(", ")
        ))
    }

    fn text(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }
}

impl<'a> Rule<'a> {
    fn read(record: Record<'a>, types: &Types<'a>) -> Result<Self, Diagnostic> {
        let Some(&(class, reading)) = CLASSES.iter().find(|class| record.is_a(class.0)) else {
            let classes = CLASSES.map(|class| class.0).join(", ");
            let error = record.error("this kind of type constraint is unknown");
            return Err(error.with_help(format!("derive it from one of {classes}")));
        };
        let index = |field| match record.get::<i64>(field)? {
            index @ 0.. => Ok(index),
            index => Err(record.error(format!("the index {index} of `{class}` is negative"))),
        };
        let kind = match reading {
            Reading::Type => Kind::Is(types.demand(record.get("VT")?)?),
            Reading::ElementType => Kind::ElementIs(types.demand(record.get("VT")?)?),
            Reading::Is(expected) => Kind::Is(Demand::Fixed(Some(expected))),
            Reading::Relates(relation, field) => Kind::Relates(relation, index(field)?),
        };
        Ok(Self {
            class,
            index: index("OperandNum")?,
            kind,
        })
    }

    fn last_index(&self) -> i64 {
        match self.kind {
            Kind::Relates(_, other) => self.index.max(other),
            _ => self.index,
        }
    }

    fn depends_on_mode(&self) -> bool {
        matches!(
            self.kind,
            Kind::Is(Demand::ByMode(_)) | Kind::ElementIs(Demand::ByMode(_))
        )
    }

    /// `None` if its type has no meaning in the mode; `Some(None)` if it always holds there.
    fn in_mode(&self, mode: u32) -> Option<Option<Constraint<'a>>> {
        // Only a rule whose indices are within the counts gets here.
        let index = self.index as u32;
        Some(match &self.kind {
            Kind::Is(demand) => demand
                .in_mode(mode)?
                .map(|expected| Constraint::Is(index, expected)),
            Kind::ElementIs(demand) => Some(match demand.in_mode(mode)? {
                Some(expected) => Constraint::ElementIs(index, expected),
                None => Constraint::Is(index, ExpectedType::Vector),
            }),
            Kind::Relates(relation, other) => {
                Some(Constraint::Relates(index, *relation, *other as u32))
            }
        })
    }
}

/// "1 result", "2 results".
pub(super) fn counted(count: u16, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
