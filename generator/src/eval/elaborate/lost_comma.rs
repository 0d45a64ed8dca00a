//! Finds the missing comma behind errors in arguments. Without it, two strings join, and a list
//! becomes an index, so the text still parses and every later argument has the wrong place.

use super::Elaborator;
use super::parameters::Template;
use crate::diagnostic::{Fault, Fix};
use crate::eval::reports::Trust;
use crate::eval::resolve::Current;
use crate::eval::{Layer, Outcome};
use crate::store::Type;
use crate::syntax::ast::{Expr, Reference, Seam};
use crate::text::Span;

impl Elaborator {
    /// The error, if one more comma would give each argument a parameter of its type.
    #[cold]
    pub(super) fn lost_comma(
        &mut self,
        template: Template,
        reference: &Reference<'_>,
        current: Current,
    ) -> Outcome<Option<Fault>> {
        let parameters = &self.signature(template).parameters;
        let is_enough = |&given: &usize| {
            (parameters.get(given + 1..)).is_some_and(|rest| rest.iter().all(|it| !it.is_required))
        };
        // Within a trial, another would make the work exponential in the depth.
        if self.resolver.reports.trust != Trust::All
            || reference.positional_count().filter(is_enough).is_none()
        {
            return Ok(None);
        }
        let types = Vec::from_iter(parameters.iter().map(|parameter| parameter.ty));
        let written = Vec::from_iter(reference.arguments.clone().map(|argument| argument.value));
        for (index, argument) in written.iter().enumerate() {
            let halves = [types[index], types[index + 1]];
            let Some(seam) = argument.seam().filter(|seam| self.may_split(seam, halves)) else {
                continue;
            };
            let before = written[..index].iter().zip(&types);
            let after = written[index + 1..].iter().zip(&types[index + 2..]);
            if self.all_fit(before.chain(after), current)? {
                let fault = Fault::new(Span::at(seam.end), "expected `,` between two arguments");
                let fault = fault.with_aside(seam.next, "the second starts here");
                return Ok(Some(fault.with_fix(Fix::Insert(","))));
            }
        }
        Ok(None)
    }

    fn may_split(&self, seam: &Seam, halves: [Type; 2]) -> bool {
        if seam.is_before_list {
            self.store().types.element(halves[1]).is_some()
        } else {
            halves == [Type::STRING; 2]
        }
    }

    /// Reports nothing.
    fn all_fit<'a>(
        &mut self,
        mut arguments: impl Iterator<Item = (&'a Expr<'a>, &'a Type)>,
        current: Current,
    ) -> Outcome<bool> {
        let (outer, errors) = (
            self.resolver.set_trust(Trust::Nothing),
            self.resolver.damage.count,
        );
        self.attempt(|this| {
            arguments.try_for_each(|(&written, &ty)| {
                this.build().spend(1)?;
                let value = this.value(written, current, ty)?;
                let cast = this.build().cast(value, ty, written.start())?;
                cast.map(drop).ok_or_else(Fault::consequence)
            })
        })?;
        self.resolver.set_trust(outer);
        Ok(self.resolver.damage.count == errors)
    }
}
