//! A plain grid of any values.

mod display;
mod look;
mod rectangle;
mod reshape;

pub use rectangle::Grid;
pub(crate) use rectangle::check_size;
