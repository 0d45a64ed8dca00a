//! Reads the operands of a form, and multiplies its choices out into flat lists.

mod kinds;
mod sorts;

use tdgen_runtime::format2::modifiers::Condition;
use tdgen_runtime::format2::operands::{self as format, MAX_OPERANDS, Parameter};

use super::conditions::{ALWAYS, NEVER, join};
use super::phrase::Describer;
use super::{Group, Instruction, Phrase, text};
use crate::diagnostic::Diagnostic;
use crate::records::Record;
pub(super) use kinds::Kinds;
pub(crate) use sorts::Sorts;

/// The runtime tries the lists one by one.
const MAX_SIGNATURES: usize = 256;
/// Bounds the work on choices that are shared, or contain themselves.
const MAX_ITEMS: usize = 1024;

/// What rustdoc and the checks of the spec know of a form's operands, beyond its descriptor.
#[derive(Default)]
pub(crate) struct Operands<'a> {
    /// Such as `d, a, {b}, (c | e)`.
    pub(crate) syntax: String,
    /// The runs of operands that only some modifiers allow, with those.
    pub(crate) conditions: Vec<(String, Phrase<'a>)>,
    /// Every operand in the form's list, whether or not a signature has it.
    pub(super) listed: Vec<(Record<'a>, &'a Parameter<'a>)>,
}

/// A flat list of operands, and when it is on offer.
type Run<'a> = (Condition<'a>, Vec<&'a Parameter<'a>>);

/// Gives `form` its signatures.
pub(super) fn attach<'a>(
    form: &mut Instruction<'a>,
    kinds: &mut Kinds<'_, 'a>,
    groups: &[Group<'a>],
) -> Result<(), Diagnostic> {
    kinds.start_form();
    let (arena, budget) = (kinds.arena, kinds.budget());
    let mut expander = Expander {
        describer: Describer {
            groups,
            instruction: form,
            budget,
            terms: form.terms.iter().cloned().collect(),
        },
        kinds,
        operands: Operands::default(),
        items: 0,
    };
    let (runs, syntax) = expander.sequence(form.record)?;
    let Expander {
        describer,
        operands,
        ..
    } = expander;
    form.terms = describer.terms.into_iter().collect();
    form.operands = Operands { syntax, ..operands };
    let signatures = runs
        .iter()
        .map(|(when, run)| format::signature(*when, arena.alloc_slice_copy(run)));
    form.descriptor.signatures = arena.alloc_slice_fill_iter(signatures);
    Ok(())
}

struct Expander<'k, 'r, 'f, 'a> {
    describer: Describer<'f, 'a>,
    kinds: &'k mut Kinds<'r, 'a>,
    operands: Operands<'a>,
    items: usize,
}

impl<'a> Expander<'_, '_, '_, 'a> {
    /// The runs that the `Operands` of `owner` allow, and their syntax.
    fn sequence(&mut self, owner: Record<'a>) -> Result<(Vec<Run<'a>>, String), Diagnostic> {
        let (mut runs, mut syntax) = (vec![(ALWAYS, Vec::new())], Vec::new());
        for item in owner.get::<Vec<Record>>("Operands")? {
            let (endings, written) = self.item(item)?;
            syntax.extend(Some(written).filter(|written| !written.is_empty()));
            let steps = 50 * runs.len() * endings.len();
            (self.kinds.budget()).spend(self.describer.instruction.record, steps)?;
            let pairs = runs
                .iter()
                .flat_map(|run| endings.iter().map(move |ending| (run, ending)));
            let joined = pairs.map(|(run, ending)| {
                (
                    join(true, [run.0, ending.0], self.kinds.arena),
                    [&run.1[..], &ending.1].concat(),
                )
            });
            runs = joined.filter(|run| run.0 != NEVER).collect();
            self.check(runs.len(), MAX_SIGNATURES, "different lists of operands")?;
            self.check(
                runs.iter().map(|run| run.1.len()).max().unwrap_or(0),
                MAX_OPERANDS,
                "operands",
            )?;
        }
        Ok((runs, syntax.join(", ")))
    }

    fn item(&mut self, item: Record<'a>) -> Result<(Vec<Run<'a>>, String), Diagnostic> {
        let (form, arena) = (self.describer.instruction, self.kinds.arena);
        if item.is_a("NamedOperand") {
            self.count_item()?;
            let (name, kind) = (
                text(item, "Name", arena)?,
                self.kinds.kind(item.get("Kind")?, form)?,
            );
            let parameter = &*arena.alloc(format::parameter(
                name,
                kind,
                item.get("IsRead")?,
                item.get("IsWritten")?,
            ));
            self.operands.listed.push((item, parameter));
            return Ok((vec![(ALWAYS, vec![parameter])], name.to_owned()));
        }
        if !item.is_a("Branches") {
            return Err(form.record.error(format!(
                "`{}` is neither an operand nor a choice of operands",
                item.name()
            )));
        }
        let (mut runs, mut choices) = (Vec::new(), Vec::new());
        for branch in item.get::<Vec<Record>>("Branches")? {
            self.count_item()?;
            let (formula, when) = self.kinds.condition(branch.get("When")?, form)?;
            let (inner, syntax) = crate::stack::with_headroom(|| self.sequence(branch))?;
            if when == NEVER {
                continue;
            }
            if when != ALWAYS && !syntax.is_empty() {
                self.operands
                    .conditions
                    .push((syntax.clone(), self.describer.phrase(&[formula], None)));
            }
            runs.extend(
                inner
                    .into_iter()
                    .map(|(also, run)| (join(true, [when, also], arena), run)),
            );
            self.check(runs.len(), MAX_SIGNATURES, "different lists of operands")?;
            if !choices.contains(&syntax) {
                choices.push(syntax);
            }
        }
        let may_be_absent = choices.iter().any(String::is_empty);
        choices.retain(|choice| !choice.is_empty());
        let syntax = match (choices.join(" | "), choices.len()) {
            (written, 1..) if may_be_absent => format!("{{{written}}}"),
            (written, 2..) => format!("({written})"),
            (written, _) => written,
        };
        Ok((runs, syntax))
    }

    fn count_item(&mut self) -> Result<(), Diagnostic> {
        self.items += 1;
        self.check(
            self.items,
            MAX_ITEMS,
            "operands and branches when written out",
        )
    }

    fn check(&self, count: usize, most: usize, what: &str) -> Result<(), Diagnostic> {
        let form = self.describer.instruction.record;
        if count > most {
            return Err(form.error(format!("`{}` has more than {most} {what}", form.name())));
        }
        Ok(())
    }
}
