//! Damages modules at random, with fixed seeds.

#[path = "../../../runtime/ptx/fuzz/promises.rs"]
mod promises;

use std::panic;

use anyhow::Result;
use fastrand::Rng;
use tdgen_tests::ptx;

use crate::TOUR;

const ROUNDS: u64 = 3000;
const MARKS: &[u8] = b"{}[]()<>,;:.@!|+-=_%$#\"/*\n\r\0 019ex\xc3\xff";

#[test]
fn damaged_modules_break_no_promise() -> Result<()> {
    let cases = ptx::cases()?;
    let mut illegal = 0;
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let original = |rng: &mut Rng| match rng.u8(..4) {
            0 => TOUR.as_bytes(),
            _ => cases[rng.usize(..cases.len())].module.as_bytes(),
        };
        let mut module = original(&mut rng).to_vec();
        for _ in 0..rng.u8(1..4) {
            let start = rng.usize(..=module.len());
            let end = module.len().min(start + rng.usize(..12));
            let donor = original(&mut rng);
            let inserted: Vec<u8> = match rng.u8(..3) {
                0 => Vec::new(),
                1 => rng.choice(MARKS).into_iter().copied().collect(),
                _ => donor[rng.usize(..donor.len())..]
                    .iter()
                    .take(rng.usize(..60))
                    .copied()
                    .collect(),
            };
            module.splice(start..end, inserted);
        }
        let outcome = panic::catch_unwind(|| promises::assert_kept(&module));
        assert!(
            outcome.is_ok(),
            "seed {seed}:\n{}",
            String::from_utf8_lossy(&module)
        );
        illegal += u64::from(!tdgen_ptx::check(&module).is_legal());
    }
    assert!(
        (ROUNDS / 2..ROUNDS).contains(&illegal),
        "{illegal} are illegal"
    );
    Ok(())
}
