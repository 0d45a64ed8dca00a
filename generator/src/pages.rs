//! Backs the command's memory with huge pages, where the system gives them on request.
//! Faulting small pages in one at a time is otherwise a tenth of a run. A server gives pages back instead.

use std::sync::atomic::{AtomicBool, Ordering};

/// The address space belongs to the program, so the library leaves this off.
static IS_ON: AtomicBool = AtomicBool::new(false);

/// One huge page. A smaller vector would waste more than it holds, since it may straddle two.
const LARGE: usize = 2 << 20;
/// A large vector gets this much room at once, so that growing copies nothing and leaves no holes.
const RESERVED: usize = 30 << 20;

/// For a command that reads one spec and ends. It needs glibc, whose heap it grows ahead of need.
#[cfg(feature = "cli")]
pub(crate) fn use_huge_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const AHEAD: i32 = 256 << 20;
        const STEP: i32 = 256 << 10;
        const PAGE: usize = 4096;
        let is_unlimited = |resource| {
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: it only writes to `limit`.
            unsafe { libc::getrlimit(resource, &mut limit) };
            limit.rlim_cur == libc::RLIM_INFINITY
        };
        // Under a limit on address space, a reservation could take what the run needs.
        if !(is_unlimited(libc::RLIMIT_AS) && is_unlimited(libc::RLIMIT_DATA)) {
            return;
        }
        // SAFETY: these calls change how memory is obtained and backed, never what it holds, and each may fail.
        let has_grown = unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, RESERVED as i32 + (1 << 20));
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * AHEAD);
            libc::mallopt(libc::M_TOP_PAD, AHEAD);
            let start = libc::sbrk(0).map_addr(|end| end - end % PAGE);
            libc::free(std::hint::black_box(libc::malloc(1 << 20)));
            libc::mallopt(libc::M_TOP_PAD, STEP);
            let length = libc::sbrk(0).addr() - start.addr();
            length > RESERVED && libc::madvise(start, length, libc::MADV_HUGEPAGE) == 0
        };
        IS_ON.store(has_grown, Ordering::Relaxed);
    }
}

/// For a process that lives long. glibc would raise this bound with each large block that is freed.
#[cfg(feature = "lsp")]
pub(crate) fn bound_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it changes only when the allocator shrinks its heaps.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 128 << 10);
    }
}

/// Gives freed memory back to the system. glibc would keep some for each thread that has evaluated a spec.
#[cfg(feature = "lsp")]
pub(crate) fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Makes room for `additional` more elements.
#[inline]
pub(crate) fn reserve<T>(vector: &mut Vec<T>, additional: usize) {
    if vector.capacity() - vector.len() < additional {
        grow(vector, additional);
    }
}

#[cold]
fn grow<T>(vector: &mut Vec<T>, additional: usize) {
    let is_large = (vector.len() + additional) * size_of::<T>() >= LARGE;
    let room = if is_large && IS_ON.load(Ordering::Relaxed) {
        (RESERVED / size_of::<T>()).saturating_sub(vector.len())
    } else {
        0
    };
    vector.reserve(additional.max(room));
}
