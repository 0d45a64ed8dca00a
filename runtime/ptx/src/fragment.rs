//! Templates of inline assembly.

use tdgen_nvptx::operands::RegisterType;

use crate::syntax::is_word_byte;

/// What a compiler will put in the place of a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placeholder {
    /// A register of this type.
    Register(RegisterType),
    /// This constant.
    Integer(i64),
}

/// The spelling of a placeholder as a name of PTX, of the same length: `${0:r}` gives `$$0$r$`.
pub(crate) fn as_name(spelling: &str) -> Vec<u8> {
    let bytes = spelling.bytes().enumerate();
    let is_kept = |index, byte| is_word_byte(byte) || (index, byte) == (0, b'%');
    bytes
        .map(|(index, byte)| if is_kept(index, byte) { byte } else { b'$' })
        .collect()
}

/// `template` as plain PTX. Every replacement has the length of what it replaces, so that offsets stay.
pub(crate) fn as_ptx(template: &str, placeholders: &[(&str, Placeholder)]) -> Vec<u8> {
    let spellings = placeholders.iter().map(|&(spelling, _)| spelling);
    let mut replacements: Vec<(&str, Vec<u8>)> = vec![
        ("%%", b" %".into()),
        ("%=", b"__".into()),
        ("$$", b"$$".into()),
        ("${:uid}", b"_______".into()),
    ];
    // Rust doubles the braces that are no placeholders.
    if spellings.clone().any(|spelling| spelling.starts_with('{')) {
        replacements.extend([("{{", b"{ ".into()), ("}}", b" }".into())]);
    }
    replacements.extend(
        spellings
            .map(|spelling| (spelling, as_name(spelling)))
            .filter(|(spelling, name)| spelling.as_bytes() != name),
    );
    let mut text = Vec::with_capacity(template.len());
    while let rest @ [first, ..] = &template.as_bytes()[text.len()..] {
        let mut candidates = replacements.iter();
        match candidates.find(|(written, _)| rest.starts_with(written.as_bytes())) {
            Some((_, replacement)) => text.extend(replacement),
            None => text.push(*first),
        }
    }
    text
}

/// Whether `name` can only be meant as a numbered placeholder.
pub(crate) fn is_numbered(name: &[u8]) -> bool {
    matches!(
        name,
        [b'%' | b'$', b'0'..=b'9', ..] | [b'$', b'$', b'0'..=b'9', ..]
    )
}
