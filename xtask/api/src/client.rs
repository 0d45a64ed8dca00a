//! Writes Rust that compiles only while every item has its recorded name, signature and traits.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value as Json;

use crate::exports::{Exports, has};
use crate::spelling::{Speller, angled, argument_for};
use crate::{list, tagged, text};

/// rustdoc shows these, but no client can or would name them.
const UNPROMISED_TRAITS: &str =
    "Drop Freeze RefUnwindSafe StructuralPartialEq TrivialClone Unpin UnsafeUnpin UnwindSafe";
const NAMES_IN_A_LINE: usize = 8;

/// Parameters, and the bounds on them.
type Generics = (Vec<String>, Vec<String>);

pub(crate) fn write(exports: &Exports) -> Result<String> {
    let mut client = String::new();
    for (path, item) in &exports.items {
        let mut lines = Vec::new();
        if let Some((owner, item)) = item
            && exports.paths[&owner.definition(&item["id"])] == *path
        {
            let speller = Speller {
                exports,
                owner,
                subject: path,
                this: "It",
                elided: "'_",
            };
            lines = uses(speller, item).with_context(|| format!("in {path}"))?;
        }
        client += &match lines.is_empty() {
            true => format!("use {path} as _;\n"),
            false => format!(
                "const _: () = {{ use {path} as It;\n  {}\n}};\n",
                lines.join("\n  ")
            ),
        };
    }
    Ok(client)
}

fn uses(speller: Speller, item: &Json) -> Result<Vec<String>> {
    let (kind, inner) = tagged(&item["inner"]);
    if kind == "function" {
        return Ok(vec![function(speller, item, &Generics::default(), "It")?]);
    } else if kind == "constant" {
        return Ok(vec![format!(
            "const _: {} = It;",
            speller.ty(&inner["type"])?
        )]);
    } else if !["struct", "enum", "type_alias"].contains(&kind) {
        return Ok(Vec::new());
    }
    let generics = speller.generics(&inner["generics"])?;
    let arguments = Vec::from_iter(generics.0.iter().map(|parameter| argument_for(parameter)));
    let this = format!("It{}", angled(&arguments));
    let speller = Speller {
        this: &this,
        ..speller
    };
    let taking_it = |output: &str| signature("_shape", &generics, &format!("it: {this}"), output);
    let mut lines = match kind {
        "struct" => {
            let (pattern, checks) = fields(speller, item, "It")?;
            vec![format!(
                "{} {{ let {pattern} = it;{checks} }}",
                taking_it("")
            )]
        }
        "enum" => variants(speller, item, &taking_it(""))?,
        // rustdoc gives a constant by its name, which may be private.
        _ if has_constant_argument(&inner["type"]) => Vec::new(),
        _ => vec![taking_it(&speller.output(&inner["type"])?) + " { it }"],
    };
    lines.extend(implementations(speller, &inner["impls"])?);
    Ok(lines)
}

fn has_constant_argument(ty: &Json) -> bool {
    let mut arguments = list(&ty["resolved_path"]["args"]["angle_bracketed"]["args"]);
    arguments.any(|argument| tagged(argument).0 == "const")
}

/// A pattern for the struct or variant `item`, and statements that check the types of what it binds.
fn fields(speller: Speller, item: &Json, name: &str) -> Result<(String, String)> {
    let (kind, shape) = tagged(&tagged(&item["inner"]).1["kind"]);
    let ids = if kind == "tuple" {
        shape
    } else {
        &shape["fields"]
    };
    let (mut bindings, mut checks) = (Vec::new(), String::new());
    for field in speller.owner.promised(ids) {
        let (name, ty) = (
            text(&field["name"]),
            speller.ty(&field["inner"]["struct_field"])?,
        );
        let variable = if kind == "tuple" {
            format!("_{name}")
        } else {
            name.to_owned()
        };
        checks += &format!(" let _: {ty} = {variable};");
        bindings.push(if kind == "tuple" {
            format!("{name}: {variable}")
        } else {
            variable
        });
    }
    if has(item, "non_exhaustive")
        || shape["has_stripped_fields"] == true
        || bindings.len() < list(ids).count()
    {
        bindings.push("..".into());
    } else if kind == "tuple" {
        let variables = (0..bindings.len()).map(|index| format!("_{index}"));
        return Ok((
            format!("{name}({})", Vec::from_iter(variables).join(", ")),
            checks,
        ));
    } else if shape.is_null() {
        return Ok((name.into(), checks));
    }
    Ok((format!("{name} {{ {} }}", bindings.join(", ")), checks))
}

