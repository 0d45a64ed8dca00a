//! Builds the row of one intrinsic: its signature, and all that its properties say.

use std::collections::hash_map::Entry;

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::format1::intrinsics::{self as format, Row};
use tdgen_runtime::intrinsics::{Attribute, Constraint, Position, Property, Rule, ValueSet};
use tdgen_runtime::targets::Requirement;

use super::pool::Pool;
use super::properties::{self, Meaning, Memory};
use super::rules::{self, RuleReader};
use super::signature::Signature;
use super::types::TypeReader;
use super::{Fault, ImmEnum, Named, defaults, lint, vocabulary};
use crate::diagnostic::Diagnostic;
use crate::model::Budget;
use crate::model::targets::{Targets, TooLarge, has_feature_expressions};
use crate::records::{Record, Records};

/// What a type or a property takes in a new row, and in the rustdoc of that.
const BYTES_PER_PART: usize = 200;

/// A property, and the intrinsic or overlay that lists it.
#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub(super) property: Record<'a>,
    pub(super) user: Record<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct BuiltRow<'a> {
    /// Its position in the pool.
    pub(super) start: u32,
    pub(super) descriptions: &'a [&'a str],
}

/// All that a row depends on. Most intrinsics share it with another.
#[derive(PartialEq, Eq, Hash)]
struct Source<'a> {
    results: Vec<Record<'a>>,
    operands: Vec<Record<'a>>,
    /// The def's own, then those of overlays.
    properties: Vec<Record<'a>>,
    has_defaults: bool,
    target_prefix: &'a str,
    /// Its `TargetFeatures`.
    features: &'a str,
}

/// What the properties of one intrinsic add up to.
struct Facts<'a> {
    flags: Vec<Property>,
    memory: Memory,
    attributes: IndexSet<(Position, Attribute<'a>), FxBuildHasher>,
    rules: Vec<Rule<'a>>,
    descriptions: IndexSet<&'a str, FxBuildHasher>,
}

