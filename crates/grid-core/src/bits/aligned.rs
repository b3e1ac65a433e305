//! Keeps vectors from straddling two cache lines, which makes a load or store take twice as long.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// Bytes that start on a cache line, within a slightly larger allocation. Unlike an allocation of an
/// aligned type, that gets its zeros from the system, so pages that are never written take no memory.
///
/// A clone has the same bytes, but may not be aligned.
#[derive(Clone)]
pub(crate) struct AlignedBytes {
    bytes: Vec<u8>,
    first: usize,
}

impl AlignedBytes {
    #[inline]
    pub fn zeros(length: usize) -> Self {
        let mut bytes = vec![0; length + CACHE_LINE];
        let first = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        bytes.truncate(first + length);
        Self { bytes, first }
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.first..]
    }
}

impl DerefMut for AlignedBytes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.first..]
    }
}

/// Aligns the caller's stack frame to a cache line. Otherwise the stack's random start decides
/// whether spilled vectors straddle two lines, which can cost AVX2 a fifth of its speed.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "only its address matters")] u8);
    let mut line = CacheLine(0);
    std::hint::black_box(&mut line);
}
