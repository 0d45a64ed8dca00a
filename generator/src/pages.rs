//! Backs the few large vectors with huge pages, where the system gives them on request.
//! Faulting small pages in one at a time is otherwise up to half of a run.

/// A vector of fewer bytes would waste most of a huge page.
const LARGE: usize = 1 << 19;
/// Address space is reserved in one piece, since moving huge pages breaks them up.
const RESERVED: usize = 64 << 20;

/// Makes room for `additional` more elements.
#[inline]
pub(crate) fn reserve<T>(vector: &mut Vec<T>, additional: usize) {
    if vector.capacity() - vector.len() < additional {
        grow(vector, additional);
    }
}

#[cold]
fn grow<T>(vector: &mut Vec<T>, additional: usize) {
    if (vector.len() + additional) * size_of::<T>() < LARGE {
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
    if bytes >= LARGE {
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
