//! Advice in a form that an editor can carry out.

/// A change to the text that a diagnostic suggests.
#[derive(Clone)]
#[cfg_attr(not(feature = "lsp"), allow(dead_code))]
pub(crate) enum Fix {
    /// `wrong` is at the diagnostic's place, or in the statement there.
    Replace { wrong: String, right: String },
    /// At the diagnostic's place.
    Insert(&'static str),
    /// Include this file of the prelude.
    Include(&'static str),
}

impl Fix {
    /// With the candidate nearest to `name`, if one is near.
    pub(crate) fn spelling<'a>(
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<Self> {
        Some(Self::Replace {
            right: super::nearest(name, candidates)?.to_owned(),
            wrong: name.to_owned(),
        })
    }

    /// There is none if the message says it all.
    pub(super) fn help(&self) -> Option<String> {
        match self {
            Self::Replace { right, .. } => Some(format!("did you mean `{right}`?")),
            Self::Insert(_) => None,
            Self::Include(file) => Some(format!("the prelude has it: add `include \"{file}\"`")),
        }
    }
}
