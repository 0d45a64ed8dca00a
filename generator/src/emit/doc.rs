//! Builds rustdoc in which a spec's strings stay text: no link, tag, heading or doctest by accident.
//!
//! Pass every string of the spec through [`text`], [`paragraphs`] or [`code`], join the pieces as
//! Markdown, and hand that to [`tokens`] or to a variant of a named enum.

use proc_macro2::TokenStream;
use quote::quote;

/// Markdown of one line that shows `spec_text` as it is, with white space collapsed.
pub(super) fn text(spec_text: &str) -> String {
    let chars: Vec<char> = one_line(spec_text).chars().collect();
    let leading_digits = chars.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut markdown = String::with_capacity(chars.len());
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |index| chars[index]);
        let after = chars.get(index + 1).copied().unwrap_or(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '"' | '{' => true,
            '_' | '\'' => !(before.is_alphanumeric() && after.is_alphanumeric()),
            // These start a list or underline a heading; runs of `-` and `.` become dashes and ellipses.
            '+' | '=' => index == 0,
            '-' => index == 0 || before == '-',
            '.' => index == leading_digits || before == '.',
            ')' => index == leading_digits,
            ':' => index == 0 || after == '/',
            _ => false,
        };
        if is_markup {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}

/// Like [`text`], but a blank line in `spec_text` still starts a paragraph.
pub(super) fn paragraphs(spec_text: &str) -> String {
    let lines: Vec<&str> = spec_text.lines().collect();
    let paragraphs = lines
        .split(|line| line.trim().is_empty())
        .filter(|lines| !lines.is_empty());
    paragraphs
        .map(|lines| text(&lines.join(" ")))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// A Markdown code span of one line that shows `spec_text`.
pub(super) fn code(spec_text: &str) -> String {
    // No short cut, so that the test is vectorised.
    let is_plain = |all, byte: u8| all & matches!(byte, b' '..=b'~') & (byte != b'`');
    let is_collapsed =
        || !spec_text.contains("  ") && spec_text.trim_ascii().len() == spec_text.len();
    if spec_text.bytes().fold(!spec_text.is_empty(), is_plain) && is_collapsed() {
        return ["`", spec_text, "`"].concat();
    }
    let line = one_line(spec_text);
    if line.is_empty() {
        return "`\"\"`".to_owned();
    }
    // The closing fence puts a backtick on the same line, so a long fence cannot open a code block.
    let longest_run = line.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{line}{padding}{fence}")
}

/// A blank line, a heading and `body`, unless that is empty.
pub(super) fn section(title: &str, body: &str) -> String {
    match body.trim() {
        "" => String::new(),
        body => format!("\n\n# {title}\n\n{body}"),
    }
}

/// One line of such Markdown for a terminal: without escapes and emphasis, but with its code spans.
#[cfg(feature = "cli")]
pub(super) fn plain(line: &str) -> String {
    if let Some(title) = line.strip_prefix("# ") {
        return format!("{title}:");
    }
    let (mut text, mut fence, mut chars) = (String::new(), 0, line.chars().peekable());
    while let Some(c) = chars.next() {
        match c {
            '`' => {
                let run = 1 + std::iter::from_fn(|| chars.next_if_eq(&'`')).count();
                text.push_str(&"`".repeat(run));
                fence = match fence {
                    0 => run,
                    open if open == run => 0,
                    open => open,
                };
            }
            '\\' if fence == 0 => text.extend(chars.next()),
            '*' if fence == 0 => {}
            _ => text.push(c),
        }
    }
    text
}

/// One `///` for each line of `markdown`.
pub(super) fn tokens(markdown: &str) -> TokenStream {
    let lines = markdown.lines().map(|line| [" ", line].concat());
    quote!(#(#[doc = #lines])*)
}

/// Collapses white space, and spells out the characters that rustc refuses in a comment.
fn one_line(spec_text: &str) -> String {
    let mut line = String::with_capacity(spec_text.len());
    for word in spec_text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                line.extend(c.escape_unicode());
            } else {
                line.push(c);
            }
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_left_alone() {
        let prose = "Reads the thread's evict_first bit (sm_90, read-only).";
        assert_eq!(text(prose), prose);
    }

    #[test]
    fn markup_is_escaped() {
        assert_eq!(
            text("[a](b) <i> */ `c` _d_"),
            r"\[a\](b) \<i\> \*/ \`c\` \_d\_"
        );
        assert_eq!(text("1. see http://x --y"), r"1\. see http\://x -\-y");
        assert_eq!(text("a\0\u{202e}"), r"a\\u\{0}\\u\{202e}");
    }

    #[test]
    fn nothing_becomes_a_doctest() {
        assert_eq!(
            paragraphs("a\r\n\r\n    b()\n```\n\n\n- c"),
            "a\n\nb() \\`\\`\\`\n\n\\- c"
        );
    }

    #[test]
    #[cfg(feature = "cli")]
    fn plain_text_undoes_the_escapes() {
        let (prose, span) = (r"1. [a] *b* `c \d", code(r"*`\"));
        let markdown = format!("{} **needs** {span}", text(prose));
        assert_eq!(plain(&markdown), format!("{prose} needs {span}"));
    }

    #[test]
    fn a_code_span_holds_any_text() {
        assert_eq!(code("a.b"), "`a.b`");
        assert_eq!(code("a``\nb`"), "``` a`` b` ```");
        assert_eq!(code(" "), "`\"\"`");
    }
}
