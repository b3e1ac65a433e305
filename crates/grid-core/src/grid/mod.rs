//! A plain grid of any values.

mod display;
mod divisor;
mod extent;
mod flags;
mod iterate;
mod look;
mod rectangle;
mod reshape;

pub(crate) use divisor::Divisor;
pub(crate) use extent::Extent;
pub(crate) use flags::{RankedBits, SetBits, pack_flags, test_pairs};
pub use rectangle::Grid;
pub(crate) use rectangle::check_size;
pub(crate) use reshape::orientations;
