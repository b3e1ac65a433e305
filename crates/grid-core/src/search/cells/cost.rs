//! What a puzzle may answer when it is asked about a step.

use std::fmt::{Debug, Display};

/// What a puzzle says of a [`Step`](super::Step): whether it is allowed, and what it costs.
///
/// | Type | Means | A total is |
/// |---|---|---|
/// | `bool` | allowed or not; each step counts 1 | `u64` |
/// | `u8`, `u16`, `u32` | the cost, which may be 0 | `u64` |
/// | `u64`, `usize` | the same | `u128` |
/// | an `Option` of such a number | the cost, or `None` if it is not allowed | as for the number |
///
/// No way through a grid is long enough to overflow its total.
///
/// ```
/// # use grid_core::{Point, text};
/// let road = text::chars("..$$")?;
/// let tolls = road.ways(|step| if step.to == '$' { u64::MAX } else { 0 });
/// assert_eq!(tolls.distance(Point::ORIGIN, road.bottom_right()), Some(2 * u64::MAX as u128));
/// # anyhow::Ok(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the cost of a step",
    note = "give a `bool`, an unsigned number such as `1_u32`, or an `Option` of such a number"
)]
pub trait Cost: Amount {
    /// The sum of the costs along a way.
    type Total: Copy + Ord + Default + Debug + Display + Into<u128> + TryFrom<u128>;
}

/// The searches' side of [`Cost`]. Other crates cannot name it, so they cannot implement either.
pub trait Amount: Copy {
    /// Whether every step that is allowed costs 1.
    const COUNTS_STEPS: bool = false;

    fn amount(self) -> Option<u64>;
}

/// A total in its own type, into which it always fits.
#[inline(always)]
pub fn narrow<C: Cost>(total: u128) -> C::Total {
    total.try_into().unwrap_or_default()
}

impl Cost for bool {
    type Total = u64;
}

impl Amount for bool {
    const COUNTS_STEPS: bool = true;

    #[inline(always)]
    fn amount(self) -> Option<u64> {
        self.then_some(1)
    }
}

macro_rules! costs {
    ($($number:ty => $total:ty),*) => {$(
        impl Cost for $number {
            type Total = $total;
        }

        impl Cost for Option<$number> {
            type Total = $total;
        }

        impl Amount for $number {
            #[inline(always)]
            fn amount(self) -> Option<u64> {
                Some(self as u64)
            }
        }

        impl Amount for Option<$number> {
            #[inline(always)]
            fn amount(self) -> Option<u64> {
                self?.amount()
            }
        }
    )*};
}

costs!(u8 => u64, u16 => u64, u32 => u64, u64 => u128, usize => u128);
