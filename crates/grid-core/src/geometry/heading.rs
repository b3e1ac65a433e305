//! The four ways to face, as a type small enough to be part of a search's state.

use std::ops::{Add, AddAssign, Mul, Sub};
use std::str::FromStr;

use super::point::Point;
use crate::error::Error;

/// One of the four ways to face. North is up, towards smaller `y`.
///
/// ```
/// use grid_core::{Heading, Point};
///
/// let mut robot = Point::ORIGIN;
/// for arrow in ">>v".chars() {
///     robot += Heading::try_from(arrow)?;
/// }
/// assert_eq!(robot + Heading::East.turn_left(), Point::new(2, 0));
/// assert_eq!(robot + "L".parse::<Heading>()? * 5, Point::new(-3, 1));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Direction", alias = "facing")]
pub enum Heading {
    /// Up, written `^`, `U` or `N`.
    North,
    /// Right, written `>`, `R` or `E`.
    East,
    /// Down, written `v`, `D` or `S`.
    South,
    /// Left, written `<`, `L` or `W`.
    West,
}

impl Heading {
    /// The four headings, clockwise from north. `heading as usize` is an index into them.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after a quarter turn clockwise.
    #[inline]
    #[must_use]
    #[doc(alias = "right", alias = "clockwise")]
    pub fn turn_right(self) -> Self {
        Self::numbered(self as u8 + 1)
    }

    /// The heading after a quarter turn anticlockwise.
    #[inline]
    #[must_use]
    #[doc(alias = "left")]
    pub fn turn_left(self) -> Self {
        Self::numbered(self as u8 + 3)
    }

    /// The opposite heading.
    #[inline]
    #[must_use]
    #[doc(alias = "reverse", alias = "opposite")]
    pub fn turn_back(self) -> Self {
        Self::numbered(self as u8 + 2)
    }

    /// The heading after this many quarter turns clockwise, or anticlockwise if that is negative.
    /// Where the data decides the turn, this needs no branch, unlike a choice among the calls above.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// // A ship turns by degrees, and a cart goes left, ahead and right at its crossings.
    /// assert_eq!(Heading::East.turned(270 / 90), Heading::North);
    /// assert_eq!([0, 1, 2].map(|crossing| Heading::East.turned(crossing - 1)), Heading::ALL[..3]);
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "rotate")]
    pub fn turned(self, quarter_turns: i64) -> Self {
        Self::numbered((self as u8).wrapping_add(quarter_turns as u8))
    }

    /// The fewest quarter turns from this heading to `other`: 0, 1 or 2.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(Heading::ALL.map(|other| Heading::North.turns_to(other)), [0, 1, 2, 1]);
    /// ```
    #[inline]
    pub fn turns_to(self, other: Self) -> u32 {
        [0, 1, 2, 1][(other as usize).wrapping_sub(self as usize) % 4]
    }

    /// The heading of a beam after a mirror, `/` or `\`. Any other character or byte lets it pass.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(Heading::East.reflect('/'), Heading::North);
    /// assert_eq!(Heading::East.reflect(b'\\'), Heading::South);
    /// assert_eq!(Heading::East.reflect('.'), Heading::East);
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "mirror")]
    pub fn reflect(self, mirror: impl Into<char>) -> Self {
        let mirror = mirror.into();
        // Flipping bit 0 swaps north with east, and flipping both bits swaps it with west.
        Self::numbered(self as u8 ^ u8::from(mirror == '/') ^ (3 * u8::from(mirror == '\\')))
    }

    /// Whether this is east or west.
    #[inline]
    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::East | Self::West)
    }

    /// Whether this is north or south.
    #[inline]
    pub fn is_vertical(self) -> bool {
        !self.is_horizontal()
    }

    /// One step this way. `Heading::try_from` takes such a step back.
    ///
    /// ```
    /// # use grid_core::{Heading, Point};
    /// assert_eq!(Heading::North.step(), Point::UP);
    /// ```
    #[inline]
    pub fn step(self) -> Point {
        // A byte of a word is quicker to get than one of a table. From such small numbers, the
        // compiler can also tell that adding a step does not overflow.
        let pick = |steps: [i8; 4]| {
            u32::from_le_bytes(steps.map(i8::cast_unsigned)).rotate_right(8 * self as u32) as i8
        };
        Point::new(pick([0, 1, 0, -1]).into(), pick([-1, 0, 1, 0]).into())
    }

    // Without this, `grid.ray(at, heading.into())` could not tell which type is meant.
    #[doc(hidden)]
    #[inline]
    pub fn into(self) -> Point {
        self.step()
    }

    #[inline]
    fn numbered(quarter_turns: u8) -> Self {
        match quarter_turns % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }
}

