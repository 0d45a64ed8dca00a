//! Modifier rules and targets, from the spec to the compiled code and to `tdgen check`.

mod dsp;
mod form_checks;
mod ptx;
mod random_specs;
mod spec_checks;
mod vector_unit;

/// Every way to pick one entry of each group. An empty entry stands for absence, and is left out.
fn forms<'w>(groups: &[&[&'w str]]) -> Vec<Vec<&'w str>> {
    groups.iter().fold(vec![Vec::new()], |forms, group| {
        let longer = forms.iter().flat_map(|form| {
            group.iter().map(move |&word| {
                let word = Some(word).filter(|word| !word.is_empty());
                form.iter().copied().chain(word).collect()
            })
        });
        longer.collect()
    })
}

/// What `legalize` must make of `form`, by trying every subset of `hints`, which lists the most preferred first.
fn best_repair<'w>(
    form: &[&'w str],
    hints: &[&str],
    is_legal: impl Fn(&[&str]) -> bool,
) -> Option<Vec<&'w str>> {
    let present = hints.iter().filter(|hint| form.contains(hint));
    let choices: Vec<[&str; 2]> = present.map(|&hint| ["", hint]).collect();
    // `forms` lists the sets that spare the earlier hints first, and the sort is stable.
    let mut sets = forms(&choices.iter().map(|choice| &choice[..]).collect::<Vec<_>>());
    sets.sort_by_key(Vec::len);
    let without = |set: &Vec<&str>| {
        form.iter()
            .copied()
            .filter(|word| !set.contains(word))
            .collect::<Vec<_>>()
    };
    sets.iter().map(without).find(|rest| is_legal(rest))
}

/// The instruction in an `ok` line.
fn canonical(answer: &str) -> Option<&str> {
    answer.strip_prefix("ok ")?.split(' ').next()
}
