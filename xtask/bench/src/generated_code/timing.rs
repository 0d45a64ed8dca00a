//! Times short work within the process.

use std::time::Instant;

const ROUNDS: usize = 41;

/// For each of `batches`, which take turns, the median time of one of its `count` steps.
pub(super) fn nanoseconds_each<const N: usize>(
    count: usize,
    mut batches: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (batch, times) in batches.iter_mut().zip(&mut times) {
            let start = Instant::now();
            batch();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_nanos() as f64 / count as f64
    })
}
