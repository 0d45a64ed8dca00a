//! The program that times lookups by name in tables. It can use only `std`, `generated` and `timing`.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;

use generated::tables::{self, Ty};

fn main() {
    let types = Ty::ALL.iter().map(|&ty| (ty.name(), ty));
    compare("EnumOf, from_name", types.clone().collect(), Ty::from_name);
    let spelled = types.map(|(_, ty)| (ty.llvmname(), ty));
    compare("LookupOne", spelled.collect(), tables::type_by_spelling);
    let builtins = tables::builtins().iter();
    let builtins = builtins.map(|row| (row.clang_builtin_name(), row));
    compare(
        "SearchIndex, any case",
        builtins.collect(),
        tables::builtin_by_name,
    );
}

fn compare<T: Copy>(title: &str, map: HashMap<&str, T>, look_up: impl Fn(&str) -> Option<T>) {
    // Copies in a shuffled order, as a compiler would meet them.
    let mut names = Vec::from_iter(map.keys().map(|&name| name.to_owned()));
    names.sort_by_key(|name| BuildHasherDefault::<DefaultHasher>::default().hash_one(name));
    let [ours, std] = timing::nanoseconds_each(
        names.len(),
        [
            &mut || assert!(names.iter().all(|name| black_box(look_up(name)).is_some())),
            &mut || {
                assert!(
                    names
                        .iter()
                        .all(|name| black_box(map.get(name.as_str())).is_some())
                )
            },
        ],
    );
    println!(
        "{title:<24}{ours:>7.1} ns for each of {} names; HashMap {std:.1} ns, {:.1}x as long",
        names.len(),
        std / ours
    );
}
