//! Any local rule on bit planes: the usual home of an automaton.
//!
//! A [`Field`] holds the cells as *planes*, each with one bit a cell. [`stencil!`](crate::stencil!)
//! writes the rule. Only the *sweep*, the loop that applies the rule to every cell, is compiled for
//! each rule. Edges, growth, cycles and metering are compiled once.

mod macros;
mod rule;
mod schedule;
mod storage;
#[cfg(test)]
mod tests;

pub use crate::bits::Word;
pub use rule::count::Count;
pub use rule::near::Near;
pub use rule::table::Table;
pub(crate) use schedule::sight::sights;
pub use schedule::stencil::Stencil;
pub use storage::edges::Beyond;
pub use storage::state::Field;

/// What the expansion of [`stencil!`](crate::stencil!) names.
#[doc(hidden)]
pub mod expansion {
    #[cfg(target_arch = "x86_64")]
    pub use {
        super::rule::formula::{Avx2Word, Avx512Word},
        super::rule::output::LineOutput,
        fearless_simd::kernel,
    };

    pub use super::rule::formula::{Formula, Held, MapPlanes, NotCopy, Views, planes_named};
    pub use super::rule::output::Output;
}
