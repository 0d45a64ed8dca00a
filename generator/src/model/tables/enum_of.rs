//! Reads the classes of `tdgen/Tables.td`.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::columns::Rows;
use super::lookups::{Request, Ties};
use super::{Builder, Enum, Form, Origin, Table, duplicate, unknown};
use crate::diagnostic::Diagnostic;
use crate::records::Record;

impl<'a> Builder<'a, '_> {
    /// Adds the enum of each `EnumOf`, and returns that def and the enum's position.
    pub(super) fn enums_of(&mut self, errors: &mut Vec<Diagnostic>) -> Vec<(Record<'a>, usize)> {
        let mut added = Vec::new();
        for source in self.requests("EnumOf", "EnumeratedClass") {
            match self.enum_of(source) {
                Ok(new) => added.push((source, self.add(new))),
                Err(error) => errors.push(error),
            }
        }
        added
    }

    /// The fields and the lookups of these enums.
    pub(super) fn tables_of(
        &mut self,
        enums: Vec<(Record<'a>, usize)>,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<Table<'a>> {
        let mut lookups = self.requests_by("EnumLookup", "SearchedEnum", errors);
        let mut tables = Vec::new();
        for (source, position) in enums {
            let (class, defs) = (self.enums[position].class, &self.enums[position].defs);
            let mut table = Table::new(source, class, Form::Variant(position), defs.clone());
            let fields = source.get::<Vec<&str>>("Fields");
            let added = fields.and_then(|fields| self.add_columns(&mut table, source, &fields));
            errors.extend(added.err());
            for def in lookups.remove(&source).unwrap_or_default() {
                errors.extend(self.enum_lookup(&mut table, def).err());
            }
            tables.push(table);
        }
        tables
    }

    fn enum_of(&mut self, source: Record<'a>) -> Result<Enum<'a>, Diagnostic> {
        let class = self.class_in(source, "EnumeratedClass")?;
        let defs = &self.selection(source, class)?;
        let rows = Rows::new(source, class, defs);
        let name = if source.is_anonymous() { class } else { source }.name();
        let mut new = Enum::new(name, Origin::EnumOf(source), class, defs.clone());
        new.name_field = source.get("NameField")?;
        new.names = self.texts(rows, new.name_field, Record::name)?;
        check_distinct(rows, "name", &new.names)?;
        new.docs = self.texts(rows, source.get("DocField")?, |_| "")?;
        if let Some(field) = source.get("ValueField")? {
            new.values = self.values(rows, field)?.1;
            check_distinct(rows, &format!("`{field}`"), &new.values)?;
        }
        Ok(new)
    }

    /// The defs that pass the filters.
    fn selection(
        &mut self,
        source: Record<'a>,
        class: Record<'a>,
    ) -> Result<Vec<Record<'a>>, Diagnostic> {
        let named = |name| {
            let lack = format!("`{}` has no def named", class.name());
            let known = self.records.defs_of(class.name()).map(Record::name);
            let def = self.records.def(name).filter(|def| def.derives_from(class));
            def.ok_or_else(|| unknown(source, &lack, name, known))
        };
        let defs = match source.get::<Option<Vec<&str>>>("Only")? {
            Some(names) => (IndexSet::<_>::from_iter(names).into_iter().map(named))
                .collect::<Result<_, _>>()?,
            None => self.defs_of(source, class)?,
        };
        let mut filters = Vec::new();
        for (list, wanted) in [("Where", true), ("Unless", false)] {
            filters
                .extend((source.get::<Vec<&str>>(list)?.into_iter()).map(|field| (field, wanted)));
        }
        self.filtered(source, class, defs, &filters)
    }

    fn enum_lookup(&mut self, table: &mut Table<'a>, def: Record<'a>) -> Result<(), Diagnostic> {
        if def.is_anonymous() {
            return Err(def.error("a lookup needs a name, which becomes that of its function"));
        }
        let is_unique = def.get("IsUnique")?;
        let request = Request {
            name: def.name(),
            def: Some(def),
            fields: def.get("Key")?,
            ignores_case: def.get("IgnoreCase")?,
            ties: if is_unique { Ties::Refused } else { Ties::All },
        };
        self.add_columns(table, def, &request.fields)?;
        table.add_lookup(request, &self.enums)
    }
}

fn check_distinct(rows: Rows, what: &str, keys: &[impl Hash + Eq]) -> Result<(), Diagnostic> {
    let mut owners = FxHashMap::default();
    for (key, &def) in keys.iter().zip(rows.defs) {
        if let Some(first) = owners.insert(key, def) {
            return Err(duplicate(rows.source, what, first, def));
        }
    }
    Ok(())
}
