//! `multiclass` and `defm`.

use std::rc::Rc;

use super::Elaborator;
use super::expand::{Entry, Expansion};
use super::names::Owner;
use super::parameters::Template;
use crate::diagnostic::{Cause, Fault};
use crate::eval::resolve::{Arguments, bind_arguments};
use crate::eval::resolve::{Binding, Current};
use crate::eval::{Layer, Outcome};
use crate::store::{Context, Op, RecordId, Signature, Soundness, Step, Type, Value};
use crate::syntax::ast::{Block, Expr, Header, Name, Reference, References, StatementKind};
use crate::text::Span;

pub(super) struct Multiclass {
    pub(super) signature: Signature,
    pub(super) body: Rc<Vec<Entry>>,
}

impl Elaborator {
    pub(super) fn multiclass(
        &mut self,
        header: Header<'_>,
        body: Option<Block<'_>>,
    ) -> Outcome<()> {
        let (name, errors) = (header.name, self.resolver.damage.count);
        (self.require_new_multiclass(&header, body.as_ref())).inspect_err(|_| self.doubt(name))?;
        let (symbol, number) = (self.symbol(name.word), self.open_multiclass(name));
        let template = Template::Multiclass(number);
        self.names.multiclasses.insert(symbol, number);
        let is_callable = self.in_scope(Owner::Multiclass(number), |this| {
            let is_callable = this.parameters(template, header.parameters, Current::None)?;
            for parent in header.parents {
                this.inherit_multiclass(number, &parent)?;
            }
            for statement in body.into_iter().flat_map(|body| body.statements) {
                if let StatementKind::Deftype { .. } = statement.kind {
                    let message = "a `deftype` cannot be inside a multiclass";
                    this.resolver
                        .report(Fault::new(statement.keyword, message))?;
                }
                this.recovering(statement)?;
            }
            Ok(is_callable)
        })?;
        self.blocks.multiclass = None;
        if !is_callable {
            self.names.multiclasses.remove(&symbol);
            self.doubt(name);
        }
        self.warn_of_unused_parameters(template, errors)
    }

    fn require_new_multiclass(&self, header: &Header<'_>, body: Option<&Block<'_>>) -> Outcome<()> {
        self.require_top_level("a multiclass")?;
        let name = header.name;
        let fault = |state| {
            Fault::new(
                name.span,
                format!("the multiclass {} is {state}", self.show_word(name)),
            )
        };
        if let Some(&earlier) = self.names.multiclasses.get(&self.symbol(name.word)) {
            let earlier = Span::at(self.signature(Template::Multiclass(earlier)).position);
            let fault = fault("already defined").because(Cause::Redefinition);
            return Err(fault.with_aside(earlier, "it is first defined here"));
        }
        if body.map_or(header.parents.is_empty(), |body| body.statements.is_empty()) {
            return Err(fault("empty"));
        }
        Ok(())
    }

    /// Starts a multiclass, and returns its number.
    pub(super) fn open_multiclass(&mut self, name: Name) -> usize {
        let number = self.blocks.multiclasses.len();
        let (signature, body) = (
            self.empty_signature(Template::Multiclass(number), name),
            Rc::default(),
        );
        self.blocks
            .multiclasses
            .push(Multiclass { signature, body });
        self.blocks.multiclass = Some(number);
        number
    }

    fn inherit_multiclass(&mut self, number: usize, parent: &Reference<'_>) -> Outcome<()> {
        let own_name = self.signature(Template::Multiclass(number)).implicit_name();
        let (own_name, span) = (self.build().implicit_name(own_name), parent.name.span);
        let entries = match self.attempt(|this| this.multiclass_named(parent.name))? {
            Some(inherited) => {
                let arguments =
                    self.inherited_arguments(Template::Multiclass(inherited), parent)?;
                let step = Step::Inheritance(self.symbol(parent.name.word));
                self.expand_multiclass(inherited, own_name, &arguments, (step, span), Vec::new())?
            }
            None => {
                self.check_argument_names(parent, Current::Placeholder)?;
                vec![self.lost_defm(own_name, span.start)?]
            }
        };
        self.extend_multiclass(number, &entries)
    }

