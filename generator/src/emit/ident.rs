//! Turns the names of a spec into Rust identifiers.
//!
//! A name is split into words at every ASCII character that is no letter or digit, and the words are
//! joined in the wanted case. Where that gives several names one identifier, none keeps it unless
//! the spec fixes it, so a spec edit can break a user's build but never change what an identifier means.
//! `docs/naming.md` states the rule for users.

use proc_macro2::{Ident, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::rust_names::Name;

/// The keywords of every edition, reserved ones included.
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue",
    "crate", "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if",
    "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Distinct `CamelCase` identifiers for the variants of one enum, in the order of `names`.
pub(super) fn variants<'n>(names: &[impl Into<Name<'n>> + Copy]) -> Vec<Ident> {
    // A variant would hide the associated constant.
    types(names, &["ALL"])
}

/// Distinct `CamelCase` identifiers for `names`, none of them in `reserved`.
pub(crate) fn types<'n>(names: &[impl Into<Name<'n>> + Copy], reserved: &[&str]) -> Vec<Ident> {
    let names: Vec<Name> = names.iter().map(|&name| name.into()).collect();
    let fixed = fixed_identifiers(&names, reserved, |fixed| {
        if fixed
            .trim_start_matches('_')
            .starts_with(char::is_lowercase)
        {
            return Err("a type or a variant does not start with a small letter");
        }
        Ok(fixed.to_owned())
    });
    distinct(&names, fixed, reserved, &[camel_case, as_spelled])
}

/// Distinct `snake_case` identifiers for fields, functions or modules, none of them in `reserved`.
///
/// One def may give both a type and a field, so a fixed name with capitals is put in `snake_case`.
pub(crate) fn fields<'n>(names: &[impl Into<Name<'n>> + Copy], reserved: &[&str]) -> Vec<Ident> {
    let names: Vec<Name> = names.iter().map(|&name| name.into()).collect();
    let fixed = fixed_identifiers(&names, reserved, |fixed| {
        let is_snake_case = !fixed.contains(char::is_uppercase) && !fixed.contains("__");
        Ok(if is_snake_case {
            fixed.to_owned()
        } else {
            snake_case(fixed)
        })
    });
    distinct(&names, fixed, reserved, &[snake_case])
}

/// The name of a static that belongs to the type `owner`. Distinct owners get distinct names.
pub(super) fn static_of(owner: &Ident, suffix: &str) -> Ident {
    let mut text = String::new();
    for c in owner.to_string().chars() {
        // Doubling an underscore keeps `A_b` apart from `AB`.
        if c == '_' || c.is_ascii_uppercase() && !text.is_empty() {
            text.push('_');
        }
        text.push(c.to_ascii_uppercase());
    }
    Ident::new(&format!("{text}_{suffix}"), Span::call_site())
}

/// For each of `names`, the identifier that the spec fixes, or "" if there is none or it is refused.
fn fixed_identifiers(
    names: &[Name],
    reserved: &[&str],
    adapt: impl Fn(&str) -> Result<String, &'static str>,
) -> Vec<String> {
    let mut owners = FxHashMap::default();
    let mut chosen = vec![String::new(); names.len()];
    for (name, chosen) in names.iter().zip(&mut chosen) {
        let Some(fixed) = name.fixed else { continue };
        let refusal = |reason| {
            let (identifier, text) = (fixed.identifier, name.text.escape_debug());
            let message = format!("{identifier:?} cannot be the Rust name of `{text}`: {reason}");
            fixed.source.error(message)
        };
        match check_spelling(fixed.identifier).and_then(&adapt) {
            Err(reason) => fixed.refuse(refusal(reason)),
            Ok(text) if reserved.contains(&text.as_str()) => {
                fixed.refuse(refusal("the generated code needs that name"));
            }
            Ok(text) => match owners.insert(text.clone(), fixed.source) {
                Some(other) => fixed.refuse(
                    refusal("another item in its scope has it")
                        .with_related(other.location(), "the other is fixed here"),
                ),
                None => *chosen = text,
            },
        }
    }
    chosen
}

fn check_spelling(text: &str) -> Result<&str, &'static str> {
    if !(text.bytes()).all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        Err("it may hold only ASCII letters, digits and `_`")
    } else if legal(text.to_owned(), "empty") != text {
        Err("it is a keyword or no identifier")
    } else {
        Ok(text)
    }
}

