//! Gives each statement its verdict, in one pass over the module.

mod calls;
mod debug;
mod elements;
mod explain;
mod functions;
mod header;
mod initializers;
mod instructions;
mod ledger;
mod operands;
mod outcome;
mod patterns;
mod pragmas;
mod references;
mod scopes;
mod spelling;
mod symbol;
mod variables;
mod vectors;

use bumpalo::Bump;
use foldhash::HashMap;
use tdgen_nvptx::targets::Target;

use debug::DebugInfo;
use functions::{Body, Declared};
use header::Header;
use instructions::Opcode;
use ledger::Ledger;
use patterns::{Patterns, Skimmed};
use references::References;
use scopes::Scopes;
use symbol::{Sort, Symbol};

use crate::fault::Fault;
use crate::fragment::Placeholder;
use crate::limits::{DEEPEST_BLOCK, MOST_FINDINGS};
use crate::lowest::Demands;
use crate::source::{Source, Span};
use crate::syntax::{InstructionText, Names, Parser, Place, Statement};

/// What a run gathers besides findings.
pub(crate) enum Goal {
    Check,
    /// The module's own target is passed over.
    Lowest(Box<Demands>),
    /// What to cut out of the module.
    Legalize(Vec<Span>),
}

pub(crate) struct Checker<'s> {
    source: Source<'s>,
    ledger: Ledger,
    header: Header,
    scopes: Scopes<'s>,
    /// A function belongs to the module, wherever it is declared.
    functions: HashMap<&'s [u8], Declared>,
    body: Body,
    references: References<'s>,
    debug: DebugInfo<'s>,
    /// The opcodes that have been parsed. A module has few distinct ones.
    opcodes: HashMap<&'s [u8], Opcode>,
    /// It may use names from outside, and leave blocks to other fragments.
    is_fragment: bool,
}

impl<'s> Checker<'s> {
    fn new(bytes: &'s [u8], target: Target, goal: Goal) -> Self {
        let (mut source, mut ledger) = (Source::new(bytes), Ledger::new(goal));
        if let Some(refusal) = source.refusal() {
            source = Source(&[]);
            ledger.stop(Span::default(), refusal);
        }
        Self {
            source,
            ledger,
            header: Header::new(target),
            scopes: Scopes::default(),
            functions: HashMap::default(),
            body: Body::default(),
            references: References::default(),
            debug: DebugInfo::default(),
            opcodes: HashMap::default(),
            is_fragment: false,
        }
    }

    /// Reads a whole module. The parts that `target` has replace the module's own.
    pub(crate) fn module(bytes: &'s [u8], target: Target, goal: Goal) -> Self {
        let mut checker = Self::new(bytes, target, goal);
        let end = checker.read(Parser::new(checker.source));
        if !checker.ledger.has_stopped {
            checker.end_header(end);
            if checker.scopes.depth() > 0 {
                checker.abandon_body(end, "expected `}`, but the text ends");
            }
            checker.check_debug_information();
            checker.check_definitions();
        }
        checker
    }

    /// Reads statements of a function's body.
    pub(crate) fn fragment(
        bytes: &'s [u8],
        placeholders: &'s [(Vec<u8>, Placeholder)],
        target: Target,
    ) -> Self {
        let mut checker = Self::new(bytes, target, Goal::Check);
        let mut parser = Parser::new(checker.source);
        checker.is_fragment = true;
        checker.skip_header();
        checker.scopes.open(Span::default());
        for (name, placeholder) in placeholders {
            match *placeholder {
                Placeholder::Integer(value) => parser.define_constant(name, value),
                Placeholder::Register(ty) => checker.scopes.insert(name, Symbol::placeholder(ty)),
            }
        }
        checker.read(parser);
        checker.report_undeclared();
        checker
    }