    pub(super) fn extend_multiclass(&mut self, number: usize, entries: &[Entry]) -> Outcome<()> {
        Rc::make_mut(&mut self.blocks.multiclasses[number].body).extend_from_slice(entries);
        self.build().hold(size_of_val(entries));
        self.spend(entries.len())
    }

    /// Appends a copy of the body to `output`.
    fn expand_multiclass(
        &mut self,
        number: usize,
        name: Value,
        arguments: &Arguments,
        (step, span): (Step, Span),
        output: Vec<Entry>,
    ) -> Outcome<Vec<Entry>> {
        let Multiclass { signature, body } = &self.blocks.multiclasses[number];
        let mut substitutions = Vec::with_capacity(signature.parameters.len() + 4);
        bind_arguments(
            &mut substitutions,
            &signature.parameters,
            &arguments.values,
            &arguments.named,
        );
        substitutions.push(Binding::new(signature.implicit_name, name));
        let is_final = self.blocks.is_top_level();
        let mut expansion = Expansion {
            substitutions,
            mask: signature.mask,
            context: Context::default(),
            supplies: arguments.supplies,
            is_final,
            output: Some(output),
        };
        self.expand_step(&Rc::clone(body), &mut expansion, step, span.start)?;
        Ok(expansion.output.unwrap_or_default())
    }

    pub(super) fn defm(
        &mut self,
        keyword: Span,
        name: Option<Expr<'_>>,
        parents: References<'_>,
    ) -> Outcome<()> {
        let name = match self.object_name(name)? {
            Some(name) => name,
            None => {
                let anonymous = self.build().anonymous_name(keyword.start)?;
                self.prefixed(anonymous, keyword.start)?
            }
        };
        let (mut entries, mut is_among_classes) = (Vec::new(), false);
        for (index, parent) in parents.enumerate() {
            let symbol = self.symbol(parent.name.word);
            is_among_classes |= index > 0 && self.store().class_names.contains_key(&symbol);
            let template = self.attempt(|this| match is_among_classes {
                true => this.class_named(parent.name).map(Template::Class),
                false => this.multiclass_named(parent.name).map(Template::Multiclass),
            })?;
            let span = parent.name.span;
            let Some(template) = template else {
                // After the first, it may have been meant as a class or as a multiclass.
                self.check_argument_names(&parent, Current::None)?;
                drafts(&entries)
                    .for_each(|draft| self.resolver.degrade(draft, Soundness::Incomplete));
                entries.push(self.lost_defm(name, span.start)?);
                continue;
            };
            let arguments = self.arguments(template, &parent, Current::None)?;
            match template {
                Template::Class(class) => {
                    for draft in drafts(&entries) {
                        self.note_parent(draft, class);
                        self.attempt(|this| this.resolver.inherit(draft, class, &arguments, span))?;
                    }
                }
                Template::Multiclass(number) => {
                    let step = (Step::Defm(symbol), span);
                    entries = self.expand_multiclass(number, name, &arguments, step, entries)?;
                }
            }
        }
        drafts(&entries).try_for_each(|draft| self.apply_lets(draft))?;
        self.emit(&entries)
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    pub(super) fn prefixed(&mut self, name: Value, position: u32) -> Outcome<Value> {
        let Some(number) = self.blocks.multiclass else {
            return Ok(name);
        };
        let prefix = self
            .resolver
            .build
            .implicit_name(self.signature(Template::Multiclass(number)).implicit_name());
        if self.build().mentions(name, prefix)? {
            return Ok(name);
        }
        self.build()
            .node(Op::StrConcat, Type::STRING, &[prefix, name], position)
    }
}

pub(super) fn drafts(entries: &[Entry]) -> impl Iterator<Item = RecordId> {
    entries.iter().filter_map(|entry| match entry {
        Entry::Draft(draft) => Some(*draft),
        _ => None,
    })
}
