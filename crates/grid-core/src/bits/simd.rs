//! Chooses the vector instructions at run time, so that one binary is fast on every processor.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};

/// The widest vectors that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = crate::testing::FORCED_LEVEL.get() {
        return forced;
    }
    Level::new()
}

/// Compiles an expression once for each vector level, and runs the best that the processor has,
/// or the one given. SSE4.2 is left out: it adds nothing to bit logic but build time.
macro_rules! dispatch {
    ($simd:pat => $body:expr) => {
        $crate::bits::dispatch!($crate::bits::level(), $simd => $body)
    };
    ($level:expr, $simd:pat => $body:expr) => {
        $crate::bits::dispatch_among!([as_avx512, as_avx2], $level, $simd => $body)
    };
}

/// Like [`dispatch!`], for code whose time goes to shuffling and comparing vectors of 32 bytes.
///
/// SSE4.2 is worth a copy here, since SSE2 has no byte shuffle. AVX-512 runs the copy for AVX2,
/// since its own comparisons give masks that take a further step to turn into bytes.
macro_rules! dispatch_shuffles {
    ($simd:pat => $body:expr) => {
        $crate::bits::dispatch_among!([as_avx2, as_sse4_2], $crate::bits::level(), $simd => $body)
    };
}

/// Runs an expression at the first of the listed levels that `$level` includes, or else at SSE2.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch_among {
    ([$($as_level:ident),*], $level:expr, $simd:pat => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        $(if let Some(token) = level.$as_level() {
            $crate::bits::dispatch_among!(@with token, $simd => $body)
        } else)* {
            let token = level.as_sse2().expect("every x86-64 processor has SSE2");
            $crate::bits::dispatch_among!(@with token, $simd => $body)
        }
    }};
    (@with $token:ident, $simd:pat => $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $body)
    }};
}

/// Other processors have none of the listed levels, so the library chooses among their own.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch_among {
    ($listed:tt, $level:expr, $simd:pat => $body:expr) => {
        fearless_simd::dispatch!($level, $simd => $body)
    };
}

pub(crate) use {dispatch, dispatch_among, dispatch_shuffles};

/// Compiles plain loops once for each vector level, and runs the best that the processor has.
///
/// Mark the closure, and the functions that it calls, `#[inline(always)]`.
///
/// ```
/// let mut heights = [3_u32; 1000];
/// grid_core::vectorised(
///     #[inline(always)]
///     || heights.iter_mut().for_each(|height| *height >>= 1),
/// );
/// assert_eq!(heights, [1; 1000]);
/// ```
#[inline(always)]
#[doc(alias = "vectorized", alias = "SIMD", alias = "multiversion")]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(_ => work())
}

/// Asks for the cache line at `value`, without waiting for it.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has a safe way to ask")]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(value).cast());
    }
}

/// The first 64 bytes of `text`, with zeros after its end.
#[inline(always)]
pub(crate) fn load_bytes<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    match text.first_chunk() {
        Some(bytes) => u8x64::load_array_ref(simd, bytes),
        None => {
            let mut padded = [0; 64];
            padded[..text.len()].copy_from_slice(text);
            u8x64::load_array(simd, padded)
        }
    }
}
