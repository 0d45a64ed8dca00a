//! Random conditions on random features, against a direct reading of the rules.

use std::fmt::Write;

use anyhow::Result;
use fastrand::Rng;
use tdgen::Config;
use tdgen_tests::{Scratch, generate};

const FEATURES: usize = 7;
const PROCESSORS: usize = 3;

enum Condition {
    Has(usize),
    AtLeast(usize),
    Not(Box<Self>),
    Joined(&'static str, Vec<Self>),
}

impl Condition {
    fn random(rng: &mut Rng, depth: u32) -> Self {
        match rng.u8(if depth == 0 { 0..4 } else { 2..10 }) {
            0..3 => Self::Has(rng.usize(..FEATURES)),
            3 => Self::AtLeast(rng.usize(..PROCESSORS)),
            4 | 5 => Self::Not(Self::random(rng, depth - 1).into()),
            kind => Self::Joined(
                if kind < 8 { "AllOf" } else { "AnyOf" },
                Vec::from_iter((0..rng.u8(2..4)).map(|_| Self::random(rng, depth - 1))),
            ),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Has(feature) => format!("HasFeature<f{feature}>"),
            Self::AtLeast(processor) => format!("AtLeast<p{processor}>"),
            Self::Not(inner) => format!("Not<{}>", inner.text()),
            Self::Joined(class, parts) => {
                format!(
                    "{class}<[{}]>",
                    Vec::from_iter(parts.iter().map(Self::text)).join(", ")
                )
            }
        }
    }

    fn holds(&self, processor: usize, features: u8) -> bool {
        let holds = |part: &Self| part.holds(processor, features);
        match self {
            Self::Has(feature) => features >> feature & 1 == 1,
            Self::AtLeast(bound) => processor >= *bound,
            Self::Not(inner) => !holds(inner),
            Self::Joined("AllOf", parts) => parts.iter().all(holds),
            Self::Joined(_, parts) => parts.iter().any(holds),
        }
    }
}

/// For each target, whether it meets each condition. Then for each two neighbouring conditions,
/// whether a target meets both.
const DRIVER: &str = r#"
use generated::{intrinsics::Intrinsic, targets::*};

fn main() {
    let needs = Vec::from_iter(Intrinsic::ALL.iter().map(|it| it.requirement()));
    for text in TARGETS {
        let target: Target = text.parse().unwrap();
        assert_eq!(target.to_string().parse(), Ok(target));
        for &each in &needs {
            assert_eq!(TargetSet::from(each).is_met_by(target), each.is_met_by(target));
            print!("{}", u8::from(each.is_met_by(target)));
        }
        println!(" {text}");
    }
    for pair in needs.windows(2) {
        let both = TargetSet::from(pair[0]) & pair[1];
        assert!(both.lowest().is_none_or(|it| pair[0].is_met_by(it) && pair[1].is_met_by(it)), "{both}");
        print!("{}", u8::from(!both.is_empty()));
    }
}"#;

#[test]
fn generated_code_gives_the_verdicts_of_the_rules() -> Result<()> {
    for seed in 0..3 {
        let rng = &mut Rng::with_seed(seed);
        let mut spec = ["Features", "Intrinsics", "IntrinsicRules"]
            .map(|file| format!("include \"tdgen/{file}.td\"\n"))
            .concat();
        // The last two features exclude each other, and nothing implies them.
        let mut implied: Vec<u8> = Vec::new();
        for feature in 0..FEATURES {
            let direct = rng
                .choice(0..feature.min(FEATURES - 2))
                .filter(|_| rng.bool());
            implied.push(1 << feature | direct.map_or(0, |direct| implied[direct]));
            let direct = direct.map_or(String::new(), |direct| format!("f{direct}"));
            writeln!(spec, "def f{feature} : TargetFeature<[{direct}]>;")?;
        }
        spec += "def : ExclusiveFeatures<[f5, f6]>;\n";
        let is_possible = |features: u8| features >> 5 != 0b11;
        let own = [(); PROCESSORS].map(|()| rng.usize(..FEATURES));
        for (rank, own) in own.iter().enumerate() {
            writeln!(
                spec,
                "def p{rank} : TargetProcessor<{rank}>, WithFeatures<[f{own}]>;"
            )?;
        }
        let conditions = Vec::from_iter((0..80).map(|_| Condition::random(rng, 3)));
        for (index, condition) in conditions.iter().enumerate() {
            let text = condition.text();
            writeln!(
                spec,
                "def int_c{index:02} : Intrinsic<[], [], [AvailableOn<{text}, \"why\">]>;"
            )?;
        }

        let (mut targets, mut expected) = (Vec::new(), String::new());
        for _ in 0..200 {
            let processor = rng.usize(..PROCESSORS);
            let (mut text, mut features) = (format!("p{processor}"), implied[own[processor]]);
            for _ in 0..rng.u8(..6) {
                let (feature, is_added) = (rng.usize(..FEATURES), rng.bool());
                write!(text, ",{}f{feature}", if is_added { '+' } else { '-' })?;
                let implying = (0..FEATURES).filter(|&other| implied[other] >> feature & 1 == 1);
                features = match is_added {
                    true => features | implied[feature],
                    false => implying.fold(features, |left, other| left & !(1 << other)),
                };
            }
            let meets = |each: &Condition| is_possible(features) && each.holds(processor, features);
            expected.extend(
                conditions
                    .iter()
                    .map(|each| if meets(each) { '1' } else { '0' }),
            );
            writeln!(expected, " {text}")?;
            targets.push(text);
        }
        let is_closed =
            |set: u8| (0..FEATURES).all(|it| set >> it & 1 == 0 || implied[it] & !set == 0);
        for pair in conditions.windows(2) {
            let mut sets = (0..1 << FEATURES).filter(|&set| is_closed(set) && is_possible(set));
            let meets = |set| (0..PROCESSORS).any(|it| pair.iter().all(|each| each.holds(it, set)));
            expected.push(if sets.any(meets) { '1' } else { '0' });
        }

        let scratch = Scratch::new()?;
        scratch.library(generate(&Config::new(), &spec)?.code())?;
        let printed = scratch.run(&format!("const TARGETS: &[&str] = &{targets:?};{DRIVER}"))?;
        assert_eq!(printed.lines().count(), expected.lines().count());
        for (printed, expected) in printed.lines().zip(expected.lines()) {
            assert_eq!(printed, expected, "seed {seed}");
        }
    }
    Ok(())
}
