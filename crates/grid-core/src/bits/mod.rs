//! Cells as bits, so that one instruction works on many of them. Nothing here knows a kind of rule.
//!
//! | Term | Meaning |
//! |---|---|
//! | word | many cells side by side, one bit each: a [`Word`], or in storage a plain `u64` |
//! | vector | a word that fills a SIMD register |
//! | lane | one of the 64-bit parts of a vector; a shift does not carry from one lane to the next |
//! | level | a set of vector instructions, such as SSE2, AVX2, AVX-512 or NEON |
//! | gate | one logic operation, such as `&`, on all the cells of a word |
//!
//! The level is chosen at run time, by [`dispatch!`]. Everything between that and the vector
//! operations must be `#[inline(always)]`, closures too. What is not inlined is compiled without
//! the level's instructions, and is right but many times slower.

mod adders;
mod aligned;
mod bitmap;
mod outline;
mod scalar;
mod shuffle;
mod simd;
mod truth_table;
mod vector;
mod view;
mod word;

pub(crate) use adders::{Sum, digits_at_least, digits_equal};
pub(crate) use aligned::{AlignedBytes, align_stack};
pub use bitmap::Bitmap;
pub(crate) use outline::outlined;
pub(crate) use scalar::{count_ones, low_bits};
pub use simd::vectorised;
pub(crate) use simd::{dispatch, dispatch_among, dispatch_shuffles, level, load_bytes, prefetch};
pub(crate) use truth_table::TruthTable;
pub(crate) use vector::Vector;
pub(crate) use view::{Row, View};
pub use word::Word;
pub(crate) use word::binary_operators;
