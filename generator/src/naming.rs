//! The rule by which tdgen turns names into Rust identifiers, for a back end of your own.
//!
//! Each function takes all the names of one scope, and gives a distinct, legal identifier for each,
//! in order. None is one of `reserved`.
//!
//! ```
//! use tdgen::naming;
//!
//! assert_eq!(naming::camel_case(&["BUILD_VECTOR", "2d"], &[]), ["BuildVector", "_2d"]);
//! assert_eq!(naming::camel_case(&["no_op"], &["NoOp"]), ["No_op"]);
//! assert_eq!(naming::snake_case(&["mayLoad", "Type"], &[]), ["may_load", "type_"]);
//! ```

use crate::emit::ident;

/// Identifiers for types or variants.
pub fn camel_case(names: &[&str], reserved: &[&str]) -> Vec<String> {
    Vec::from_iter(
        ident::types(names, reserved)
            .iter()
            .map(ToString::to_string),
    )
}

/// Identifiers for functions, fields or modules.
pub fn snake_case(names: &[&str], reserved: &[&str]) -> Vec<String> {
    Vec::from_iter(
        ident::fields(names, reserved)
            .iter()
            .map(ToString::to_string),
    )
}
