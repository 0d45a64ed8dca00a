//! Lowers `OperandKind` defs for one form.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format2::modifiers::Condition;
use tdgen_runtime::format2::operands::Kind;

use super::Sorts;
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::intrinsics::Intrinsics;
use crate::model::modifiers::conditions::{ALWAYS, NEVER, join};
use crate::model::modifiers::formula::{Reader, Shared, Tests};
use crate::model::modifiers::{Instruction, text};
use crate::model::targets::Targets;
use crate::records::Record;

/// With these bounds, the runtime can match an operand by plain recursion.
const MAX_SIZE: usize = 65_536;
const MAX_DEPTH: usize = 64;

const NOTHING: Kind = Kind::Either(&[]);

#[derive(Clone, Copy)]
struct Lowered<'a> {
    kind: &'a Kind<'a>,
    /// Its parts, when written out.
    size: usize,
    depth: usize,
    /// It tests no modifier, so it is the same in every form.
    is_constant: bool,
}

/// A def, and whether messages get their words for it from a kind around it.
type Key<'a> = (Record<'a>, bool);

/// Lowers each def once, or once for each form if it depends on modifiers.
pub(in crate::model::modifiers) struct Kinds<'r, 'a> {
    reader: Reader<'r, 'a>,
    sorts: &'r Sorts<'a>,
    targets: &'r Targets<'a>,
    intrinsics: &'r Intrinsics<'a>,
    pub(super) arena: &'a Bump,
    constant: FxHashMap<Key<'a>, Lowered<'a>>,
    /// These two are cleared for each form.
    varying: FxHashMap<Key<'a>, Lowered<'a>>,
    tests: Tests<'a>,
}

/// The def that is being lowered, and the sum of the parts that it has so far.
struct Node<'f, 'a> {
    form: &'f Instruction<'a>,
    record: Record<'a>,
    has_words: bool,
    /// How many defs are around it.
    level: usize,
    sum: Lowered<'a>,
}

impl<'r, 'a> Kinds<'r, 'a> {
    pub(in crate::model::modifiers) fn new(
        reader: Reader<'r, 'a>,
        sorts: &'r Sorts<'a>,
        targets: &'r Targets<'a>,
        intrinsics: &'r Intrinsics<'a>,
        arena: &'a Bump,
    ) -> Self {
        let (constant, varying, tests) = Default::default();
        Self {
            reader,
            sorts,
            targets,
            intrinsics,
            arena,
            constant,
            varying,
            tests,
        }
    }

    pub(super) fn budget(&self) -> &'r Budget<'r> {
        self.reader.budget
    }

    pub(super) fn start_form(&mut self) {
        self.varying.clear();
        self.tests.get_mut().clear();
    }

    /// A condition on the modifiers of `form`, as it was written and as a test.
    pub(super) fn condition(
        &mut self,
        record: Record<'a>,
        form: &Instruction<'a>,
    ) -> Result<(Shared<'a>, Condition<'a>), Diagnostic> {
        let formula = self.reader.read(record, form.record)?;
        self.budget().spend(form.record, 20 * formula.size)?;
        let test = formula.lower(true, None, form, &self.tests, self.arena);
        let always_holds =
            test != NEVER && formula.lower(false, None, form, &self.tests, self.arena) == NEVER;
        Ok((formula, if always_holds { ALWAYS } else { test }))
    }

    /// Errors are located at `form`, since most kinds have no name.
    pub(super) fn kind(
        &mut self,
        record: Record<'a>,
        form: &Instruction<'a>,
    ) -> Result<&'a Kind<'a>, Diagnostic> {
        Ok(self.lower((record, false), form, 0)?.kind)
    }