    /// Returns the empty span at the end of the text.
    fn read(&mut self, mut parser: Parser<'s>) -> Span {
        let (mut text, mut arena) = (InstructionText::default(), Bump::new());
        let mut patterns = Patterns::default();
        while !self.ledger.has_stopped {
            let start = parser.upcoming();
            let place = match self.scopes.depth() {
                0 => Place::Module,
                _ => Place::Body,
            };
            let mut skimmed = Skimmed::Unfit;
            if place == Place::Body && !self.is_fragment {
                if let Some(position) = parser.plain_loc() {
                    self.loc(position, None);
                    continue;
                }
                skimmed = self.skim(start.range().start, &mut patterns);
            }
            if let Skimmed::Legal(end) = skimmed {
                parser.resume(end);
                continue;
            }
            let remarks = self.ledger.remarks();
            let Some(statement) = parser.next(place, &mut text) else {
                break;
            };
            self.place_in_header(&statement, start);
            if !parser.faults.is_empty() || !parser.features.is_empty() {
                self.take_from(&mut parser);
            }
            if let Statement::Instruction = statement {
                arena.reset();
                let later_labels = self.instruction(&text, &arena);
                if let (Skimmed::New(end), Some(later_labels)) = (skimmed, later_labels)
                    && end == text.span.range().end
                    && self.ledger.remarks() == remarks
                {
                    patterns.remember(later_labels);
                }
            } else {
                if let Statement::Target(_) = statement {
                    patterns.forget();
                }
                self.statement(statement, start);
            }
            if self.ledger.count() >= MOST_FINDINGS {
                let message = format!("the check ends here, after {MOST_FINDINGS} findings");
                self.ledger.stop(parser.upcoming(), &message);
            }
        }
        parser.upcoming()
    }

    fn take_from(&mut self, parser: &mut Parser<'s>) {
        for fault in parser.faults.drain(..) {
            self.ledger.add(fault);
        }
        for (feature, span) in parser.features.drain(..) {
            self.ledger.require(feature, span);
        }
    }

    fn statement(&mut self, statement: Statement, start: Span) {
        match statement {
            Statement::Version(number) => self.version(number),
            Statement::Target(names) => self.target(&names),
            Statement::AddressSize(size) => self.address_size(size),
            Statement::File { index, name } => self.file(index, name),
            Statement::Loc { position, inlining } => self.loc(position, inlining),
            Statement::Pragma(strings) => self.pragmas(&strings),
            Statement::Alias { alias, function } => self.alias(alias, function),
            Statement::Section(name, labels) => self.section(name, &labels),
            Statement::Variables(storage, declarators) => self.variables(&storage, &declarators),
            Statement::Function(function) => self.function(&function),
            Statement::Open => self.open_block(start),
            Statement::Close => self.close_block(),
            Statement::Label(name) => self.label(name),
            Statement::BranchTargets(name, labels) => self.branch_targets(name, &labels),
            Statement::CallTargets(name, functions) => self.call_targets(name, &functions),
            Statement::CallPrototype(name, prototype) => self.call_prototype(name, &prototype),
            Statement::Broken { names, opens_body } => self.broken(&names, opens_body, start),
            Statement::Instruction | Statement::Annotation => {}
        }
    }

    fn open_block(&mut self, brace: Span) {
        if self.scopes.depth() == DEEPEST_BLOCK {
            let message = format!("blocks nest deeper than the limit of {DEEPEST_BLOCK}");
            self.ledger.stop(brace, &message);
        }
        self.scopes.open(brace);
    }

    fn close_block(&mut self) {
        if self.scopes.depth() > 1 {
            self.scopes.close();
        } else if !self.is_fragment {
            self.report_undeclared();
            self.scopes.close();
            (self.body, self.ledger.origin) = (Body::default(), None);
        }
    }

    /// Closes the function that is open, where `span` shows that it lacks a brace.
    fn abandon_body(&mut self, span: Span, message: &str) {
        self.ledger.origin = None;
        let fault = Fault::error(span, message);
        let brace = self.scopes.opening();
        self.ledger
            .add(fault.with_related(brace, "this block is still open"));
        self.close_all_blocks();
    }

    fn close_all_blocks(&mut self) {
        while self.scopes.depth() > usize::from(self.is_fragment) {
            self.close_block();
        }
    }

    /// The names in a broken statement fit anywhere, so that their uses are no further findings.
    fn broken(&mut self, names: &[Names], opens_body: bool, start: Span) {
        if opens_body {
            self.close_all_blocks();
        }
        for &names in names {
            self.declare(names, Symbol::new(Sort::Unknown, names.name));
            self.answer_references(names.name);
        }
        if opens_body {
            self.open_block(start);
        }
    }

    /// What `name` stands for here, unless it is a named register or not declared.
    #[inline]
    fn find(&self, name: Span) -> Option<&Symbol> {
        let name = self.source.bytes(name);
        let function = || self.functions.get(name).map(|declared| &declared.symbol);
        self.scopes.find(name).or_else(function)
    }

    fn quote(&self, span: Span) -> String {
        self.source.quote(span)
    }
}
