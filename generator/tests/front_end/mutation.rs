//! Valid specs, broken at random, give records or located errors: no panic, and no hang.

use std::fs;

use fastrand::Rng;
use tdgen::{Config, Limit};

use crate::files;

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

#[test]
fn mutants_of_valid_specs_never_panic_or_hang() {
    let uncommented = |path| {
        fs::read_to_string(path)
            .unwrap()
            .lines()
            .filter(|line| !line.starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let specs: Vec<String> = files("language", "td")
        .into_iter()
        .map(uncommented)
        .collect();
    let specs: Vec<Vec<&str>> = specs.iter().map(|spec| pieces(spec)).collect();
    let config = Config::new()
        .limit(Limit::Steps, 2)
        .limit(Limit::Length, 1 << 16);
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..8000 {
        let (mut mutant, other) = (
            rng.choice(&specs).unwrap().clone(),
            rng.choice(&specs).unwrap(),
        );
        for _ in 0..rng.usize(1..4) {
            mutate(&mut rng, &mut mutant, other);
        }
        let mutant = mutant.concat();
        let survives = || match config.read_source("spec.td", mutant.as_str()) {
            Ok(records) => records
                .write_text(std::io::sink())
                .and(records.write_json(std::io::sink()))
                .is_ok(),
            Err(errors) => {
                assert!(
                    errors.iter().all(|error| error.location().is_some())
                        && !errors.to_string().is_empty()
                );
                false
            }
        };
        accepted += usize::from(
            std::panic::catch_unwind(survives)
                .unwrap_or_else(|_| panic!("this spec panics:\n{mutant}")),
        );
    }
    assert!(
        accepted > 400,
        "only {accepted} mutants get through evaluation"
    );
}
