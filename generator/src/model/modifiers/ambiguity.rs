//! Refuses instructions that a text could not tell apart, so that what is printed reads back as itself.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_runtime::format2::modifiers::Slot;

use super::Instruction;
use crate::diagnostic::Diagnostic;
use crate::model::Budget;

/// Parsing tries every form of a name, and every two are compared here.
const MAX_FORMS: usize = 256;
/// Pairing the slots of two forms is a search. Real ones take a few dozen steps.
const MAX_STEPS: usize = 10_000;

/// `instructions` are sorted by name.
pub(super) fn check(
    instructions: &[Instruction],
    budget: &Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let names = || instructions.chunk_by(|a, b| a.descriptor.name == b.descriptor.name);
    let by_name: FxHashMap<&str, &[Instruction]> = names()
        .map(|forms| (forms[0].descriptor.name, forms))
        .collect();
    for forms in names() {
        diagnostics.extend(check_forms(forms, budget).err());
        diagnostics.extend(hidden_form(&forms[0], &by_name, budget));
        budget.check()?;
    }
    Ok(())
}

fn check_forms(forms: &[Instruction], budget: &Budget) -> Result<(), Diagnostic> {
    let name = forms[0].descriptor.name;
    if let Some(extra) = forms.get(MAX_FORMS) {
        return Err(extra
            .record
            .error(format!("`{name}` has more than {MAX_FORMS} forms")));
    }
    let mut earlier = Vec::<(&Instruction, Vec<FxHashSet<&str>>)>::new();
    for form in forms {
        if form.is_form() && form.record.is_anonymous() {
            return Err(form
                .record
                .error("a `Form` needs a name, which its Rust struct takes"));
        }
        if forms.len() == 1 {
            break;
        }
        let slots = form.descriptor.slots;
        let words: Vec<FxHashSet<&str>> = slots
            .iter()
            .map(|slot| slot.taken().map(|member| member.name).collect())
            .collect();
        for (other, other_words) in &earlier {
            let mut pairing = Pairing {
                ours: slots,
                theirs: other.descriptor.slots,
                shared_word: &|ours, theirs| {
                    budget.spend(form.record, 2 * words[ours].len()).ok()?;
                    slots[ours]
                        .taken()
                        .map(|member| member.name)
                        .find(|word| other_words[theirs].contains(word))
                },
                pairs: Vec::new(),
                steps: 0,
            };
            let message = if !(form.is_form() && other.is_form()) {
                format!("there is already an instruction `{name}`")
            } else if pairing.extend_from(0) {
                let text: String = pairing
                    .pairs
                    .iter()
                    .flat_map(|pair| [".", pair.word])
                    .collect();
                let (form, other) = (form.record.name(), other.record.name());
                format!("the forms `{other}` and `{form}` overlap: both take `{name}{text}`")
            } else if pairing.steps > MAX_STEPS {
                format!("this form of `{name}` is too like another to tell them apart")
            } else {
                budget.spend(form.record, pairing.steps * slots.len())?;
                continue;
            };
            return Err(form
                .record
                .error(message)
                .with_related(other.record.location(), "it is defined here"));
        }
        earlier.push((form, words));
    }
    Ok(())
}

/// One word of a text, and the slot that it fills in each of two forms.
struct Pair<'a> {
    ours: usize,
    theirs: usize,
    word: &'a str,
}

/// Looks for a text that fills the mandatory slots of two forms with words that both take.
struct Pairing<'r, 'a> {
    ours: &'r [Slot<'a>],
    theirs: &'r [Slot<'a>],
    shared_word: &'r dyn Fn(usize, usize) -> Option<&'a str>,
    pairs: Vec<Pair<'a>>,
    steps: usize,
}

impl Pairing<'_, '_> {
    fn extend_from(&mut self, ours: usize) -> bool {
        self.steps += 1;
        let is_free = |pairs: &[Pair], theirs| pairs.iter().all(|pair| pair.theirs != theirs);
        let Some(slot) = self.ours.get(ours) else {
            let mut theirs = self.theirs.iter().enumerate();
            return !theirs.any(|(at, slot)| slot.is_mandatory() && is_free(&self.pairs, at));
        };
        for (theirs, other) in self.theirs.iter().enumerate() {
            // Roles of one group are filled in the order of the text, in both forms.
            let crosses = |pair: &Pair| {
                pair.theirs > theirs
                    && (slot.siblings >> pair.ours) & (other.siblings >> pair.theirs) & 1 == 1
            };
            if self.steps <= MAX_STEPS
                && (slot.is_mandatory() || other.is_mandatory())
                && is_free(&self.pairs, theirs)
                && !self.pairs.iter().any(crosses)
                && let Some(word) = (self.shared_word)(ours, theirs)
            {
                self.pairs.push(Pair { ours, theirs, word });
                if self.extend_from(ours + 1) {
                    return true;
                }
                self.pairs.pop();
            }
        }
        !slot.is_mandatory() && self.extend_from(ours + 1)
    }
}

/// `a` with the modifier `.b` would be printed as the instruction `a.b`, and be read back as that.
fn hidden_form(
    longer: &Instruction,
    by_name: &FxHashMap<&str, &[Instruction]>,
    budget: &Budget,
) -> Option<Diagnostic> {
    let long_name = longer.descriptor.name;
    long_name.match_indices('.').find_map(|(dot, _)| {
        let (name, rest) = (&long_name[..dot], &long_name[dot + 1..]);
        budget.spend(longer.record, dot / 8).ok()?;
        let size = |form: &Instruction| {
            form.descriptor
                .slots
                .iter()
                .map(|slot| slot.group.members.len())
                .sum()
        };
        by_name
            .get(name)?
            .iter()
            .take_while(|form| budget.spend(longer.record, size(form)).is_ok())
            .find(|form| can_start_with(form.descriptor.slots, rest))?;
        let modifiers = if rest.contains('.') {
            "modifiers"
        } else {
            "a modifier"
        };
        Some(
            longer
                .record
                .error(format!("`{long_name}` is also `{name}` with {modifiers}")),
        )
    })
}

fn can_start_with(slots: &[Slot], words: &str) -> bool {
    let mut words = words.split('.').peekable();
    for slot in slots {
        let is_filled = words
            .next_if(|word| slot.taken().any(|member| member.name == *word))
            .is_some();
        if !is_filled && slot.is_mandatory() {
            break;
        }
    }
    words.peek().is_none()
}
