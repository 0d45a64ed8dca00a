//! Guesses what a word was meant to be.

/// Comparing two words takes time in the square of their length.
pub(super) const LONGEST_WORD: usize = 64;

/// How many edits make `written` into `name`, if it is likely a misspelling of it.
pub(super) fn closeness<'n>(written: &str, name: &'n str) -> Option<(usize, &'n str)> {
    let tolerance = (name.len() / 3).clamp(1, 3);
    if written.len().abs_diff(name.len()) > tolerance
        || written == name
        || name.len() > LONGEST_WORD
    {
        return None;
    }
    let edits = strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
    (edits <= tolerance && edits < name.len()).then_some((edits, name))
}

/// The one of `names` that `written` is most likely a misspelling of.
pub(super) fn nearest<'n>(written: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    let (_, name) = names.filter_map(|name| closeness(written, name)).min()?;
    Some(name)
}
