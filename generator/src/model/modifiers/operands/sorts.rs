//! Reads register types, named registers and kinds of symbol.

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdgen_runtime::format2::operands::{self as format, Kind, MAX_SORTS, NamedRegister, Sort};
use tdgen_runtime::targets::Requirement;

use crate::diagnostic::Diagnostic;
use crate::model::modifiers::text;
use crate::model::targets::Targets;
use crate::records::{Record, Records};

/// What the simplest operands of a spec can be. Each table comes with its defs.
#[derive(Default)]
pub(crate) struct Sorts<'a> {
    pub(crate) register_types: (&'a [Sort<'a>], Vec<Record<'a>>),
    pub(crate) symbol_kinds: (&'a [Sort<'a>], Vec<Record<'a>>),
    /// By name.
    pub(crate) named_registers: (&'a [NamedRegister<'a>], Vec<Record<'a>>),
    /// What each of those defs stands for as a kind.
    kinds: FxHashMap<Record<'a>, Kind<'a>>,
}

impl<'a> Sorts<'a> {
    pub(in crate::model::modifiers) fn read(
        records: &'a Records,
        targets: &Targets<'a>,
        arena: &'a Bump,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut sorts = Self::default();
        // Without our prelude, a class such as `RegisterType` is someone else's.
        if records.class("NamedRegistersOf").is_some() {
            diagnostics.extend(sorts.fill(records, targets, arena).err());
        }
        sorts
    }

    fn fill(
        &mut self,
        records: &'a Records,
        targets: &Targets<'a>,
        arena: &'a Bump,
    ) -> Result<(), Diagnostic> {
        let mut defs = FxHashMap::default();
        // A query names all three by their spelling alone.
        let mut spelled = |class| {
            let spelled = records.defs_of(class).map(|record| {
                let name = spelling(record)?;
                match defs.insert(name, record) {
                    None => Ok((name, record)),
                    Some(earlier) => Err(record
                        .error(format!(
                            "there is already an operand that is spelled `{name}`"
                        ))
                        .with_related(earlier.location(), "it is defined here")),
                }
            });
            spelled.collect::<Result<Vec<_>, _>>()
        };
        let describe_type = |name: &str, _| Ok(&*arena.alloc_str(&format!("a .{name} register")));
        self.register_types = table(spelled("RegisterType")?, describe_type, targets, arena)?;
        self.symbol_kinds = table(
            spelled("SymbolKind")?,
            |_, record| text(record, "Description", arena),
            targets,
            arena,
        )?;
        let tables = [
            (&self.register_types, Kind::Register as fn(_, _) -> _),
            (&self.symbol_kinds, Kind::Symbol),
        ];
        for ((all, defs), kind) in tables {
            for (&def, sort) in defs.iter().zip(*all) {
                let mut kind = kind(sort.bit, all);
                if sort.targets != Requirement::ALWAYS {
                    kind = Kind::Gated(arena.alloc(kind), &sort.targets, "");
                }
                self.kinds.insert(def, kind);
            }
        }

        let mut named = spelled("NamedRegister")?;
        named.sort_by_key(|&(name, _)| name);
        let registers = named.iter().map(|&(name, record)| {
            let length = u32::try_from(record.get::<i64>("Length")?);
            let length =
                length.map_err(|_| record.error("the length of a register cannot be negative"))?;
            let needs = targets.requirement(record.get("Targets")?, record)?;
            Ok(format::named_register(
                name,
                self.register_type(record.get("Type")?)?,
                length,
                needs,
            ))
        });
        let registers =
            &*arena.alloc_slice_copy(&registers.collect::<Result<Vec<_>, Diagnostic>>()?);
        self.named_registers = (registers, named.iter().map(|&(_, record)| record).collect());
        self.kinds.extend(
            named
                .iter()
                .zip(registers)
                .map(|(&(_, def), register)| (def, Kind::Exactly(register))),
        );
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    pub(super) fn kind(&self, def: Record<'a>) -> Option<Kind<'a>> {
        self.kinds.get(&def).copied()
    }

    pub(super) fn register_type(&self, def: Record<'a>) -> Result<&'a Sort<'a>, Diagnostic> {
        let (all, defs) = &self.register_types;
        let position = defs.iter().position(|&each| each == def);
        position
            .map(|position| &all[position])
            .ok_or_else(|| def.error(format!("`{}` is no register type", def.name())))
    }
}

fn table<'a>(
    spelled: Vec<(&'a str, Record<'a>)>,
    describe: impl Fn(&str, Record<'a>) -> Result<&'a str, Diagnostic>,
    targets: &Targets<'a>,
    arena: &'a Bump,
) -> Result<(&'a [Sort<'a>], Vec<Record<'a>>), Diagnostic> {
    if let Some((_, extra)) = spelled.get(MAX_SORTS) {
        let message = format!(
            "a spec can have at most {MAX_SORTS} register types, and as many kinds of symbol"
        );
        return Err(extra.error(message));
    }
    let sorts = spelled.iter().zip(0..).map(|(&(name, record), at)| {
        let needs = match record.get("Targets")? {
            Some(condition) => targets.requirement(condition, record)?,
            None => Requirement::ALWAYS,
        };
        Ok(format::sort(name, describe(name, record)?, at, needs))
    });
    let sorts = sorts.collect::<Result<Vec<_>, Diagnostic>>()?;
    Ok((
        arena.alloc_slice_copy(&sorts),
        spelled.iter().map(|&(_, record)| record).collect(),
    ))
}

fn spelling(record: Record<'_>) -> Result<&str, Diagnostic> {
    let name: &str = record.get("Spelling")?;
    let is_plain = |c: char| c.is_alphanumeric() || "_%$.:".contains(c);
    if name.is_empty()
        || name == "_"
        || name.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        || !name.chars().all(is_plain)
    {
        let error = record.error(format!(
            "`{}` cannot be the spelling of an operand",
            name.escape_debug()
        ));
        return Err(error.with_help("use letters, digits and `_%$.:`, with no digit or dot first"));
    }
    Ok(name)
}
