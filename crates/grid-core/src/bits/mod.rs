//! One bit a cell, and neighbour counts as adders.
//!
//! Everything between a [`dispatch!`] and the vector operations must be `#[inline(always)]`,
//! closures too. What is not inlined is compiled without the vector instructions, and is right
//! but many times slower.

mod adders;
mod bitmap;
mod block;
mod kernel;
mod letters;
mod logic;
mod word;

pub(crate) use adders::{Count, Row, Sum};
pub use bitmap::Bitmap;
pub(crate) use block::{Block, Leaf};
pub(crate) use kernel::{Kernel, Links, Sweep};
pub(crate) use letters::Letters;
pub(crate) use logic::{compile, compile_fixed};
pub(crate) use word::Word;

use fearless_simd::Level;

/// The widest vectors that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = crate::testing::FORCED_LEVEL.get() {
        return forced;
    }
    Level::new()
}

/// Compiles an expression once for each vector level, and runs the best that the processor has.
macro_rules! dispatch {
    ($simd:pat => $body:expr) => {
        fearless_simd::dispatch!($crate::bits::level(), $simd => $body)
    };
}

pub(crate) use dispatch;

/// The lowest `count` bits, for a `count` up to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
