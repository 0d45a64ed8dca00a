//! A back end of your own: turns the operations of an MLIR dialect into a Rust enum.
//!
//! ```text
//! INCLUDE=$(llvm-config-22 --includedir)
//! cargo run --example mlir_ops -- $INCLUDE/mlir/Dialect/Arith/IR/ArithOps.td $INCLUDE
//! ```

use std::collections::HashMap;
use std::env;
use std::error::Error;

use quote::quote;
use tdgen::records::{Dag, Record, Records, Value};
use tdgen::{Config, Diagnostic};

struct Operation<'r> {
    /// As in `arith.addi`.
    name: String,
    variant: syn::Ident,
    summary: &'r str,
    operands: Vec<&'r str>,
}

fn read_operation(op: Record<'_>) -> Result<Operation<'_>, Diagnostic> {
    let dialect: &str = op.get::<Record>("opDialect")?.get("name")?;
    // MLIR's convention is `Dialect_NameOp`.
    let variant = op.name().split_once('_').map_or(op.name(), |parts| parts.1);
    let mut operands = Vec::new();
    for (argument, name) in op.get::<Dag>("arguments")?.arguments() {
        let Value::Record(argument) = argument else {
            return Err(op.error(format!("an argument of `{}` is not a def", op.name())));
        };
        // An argument with side effects wraps its constraint.
        let constraint = argument
            .get::<Option<Record>>("constraint")?
            .unwrap_or(argument);
        if constraint.is_a("TypeConstraint") {
            operands.push(name.unwrap_or_default());
        }
    }
    Ok(Operation {
        name: format!("{dialect}.{}", op.get::<&str>("opName")?),
        variant: syn::parse_str(variant)
            .map_err(|_| op.error(format!("`{variant}` cannot name a Rust variant")))?,
        summary: op.get("summary")?,
        operands,
    })
}

fn generate(records: &Records) -> Result<String, Diagnostic> {
    let (mut variants, mut names, mut operands, mut owners) =
        (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
    for op in records.try_defs_of("Op")? {
        let Operation {
            name,
            variant,
            summary,
            operands: own,
        } = read_operation(op)?;
        if let Some(owner) = owners.insert(variant.clone(), op) {
            return Err(op
                .error(format!("two operations are named `{variant}`"))
                .with_related(owner.location(), "the other is here"));
        }
        // In a fence, a summary is plain text to rustdoc.
        let summary = format!(
            " ```text\n {}\n ```",
            summary
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .replace('`', "'")
        );
        let summary = summary.lines();
        variants.push(quote!(#(#[doc = #summary])* #variant));
        names.push(quote!(Self::#variant => #name));
        operands.push(quote!(Self::#variant => &[#(#own),*]));
    }
    Ok(prettyplease::unparse(&syn::parse_quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation { #(#variants),* }

        impl Operation {
            pub fn name(self) -> &'static str {
                match self { #(#names),* }
            }

            pub fn operands(self) -> &'static [&'static str] {
                match self { #(#operands),* }
            }
        }
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let file = arguments
        .next()
        .ok_or("usage: mlir_ops FILE [INCLUDE_DIR]..")?;
    let records = arguments
        .fold(Config::new(), Config::include_dir)
        .read(file)?;
    print!("{}", generate(&records)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As much of MLIR's vocabulary as the back end reads.
    const BASE: &str = r#"def ins; class TypeConstraint; def I32 : TypeConstraint; def Flag;
        class Dialect; def Ring : Dialect { string name = "ring"; }
        class Op<string name> { Dialect opDialect = Ring; string opName = name; string summary = "Adds."; dag arguments = (ins); }"#;

    fn generated(operations: &str) -> Result<String, Diagnostic> {
        generate(
            &Config::new()
                .read_source("ring.td", format!("{BASE}\n{operations}"))
                .unwrap(),
        )
    }

    #[test]
    fn an_operation_becomes_a_variant() {
        let code = generated(r#"def Ring_AddOp : Op<"add"> { let arguments = (ins I32:$lhs, I32:$rhs, Flag:$wraps); }"#).unwrap();
        assert!(
            code.contains(r#"Self::AddOp => "ring.add""#)
                && code.contains(r#"Self::AddOp => &["lhs", "rhs"]"#),
            "{code}"
        );
    }

    #[test]
    fn an_error_points_at_the_def() {
        let error = generated(r#"def Ring_2Op : Op<"two">;"#).unwrap_err();
        assert_eq!(
            (
                error.location().unwrap().to_string().as_str(),
                error.message()
            ),
            ("ring.td:4:5", "`2Op` cannot name a Rust variant")
        );
    }
}
