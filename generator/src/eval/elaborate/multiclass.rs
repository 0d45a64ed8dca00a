//! `multiclass` and `defm`.

use std::rc::Rc;

use super::Elaborator;
use super::arguments::Template;
use super::expand::{Entry, Expansion};
use super::names::Owner;
use crate::diagnostic::Fault;
use crate::eval::Outcome;
use crate::eval::resolve::{Arguments, bind_arguments};
use crate::eval::resolve::{Binding, Current};
use crate::store::{Context, Op, RecordId, Signature, Step, Type, Value};
use crate::syntax::ast::{Block, Expr, Header, References, StatementKind};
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
        self.require_top_level("a multiclass")?;
        let (name, number) = (header.name, self.blocks.multiclasses.len());
        let template = Template::Multiclass(number);
        if let Some(earlier) = self
            .names
            .multiclasses
            .insert(self.symbol(name.word), number)
        {
            let fault = Fault::new(
                name.span,
                format!("the multiclass {} is already defined", self.show_word(name)),
            );
            return Err(fault.into_redefinition().with_aside(
                Span::at(self.signature(Template::Multiclass(earlier)).position),
                "it is first defined here",
            ));
        }
        if body
            .as_ref()
            .map_or(header.parents.is_empty(), |body| body.statements.is_empty())
        {
            return Err(Fault::new(
                name.span,
                format!("the multiclass {} is empty", self.show_word(name)),
            ));
        }
        let signature = self.empty_signature(template, name);
        self.blocks.multiclasses.push(Multiclass {
            signature,
            body: Rc::default(),
        });
        self.blocks.multiclass = Some(number);
        self.in_scope(Owner::Multiclass(number), |this| {
            this.parameters(template, header.parameters, Current::None)?;
            for parent in header.parents {
                let inherited = this.multiclass_named(parent.name)?;
                let arguments =
                    this.inherited_arguments(Template::Multiclass(inherited), &parent)?;
                let own_name = this
                    .resolver
                    .build
                    .implicit_name(this.signature(template).implicit_name());
                let step = Step::Inheritance(this.symbol(parent.name.word));
                let entries = this.expand_multiclass(
                    inherited,
                    own_name,
                    &arguments,
                    (step, parent.name.span),
                    Vec::new(),
                )?;
                this.extend_multiclass(number, &entries)?;
            }
            let Some(Block { statements, .. }) = body else {
                return Ok(());
            };
            if let Some(deftype) = statements
                .clone()
                .find(|inner| matches!(inner.kind, StatementKind::Deftype { .. }))
            {
                return Err(Fault::new(
                    deftype.keyword,
                    "a `deftype` cannot be inside a multiclass",
                ));
            }
            this.statements(statements)
        })?;
        self.blocks.multiclass = None;
        self.warn_of_unused_parameters(template)
    }

    pub(super) fn extend_multiclass(&mut self, number: usize, entries: &[Entry]) -> Outcome<()> {
        Rc::make_mut(&mut self.blocks.multiclasses[number].body).extend_from_slice(entries);
        self.resolver.build.hold(size_of_val(entries));
        self.resolver.build.spend(entries.len())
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
                let anonymous = self.resolver.build.anonymous_name(keyword.start)?;
                self.prefixed(anonymous, keyword.start)?
            }
        };
        let (mut entries, mut is_among_classes) = (Vec::new(), false);
        for (index, parent) in parents.enumerate() {
            let symbol = self.symbol(parent.name.word);
            is_among_classes |= index > 0 && self.store().class_names.contains_key(&symbol);
            if is_among_classes {
                let class = self.class_named(parent.name)?;
                let arguments = self.arguments(Template::Class(class), &parent, Current::None)?;
                drafts(&entries).try_for_each(|draft| {
                    self.resolver
                        .inherit(draft, class, &arguments, parent.name.span)
                })?;
            } else {
                let number = self.multiclass_named(parent.name)?;
                let arguments =
                    self.arguments(Template::Multiclass(number), &parent, Current::None)?;
                entries = self.expand_multiclass(
                    number,
                    name,
                    &arguments,
                    (Step::Defm(symbol), parent.name.span),
                    entries,
                )?;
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
        if self.resolver.build.mentions(name, prefix)? {
            return Ok(name);
        }
        self.resolver
            .build
            .node(Op::StrConcat, Type::STRING, &[prefix, name], position)
    }
}

pub(super) fn drafts(entries: &[Entry]) -> impl Iterator<Item = RecordId> {
    entries.iter().filter_map(|entry| match entry {
        Entry::Draft(draft) => Some(*draft),
        _ => None,
    })
}
