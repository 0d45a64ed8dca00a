//! Reads a bracket expression, in which a backslash is an ordinary byte.

use super::ByteSet;

const NOT_CLOSED: &str = "a `[` is not closed";
const BAD_RANGE: &str = "a range in brackets is out of order";

/// `rest` starts after the `[`.
pub(super) fn read(rest: &mut &[u8]) -> Result<ByteSet, &'static str> {
    let is_negated = skip(rest, b'^');
    let mut set = [false; 256];
    if let [first @ (b']' | b'-'), after @ ..] = *rest {
        (set[usize::from(*first)], *rest) = (true, after);
    }
    while !skip(rest, b']') {
        match *rest {
            [b'-', b']', ..] => set[usize::from(b'-')] = skip(rest, b'-'),
            [b'-', ..] => return Err(BAD_RANGE),
            [b'[', b':', ..] => {
                let belongs = class(delimited(rest)?).ok_or("a character class is unknown")?;
                (0..=u8::MAX)
                    .filter(belongs)
                    .for_each(|byte| set[usize::from(byte)] = true);
            }
            [b'[', b'=', ..] => set[usize::from(single(delimited(rest)?)?)] = true,
            _ => {
                let first = endpoint(rest)?;
                let is_range = !matches!(rest, [_, b']', ..]) && skip(rest, b'-');
                let last = if is_range { endpoint(rest)? } else { first };
                if first > last {
                    return Err(BAD_RANGE);
                }
                set[usize::from(first)..=usize::from(last)].fill(true);
            }
        }
    }
    Ok(set.map(|is_listed| is_listed != is_negated))
}

fn skip(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn endpoint(rest: &mut &[u8]) -> Result<u8, &'static str> {
    if rest.starts_with(b"[.") {
        single(delimited(rest)?)
    } else {
        rest.split_off_first().copied().ok_or(NOT_CLOSED)
    }
}

/// The inside of `[:...:]`, `[=...=]` or `[. ... .]`.
fn delimited<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], &'static str> {
    let length = memchr::memmem::find(&rest[2..], &[rest[1], b']']).ok_or(NOT_CLOSED)?;
    let inside = &rest[2..][..length];
    *rest = &rest[length + 4..];
    Ok(inside)
}

fn single(name: &[u8]) -> Result<u8, &'static str> {
    match *name {
        [byte] => Ok(byte),
        _ => Err("a collating element must be one character"),
    }
}

fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
