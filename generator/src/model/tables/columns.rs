//! Reads one field of many defs, and finds the Rust type that holds it.

use super::{Builder, unknown};
use crate::diagnostic::Diagnostic;
use crate::records::{Field, Record, Type, Value};

/// rustc has a limit on the depth of a type.
const DEEPEST_LIST: usize = 16;
/// A string counts as one value for each so many bytes.
const BYTES_PER_VALUE: usize = 32;

/// One field, in each def of a table.
pub(crate) struct Column<'a> {
    pub(crate) name: &'a str,
    /// The type inside all lists.
    pub(crate) scalar: Scalar,
    /// Whether there is a `?` for the field, for an element of its list, and so on down to the scalar.
    pub(crate) is_optional: Vec<bool>,
    pub(crate) cells: Vec<Cell<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scalar {
    Bit,
    /// Has the width of a Rust integer.
    Unsigned(usize),
    Signed,
    Text,
    /// Has the enum's position.
    Variant(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Unset,
    /// A `bit` too. A `u128` wraps around.
    Number(i128),
    Text(&'a str),
    Def(Record<'a>),
    List(&'a [Cell<'a>]),
}

/// The defs of `class` that `source` reads.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a, 'd> {
    pub(super) source: Record<'a>,
    /// Where the field is named: in `source`, or in one of its lookups.
    pub(super) asker: Record<'a>,
    pub(super) class: Record<'a>,
    pub(super) defs: &'d [Record<'a>],
}

/// What the values of a column turn out to hold.
struct Contents<'a> {
    is_optional: Vec<bool>,
    defs: Vec<Record<'a>>,
}

impl<'a, 'd> Rows<'a, 'd> {
    pub(super) fn new(source: Record<'a>, class: Record<'a>, defs: &'d [Record<'a>]) -> Self {
        Self {
            source,
            asker: source,
            class,
            defs,
        }
    }
}

impl<'a> Cell<'a> {
    pub(crate) fn def(&self) -> Option<Record<'a>> {
        match *self {
            Self::Def(def) => Some(def),
            _ => None,
        }
    }
}

impl Column<'_> {
    pub(crate) fn is_list(&self) -> bool {
        self.is_optional.len() > 1
    }
}

