//! One bit a cell, and neighbour counts as adders.
//!
//! Everything between a [`dispatch!`] and the vector operations must be `#[inline(always)]`,
//! closures too. What is not inlined is compiled without the vector instructions, and is right
//! but many times slower.

mod adders;
mod bitmap;
mod outline;
mod packed;
mod scalar;
mod shuffle;
mod simd;
mod truth_table;
mod vector;
mod word;

pub(crate) use adders::{Row, Sum};
pub use bitmap::Bitmap;
pub(crate) use outline::outlined;
pub(crate) use packed::Packed;
pub(crate) use scalar::{count_ones, low_bits};
pub use simd::vectorised;
pub(crate) use simd::{dispatch, level, load_bytes, prefetch};
pub(crate) use truth_table::TruthTable;
pub(crate) use vector::Vector;
pub use word::Word;
