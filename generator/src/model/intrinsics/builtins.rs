//! Reads the names of the C builtins that intrinsics implement.

use bumpalo::Bump;
use tdgen_runtime::format1::intrinsics::Builtins;

use super::Named;
use crate::diagnostic::Diagnostic;

/// Collects the names in `field`. Intrinsics may share one if their target prefixes differ.
pub(super) fn read<'a>(
    intrinsics: &[Named<'a>],
    field: &str,
    arena: &'a Bump,
    diagnostics: &mut Vec<Diagnostic>,
) -> Builtins<'a> {
    let (mut owners, mut names) = (Vec::new(), Vec::new());
    for (index, intrinsic) in (0u32..).zip(intrinsics) {
        match intrinsic.record.get::<Option<&str>>(field) {
            Ok(None | Some("")) => {}
            Ok(Some(name)) => {
                owners.push(index);
                names.push(name);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    let owner = |entry: u32| &intrinsics[owners[entry as usize] as usize];
    let key = |entry: u32| (names[entry as usize], owner(entry).target_prefix);
    let by_name = arena.alloc_slice_fill_iter(0..names.len() as u32);
    by_name.sort_by(|&a, &b| {
        (names[a as usize].cmp(names[b as usize]))
            .then_with(|| (key(a), owner(a).record).cmp(&(key(b), owner(b).record)))
    });
    for pair in by_name
        .windows(2)
        .filter(|pair| key(pair[0]) == key(pair[1]))
    {
        let (first, second, builtin) = (owner(pair[0]), owner(pair[1]), key(pair[0]).0);
        let message = format!(
            "`{}` and `{}` both claim the builtin `{builtin}`",
            first.name, second.name
        );
        diagnostics.push(
            second
                .record
                .error(message)
                .with_related(first.record.location(), "first claimed here"),
        );
    }
    Builtins::new(
        arena.alloc_slice_copy(&owners),
        arena.alloc_slice_copy(&names),
        by_name,
    )
}
