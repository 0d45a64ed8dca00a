//! Joins the parts of a message.

use core::fmt;

/// Writes `a, b or c`, with `conjunction` before the last.
pub(crate) fn write_list<T>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    conjunction: &str,
    write_item: impl Fn(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((index, item)) = items.next() {
        match index {
            0 => {}
            _ if items.peek().is_none() => write!(f, " {conjunction} ")?,
            _ => f.write_str(", ")?,
        }
        write_item(f, item)?;
    }
    Ok(())
}

pub(crate) fn write_alternatives(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    write_list(f, items, "or", |f, item| write!(f, "{item}"))
}

pub(crate) fn write_separated(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}
