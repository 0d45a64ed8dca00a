//! Runs work that may crash or hang in a child process.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::os::fd::AsRawFd;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};

const SECONDS_FOR_ONE_ITEM: u32 = 20;
/// An exit status that tells a panic here from LLVM's fatal errors, which exit with 1.
const OWN_FAILURE: i32 = 101;

/// What `work` makes of each item, on one line, or `None` where it ends the process.
///
/// No other thread may be running, since the child is a fork.
pub(super) fn map<T>(items: &[T], work: impl Fn(&T) -> String) -> Result<Vec<Option<String>>> {
    let mut answers = Vec::with_capacity(items.len());
    while answers.len() < items.len() {
        let (reader, writer) = io::pipe()?;
        // SAFETY: there is one thread, so the child holds no lock, and it never returns from here.
        let child = unsafe { libc::fork() };
        ensure!(child >= 0, "cannot fork: {}", io::Error::last_os_error());
        if child == 0 {
            let served = catch_unwind(AssertUnwindSafe(|| {
                serve(&items[answers.len()..], &work, writer)
            }));
            // SAFETY: it ends the child without running the parent's destructors.
            unsafe {
                libc::_exit(if matches!(served, Ok(Ok(()))) {
                    0
                } else {
                    OWN_FAILURE
                })
            }
        }
        drop(writer);
        for line in BufReader::new(reader).lines() {
            answers.push(Some(line?));
        }
        let mut status = 0;
        // SAFETY: `child` is a child of this process.
        unsafe { libc::waitpid(child, &mut status, 0) };
        ensure!(
            libc::WIFSIGNALED(status) || libc::WEXITSTATUS(status) != OWN_FAILURE,
            "the judging process failed"
        );
        if answers.len() < items.len() {
            answers.push(None);
        }
    }
    Ok(answers)
}

fn serve<T>(items: &[T], work: impl Fn(&T) -> String, mut answers: PipeWriter) -> io::Result<()> {
    // A crash is an answer, which needs neither LLVM's last words nor a core dump.
    let silence = File::create("/dev/null")?;
    // SAFETY: the descriptors are open, and the limit is valid.
    unsafe {
        libc::dup2(silence.as_raw_fd(), libc::STDERR_FILENO);
        libc::setrlimit(
            libc::RLIMIT_CORE,
            &libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            },
        );
    }
    for item in items {
        // SAFETY: it only sets a timer.
        unsafe { libc::alarm(SECONDS_FOR_ONE_ITEM) };
        answers.write_all((work(item).replace('\n', " ") + "\n").as_bytes())?;
    }
    Ok(())
}