    fn lower(
        &mut self,
        key: Key<'a>,
        form: &Instruction<'a>,
        level: usize,
    ) -> Result<Lowered<'a>, Diagnostic> {
        if let Some(&known) = self.constant.get(&key).or_else(|| self.varying.get(&key)) {
            return Ok(known);
        }
        self.budget().spend(form.record, 200)?;
        let too_deep = || {
            form.record.error(format!(
                "the kind of an operand is nested more than {MAX_DEPTH} deep"
            ))
        };
        if level > MAX_DEPTH {
            return Err(too_deep());
        }
        let (record, has_words) = key;
        let sum = Lowered {
            kind: &NOTHING,
            size: 1,
            depth: 0,
            is_constant: true,
        };
        let mut node = Node {
            form,
            record,
            has_words,
            level,
            sum,
        };
        let kind = match self.sorts.kind(record) {
            Some(kind) => kind,
            None => self.with_words(&mut node)?,
        };
        let lowered = Lowered {
            kind: self.arena.alloc(kind),
            ..node.sum
        };
        if lowered.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if lowered.size > MAX_SIZE {
            return Err(form.record.error(format!(
                "the kind of an operand has more than {MAX_SIZE} parts when written out"
            )));
        }
        let known = if lowered.is_constant {
            &mut self.constant
        } else {
            &mut self.varying
        };
        known.insert(key, lowered);
        Ok(lowered)
    }

    fn part(
        &mut self,
        node: &mut Node<'_, 'a>,
        record: Record<'a>,
    ) -> Result<&'a Kind<'a>, Diagnostic> {
        let part = self.lower((record, node.has_words), node.form, node.level + 1)?;
        node.sum.size += part.size;
        node.sum.depth = node.sum.depth.max(part.depth + 1);
        node.sum.is_constant &= part.is_constant;
        Ok(part.kind)
    }

    fn field(&mut self, node: &mut Node<'_, 'a>, name: &str) -> Result<&'a Kind<'a>, Diagnostic> {
        self.part(node, node.record.get(name)?)
    }

    fn list(
        &mut self,
        node: &mut Node<'_, 'a>,
        name: &str,
    ) -> Result<Vec<&'a Kind<'a>>, Diagnostic> {
        let parts: Vec<Record> = node.record.get(name)?;
        parts
            .into_iter()
            .map(|part| self.part(node, part))
            .collect()
    }

    /// Words inside words are never shown. Without them, neighbouring registers become one test.
    fn with_words(&mut self, node: &mut Node<'_, 'a>) -> Result<Kind<'a>, Diagnostic> {
        let words = match node.record {
            _ if node.has_words => None,
            record if record.is_a("Unlisted") => Some(""),
            record if record.is_a("Called") => {
                Some(text(record, "Description", self.arena)?).filter(|words| !words.is_empty())
            }
            _ => None,
        };
        node.has_words |= words.is_some();
        Ok(match (self.composite(node)?, words) {
            (kind @ Kind::Either([]), _) | (kind, None) => kind,
            (kind, Some(words)) => Kind::Called(self.arena.alloc(kind), words),
        })
    }

    fn composite(&mut self, node: &mut Node<'_, 'a>) -> Result<Kind<'a>, Diagnostic> {
        let (record, user, arena) = (node.record, node.form.record, self.arena);
        let number = |field| {
            let number = u32::try_from(record.get::<i64>(field)?)
                .ok()
                .filter(|&number| number > 0);
            number.ok_or_else(|| {
                user.error(format!(
                    "the `{field}` of an operand must be positive, and fit 32 bits"
                ))
            })
        };
        Ok(if record.is_a("When") {
            node.sum.is_constant = false;
            match self.condition(record.get("When")?, node.form)?.1 {
                Condition::Any([]) => NOTHING,
                when => either([(when, self.field(node, "Kind")?)], arena),
            }
        } else if record.is_a("Either") {
            either(
                self.list(node, "Kinds")?
                    .into_iter()
                    .map(|kind| (ALWAYS, kind)),
                arena,
            )
        } else if record.is_a("Unlisted") {
            *self.field(node, "Kind")?
        } else if record.is_a("VectorOf") {
            Kind::Vector(self.field(node, "Element")?, number("Length")?)
        } else if record.is_a("TupleOf") {
            Kind::Tuple(arena.alloc_slice_copy(&self.list(node, "Parts")?))
        } else if record.is_a("Containing") {
            Kind::Containing(self.field(node, "Kind")?, self.field(node, "Element")?)
        } else if record.is_a("ListOf") {
            Kind::List(self.field(node, "Element")?)
        } else if record.is_a("AddressOf") {
            Kind::Address(arena.alloc_slice_copy(&self.list(node, "Parts")?))
        } else if record.is_a("PairOf") {
            Kind::Pair(self.field(node, "First")?, self.field(node, "Second")?)
        } else if record.is_a("Displaced") {
            Kind::Displaced(self.field(node, "Kind")?, self.field(node, "Offset")?)
        } else if record.is_a("Prefixed") {
            Kind::Prefixed(
                prefix(record.get("Prefix")?, user)?,
                self.field(node, "Kind")?,
            )
        } else if record.is_a("Suffixed") {
            let suffixes: Vec<&str> = record.get("Suffixes")?;
            Kind::Suffixed(self.field(node, "Kind")?, arena.alloc_slice_copy(&suffixes))
        } else if record.is_a("OnTargets") {
            let targets = self.targets.requirement(record.get("Targets")?, user)?;
            Kind::Gated(
                self.field(node, "Kind")?,
                arena.alloc(targets),
                text(record, "Reason", arena)?,
            )
        } else if record.is_a("NamedRegistersOf") {
            let mut types = record.get::<Vec<Record>>("Types")?.into_iter();
            let mask = types.try_fold(0, |mask, ty| {
                self.sorts.register_type(ty).map(|ty| mask | ty.bit)
            })?;
            Kind::Named(mask, self.sorts.named_registers.0)
        } else if record.is_a("IntegerWith") {
            let rule = |rule| {
                Ok((
                    self.intrinsics.literal_values(rule, user, arena)?,
                    text(rule, "Reason", arena)?,
                ))
            };
            let rules = record.get::<Vec<Record>>("Rules")?.into_iter().map(rule);
            Kind::Integer(arena.alloc_slice_copy(&rules.collect::<Result<Vec<_>, Diagnostic>>()?))
        } else if record.is_a("FloatLiteral") {
            Kind::Float(number("Width")?)
        } else if record.name() == "IntegerLiteral" {
            Kind::Integer(&[])
        } else if record.name() == "Sink" {
            Kind::Sink
        } else {
            let error = user.error(format!(
                "`{}` is no kind of operand that tdgen knows",
                record.name()
            ));
            return Err(
                error.with_help("derive it from one of the kinds in `tdgen/Instructions.td`")
            );
        })
    }
}

