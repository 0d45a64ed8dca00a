//! Measures what a process takes.

use std::io;
use std::mem::MaybeUninit;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// What one run took, with the processes that it waited for.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub(crate) wall_seconds: f64,
    /// User and system time.
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_megabytes: f64,
}

impl Usage {
    /// Runs `command`, which must succeed.
    pub(crate) fn of(command: &mut Command) -> Result<Self> {
        let start = Instant::now();
        let child = command
            .spawn()
            .with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let (mut status, mut usage) = (0, MaybeUninit::uninit());
        // SAFETY: the pointers are valid, and nothing else waits for the child.
        let waited =
            unsafe { libc::wait4(child.id().cast_signed(), &mut status, 0, usage.as_mut_ptr()) };
        ensure!(waited > 0, io::Error::last_os_error());
        ensure!(status == 0, "{command:?} failed");
        // SAFETY: `wait4` has filled it.
        let usage = unsafe { usage.assume_init() };
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        Ok(Self {
            wall_seconds: start.elapsed().as_secs_f64(),
            cpu_seconds: seconds(usage.ru_utime) + seconds(usage.ru_stime),
            peak_megabytes: usage.ru_maxrss as f64 * 1024.0 / 1e6,
        })
    }

    /// The median of each figure.
    pub(crate) fn median(runs: &[Self]) -> Self {
        let median = |figure: fn(&Self) -> f64| {
            let mut figures: Vec<f64> = runs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Self {
            wall_seconds: median(|run| run.wall_seconds),
            cpu_seconds: median(|run| run.cpu_seconds),
            peak_megabytes: median(|run| run.peak_megabytes),
        }
    }
}
