//! Rectangles and lines of cells at once, on a grid with edges and on one without.

mod endless;
mod slices;
#[cfg(test)]
mod tests;

pub use endless::Endless;