fn prefix(text: &str, user: Record) -> Result<char, Diagnostic> {
    match text.parse::<char>() {
        Ok(mark) if mark.is_ascii_punctuation() && !"[]{}(),;|_%$.:@".contains(mark) => Ok(mark),
        _ => Err(user
            .error(format!(
                "`{}` cannot be the prefix of an operand",
                text.escape_debug()
            ))
            .with_help("write one ASCII mark, such as `!`, `-`, `~` or `#`")),
    }
}

/// The choices as one flat list, in which neighbours that can be one are.
fn either<'a>(
    choices: impl IntoIterator<Item = (Condition<'a>, &'a Kind<'a>)>,
    arena: &'a Bump,
) -> Kind<'a> {
    let mut flat = Vec::<(Condition, &Kind)>::new();
    for choice in choices {
        let inner = match choice {
            (Condition::All([]), Kind::Either(inner)) | (_, Kind::Either(inner @ [])) => inner,
            _ => std::slice::from_ref(&choice),
        };
        for &(when, kind) in inner {
            let merged = flat
                .last()
                .and_then(|&(last_when, last)| match (*last, *kind) {
                    _ if std::ptr::eq(last, kind) => {
                        Some((join(false, [last_when, when], arena), kind))
                    }
                    _ if last_when != when => None,
                    (Kind::Register(a, all), Kind::Register(b, _)) => {
                        Some((when, arena.alloc(Kind::Register(a | b, all))))
                    }
                    (Kind::Symbol(a, all), Kind::Symbol(b, _)) => {
                        Some((when, arena.alloc(Kind::Symbol(a | b, all))))
                    }
                    _ => None,
                });
            flat.truncate(flat.len() - usize::from(merged.is_some()));
            flat.push(merged.unwrap_or((when, kind)));
        }
    }
    match flat[..] {
        [(Condition::All([]), only)] => *only,
        _ => Kind::Either(arena.alloc_slice_copy(&flat)),
    }
}
