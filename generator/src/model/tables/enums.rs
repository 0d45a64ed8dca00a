//! The enums of the `tables` module, and which of them a field of defs has as its type.

use rustc_hash::FxHashMap;

use super::columns::Rows;
use super::{Builder, Cell, Column, Scalar, order, unknown};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

/// A variant for each of some defs of a class.
pub(crate) struct Enum<'a> {
    pub(crate) name: &'a str,
    pub(crate) origin: Origin<'a>,
    pub(crate) class: Record<'a>,
    pub(crate) defs: Vec<Record<'a>>,
    pub(crate) names: Vec<&'a str>,
    /// The field that the names come from.
    pub(crate) name_field: Option<&'a str>,
    /// Each may be empty.
    pub(crate) docs: Vec<&'a str>,
    /// The number of each variant. Only those of a `GenericEnum` can repeat.
    pub(crate) values: Vec<i128>,
    positions: FxHashMap<Record<'a>, usize>,
}

/// Why there is an enum.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin<'a> {
    EnumOf(Record<'a>),
    /// Has the def, or for a `SearchableTable` the class.
    Generic(Record<'a>),
    /// A field holds defs that no other enum has.
    Implied,
    /// It stands for the enum of the `intrinsics` module.
    Intrinsics,
}

impl<'a> Enum<'a> {
    /// Its variants have the names of `defs`, and count from 0.
    pub(super) fn new(
        name: &'a str,
        origin: Origin<'a>,
        class: Record<'a>,
        defs: Vec<Record<'a>>,
    ) -> Self {
        Self {
            name,
            origin,
            class,
            names: defs.iter().map(|def| def.name()).collect(),
            name_field: None,
            docs: vec![""; defs.len()],
            values: (0..defs.len() as i128).collect(),
            positions: defs.iter().copied().zip(0..).collect(),
            defs,
        }
    }

    /// That of a def that a column of this type holds.
    pub(crate) fn position(&self, def: Record<'a>) -> usize {
        self.positions[&def]
    }

    pub(crate) fn source(&self) -> Option<Record<'a>> {
        match self.origin {
            Origin::EnumOf(source) | Origin::Generic(source) => Some(source),
            Origin::Implied | Origin::Intrinsics => None,
        }
    }

    fn lacks(&self, defs: &[Record<'a>]) -> Option<Record<'a>> {
        (defs.iter().copied()).find(|def| !self.positions.contains_key(def))
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn add(&mut self, new: Enum<'a>) -> usize {
        self.enums.push(new);
        self.enums.len() - 1
    }

    /// The column `name`, and the discriminants in it.
    pub(super) fn values(
        &mut self,
        rows: Rows<'a, '_>,
        name: &'a str,
    ) -> Result<(Column<'a>, Vec<i128>), Diagnostic> {
        let column = self.numbers(rows, name)?;
        if column.scalar == Scalar::Unsigned(128) {
            let message = format!("`{name}` is wider than the 64 bits of a discriminant");
            return Err(rows.source.error(message));
        }
        let value = |(def, cell): (&Record, &Cell)| match *cell {
            Cell::Number(number) => Ok(number),
            _ => Err(
                (def.error(format!("`{}` does not set `{name}`", def.name())))
                    .with_related(rows.source.location(), "this takes it as the discriminant"),
            ),
        };
        let values = rows.defs.iter().zip(&column.cells).map(value);
        let values = values.collect::<Result<_, _>>()?;
        Ok((column, values))
    }

    /// The position of the enum for `field` of the table `source`, which is a `class` and holds `defs`.
    pub(super) fn enum_for(
        &mut self,
        source: Record<'a>,
        field: &str,
        class: Record<'a>,
        defs: &[Record<'a>],
    ) -> Result<usize, Diagnostic> {
        if let Some(name) = source.get(&format!("TypeOf_{field}"))? {
            return self.named_enum(source, name, defs);
        }
        let fitting = |fits: &dyn Fn(&Enum<'a>) -> bool| {
            let fits = |each: &Enum<'a>| each.source().is_some() && fits(each);
            let positions = (0..self.enums.len()).filter(|&each| fits(&self.enums[each]));
            Vec::from_iter(positions.filter(|&each| self.enums[each].lacks(defs).is_none()))
        };
        if !source.is_a("EnumOf") {
            // As in C++, such a lookup takes any instruction, and not only those of some smaller enum.
            let class = order::numbered_class(self.records, class).unwrap_or(class);
            let count = self.records.defs_of(class.name()).count();
            let is_whole = |each: &Enum| each.class == class && each.defs.len() == count;
            return match fitting(&|each| is_whole(each) && matches!(each.origin, Origin::EnumOf(_)))
                [..]
            {
                [only] => Ok(only),
                _ => self.implied_enum(source, class, defs),
            };
        }
        let mut candidates = fitting(&|each| each.class == class);
        if candidates.is_empty() {
            candidates = fitting(&|each| class.derives_from(each.class) || !defs.is_empty());
        }
        match candidates[..] {
            [] => self.implied_enum(source, class, defs),
            [only] => Ok(only),
            [one, other, ..] => {
                let (one, other) = (self.enums[one].name, self.enums[other].name);
                Err(source
                    .error(format!(
                        "both `{one}` and `{other}` can be the type of `{field}`"
                    ))
                    .with_help(format!("choose with `string TypeOf_{field} = \"{one}\";`")))
            }
        }
    }

    fn named_enum(
        &self,
        source: Record<'a>,
        name: &str,
        defs: &[Record<'a>],
    ) -> Result<usize, Diagnostic> {
        let is_named = |each: &Enum| each.name == name && each.source().is_some();
        let Some(position) = self.enums.iter().position(is_named) else {
            let known = self.enums.iter().map(|each| each.name);
            return Err(unknown(source, "no enum is named", name, known));
        };
        self.holding(position, source, defs)
    }

    /// `position`, if that enum has all of `defs`.
    fn holding(
        &self,
        position: usize,
        source: Record<'a>,
        defs: &[Record<'a>],
    ) -> Result<usize, Diagnostic> {
        let name = self.enums[position].name;
        match self.enums[position].lacks(defs) {
            Some(def) => Err(source
                .error(format!(
                    "the enum `{name}` has no variant for `{}`",
                    def.name()
                ))
                .with_related(def.location(), "it is defined here")),
            None => Ok(position),
        }
    }

    /// The generated intrinsics if they will do, or else an enum of all of `class`.
    fn implied_enum(
        &mut self,
        source: Record<'a>,
        class: Record<'a>,
        defs: &[Record<'a>],
    ) -> Result<usize, Diagnostic> {
        let find = |enums: &[Enum<'a>], origin, class| {
            (enums.iter()).position(|each| each.origin == origin && each.class == class)
        };
        let base = order::numbered_class(self.records, class);
        if let Some(base) = base.filter(|base| base.name() == "Intrinsic") {
            let position = find(&self.enums, Origin::Intrinsics, base).unwrap_or_else(|| {
                let all = self.intrinsics.to_vec();
                self.add(Enum::new(base.name(), Origin::Intrinsics, base, all))
            });
            if self.enums[position].lacks(defs).is_none() {
                return Ok(position);
            }
        }
        let position = match find(&self.enums, Origin::Implied, class) {
            Some(position) => position,
            None => {
                let all = self.defs_of(source, class)?;
                self.add(Enum::new(class.name(), Origin::Implied, class, all))
            }
        };
        self.holding(position, source, defs)
    }
}
