//! Labels, and names that are used before any declaration. Only a label may come later.

use std::borrow::Cow;
use std::mem;

use foldhash::HashMap;
use tdgen_nvptx::operands::{NamedRegister, SymbolKind};

use super::Checker;
use super::spelling::{LONGEST_WORD, nearest};
use super::symbol::{Sort, Symbol};
use crate::fault::{Fault, Origin};
use crate::fragment;
use crate::source::{LONGEST_QUOTE, Span, quote};
use crate::syntax::Names;

/// How many names are searched for one that is spelt almost alike.
const MOST_COMPARED: usize = 500;

/// One use of a name that is not declared so far.
struct Reference {
    span: Span,
    origin: Option<Origin>,
    /// The `prefix<count>` that it is just beyond.
    run: Option<(u32, Span)>,
    /// The anchor of its instruction, and the index of the fault that came of taking it for a label.
    misfit: Option<(Span, usize)>,
}

#[derive(Default)]
pub(super) struct References<'s> {
    /// The uses of each name, in the order of the text.
    open: HashMap<Cow<'s, [u8]>, Vec<Reference>>,
}

impl<'s> Checker<'s> {
    /// Notes a use of a name that only a later label can make right.
    pub(super) fn refer(&mut self, span: Span, misfit: Option<(Span, usize)>) {
        self.refer_to(self.source.bytes(span).into(), span, misfit);
    }

    fn refer_to(&mut self, name: Cow<'s, [u8]>, span: Span, misfit: Option<(Span, usize)>) {
        let reference = Reference {
            span,
            origin: self.ledger.origin,
            run: self.scopes.run_like(&name),
            misfit,
        };
        self.references
            .open
            .entry(name)
            .or_default()
            .push(reference);
    }

    pub(super) fn label(&mut self, name: Span) {
        self.declare_label(Symbol::new(Sort::Other(SymbolKind::Label), name));
        self.answer_references(name);
    }

    /// Settles the earlier uses of `name` in this block.
    pub(super) fn answer_references(&mut self, name: Span) {
        let block = self.scopes.opening().start;
        if let Some(uses) = self.references.open.get_mut(self.source.bytes(name)) {
            while uses
                .pop_if(|reference| reference.span.start >= block)
                .is_some()
            {}
        }
    }

    /// Declares the name before a colon.
    pub(super) fn declare_label(&mut self, symbol: Symbol) {
        let name = self.source.bytes(symbol.declared);
        match self.scopes.single_here(name) {
            Some(earlier) if earlier.sort != Sort::Unknown => {
                self.report_redeclared(symbol.declared, earlier.declared);
            }
            _ => self.scopes.insert(name, symbol),
        }
    }

    pub(super) fn branch_targets(&mut self, name: Span, labels: &[Names]) {
        for &Names { name: span, count } in labels {
            let written = self.source.bytes(span);
            let Some(count) = count else {
                self.branch_target(written.into(), span);
                continue;
            };
            // Only the ends of a run are looked up, since its length is not paid for by any text.
            for number in [0, count.saturating_sub(1)]
                .into_iter()
                .take(count as usize)
            {
                let name = [written, number.to_string().as_bytes()].concat();
                self.branch_target(name.into(), span);
            }
        }
        self.declare_label(Symbol::new(Sort::Other(SymbolKind::Branchtargets), name));
    }

    fn branch_target(&mut self, name: Cow<'s, [u8]>, span: Span) {
        match self.scopes.find(&name).map(|symbol| symbol.sort) {
            Some(Sort::Other(SymbolKind::Label) | Sort::Unknown) => {}
            Some(_) => self
                .ledger
                .error(span, format!("`{}` is not a label", self.quote(span))),
            None => self.refer_to(name, span, None),
        }
    }

    /// The error for a name where nothing later can declare it.
    pub(super) fn undeclared(&self, name: Span) -> Fault {
        Fault::error(name, format!("`{}` is not declared", self.quote(name)))
    }

    pub(super) fn report_redeclared(&mut self, name: Span, earlier: Span) {
        let fault = Fault::error(name, format!("`{}` is already declared", self.quote(name)));
        self.ledger
            .add(fault.with_related(earlier, "the earlier declaration is here"));
    }

    /// At the end of a function, reports the uses that no label has answered.
    pub(super) fn report_undeclared(&mut self) {
        self.ledger.origin = None;
        let open = mem::take(&mut self.references.open);
        let mut uses: Vec<_> = (open.iter())
            .flat_map(|(name, uses)| uses.iter().map(move |reference| (name, reference)))
            .collect();
        uses.sort_by_key(|&(name, reference)| (reference.span.start, name));
        let mut last_misfit = None;
        for (name, reference) in uses {
            let is_foreign = if self.is_fragment {
                !fragment::is_numbered(name)
            } else {
                self.ledger.is_newer_than_spec && name.starts_with(b"%") && reference.run.is_none()
            };
            let is_first = reference.misfit.is_none() || reference.misfit != last_misfit;
            last_misfit = reference.misfit;
            if is_first {
                self.withdraw_misfit(reference, is_foreign);
            }
            if !is_foreign {
                self.report_reference(name, reference);
            } else if is_first {
                self.ledger.not_covered.push(reference.span);
            }
        }
    }

    /// An instruction's operand was no label after all. ptxas names the line of the opcode too.
    fn withdraw_misfit(&mut self, reference: &Reference, is_foreign: bool) {
        let Some((anchor, index)) = reference.misfit else {
            return;
        };
        let is_apart = self
            .source
            .has_line_break(anchor.start, reference.span.start);
        self.ledger.faults[index] = (is_apart && !is_foreign).then(|| {
            let name = self.quote(reference.span);
            let mut fault =
                Fault::error(anchor, format!("this uses `{name}`, which is not declared"));
            fault.origin = reference.origin;
            fault
        });
    }

    fn report_reference(&mut self, name: &[u8], reference: &Reference) {
        let later = self.scopes.find(name).map(|symbol| symbol.declared);
        let name = quote(name, LONGEST_QUOTE);
        let mut fault = Fault::error(reference.span, format!("`{name}` is not declared"));
        fault.origin = reference.origin;
        if let Some(later) = later {
            fault = fault.with_related(
                later,
                "this comes too late: only a label may be used before it is declared",
            );
        } else if let Some((count @ 1.., declared)) = reference.run {
            let (prefix, last) = (self.quote(declared), count - 1);
            fault.help = Some(format!(
                "`{prefix}<{count}>` declares `{prefix}0` to `{prefix}{last}`"
            ));
        } else if self.ledger.wants_help() {
            fault.help = self
                .nearest_name(&name)
                .map(|name| format!("did you mean `{name}`?"));
        }
        self.ledger.add(fault);
    }

    fn nearest_name(&self, written: &str) -> Option<&'s str> {
        // The functions have no order, so it is all of them or none.
        let functions =
            (self.functions.len() <= MOST_COMPARED).then(|| self.functions.keys().copied());
        let declared = self
            .scopes
            .single_names()
            .take(MOST_COMPARED)
            .chain(functions.into_iter().flatten())
            .filter(|name| name.len() <= LONGEST_WORD);
        let declared = declared.filter_map(|name| str::from_utf8(name).ok());
        nearest(
            written,
            declared.chain(NamedRegister::ALL.iter().map(|register| register.name())),
        )
    }
}