fn no_heading(found: &str) -> Error {
    let found: String = found.chars().take(20).collect();
    Error::Invalid(format!("expected a heading, one of ^>v<, URDL or NESW, found {found:?}"))
}

/// Reads one of `^>v<`, `URDL` or `NESW`.
impl TryFrom<char> for Heading {
    type Error = Error;

    #[inline]
    fn try_from(symbol: char) -> Result<Self, Error> {
        Point::direction(symbol).ok_or_else(|| no_heading(&symbol.to_string()))?.try_into()
    }
}

/// Reads one of `^>v<`, `URDL` or `NESW`.
impl TryFrom<u8> for Heading {
    type Error = Error;

    #[inline]
    fn try_from(symbol: u8) -> Result<Self, Error> {
        char::from(symbol).try_into()
    }
}

/// Reads one of `^>v<`, `URDL` or `NESW`.
impl FromStr for Heading {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<char>().map_err(|_| no_heading(text))?.try_into()
    }
}

/// Takes one step up, right, down or left.
impl TryFrom<Point> for Heading {
    type Error = Error;

    #[inline]
    fn try_from(step: Point) -> Result<Self, Error> {
        let heading = Self::ALL.into_iter().find(|heading| heading.step() == step);
        heading.ok_or_else(|| Error::Invalid(format!("{step} is no step up, right, down or left")))
    }
}

impl From<Heading> for Point {
    #[inline]
    fn from(heading: Heading) -> Self {
        heading.step()
    }
}

impl Add<Heading> for Point {
    type Output = Self;

    #[inline]
    fn add(self, heading: Heading) -> Self {
        self + heading.step()
    }
}

impl Sub<Heading> for Point {
    type Output = Self;

    #[inline]
    fn sub(self, heading: Heading) -> Self {
        self - heading.step()
    }
}

impl AddAssign<Heading> for Point {
    #[inline]
    fn add_assign(&mut self, heading: Heading) {
        *self += heading.step();
    }
}

impl Mul<i64> for Heading {
    type Output = Point;

    #[inline]
    fn mul(self, steps: i64) -> Point {
        self.step() * steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_mirrors_agree_with_points() {
        for heading in Heading::ALL {
            let step = heading.step();
            assert_eq!(heading.turn_right().step(), step.turn_right());
            assert_eq!(heading.turn_left().step(), step.turn_left());
            assert_eq!(heading.turn_back().step(), -step);
            assert_eq!(heading.reflect('/').step(), Point::new(-step.y, -step.x));
            assert_eq!(heading.reflect('\\').step(), Point::new(step.y, step.x));
            assert_eq!((step.try_into(), Heading::try_from(step * 2).ok()), (Ok(heading), None));
            assert_eq!(heading.is_horizontal(), step.y == 0);
        }
    }

    #[test]
    fn all_three_alphabets_are_read() {
        for symbols in [b"^>v<", b"URDL", b"NESW"] {
            assert_eq!(symbols.map(Heading::try_from), Heading::ALL.map(Ok));
        }
        assert!(["", "x", "NE"].iter().all(|text| text.parse::<Heading>().is_err()));
    }
}
