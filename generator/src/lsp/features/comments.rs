//! The comment that goes with a declaration.

use crate::text::Location;

const MOST_LINES: usize = 60;

/// The comment just above the line of `place`, or else the one at the end of that line.
pub(super) fn about(place: &Location) -> Option<String> {
    let file = place.file();
    let line = file.line_at(place.bytes().start).1;
    let before = file.text[..line.start]
        .rsplit(|&byte| byte == b'\n')
        .skip(1);
    let mut before = before
        .take(MOST_LINES)
        .map(String::from_utf8_lossy)
        .peekable();
    // What a `let ... in` holds is described above the `let`.
    while before
        .next_if(|line| line.ends_with(" in") && !line.contains("//"))
        .is_some()
    {}
    let (mut lines, mut is_in_block) = (Vec::new(), false);
    for line in before {
        let mut line = line.trim();
        if let Some(inside) = line.strip_suffix("*/").filter(|_| !is_in_block) {
            (line, is_in_block) = (inside.trim_end(), true);
        }
        match line.strip_prefix("//") {
            _ if is_in_block && line.contains("/*") && !line.starts_with("/*") => break,
            _ if is_in_block => is_in_block = !line.starts_with("/*"),
            // A rule sets off the heading of a section.
            Some(text) if !text.starts_with("===") => {}
            _ => break,
        }
        lines.push(bare(line));
    }
    lines.reverse();
    if lines.is_empty() {
        let own = String::from_utf8_lossy(&file.text[line]);
        let trailing = own.rsplit_once("//").filter(|parts| !parts.1.contains('"'));
        lines.extend(trailing.map(|parts| bare(parts.1)));
    }
    Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
}

fn bare(line: &str) -> String {
    let text = line.trim_start_matches(['/', '*']);
    text.strip_prefix(' ').unwrap_or(text).to_owned()
}
