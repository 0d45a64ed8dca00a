//! Writes the pieces in their new columns, with the byte-order mark and the line ends of the original.

use super::page::Page;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Returns `None` if the text would be longer than `limit`, as deep nesting can make it.
pub(super) fn print(
    page: &Page,
    columns: &[u32],
    original: &[u8],
    limit: usize,
) -> Option<Vec<u8>> {
    let mut printer = Printer {
        out: Vec::with_capacity(original.len()),
        unread: original,
    };
    if original.starts_with(BYTE_ORDER_MARK) {
        printer.out.extend(BYTE_ORDER_MARK);
    }
    let mut end = 0;
    for (piece, &column) in page.pieces.iter().zip(columns) {
        (0..piece.breaks).for_each(|_| _ = printer.end_line());
        let spaces = column - if piece.starts_line { 0 } else { end };
        if printer.out.len() + spaces as usize > limit {
            return None;
        }
        printer
            .out
            .extend(std::iter::repeat_n(b' ', spaces as usize));
        for (number, line) in page.text_of(piece).split(|&byte| byte == b'\n').enumerate() {
            if number > 0 {
                printer.end_line();
            }
            printer.out.extend(line);
        }
        end = piece.end_from(column);
    }
    while printer.end_line() {}
    Some(printer.out).filter(|out| out.len() <= limit)
}

struct Printer<'o> {
    out: Vec<u8>,
    /// The original, after the last line end that was copied.
    unread: &'o [u8],
}

impl Printer<'_> {
    /// Copies the next line end, if there is one.
    fn end_line(&mut self) -> bool {
        let Some(start) = memchr::memchr2(b'\r', b'\n', self.unread) else {
            return false;
        };
        let rest = &self.unread[start..];
        let line_end;
        (line_end, self.unread) = rest.split_at(if rest.starts_with(b"\r\n") { 2 } else { 1 });
        // Otherwise the ends of two lines would read as one.
        if line_end == b"\n" && self.out.ends_with(b"\r") {
            self.out.push(b' ');
        }
        self.out.extend(line_end);
        true
    }
}
