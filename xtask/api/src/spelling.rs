//! Spells rustdoc's types and bounds as a client would.

use anyhow::{Result, bail};
use serde_json::Value as Json;

use crate::exports::{Crate, Exports};
use crate::{list, tagged, text};

/// What needs no path.
const PRELUDE: &str = "AsRef Clone Copy Default DoubleEndedIterator Eq ExactSizeIterator Fn From Into \
    IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send Sized String Sync Vec";

#[derive(Clone, Copy)]
pub(crate) struct Speller<'c> {
    pub(crate) exports: &'c Exports<'c>,
    pub(crate) owner: &'c Crate,
    /// The path of the item that is imported as `It`.
    pub(crate) subject: &'c str,
    /// What `Self` stands for.
    pub(crate) this: &'c str,
    /// What an elided lifetime stands for.
    pub(crate) elided: &'c str,
}

impl Speller<'_> {
    pub(crate) fn ty(self, ty: &Json) -> Result<String> {
        Ok(match tagged(ty) {
            ("generic", name) if name == "Self" => self.this.into(),
            ("generic" | "primitive", name) => text(name).into(),
            ("resolved_path", path) => self.path(path)?,
            ("tuple", parts) => format!("({})", each(parts, " ", |part| Ok(self.ty(part)? + ","))?),
            ("slice", element) => format!("[{}]", self.ty(element)?),
            ("array", array) => format!("[{}; {}]", self.ty(&array["type"])?, text(&array["len"])),
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)?),
            ("dyn_trait", object) => {
                let traits = each(&object["traits"], " + ", |bound| self.path(&bound["trait"]))?;
                format!("(dyn {traits})")
            }
            ("borrowed_ref", reference) => {
                let lifetime = format!("{} ", self.lifetime(&reference["lifetime"]));
                let mutability = if reference["is_mutable"] == true {
                    "mut "
                } else {
                    ""
                };
                let lifetime = lifetime.trim_start_matches("'_ ");
                format!("&{lifetime}{mutability}{}", self.ty(&reference["type"])?)
            }
            ("function_pointer", pointer) => {
                let inputs = list(&pointer["sig"]["inputs"]).map(|input| &input[1]);
                self.callable("fn", inputs, &pointer["sig"]["output"])?
            }
            ("qualified_path", path) if path["self_type"]["generic"] == "Self" => {
                let owner = self.path(&path["trait"])?;
                format!("<{} as {owner}>::{}", self.this, text(&path["name"]))
            }
            ("qualified_path", path) => {
                format!("{}::{}", self.ty(&path["self_type"])?, text(&path["name"]))
            }
            _ => bail!("cannot spell the type {ty}"),
        })
    }

    fn lifetime(self, lifetime: &Json) -> String {
        let named = lifetime.as_str().filter(|&name| name != "'_");
        named.unwrap_or(self.elided).into()
    }

    pub(crate) fn path(self, path: &Json) -> Result<String> {
        self.path_with(path, Vec::new())
    }

    /// `bindings` are like `Item = u8`.
    pub(crate) fn path_with(self, path: &Json, bindings: Vec<String>) -> Result<String> {
        let name = self.name(&path["id"])?;
        let (style, given) = tagged(&path["args"]);
        if style == "parenthesized" {
            return self.callable(&name, list(&given["inputs"]), &given["output"]);
        }
        let mut arguments = Vec::new();
        for argument in list(&given["args"]) {
            arguments.push(match tagged(argument) {
                ("lifetime", lifetime) => self.lifetime(lifetime),
                ("const", value) => text(&value["expr"]).into(),
                (_, ty) => self.ty(ty)?,
            });
        }
        for constraint in list(&given["constraints"]) {
            let name = text(&constraint["name"]);
            arguments.push(match tagged(&constraint["binding"]) {
                ("equality", term) => format!("{name} = {}", self.ty(&term["type"])?),
                (_, bounds) => format!("{name}: {}", self.bounds(bounds)?),
            });
        }
        Ok(name + &angled(&[arguments, bindings].concat()))
    }

    /// Like `Fn(&str) -> u8`, whose elided lifetimes are its own.
    fn callable<'j>(
        self,
        name: &str,
        inputs: impl Iterator<Item = &'j Json>,
        output: &Json,
    ) -> Result<String> {
        let inner = Self {
            elided: "'_",
            ..self
        };
        let inputs: Vec<_> = inputs.map(|input| inner.ty(input)).collect::<Result<_>>()?;
        Ok(format!(
            "{name}({}){}",
            inputs.join(", "),
            inner.output(output)?
        ))
    }

    fn name(self, id: &Json) -> Result<String> {
        let definition = self.owner.definition(id);
        if let Some(path) = self.exports.paths.get(&definition) {
            return Ok(if path == self.subject { "It" } else { path }.into());
        }
        Ok(match definition.split("::").collect::<Vec<_>>()[..] {
            ["core" | "alloc" | "std", module, .., name] => {
                let is_bare = PRELUDE.split(' ').any(|bare| bare == name);
                match is_bare && !["fmt", "io"].contains(&module) {
                    true => name.into(),
                    false => format!("std::{module}::{name}"),
                }
            }
            _ => bail!("a client cannot name `{definition}`"),
        })
    }

    pub(crate) fn output(self, ty: &Json) -> Result<String> {
        Ok(if ty.is_null() {
            String::new()
        } else {
            format!(" -> {}", self.ty(ty)?)
        })
    }

    fn bounds(self, bounds: &Json) -> Result<String> {
        each(bounds, " + ", |bound| match tagged(bound) {
            ("trait_bound", bound) if bound["modifier"] == "maybe" => Ok("?Sized".into()),
            ("trait_bound", bound) => self.path(&bound["trait"]),
            ("use", captured) => {
                let names = each(captured, ", ", |name| Ok(self.lifetime(tagged(name).1)))?;
                Ok(format!("use<{names}>"))
            }
            (_, lifetime) => Ok(self.lifetime(lifetime)),
        })
    }

    /// The parameters of `generics` as they are declared, and its bounds for a `where` clause.
    pub(crate) fn generics(self, generics: &Json) -> Result<(Vec<String>, Vec<String>)> {
        let (mut names, mut clauses) = (Vec::new(), Vec::new());
        for parameter in list(&generics["params"]) {
            let (name, (kind, details)) = (text(&parameter["name"]), tagged(&parameter["kind"]));
            if kind == "const" {
                names.push(format!("const {name}: {}", self.ty(&details["type"])?));
            } else if details["is_synthetic"] != true && name != "'_" {
                names.push(name.to_owned());
                if list(&details["bounds"]).count() > 0 {
                    clauses.push(format!("{name}: {}", self.bounds(&details["bounds"])?));
                }
            }
        }
        for predicate in list(&generics["where_predicates"]) {
            let predicate = &predicate["bound_predicate"];
            let (ty, bounds) = (
                self.ty(&predicate["type"])?,
                self.bounds(&predicate["bounds"])?,
            );
            clauses.push(format!("{ty}: {bounds}"));
        }
        Ok((names, clauses))
    }
}

/// The name alone of a parameter that [`Speller::generics`] gave.
pub(crate) fn argument_for(parameter: &str) -> String {
    let typed = parameter.trim_start_matches("const ");
    typed.split_once(':').map_or(typed, |(name, _)| name).into()
}

pub(crate) fn angled(items: &[String]) -> String {
    if items.is_empty() {
        String::new()
    } else {
        format!("<{}>", items.join(", "))
    }
}

fn each(items: &Json, between: &str, spell: impl Fn(&Json) -> Result<String>) -> Result<String> {
    Ok(list(items)
        .map(spell)
        .collect::<Result<Vec<_>>>()?
        .join(between))
}