impl<'a> Builder<'a, '_> {
    pub(super) fn column(
        &mut self,
        rows: Rows<'a, '_>,
        name: &'a str,
    ) -> Result<Column<'a>, Diagnostic> {
        let (field, depth, ty) = self.declaration(rows, name)?;
        let refusal = |reason: &str| {
            let message = format!("Rust cannot hold `{name}`, a `{}`: {reason}", field.ty());
            (rows.asker.error(message)).with_related(field.location(), "it is declared here")
        };
        let scalar = match ty {
            _ if depth > DEEPEST_LIST => return Err(refusal("its lists nest too deeply")),
            Type::Bits(129..) => return Err(refusal("the widest integer has 128 bits")),
            Type::Dag => return Err(refusal("a dag has no fixed shape")),
            Type::Bit => Scalar::Bit,
            Type::Bits(width) => Scalar::Unsigned(width.next_power_of_two().max(8)),
            Type::Int => Scalar::Signed,
            _ => Scalar::Text,
        };

        let mut contents = Contents {
            is_optional: vec![false; depth + 1],
            defs: Vec::new(),
        };
        let mut cells = Vec::with_capacity(rows.defs.len());
        for def in rows.defs {
            let value = def.field(name).map_or(Value::Unset, Field::value);
            cells.push(self.cell(value, 0, &mut contents).map_err(|reason| {
                def.error(format!(
                    "Rust cannot hold `{name}` of `{}`: {reason}",
                    def.name()
                ))
                .with_related(rows.asker.location(), "this asks for it")
            })?);
        }
        let scalar = match ty {
            Type::Record(class) => {
                Scalar::Variant(self.enum_for(rows.source, name, class, &contents.defs)?)
            }
            _ => scalar,
        };
        Ok(Column {
            name,
            scalar,
            is_optional: contents.is_optional,
            cells,
        })
    }

    /// A column of bits or integers.
    pub(super) fn numbers(
        &mut self,
        rows: Rows<'a, '_>,
        name: &'a str,
    ) -> Result<Column<'a>, Diagnostic> {
        let column = self.column(rows, name)?;
        if column.is_list() || matches!(column.scalar, Scalar::Text | Scalar::Variant(_)) {
            return Err(rows
                .asker
                .error(format!("`{name}` is neither a bit nor a number")));
        }
        Ok(column)
    }

    /// For each def, the string `name` if there is one, or else what `otherwise` gives.
    pub(super) fn texts(
        &mut self,
        rows: Rows<'a, '_>,
        name: Option<&'a str>,
        otherwise: fn(Record<'a>) -> &'a str,
    ) -> Result<Vec<&'a str>, Diagnostic> {
        let mut texts = Vec::from_iter(rows.defs.iter().copied().map(otherwise));
        let Some(name) = name else { return Ok(texts) };
        let column = self.column(rows, name)?;
        if column.is_list() || column.scalar != Scalar::Text {
            return Err(rows.asker.error(format!("`{name}` is not a string")));
        }
        for (text, cell) in texts.iter_mut().zip(column.cells) {
            if let Cell::Text(own) = cell {
                *text = own;
            }
        }
        Ok(texts)
    }

    /// Where a field is declared, how deep its lists nest, and the type inside them.
    ///
    /// Subclasses may each declare a field that the class lacks, and then the widest type counts.
    fn declaration(
        &self,
        rows: Rows<'a, '_>,
        name: &str,
    ) -> Result<(Field<'a>, usize, Type<'a>), Diagnostic> {
        let owners = || [rows.class].into_iter().chain(rows.defs.iter().copied());
        let mut fields = owners().filter_map(|owner| owner.field(name));
        let Some(mut widest) = fields.next() else {
            let lack = format!("no def of `{}` has the field", rows.class.name());
            let known = owners().take(100).flat_map(Record::fields);
            return Err(unknown(rows.asker, &lack, name, known.map(Field::name)));
        };
        for field in fields {
            if !holds(widest.ty(), field.ty()) {
                if !holds(field.ty(), widest.ty()) {
                    let (one, other) = (widest.ty(), field.ty());
                    let message = format!("`{name}` has the types `{one}` and `{other}`");
                    return Err((rows.asker.error(message))
                        .with_related(widest.location(), format!("it is `{one}` here"))
                        .with_related(field.location(), format!("it is `{other}` here")));
                }
                widest = field;
            }
        }
        let (depth, ty) = inside_lists(widest.ty());
        Ok((widest, depth, ty))
    }

    /// The error says why Rust cannot hold `value`, which stands inside `depth` lists.
    fn cell(
        &mut self,
        value: Value<'a>,
        depth: usize,
        contents: &mut Contents<'a>,
    ) -> Result<Cell<'a>, String> {
        self.spend(1)?;
        let is_unset = |bit| matches!(bit, Value::Unset);
        let cell = match value {
            Value::Unset => Cell::Unset,
            Value::Bits(bits) if bits.iter().len() > 0 && bits.iter().all(is_unset) => Cell::Unset,
            Value::Bits(bits) => {
                let append = |number: i128, (index, bit)| match bit {
                    Value::Bit(bit) => Ok(number << 1 | i128::from(bit)),
                    Value::Unresolved(open) => Err(format!("its bit {index} is `{open}`")),
                    _ => Err(format!("its bit {index} is `?`")),
                };
                Cell::Number(bits.iter().enumerate().rev().try_fold(0, append)?)
            }
            Value::Bit(bit) => Cell::Number(bit.into()),
            Value::Int(number) => Cell::Number(number.into()),
            Value::String(text) => {
                self.spend(text.len() / BYTES_PER_VALUE)?;
                Cell::Text(text)
            }
            Value::Record(def) => {
                contents.defs.push(def);
                Cell::Def(def)
            }
            Value::List(list) => {
                let cells = list.iter().map(|each| self.cell(each, depth + 1, contents));
                let cells = cells.collect::<Result<Vec<_>, _>>()?;
                Cell::List(self.arena.alloc_slice_copy(&cells))
            }
            Value::Bytes(_) => return Err("it is not UTF-8".to_owned()),
            Value::Dag(_) | Value::Unresolved(_) => return Err("it has no value".to_owned()),
        };
        contents.is_optional[depth] |= matches!(cell, Cell::Unset);
        Ok(cell)
    }
}

fn inside_lists(mut ty: Type<'_>) -> (usize, Type<'_>) {
    let mut depth = 0;
    while let Type::List(list) = ty {
        (depth, ty) = (depth + 1, list.element());
    }
    (depth, ty)
}

/// Whether each value of the type `narrow` is one of the type `wide`.
fn holds(wide: Type<'_>, narrow: Type<'_>) -> bool {
    wide == narrow || {
        let [(depth, wide), (narrow_depth, narrow)] = [wide, narrow].map(inside_lists);
        depth == narrow_depth
            && match (wide, narrow) {
                (Type::Int, Type::Bit | Type::Bits(..64)) | (Type::Bits(1..), Type::Bit) => true,
                (Type::Bits(wide), Type::Bits(narrow)) => wide > narrow,
                (Type::Record(wide), Type::Record(narrow)) => narrow.derives_from(wide),
                _ => false,
            }
    }
}
