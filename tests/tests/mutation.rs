//! Valid specs, broken at random, give records or located errors: no panic, and no hang.

use std::path::PathBuf;
use std::{fs, io};

use fastrand::Rng;
use tdgen::records::Records;
use tdgen::{Config, Diagnostics, Limit};
use tdgen_tests::{files_in, repository};

const EXTREMES: [&str; 8] = [
    "?",
    "-1",
    "0",
    "64",
    "9223372036854775807",
    "\"\"",
    "[]",
    "NAME",
];

/// Words, and each other character.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '!');
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = if is_word(first) {
            rest.find(|next| !is_word(next)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces
}

fn mutate<'t>(rng: &mut Rng, pieces: &mut Vec<&'t str>, other: &[&'t str]) {
    let (place, from) = (rng.usize(..pieces.len()), rng.usize(..other.len()));
    // Spaces are many, and changing one tells little.
    let place = (place..pieces.len())
        .find(|&place| !pieces[place].trim().is_empty())
        .unwrap_or(place);
    let class = |piece: &str| {
        piece
            .chars()
            .next()
            .map(|first| (first == '!', first.is_alphabetic(), first.is_numeric()))
    };
    match rng.u8(..8) {
        0 => pieces[place] = "",
        1 => pieces[place] = EXTREMES[rng.usize(..EXTREMES.len())],
        2 => drop(pieces.splice(
            place..place,
            other[from..].iter().copied().take(rng.usize(..20)),
        )),
        // A piece of the same kind mostly gets past the parser.
        _ => {
            let candidates = if pieces[place].starts_with('!') {
                other.to_vec()
            } else {
                pieces.clone()
            };
            let alike: Vec<_> = candidates
                .into_iter()
                .filter(|piece| class(piece) == class(pieces[place]))
                .collect();
            pieces[place] = rng.choice(alike).unwrap_or_default();
        }
    }
}

fn uncommented(path: PathBuf) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn mutant(rng: &mut Rng, specs: &[Vec<&str>], chosen: usize) -> String {
    let (mut mutant, other) = (specs[chosen].clone(), rng.choice(specs).unwrap());
    for _ in 0..rng.usize(1..4) {
        mutate(rng, &mut mutant, other);
    }
    mutant.concat()
}

/// Whether the spec is accepted, and `consume` too, which gets the partial records if it is not.
fn survives(spec: &str, consume: fn(&Config, Records) -> Result<(), Diagnostics>) -> bool {
    let config = Config::new()
        .track_origins(spec.len().is_multiple_of(2))
        .limit(Limit::Steps, 2)
        .limit(Limit::Length, 1 << 16);
    let run = || {
        let records = config.read_source_partial("spec.td", spec);
        let errors = records.errors().cloned();
        let outcome = consume(&config, records).and(errors.map_or(Ok(()), Err));
        if let Err(errors) = &outcome {
            assert!(
                errors.iter().all(|error| error.location().is_some()),
                "{errors}"
            );
            assert!(!errors.to_string().is_empty());
        }
        outcome.is_ok()
    };
    std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("this spec panics:\n{spec}"))
}

fn specs_in(folder: &str) -> Vec<PathBuf> {
    files_in(&repository().join(folder), "td").unwrap()
}

#[test]
fn in_the_front_end() {
    let specs: Vec<String> = specs_in("generator/tests/language")
        .into_iter()
        .map(uncommented)
        .collect();
    let specs: Vec<Vec<&str>> = specs.iter().map(|spec| pieces(spec)).collect();
    let mut rng = Rng::with_seed(1);
    let print = |_: &Config, records: Records| {
        records
            .write_text(io::sink())
            .and(records.write_json(io::sink()))
            .unwrap();
        let fields = records
            .classes()
            .chain(records.defs())
            .flat_map(|record| record.fields());
        fields
            .take(200)
            .for_each(|field| _ = (field.ty(), field.origins()));
        Ok(())
    };
    let accepted = (0..8000)
        .filter(|round| survives(&mutant(&mut rng, &specs, round % specs.len()), print))
        .count();
    assert!(accepted > 400, "only {accepted} mutants are accepted");
}

/// A user may also declare the prelude's classes in another way. Its guards let the changed file stand in for it.
#[test]
fn in_the_generator() {
    let mut paths = specs_in("generator/prelude");
    let prelude_count = paths.len();
    let tests = repository().join("tests");
    let roots = [
        "released/format1.td",
        "specs/dsp.td",
        "specs/nodes.td",
        "specs/intrinsics/toy.td",
    ];
    paths.extend(roots.map(|root| tests.join(root)));
    let texts: Vec<String> = paths.into_iter().map(uncommented).collect();
    let specs: Vec<Vec<&str>> = texts.iter().map(|text| pieces(text)).collect();
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let root = rng.usize(prelude_count..specs.len());
        let chosen = if rng.u8(..4) == 0 {
            rng.usize(..prelude_count)
        } else {
            root
        };
        let spec =
            mutant(&mut rng, &specs, chosen) + if chosen == root { "" } else { &texts[root] };
        accepted += usize::from(survives(&spec, |config, records| {
            config.generate_rust(&records).map(drop)
        }));
    }
    assert!(accepted > 150, "only {accepted} mutants are accepted");
}
