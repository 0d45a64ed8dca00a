//! Random rules, whose verdicts, repairs and warnings are also found by trying every form.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use tdgen::Config;
use tdgen_tests::{answers, generate};

use crate::{best_repair, canonical, forms};

const DECLARATIONS: &str = r#"include "tdgen/Modifiers.td"
def A : ModifierGroup<"A">, Hint<1>; def a1 : Modifier<A, "a1">; def a2 : Modifier<A, "a2">;
def B : MandatoryGroup<"B">; def b1 : Modifier<B, "b1">; def b2 : Modifier<B, "b2">; def b3 : Modifier<B, "b3">;
def c : ModifierFlag<"c">, Hint<2>; def d : ModifierFlag<"d">, Hint<1>; def e : ModifierFlag<"e">;
def I : Mnemonic<"i", [A, B, c, d, e]>;
"#;
const GROUPS: &[&[&str]] = &[
    &["i"],
    &["", "a1", "a2"],
    &["b1", "b2", "b3"],
    &["", "c"],
    &["", "d"],
    &["", "e"],
];
const HINTS: &[&str] = &["c", "a1", "a2", "d"];
const LEAVES: &[&str] = &["A", "a1", "a2", "B", "b1", "b2", "b3", "c", "d", "e"];

/// It stands for other warnings, which may or may not be given too.
const NO_FORM: &str = "the rules leave `i` no legal form";

type Forms = Vec<Vec<&'static str>>;

/// Some TableGen, and the forms that it holds of, or that break it if it is a rule.
struct Piece {
    text: String,
    forms: u128,
}

fn condition(all: &Forms, leaves: &[&str], depth: u8, rng: &mut Rng) -> Piece {
    let everything = (1 << all.len()) - 1;
    match if depth == 0 { 0 } else { rng.u8(..5) } {
        0 | 1 => {
            let leaf = leaves[rng.usize(..leaves.len())];
            let holds = |form: &[&str]| {
                form.iter()
                    .any(|word| word.starts_with(&leaf.to_lowercase()))
            };
            let forms = all
                .iter()
                .enumerate()
                .map(|(bit, form)| u128::from(holds(form)) << bit)
                .sum();
            Piece {
                text: leaf.to_owned(),
                forms,
            }
        }
        2 => {
            let inner = condition(all, leaves, depth - 1, rng);
            Piece {
                text: format!("Not<{}>", inner.text),
                forms: everything & !inner.forms,
            }
        }
        kind => {
            let parts: Vec<Piece> = (0..rng.u8(..4))
                .map(|_| condition(all, leaves, depth - 1, rng))
                .collect();
            let list = Vec::from_iter(parts.iter().map(|part| &*part.text)).join(", ");
            let (class, forms) = match kind {
                3 => (
                    "AllOf",
                    parts
                        .iter()
                        .fold(everything, |forms, part| forms & part.forms),
                ),
                _ => (
                    "AnyOf",
                    parts.iter().fold(0, |forms, part| forms | part.forms),
                ),
            };
            Piece {
                text: format!("{class}<[{list}]>"),
                forms,
            }
        }
    }
}

fn rule(all: &Forms, rng: &mut Rng) -> Piece {
    let [first, second] = [(); 2].map(|()| condition(all, LEAVES, 3, rng));
    let (text, forms) = match rng.u8(..5) {
        0 | 1 => (
            format!("Excludes<{}, {}", first.text, second.text),
            first.forms & second.forms,
        ),
        2 | 3 => (
            format!("Needs<{}, {}", first.text, second.text),
            first.forms & !second.forms,
        ),
        _ => {
            let (mut rows, mut unmatched) = (String::new(), (1 << all.len()) - 1);
            for _ in 0..3 {
                let [a, b1, b2] = [&LEAVES[..3], &LEAVES[3..7], &LEAVES[3..7]]
                    .map(|leaves| condition(all, leaves, 2, rng));
                rows += &format!("[[{}], [{}, {}]], ", a.text, b1.text, b2.text);
                unmatched &= !(a.forms & (b1.forms | b2.forms));
            }
            (format!("LegalTuples<[A, B], [{rows}]"), unmatched)
        }
    };
    Piece {
        text: format!("def : {text}, \"r\">;\n"),
        forms,
    }
}

/// Warnings on rules are given by their line, and the others by their message.
fn expected_warnings(all: &Forms, rules: &[Piece]) -> BTreeSet<String> {
    let (mut warnings, mut broken) = (BTreeSet::new(), 0);
    for (line, rule) in (DECLARATIONS.lines().count() + 1..).zip(rules) {
        if rule.forms & !broken == 0 {
            warnings.insert(line.to_string());
        }
        broken |= rule.forms;
    }
    let legal = all
        .iter()
        .enumerate()
        .filter(|(bit, _)| broken >> bit & 1 == 0);
    let used: BTreeSet<&str> = legal.flat_map(|(_, form)| form.iter().copied()).collect();
    if used.is_empty() {
        return BTreeSet::from([NO_FORM.to_owned()]);
    }
    let unused = GROUPS
        .concat()
        .into_iter()
        .filter(|word| !word.is_empty() && !used.contains(word));
    warnings.extend(unused.map(|word| format!("no legal instruction can use `.{word}`")));
    warnings
}

#[test]
fn random_rules_mean_what_they_say() {
    let all = forms(GROUPS);
    let queries: Vec<String> = all.iter().map(|form| form.join(".")).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let rules: Vec<Piece> = (0..rng.u8(1..5)).map(|_| rule(&all, &mut rng)).collect();
        let spec = rules
            .iter()
            .fold(DECLARATIONS.to_owned(), |spec, rule| spec + &rule.text);

        let source = generate(&Config::new(), &spec).unwrap();
        let warnings = source
            .warnings()
            .iter()
            .map(|warning| match warning.message() {
                "this rule can never fire" => warning.location().unwrap().line().to_string(),
                message => message.to_owned(),
            });
        let mut warnings = BTreeSet::from_iter(warnings);
        if warnings.contains(NO_FORM) {
            warnings.retain(|warning| warning == NO_FORM);
        }
        assert_eq!(warnings, expected_warnings(&all, &rules), "{spec}");

        let is_legal = |form: &[&str]| {
            let bit = all.iter().position(|each| each == form).unwrap();
            rules.iter().all(|rule| rule.forms >> bit & 1 == 0)
        };
        fs::write(&file, &spec).unwrap();
        for (form, answer) in all
            .iter()
            .zip(answers(file.path(), &["--legalize"], &queries))
        {
            let best = best_repair(form, HINTS, is_legal);
            assert_eq!(
                canonical(&answer),
                best.as_ref().map(|best| best.join(".")).as_deref(),
                "{form:?}\n{spec}"
            );
            let dropped = best.map_or(0, |best| form.len() - best.len());
            assert_eq!(
                answer.matches("dropped .").count(),
                dropped,
                "{answer}\n{spec}"
            );
        }
    }
}
