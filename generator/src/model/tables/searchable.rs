//! Reads LLVM's `GenericEnum`, `GenericTable`, `SearchIndex` and `SearchableTable`.
//!
//! These are written for C++, in specs that are wanted for other things too. So what cannot be read
//! is left out with a warning.

use super::columns::Rows;
use super::lookups::{Request, Ties};
use super::{Builder, Cell, Column, Enum, Form, Origin, Scalar, Table, order};
use crate::diagnostic::Diagnostic;
use crate::records::{Field, Record};

/// The fields of the class `SearchableTable` itself.
const OPTIONS: [&str; 3] = ["SearchableFields", "EnumNameField", "EnumValueField"];

impl<'a> Builder<'a, '_> {
    /// Adds the enums, and returns for each the table of its values.
    pub(super) fn generic_enums(&mut self, warnings: &mut Vec<Diagnostic>) -> Vec<Table<'a>> {
        let mut tables = Vec::new();
        for def in self.requests("GenericEnum", "FilterClass") {
            tables.extend(self.attempt("enum", def, warnings, |this| {
                let class = this.class_in(def, "FilterClass")?;
                this.generic_enum(def, def.name(), class, ["NameField", "ValueField"])
            }));
        }
        for class in self.searchable_classes() {
            if !matches!(class.get::<Option<&str>>(OPTIONS[1]), Ok(None)) {
                let name = self.arena.alloc_str(&format!("{}Values", class.name()));
                tables.extend(self.attempt("enum of", class, warnings, |this| {
                    this.generic_enum(class, name, class, [OPTIONS[1], OPTIONS[2]])
                }));
            }
        }
        tables
    }

    pub(super) fn generic_tables(&mut self, warnings: &mut Vec<Diagnostic>) -> Vec<Table<'a>> {
        let mut errors = Vec::new();
        let mut indices = self.requests_by("SearchIndex", "Table", &mut errors);
        warnings.extend(errors.into_iter().map(Diagnostic::allowed));

        let mut tables = Vec::new();
        for def in self.requests("GenericTable", "FilterClass") {
            let table = self.attempt("table", def, warnings, |this| this.generic_table(def));
            let Some(mut table) = table else { continue };
            for index in indices.remove(&def).unwrap_or_default() {
                self.attempt("lookup", index, warnings, |this| {
                    let request = request(index.name(), Some(index), index.get("Key")?);
                    table.add_lookup(request, &this.enums)
                });
            }
            tables.push(table);
        }
        for class in self.searchable_classes() {
            tables
                .extend(self.attempt("table of", class, warnings, |this| this.older_table(class)));
        }
        tables
    }

    fn searchable_classes(&self) -> Vec<Record<'a>> {
        let is_searchable =
            |class: &Record| class.is_a("SearchableTable") && class.field(OPTIONS[0]).is_some();
        self.records.classes().filter(is_searchable).collect()
    }

    /// Turns the error of `read` into a warning that names `source`, and takes back the enums it added.
    fn attempt<T>(
        &mut self,
        kind: &str,
        source: Record<'a>,
        warnings: &mut Vec<Diagnostic>,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let enum_count = self.enums.len();
        let outcome = read(self).map_err(|error| {
            self.enums.truncate(enum_count);
            let consequence = format!("the {kind} `{}` is left out", source.name());
            warnings.push(error.allowed().because(&consequence));
        });
        outcome.ok()
    }

    /// `options` are the fields of `source` that name the fields with a variant's name and value.
    fn generic_enum(
        &mut self,
        source: Record<'a>,
        name: &'a str,
        class: Record<'a>,
        options: [&str; 2],
    ) -> Result<Table<'a>, Diagnostic> {
        let (name_field, value_field) = (source.get(options[0])?, source.get(options[1])?);
        let mut defs = self.defs_of(source, class)?;
        order::by_def_name(&mut defs);
        let mut names = self.texts(Rows::new(source, class, &defs), name_field, Record::name)?;
        if Option::is_none(&value_field) {
            let mut named = Vec::from_iter(names.into_iter().zip(defs));
            named.sort_by_key(|&(name, _)| name);
            (names, defs) = named.into_iter().unzip();
        }

        let mut new = Enum::new(name, Origin::Generic(source), class, defs.clone());
        let mut scalar = Scalar::Unsigned(32);
        new.names = names;
        if let Some(field) = value_field {
            let (column, values) = self.values(Rows::new(source, class, &defs), field)?;
            (scalar, new.values) = (column.scalar, values);
        }
        let values = Column {
            name: "Value",
            scalar,
            is_optional: vec![false],
            cells: new.values.iter().copied().map(Cell::Number).collect(),
        };
        let mut table = Table::new(source, class, Form::Variant(self.add(new)), defs);
        table.columns.push(values);
        table.add_lookup(request("from_value", None, vec!["Value"]), &self.enums)?;
        Ok(table)
    }

    fn generic_table(&mut self, def: Record<'a>) -> Result<Table<'a>, Diagnostic> {
        let class = self.class_in(def, "FilterClass")?;
        let form = Form::Row {
            table_name: def.name(),
            type_name: def.get::<Option<_>>("CppTypeName")?.unwrap_or(class.name()),
        };
        let filter = def.get::<Option<&str>>("FilterClassField")?;
        let filter = filter.map(|field| (field, true));
        let defs = self.defs_of(def, class)?;
        let mut table = Table::new(
            def,
            class,
            form,
            self.filtered(def, class, defs, filter.as_slice())?,
        );
        order::by_def_name(&mut table.defs);
        self.add_columns(&mut table, def, &def.get::<Vec<_>>("Fields")?)?;

        let Some(fields) = def.get::<Option<Vec<&str>>>("PrimaryKey")? else {
            order::by_fields(&mut table, &[], &self.enums);
            return Ok(table);
        };
        let key = table.key_columns(def, &fields)?;
        order::by_fields(&mut table, &key, &self.enums);
        let mut primary = request(def.get("PrimaryKeyName")?, None, fields);
        if def.get::<Option<bool>>("PrimaryKeyReturnRange")? == Some(true) {
            primary.ties = Ties::All;
        }
        table.add_lookup(primary, &self.enums)?;
        Ok(table)
    }

    fn older_table(&mut self, class: Record<'a>) -> Result<Table<'a>, Diagnostic> {
        let (arena, type_name) = (self.arena, class.name());
        let form = Form::Row {
            table_name: arena.alloc_str(&format!("{type_name}sList")),
            type_name,
        };
        let mut table = Table::new(class, class, form, self.defs_of(class, class)?);
        order::by_def_name(&mut table.defs);
        let fields = class.fields().map(Field::name);
        let fields = Vec::from_iter(fields.filter(|field| !OPTIONS.contains(field)));
        self.add_columns(&mut table, class, &fields)?;
        order::by_fields(&mut table, &[], &self.enums);
        for field in class.get::<Vec<&str>>(OPTIONS[0])? {
            let name = arena.alloc_str(&format!("lookup{type_name}By{field}"));
            table.add_lookup(request(name, None, vec![field]), &self.enums)?;
        }
        Ok(table)
    }
}

fn request<'a>(name: &'a str, def: Option<Record<'a>>, fields: Vec<&'a str>) -> Request<'a> {
    Request {
        name,
        def,
        fields,
        ignores_case: true,
        ties: Ties::First,
    }
}