/// Gives each name that has not `chosen` yet the first of `styles` in which it stands alone, or
/// else a hash as a suffix.
fn distinct(
    names: &[Name],
    mut chosen: Vec<String>,
    reserved: &[&str],
    styles: &[fn(&str) -> String],
) -> Vec<Ident> {
    let names: Vec<&str> = names.iter().map(|name| name.text).collect();
    let mut open: Vec<usize> = (0..names.len()).collect();
    open.retain(|&index| chosen[index].is_empty());
    for style in styles {
        for &index in &open {
            chosen[index] = style(names[index]);
        }
        let mut uses = FxHashMap::<&str, usize>::default();
        uses.reserve(names.len());
        for text in chosen
            .iter()
            .map(String::as_str)
            .chain(reserved.iter().copied())
        {
            *uses.entry(text).or_default() += 1;
        }
        open.retain(|&index| uses[chosen[index].as_str()] > 1);
        if open.is_empty() {
            break;
        }
    }
    if !open.is_empty() {
        let mut taken: FxHashSet<String> = chosen.iter().cloned().collect();
        taken.extend(reserved.iter().map(|&text| text.to_owned()));
        for index in open {
            let mut text = format!("{}_{:08x}", styles[0](names[index]), fnv1a(names[index]));
            while !taken.insert(text.clone()) {
                text = format!("{text}_{index}");
            }
            chosen[index] = text;
        }
    }
    chosen
        .iter()
        .map(|text| Ident::new(text, Span::call_site()))
        .collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut end = 0;
    let words = (name.as_bytes()).split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    words.filter_map(move |word| {
        end += word.len() + 1;
        (!word.is_empty()).then(|| &name[end - 1 - word.len()..end - 1])
    })
}

fn camel_case(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for word in words(name) {
        let is_digit = |c: char| c.is_ascii_digit();
        if text.ends_with(is_digit) && word.starts_with(is_digit) {
            text.push('_');
        }
        let start = text.len();
        push_ascii(&mut text, word);
        if !word.starts_with(is_digit) && !word.bytes().any(|byte| byte.is_ascii_lowercase()) {
            text[start..].make_ascii_lowercase();
        }
        text[start..=start].make_ascii_uppercase();
    }
    legal(text, "Unnamed")
}

/// Keeps the case and the separators. The capital keeps a variant from hiding a method.
fn as_spelled(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    push_ascii(&mut text, name);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    legal(text, "Unnamed")
}

fn snake_case(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for word in words(name) {
        if !text.is_empty() {
            text.push('_');
        }
        let mut previous = '_';
        for c in word.chars() {
            if c.is_ascii_uppercase()
                && (previous.is_ascii_lowercase() || previous.is_ascii_digit())
            {
                text.push('_');
            }
            push_ascii(&mut text, c.to_ascii_lowercase().encode_utf8(&mut [0; 4]));
            previous = c;
        }
    }
    legal(text, "unnamed")
}

/// Rust warns of look-alike characters in identifiers, so all but ASCII is written as its code point.
fn push_ascii(text: &mut String, part: &str) {
    if part.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.push_str(part);
    }
    for c in part.chars() {
        match c {
            _ if c.is_ascii_alphanumeric() => text.push(c),
            _ if c.is_ascii() => text.push('_'),
            _ => text.push_str(&format!("u{:04x}", u32::from(c))),
        }
    }
}

fn legal(mut text: String, if_empty: &str) -> String {
    if text.bytes().all(|byte| byte == b'_') {
        text.insert_str(0, if_empty);
    } else if text.starts_with(|c: char| c.is_ascii_digit()) {
        text.insert(0, '_');
    } else if text.len() <= 8 && KEYWORDS.contains(&text.as_str()) {
        text.push('_');
    }
    text
}

fn fnv1a(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(idents: Vec<Ident>) -> String {
        idents
            .iter()
            .map(Ident::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn names_become_camel_case() {
        let names = [
            "BUILD_VECTOR",
            "LoadV2",
            "L1::evict_first",
            "a.1.2",
            "a.12",
            "128B",
            "self",
            "",
            "é",
        ];
        assert_eq!(
            joined(variants(&names)),
            "BuildVector LoadV2 L1EvictFirst A1_2 A12 _128B Self_ Unnamed U00e9"
        );
    }

    #[test]
    fn names_become_snake_case() {
        let names = [
            "CacheOperator",
            "L1Priority",
            "ToyISD",
            "type",
            "gen",
            "2d",
            "::",
        ];
        assert_eq!(
            joined(fields(&names, &[])),
            "cache_operator l1_priority toy_isd type_ gen_ _2d unnamed"
        );
    }

    #[test]
    fn no_name_wins_a_collision() {
        let names = ["objc.retainAutorelease", "objc.retain.autorelease", "a_l_l"];
        assert_eq!(
            joined(variants(&names)),
            "Objc_retainAutorelease Objc_retain_autorelease A_l_l"
        );
    }

    #[test]
    fn the_order_of_names_does_not_matter() {
        let mut backwards = variants(&["a_b", "a.b", "-", "+"]);
        backwards.reverse();
        assert_eq!(variants(&["+", "-", "a.b", "a_b"]), backwards);
        assert_eq!(backwards[2], format!("AB_{:08x}", fnv1a("a.b")));
    }

    #[test]
    fn even_equal_or_reserved_names_are_told_apart() {
        let idents = types(&["Error", "x", "x", "x"], &["Error"]);
        assert_eq!(idents.iter().collect::<FxHashSet<_>>().len(), 4);
        assert_ne!(idents[0], "Error");
    }
}