pub(super) struct RowBuilder<'r, 'a> {
    targets: &'r Targets<'a>,
    arena: &'a Bump,
    budget: &'r Budget<'r>,
    types: TypeReader<'a>,
    enums: FxHashMap<Record<'a>, &'a [(&'a str, i64)]>,
    defaults: Vec<Record<'a>>,
    meanings: FxHashMap<Record<'a>, Meaning<'a>>,
    /// How long the words of each rule are.
    rule_lengths: FxHashMap<Record<'a>, usize>,
    rows: FxHashMap<Source<'a>, BuiltRow<'a>>,
    pool: Pool<'a>,
    is_llvms: bool,
    has_feature_expressions: bool,
    unknown_memory: Option<Record<'a>>,
}

impl<'r, 'a> RowBuilder<'r, 'a> {
    pub(super) fn new(
        records: &'a Records,
        targets: &'r Targets<'a>,
        enums: &[ImmEnum<'a>],
        arena: &'a Bump,
        budget: &'r Budget<'r>,
    ) -> Self {
        let is_default = |property: &Record| property.get("IsDefault").unwrap_or(false);
        Self {
            targets,
            arena,
            budget,
            rule_lengths: FxHashMap::default(),
            types: TypeReader::new(records, arena),
            enums: enums
                .iter()
                .map(|names| (names.record, names.values))
                .collect(),
            defaults: records
                .defs_of("IntrinsicProperty")
                .filter(is_default)
                .collect(),
            meanings: FxHashMap::default(),
            rows: FxHashMap::default(),
            pool: Pool::default(),
            is_llvms: vocabulary::is_llvms(records),
            has_feature_expressions: has_feature_expressions(records),
            unknown_memory: None,
        }
    }

    /// Fails once a row has met a vocabulary that tdgen does not know.
    pub(super) fn check_vocabulary(&mut self) -> Result<(), Diagnostic> {
        let unknown_memory = self.unknown_memory.map(|location| {
            let what = format!("the memory location `{}` is new to it", location.name());
            vocabulary::unknown(location, &what)
        });
        (self.types.unknown.take().or(unknown_memory)).map_or(Ok(()), Err)
    }

    pub(super) fn finish(self) -> Pool<'a> {
        self.pool
    }

    /// `None` if it has added an error to `diagnostics`, or the budget is spent.
    pub(super) fn row(
        &mut self,
        intrinsic: &Named<'a>,
        added: &[Use<'a>],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<BuiltRow<'a>> {
        let Named { record, name, .. } = *intrinsic;
        let source = source(intrinsic, added, self.has_feature_expressions)
            .map_err(|error| diagnostics.push(error))
            .ok()?;
        let parts = source.results.len() + source.operands.len() + source.properties.len();
        self.budget.spend(record, 2 * parts).ok()?;
        if let Some(&row) = self.rows.get(&source) {
            return Some(row);
        }
        let parts = parts + self.defaults.len();
        self.budget.keep(record, parts * BYTES_PER_PART).ok()?;
        let signature = Signature::read(
            &source.results,
            &source.operands,
            &mut self.types,
            self.arena,
        )
        .map_err(|Fault(why)| diagnostics.push(record.error(format!("`{name}`: {why}"))))
        .ok()?;

        let own = &source.properties[..source.properties.len() - added.len()];
        let defaults = if source.has_defaults {
            self.defaults.clone()
        } else {
            Vec::new()
        };
        let own = own.iter().chain(&defaults).map(|&property| Use {
            property,
            user: record,
        });
        let mut facts = Facts {
            flags: Vec::new(),
            memory: Memory::ANY,
            attributes: IndexSet::default(),
            rules: Vec::new(),
            descriptions: IndexSet::default(),
        };
        if !source.features.is_empty() {
            let rule = self.feature_rule(source.features, record);
            facts
                .rules
                .push(rule.map_err(|error| diagnostics.push(error)).ok()?);
        }
        let mut is_valid = true;
        for used in own.chain(added.iter().copied()) {
            let reports = diagnostics.len();
            if let Err(Fault(why)) = self.add(used, &signature, &mut facts, diagnostics) {
                let Use { property, user } = used;
                let place = if property.is_written_in(user) {
                    property
                } else {
                    user
                };
                let error = place.error(format!("`{}` of `{name}`: {why}", label(property)));
                diagnostics.push(if place == record {
                    error
                } else {
                    error.with_related(record.location(), "the intrinsic is defined here")
                });
                is_valid = false;
            }
            (self
                .budget
                .keep_reports(record, diagnostics.len() - reports))
            .ok()?;
        }
        if let Err(Fault(why)) = defaults::check(&facts.attributes, &signature) {
            diagnostics.push(record.error(format!("`{name}`: {why}")));
            is_valid = false;
        }
        let row = is_valid.then(|| self.store(intrinsic, &signature, facts, diagnostics))?;
        let row = row.map_err(|why| diagnostics.push(why.at(record))).ok()?;
        self.rows.insert(source, row);
        Some(row)
    }

    /// A back end lacks the features that the intrinsics of another name.
    fn feature_rule(&self, expression: &str, user: Record<'a>) -> Result<Rule<'a>, Diagnostic> {
        let requirement = self.targets.requirement_of_expression(expression, user)?;
        let reason = if requirement == Requirement::NEVER {
            &*self
                .arena
                .alloc_str(&format!("its features are `{expression}`"))
        } else {
            ""
        };
        Ok(format::rule(&[], Constraint::Target(requirement), reason))
    }

    fn add(
        &mut self,
        Use { property, user }: Use<'a>,
        signature: &Signature<'a>,
        facts: &mut Facts<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Fault> {
        let meaning = match self.meanings.get(&property) {
            Some(&meaning) => meaning,
            None => {
                let meaning = properties::meaning(property)?;
                if let Meaning::Unknown = meaning {
                    let label = label(property);
                    diagnostics
                        .push(user.warning(format!("ignoring the unknown property `{label}`")));
                }
                *self.meanings.entry(property).or_insert(meaning)
            }
        };
        match meaning {
            Meaning::Flag(flag) => facts.flags.push(flag),
            Meaning::Memory(limit) => facts.memory.narrow(limit),
            Meaning::Attribute(index, attribute) => {
                let position = properties::place(index, attribute, signature, self.is_llvms)?;
                if let Some(why) = properties::collapsed_range(attribute, position, signature)
                    .filter(|_| self.is_llvms)
                {
                    diagnostics.push(
                        user.warning(format!("`Range` on {position}: {why}"))
                            .with_help("to admit every value, leave the range out"),
                    );
                }
                if let Some(ty) = signature.type_at(position)
                    && let Some(why) = properties::misfit(attribute, ty)
                {
                    let label = label(property);
                    diagnostics.push(
                        user.warning(format!("`{label}` is on {position} of type `{ty}`, {why}")),
                    );
                }
                if let Attribute::Name(name) = attribute {
                    self.budget.keep_text(user, name.len())?;
                }
                facts.attributes.insert((position, attribute));
                if attribute == Attribute::Immediate
                    && let Some(default) = defaults::read(property, position, signature)?
                {
                    facts.attributes.insert((position, default));
                }
            }
            Meaning::Description(text) => {
                self.budget.keep_text(user, text.len())?;
                facts.descriptions.insert(text);
            }
            Meaning::Rule => {
                let Self { types, enums, .. } = self;
                let (targets, arena) = (self.targets, self.arena);
                let mut reader = RuleReader {
                    signature,
                    types,
                    targets,
                    enums,
                    arena,
                };
                let rule = reader.rule(property)?;
                let length = match self.rule_lengths.entry(property) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let length = *new.insert(rule.to_string().len());
                        let numbers = length.saturating_sub(rule.reason.len());
                        self.budget.keep_syntax(user, numbers).map(|()| length)?
                    }
                };
                self.budget.keep_text(user, length)?;
                facts.rules.push(rule);
            }
            Meaning::UnknownMemory(location) => self.unknown_memory = Some(location),
            Meaning::Irrelevant | Meaning::Unknown => {}
        }
        Ok(())
    }

    fn store(
        &mut self,
        intrinsic: &Named<'a>,
        signature: &Signature<'a>,
        facts: Facts<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<BuiltRow<'a>, TooLarge> {
        let Facts {
            mut flags,
            mut memory,
            attributes,
            rules,
            descriptions,
        } = facts;
        // LLVM has no attribute for side effects, and lets memory stand in for them.
        if memory == Memory::NONE && flags.contains(&Property::HasSideEffects) {
            memory = Memory::ANY;
        }
        if flags.contains(&Property::NoReturn) {
            flags.retain(|&flag| flag != Property::WillReturn);
        }
        // The ranges of immediates come first, so that what LLVM rejects is rejected in its words.
        let ranges = attributes.iter().filter_map(|&entry| match entry {
            (position @ Position::Operand(operand), Attribute::Range { lower, upper })
                if attributes.contains(&(position, Attribute::Immediate)) =>
            {
                Some(format::rule(
                    &[],
                    Constraint::Value(operand, ValueSet::Range { lower, upper }),
                    "",
                ))
            }
            _ => None,
        });
        let rules: IndexSet<Rule, FxBuildHasher> = ranges.chain(rules).collect();
        let rules = rules::arrange(rules.into_iter().collect(), self.targets, self.arena)?;
        for (message, help) in lint::warnings(&attributes, &rules) {
            let warning = (intrinsic.record).warning(format!("`{}`: {message}", intrinsic.name));
            diagnostics.push(warning.with_help(help));
        }

        let pool = &mut self.pool;
        let lists = [
            pool.patterns.list(&signature.results),
            pool.patterns.list(&signature.operands),
            pool.attributes.list(&Vec::from_iter(attributes)),
            pool.rules.list(&rules),
        ];
        let [results, operands, attributes, rules] = lists.map(|list| pool.start_of(list));
        let flags = format::flags(
            signature.variadic,
            |location| memory.access(location),
            flags,
        );
        let row: Row = [
            results,
            operands,
            attributes,
            rules,
            flags,
            pool.prefixes.index(intrinsic.target_prefix),
        ];
        Ok(BuiltRow {
            start: pool.start_of(row.to_vec()),
            descriptions: self.arena.alloc_slice_fill_iter(descriptions),
        })
    }
}

fn source<'a>(
    intrinsic: &Named<'a>,
    added: &[Use<'a>],
    has_features: bool,
) -> Result<Source<'a>, Diagnostic> {
    let Named {
        record,
        target_prefix,
        ..
    } = *intrinsic;
    // A retired signature has only types.
    let is_current = record.is_a("Intrinsic");
    let mut properties: Vec<Record> = if is_current {
        record.get("IntrProperties")?
    } else {
        Vec::new()
    };
    properties.extend(added.iter().map(|used| used.property));
    Ok(Source {
        results: record.get("RetTypes")?,
        operands: record.get("ParamTypes")?,
        properties,
        has_defaults: is_current
            && record.get::<Option<bool>>("DisableDefaultAttributes")? == Some(false),
        target_prefix,
        features: if has_features && is_current {
            record.get("TargetFeatures")?
        } else {
            ""
        },
    })
}

/// What the spec wrote for a property: the name of its def, or else its class.
fn label(property: Record<'_>) -> &str {
    let class = property
        .superclasses()
        .last()
        .filter(|_| property.is_anonymous());
    class.unwrap_or(property).name()
}
