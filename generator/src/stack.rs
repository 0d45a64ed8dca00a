//! Keeps recursion from overflowing the caller's stack, however small that is.

/// Enough for [`LEVELS_PER_CHECK`] levels of any of our recursions, in a debug build too.
const HEADROOM: usize = 1 << 20;
const SEGMENT: usize = 16 << 20;
const LEVELS_PER_CHECK: u32 = 4;

/// Runs one level of a recursion, on a new stack segment if the present one is nearly full.
#[inline(always)]
pub(crate) fn at_depth<T>(depth: u32, level: impl FnOnce() -> T) -> T {
    if depth % LEVELS_PER_CHECK == LEVELS_PER_CHECK - 1 {
        with_headroom(level)
    } else {
        level()
    }
}

/// Starts a recursion whose levels go through [`at_depth`].
#[inline(never)]
pub(crate) fn with_headroom<T>(recursion: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(HEADROOM, SEGMENT, recursion)
}

/// Runs a recursion that cannot check the stack itself, but whose need is known.
pub(crate) fn with_room<T>(bytes: usize, recursion: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(HEADROOM + bytes, HEADROOM + bytes, recursion)
}
