//! Compiles generated tables, has a program print them as C++, and compares that with LLVM's.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use tdgen::records::Records;
use tdgen::{RustSource, naming};
use tdgen_tests::Scratch;

/// What LLVM generates for one enum or table.
struct Item<'t> {
    name: &'t str,
    /// The elements or the rows, as [`DRIVER`] prints them.
    lines: Vec<String>,
    /// The C++ type of the rows, unless it is an enum.
    row_type: Option<&'t str>,
    lookups: Vec<Lookup<'t>>,
}

struct Lookup<'t> {
    name: &'t str,
    key: Vec<&'t str>,
    gives_range: bool,
}

/// The start of the program. It is not a module of this crate, since it needs `generated`.
const DRIVER: &str = include_str!("searchable_driver.rs");

/// `theirs` is the output of `llvm-tblgen --gen-searchable-tables`.
pub(super) fn compare(
    title: &str,
    theirs: &str,
    records: &Records,
    rust: &RustSource,
) -> Result<()> {
    let left_out = rust
        .warnings()
        .iter()
        .find(|each| each.message().contains("left out"));
    ensure!(left_out.is_none(), "{title}: {left_out:?}");
    let (enums, tables) = (enums(theirs)?, tables(theirs)?);
    ensure!(!tables.is_empty(), "{title}: llvm-tblgen gives no table");
    let scratch = Scratch::new()?;
    scratch.library(rust.code())?;
    let printed = scratch.run(&program(&enums, &tables, records, rust.code())?)?;

    let mut ours = printed.split('\0');
    for item in enums.iter().chain(&tables) {
        for (number, line) in item
            .lines
            .iter()
            .map(String::as_str)
            .chain(["end"])
            .enumerate()
        {
            let own = ours.next().unwrap_or_default().replace('"', "");
            let name = item.name;
            ensure!(
                own == line,
                "{title}: entry {number} of {name} is `{own}`, not `{line}`"
            );
        }
    }
    let lines = |items: &[Item]| items.iter().map(|item| item.lines.len()).sum::<usize>();
    println!(
        "{title}: compiles; {} enums with {} elements and {} tables with {} rows are equal; {} lookups {}",
        enums.len(),
        lines(&enums),
        tables.len(),
        lines(&tables),
        tables
            .iter()
            .map(|table| table.lookups.len())
            .sum::<usize>(),
        ours.next().unwrap_or_default(),
    );
    Ok(())
}

fn enums(theirs: &str) -> Result<Vec<Item<'_>>> {
    let read = |text| {
        let (name, rest) = str::split_once(text, " {\n")?;
        let elements = rest.lines().take_while(|&line| line != "};");
        Some(Item {
            name,
            lines: elements
                .map(|line| line.trim().trim_end_matches(',').to_owned())
                .collect(),
            row_type: None,
            lookups: Vec::new(),
        })
    };
    let enums = theirs.split("\nenum ").skip(1).map(read);
    enums
        .collect::<Option<_>>()
        .context("cannot read LLVM's enums")
}

fn tables(theirs: &str) -> Result<Vec<Item<'_>>> {
    let read = |text| {
        let (heading, rest) = str::split_once(text, "[] = {\n")?;
        let (row_type, name) = heading.split_once(' ')?;
        let (mut rows, functions) = rest.split_once("\n };\n")?;
        let mut lines = Vec::new();
        while let Some((row, after)) = rows.split_once(&format!(" }}, // {}", lines.len())) {
            // Only a string has quotes, and code has none.
            lines.push(row.trim_start().strip_prefix("{ ")?.replace('"', ""));
            rows = after;
        }
        let headings = functions.split("\n#endif").next()?.lines();
        let headings =
            headings.filter(|line| line.starts_with("const ") || line.starts_with("llvm::"));
        Some(Item {
            name,
            lines,
            row_type: Some(row_type),
            lookups: headings.map(lookup).collect::<Option<_>>()?,
        })
    };
    let tables = theirs.split("\nconstexpr ").skip(1).map(read);
    tables
        .collect::<Option<_>>()
        .context("cannot read LLVM's tables")
}

/// Reads `const Row *name(uint8_t A, StringRef B) {`.
fn lookup(heading: &str) -> Option<Lookup<'_>> {
    let (head, parameters) = heading.strip_suffix(") {")?.split_once('(')?;
    let last_word = |text| str::rsplit(text, [' ', '*']).next();
    Some(Lookup {
        name: last_word(head)?,
        key: parameters
            .split(", ")
            .map(last_word)
            .collect::<Option<_>>()?,
        gives_range: head.starts_with("llvm::"),
    })
}

fn program(enums: &[Item], tables: &[Item], records: &Records, code: &str) -> Result<String> {
    let snake = |name| naming::snake_case(&[name], &[]).remove(0);
    let (mut items, mut main) = (DRIVER.to_owned(), String::new());
    let types = naming::camel_case(&Vec::from_iter(enums.iter().map(|each| each.name)), &[]);
    let (_, module) = code.split_once("pub mod tables {").context("no tables")?;
    for rest in module.split("\n    pub enum ").skip(1) {
        let ty = rest.split(' ').next().unwrap_or_default();
        let identity = if types.iter().any(|own| own == ty) {
            "value"
        } else {
            "name"
        };
        writeln!(items, "enum_cell!(tables::{ty}, {identity});")?;
    }
    for ty in &types {
        writeln!(main, "print_enum!(tables::{ty});")?;
    }
    for table in tables {
        let fields = Vec::from_iter(fields(table, records)?.into_iter().map(snake)).join(", ");
        let rows = format!("tables::{}()", snake(table.name));
        writeln!(main, "print_rows!({rows}, {fields});")?;
        for lookup in &table.lookups {
            let key = Vec::from_iter(lookup.key.iter().copied().map(snake)).join(", ");
            let most = if lookup.gives_range {
                "usize::MAX"
            } else {
                "1"
            };
            let mut name = snake(lookup.name);
            let lookups = tables.iter().flat_map(|table| &table.lookups);
            if lookups.filter(|other| other.name == lookup.name).count() > 1 {
                name = format!("{name}_by_{}", key.replace(", ", "_"));
            }
            writeln!(
                main,
                "try_lookup!(counts, {rows}, tables::{name}, {most}, {key});"
            )?;
        }
    }
    Ok(format!(
        "{items} fn main() {{ let mut counts = Counts::default(); {main} counts.print(); }}"
    ))
}

/// C++ rows do not name their fields.
fn fields<'r>(table: &Item, records: &'r Records) -> Result<Vec<&'r str>> {
    if let Some(def) = records.def(table.name) {
        return Ok(def.get("Fields")?);
    }
    let class = |name| records.class(name).context("a class is missing");
    let (own, base) = (
        class(table.row_type.unwrap_or_default())?,
        class("SearchableTable")?,
    );
    let names = own.fields().map(|field| field.name());
    Ok(names.filter(|name| base.field(name).is_none()).collect())
}