fn variants(speller: Speller, item: &Json, signature: &str) -> Result<Vec<String>> {
    let (mut plain, mut lines) = (Vec::new(), vec![format!("{signature} {{ match it {{")]);
    for variant in speller.owner.promised(&item["inner"]["enum"]["variants"]) {
        match fields(speller, variant, &format!("It::{}", text(&variant["name"])))? {
            (pattern, checks) if checks.is_empty() => plain.push(pattern),
            (pattern, checks) => lines.push(format!("  {pattern} => {{{checks} }}")),
        }
    }
    let arms = plain.chunks(NAMES_IN_A_LINE);
    lines.extend(arms.map(|patterns| format!("  {} => {{}}", patterns.join(" | "))));
    lines.push(
        if has(item, "non_exhaustive") {
            "_ => {} } }"
        } else {
            "} }"
        }
        .into(),
    );
    Ok(lines)
}

fn implementations(speller: Speller, ids: &Json) -> Result<Vec<String>> {
    let (mut lines, mut traits) = (Vec::new(), BTreeMap::<_, Vec<String>>::new());
    for block in speller
        .owner
        .promised(ids)
        .map(|item| &item["inner"]["impl"])
    {
        let name = text(&block["trait"]["path"]);
        if !block["blanket_impl"].is_null()
            || block["is_negative"] == true
            || UNPROMISED_TRAITS.split(' ').any(|other| other == name)
        {
            continue;
        }
        let mut generics = speller.generics(&block["generics"])?;
        let this = Speller {
            elided: "'any",
            ..speller
        }
        .ty(&block["for"])?;
        if this.contains("'any") {
            generics.0.insert(0, "'any".into());
        }
        let speller = Speller {
            this: &this,
            ..speller
        };
        let mut bindings = Vec::new();
        for member in speller.owner.promised(&block["items"]) {
            let path = format!("It::{}", text(&member["name"]));
            match (name, tagged(&member["inner"])) {
                ("", ("function", _)) => lines.push(function(speller, member, &generics, &path)?),
                ("", ("assoc_const", constant)) => {
                    let name = format!("_{}", text(&member["name"]));
                    let output = Speller {
                        elided: "'static",
                        ..speller
                    }
                    .output(&constant["type"])?;
                    lines.push(format!(
                        "const {} {{ {path} }}",
                        signature(&name, &generics, "", &output)
                    ));
                }
                // A client knows an iterator by its traits.
                (_, ("assoc_type", alias)) if member["name"] != "IntoIter" => {
                    bindings.push(format!(
                        "{} = {}",
                        text(&member["name"]),
                        speller.ty(&alias["type"])?
                    ));
                }
                _ => {}
            }
        }
        if !name.is_empty() {
            let elided = "'static";
            let bound = Speller { elided, ..speller }.path_with(&block["trait"], bindings)?;
            traits.entry((this, generics)).or_default().push(bound);
        }
    }
    for (index, ((this, generics), mut bounds)) in traits.into_iter().enumerate() {
        bounds.sort();
        let (name, output) = (
            format!("_traits{index}"),
            format!(" -> impl {}", bounds.join(" + ")),
        );
        lines.push(signature(&name, &generics, &format!("it: {this}"), &output) + " { it }");
    }
    Ok(lines)
}

/// A function with the signature of `item`, which calls it as `path`.
fn function(speller: Speller, item: &Json, outer: &Generics, path: &str) -> Result<String> {
    let function = &item["inner"]["function"];
    let own = speller.generics(&function["generics"])?;
    let mut generics = (
        [&outer.0[..], &own.0].concat(),
        [&outer.1[..], &own.1].concat(),
    );
    let (mut of_self, mut parameters, mut arguments) = (speller, Vec::new(), Vec::new());
    for (input, name) in list(&function["sig"]["inputs"]).zip('a'..) {
        // Only in a method do the lifetimes of the result follow that of the first parameter.
        let is_borrowed_self = input[0] == "self" && tagged(&input[1]).0 == "borrowed_ref";
        if is_borrowed_self {
            of_self.elided = "'it";
            generics.0.push("'it".into());
        }
        let ty = if is_borrowed_self { of_self } else { speller }.ty(&input[1])?;
        parameters.push(format!("{name}: {ty}"));
        arguments.push(name.to_string());
    }
    generics.0.sort_by_key(|name| !name.starts_with('\''));
    let output = of_self.output(&function["sig"]["output"])?;
    let signature = signature(
        text(&item["name"]),
        &generics,
        &parameters.join(", "),
        &output,
    );
    let constness = if function["header"]["is_const"] == true {
        "const "
    } else {
        ""
    };
    Ok(format!(
        "{constness}{signature} {{ {path}({}) }}",
        arguments.join(", ")
    ))
}

fn signature(name: &str, (names, bounds): &Generics, parameters: &str, output: &str) -> String {
    let clause = if bounds.is_empty() { "" } else { " where " };
    format!(
        "fn {name}{}({parameters}){output}{clause}{}",
        angled(names),
        bounds.join(", ")
    )
}
