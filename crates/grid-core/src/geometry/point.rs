//! Coordinates on a square lattice and on a hex lattice.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use crate::error::Error;

/// A cell of a square lattice, or the step from one cell to another, such as a direction.
///
/// `x` grows to the right and `y` downwards, as text is read. So up, or north, is towards
/// smaller `y`. Points compare by column first; [`reading_order`](Self::reading_order) goes by row.
///
/// ```
/// use grid_core::Point;
///
/// let mut ship = Point::ORIGIN;
/// ship += Point::UP * 3 + Point::RIGHT;
/// assert_eq!(ship, Point::new(1, -3));
/// assert_eq!((-ship).to_string(), "-1,3");
/// assert_eq!("3,4".parse(), Ok(Point::from((3_usize, 4))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The point (0, 0), which is the top left cell of a grid.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point at column `x` and row `y`.
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The fewest steps up, down, left and right to `other`, or `u64::MAX` if they are more.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::new(1, 5).manhattan(Point::new(3, 2)), 5);
    /// ```
    #[inline]
    pub const fn manhattan(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// The signs of the coordinates. `(to - from).signum()` is a step towards `to`.
    #[inline]
    #[must_use]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// A key that sorts points as text is read: by row, and then by column.
    ///
    /// ```
    /// # use grid_core::Point;
    /// let units = [Point::new(0, 1), Point::new(5, 0)];
    /// assert_eq!(units.into_iter().min_by_key(|unit| unit.reading_order()), Some(units[1]));
    /// ```
    #[inline]
    pub const fn reading_order(self) -> (i64, i64) {
        (self.y, self.x)
    }
}

/// Takes `(x, y)` in any integer type. What does not fit, such as a 0 from which 1 was taken with
/// wrapping, becomes `i64::MAX` and so lies outside every grid.
impl<N: TryInto<i64>> From<(N, N)> for Point {
    #[inline]
    fn from((x, y): (N, N)) -> Self {
        Self::new(x.try_into().unwrap_or(i64::MAX), y.try_into().unwrap_or(i64::MAX))
    }
}

/// What indexes a grid: a [`Point`], or `(x, y)` in any integer type.
#[diagnostic::on_unimplemented(
    message = "a grid is indexed by a `Point` or `(x, y)`, not `{Self}`"
)]
pub trait Coordinates: Into<Point> {}

impl Coordinates for Point {}

impl<N: TryInto<i64>> Coordinates for (N, N) {}

/// Reads `3,4` or `(3, -4)`.
impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let inside = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let point = inside
            .unwrap_or(text)
            .split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let found = || format!("{text:.40}");
        point.ok_or_else(|| {
            Error::Invalid(format!("expected a point such as 3,4, found {:?}", found()))
        })
    }
}

/// Writes `x,y`, as puzzles ask for a position.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// A tile of a hex lattice whose rows run east to west, in axial coordinates.
///
/// As a [`Point`], its six neighbours are those of [`Neighbourhood::Hex`](crate::Neighbourhood::Hex).
///
/// ```
/// use grid_core::Hex;
///
/// assert_eq!(Hex::EAST + Hex::SOUTH_WEST, Hex::SOUTH_EAST);
/// assert_eq!((Hex::EAST * 3 + Hex::SOUTH_WEST).distance(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    /// Steps to the east.
    pub q: i64,
    /// Steps to the south-west.
    pub r: i64,
}

impl Hex {
    /// One step east.
    pub const EAST: Self = Self { q: 1, r: 0 };
    /// One step south-east.
    pub const SOUTH_EAST: Self = Self { q: 1, r: 1 };
    /// One step south-west.
    pub const SOUTH_WEST: Self = Self { q: 0, r: 1 };
    /// One step west.
    pub const WEST: Self = Self { q: -1, r: 0 };
    /// One step north-west.
    pub const NORTH_WEST: Self = Self { q: -1, r: -1 };
    /// One step north-east.
    pub const NORTH_EAST: Self = Self { q: 0, r: -1 };

    /// The fewest steps from the origin.
    pub fn distance(self) -> u64 {
        self.q.unsigned_abs().max(self.r.unsigned_abs()).max(self.q.abs_diff(self.r))
    }
}

impl From<Hex> for Point {
    #[inline]
    fn from(hex: Hex) -> Self {
        Self::new(hex.q, hex.r)
    }
}

/// Spelled with `Add::add` and its kin, which take their overflow checks from the calling crate.
macro_rules! vector_arithmetic {
    ($type:ty, $a:ident, $b:ident) => {
        impl Add for $type {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $a: self.$a.add(other.$a), $b: self.$b.add(other.$b) }
            }
        }

        impl Sub for $type {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $a: self.$a.sub(other.$a), $b: self.$b.sub(other.$b) }
            }
        }

        impl AddAssign for $type {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $type {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $a: self.$a.neg(), $b: self.$b.neg() }
            }
        }

        impl Mul<i64> for $type {
            type Output = Self;
            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self { $a: self.$a.mul(factor), $b: self.$b.mul(factor) }
            }
        }
    };
}

vector_arithmetic!(Point, x, y);
vector_arithmetic!(Hex, q, r);
