//! Backs the few large vectors with huge pages, where the system gives them on request.
//! Faulting small pages in one at a time is otherwise up to half of a run. A server also gives pages back.

use std::sync::atomic::{AtomicBool, Ordering};

/// The address space belongs to the program, so the library leaves this off.
static IS_ON: AtomicBool = AtomicBool::new(false);

/// A vector of fewer bytes would waste most of a huge page.
const LARGE: usize = 1 << 19;
/// Address space is reserved in one piece, since moving huge pages breaks them up.
const RESERVED: usize = 64 << 20;

/// For the command. Under a limit on address space, a reservation could take what the run needs.
#[cfg(feature = "cli")]
pub(crate) fn use_huge_pages() {
    #[cfg(target_os = "linux")]
    {
        let is_unlimited = |resource| {
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: it only writes to `limit`.
            unsafe { libc::getrlimit(resource, &mut limit) };
            limit.rlim_cur == libc::RLIM_INFINITY
        };
        let resources = [libc::RLIMIT_AS, libc::RLIMIT_DATA];
        IS_ON.store(resources.into_iter().all(is_unlimited), Ordering::Relaxed);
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
    if (vector.len() + additional) * size_of::<T>() < LARGE || !IS_ON.load(Ordering::Relaxed) {
        return vector.reserve(additional);
    }
    vector.reserve(additional.max((RESERVED / size_of::<T>()).saturating_sub(vector.len())));
    advise(vector);
}

/// A vector of `length` copies of `value`, which will not grow.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(length);
    advise(&mut vector);
    vector.resize(length, value);
    vector
}

#[cfg(target_os = "linux")]
fn advise<T>(vector: &mut Vec<T>) {
    const PAGE: usize = 4096;
    let (start, bytes) = (
        vector.as_mut_ptr().cast::<u8>(),
        vector.capacity() * size_of::<T>(),
    );
    // From the start of the page, so that the allocator's mapping stays one piece and can grow in place.
    let offset = start.addr() % PAGE;
    if bytes >= LARGE && IS_ON.load(Ordering::Relaxed) {
        // SAFETY: this advice changes how memory is backed, never what it holds, and it may fail.
        unsafe {
            libc::madvise(
                start.wrapping_sub(offset).cast(),
                offset + bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &mut Vec<T>) {}
