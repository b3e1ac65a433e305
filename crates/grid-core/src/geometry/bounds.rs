//! Rectangles of cells.

use super::point::Point;

/// A rectangle of cells that includes both corners. It is empty if `min` lies past `max`.
///
/// ```
/// use grid_core::{Bounds, Point};
///
/// let stars = [Point::new(3, -1), Point::new(1, 0)];
/// let sky = Bounds::around(stars).unwrap().with_margin(1);
/// assert_eq!(sky, Bounds::between(Point::new(4, -2), Point::new(0, 1)));
/// assert!(sky.contains(Point::ORIGIN) && sky.points().count() == 5 * 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "rectangle", alias = "bounding box")]
pub struct Bounds {
    /// The top left cell.
    pub min: Point,
    /// The bottom right cell.
    pub max: Point,
}

impl Bounds {
    /// The rectangle with these two opposite corners, in any order.
    #[inline]
    pub fn between(one: impl Into<Point>, other: impl Into<Point>) -> Self {
        let [one, other] = [one.into(), other.into()].map(|at| Self { min: at, max: at });
        one.union(other)
    }

    /// The smallest rectangle that holds all `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|at| Self { min: at, max: at }).reduce(Self::union)
    }

    /// Like [`around`](Self::around), for words of cells, each after its first cell. None is zero.
    pub(crate) fn around_words(words: impl Iterator<Item = (Point, u64)>) -> Option<Self> {
        Self::around(words.flat_map(|(start, bits)| {
            [bits.trailing_zeros(), bits.ilog2()].map(|x| start + Point::new(x.into(), 0))
        }))
    }

    /// The rectangle from `corner` with this size; `None` if it is empty or leaves `i64`.
    pub fn sized(corner: Point, width: u64, height: u64) -> Option<Self> {
        let x = corner.x.checked_add_unsigned(width.checked_sub(1)?)?;
        let y = corner.y.checked_add_unsigned(height.checked_sub(1)?)?;
        Some(Self { min: corner, max: Point::new(x, y) })
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u64 {
        if self.min.x > self.max.x { 0 } else { self.max.x.abs_diff(self.min.x).saturating_add(1) }
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u64 {
        if self.min.y > self.max.y { 0 } else { self.max.y.abs_diff(self.min.y).saturating_add(1) }
    }

    /// The smallest rectangle that holds both, of which neither may be empty.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether all of `other` lies inside.
    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Whether `point` lies inside.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The rectangle with `margin` more cells on every side, or fewer if that is negative.
    #[must_use]
    pub fn with_margin(self, margin: i64) -> Self {
        Self {
            min: Point::new(self.min.x.saturating_sub(margin), self.min.y.saturating_sub(margin)),
            max: Point::new(self.max.x.saturating_add(margin), self.max.y.saturating_add(margin)),
        }
    }

    /// Every point, in reading order.
    #[inline]
    pub fn points(self) -> Points {
        Points { area: self, next: self.min, remaining: self.width().saturating_mul(self.height()) }
    }

    /// The width and the height, or zeros if the rectangle is empty.
    #[inline]
    pub(crate) fn size(self) -> [usize; 2] {
        let fit = |side: u64| side.try_into().unwrap_or(usize::MAX);
        if self.contains(self.min) { [self.width(), self.height()].map(fit) } else { [0; 2] }
    }
}

/// The points of a rectangle, in reading order.
#[derive(Clone, Debug)]
pub struct Points {
    area: Bounds,
    next: Point,
    remaining: u64,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.remaining = self.remaining.checked_sub(1)?;
        let at = self.next;
        self.next = match at.x == self.area.max.x {
            true => Point::new(self.area.min.x, at.y.wrapping_add(1)),
            false => Point::new(at.x.wrapping_add(1), at.y),
        };
        Some(at)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = usize::try_from(self.remaining).ok();
        (remaining.unwrap_or(usize::MAX), remaining)
    }
}

impl ExactSizeIterator for Points {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_agree_with_two_loops() {
        for (x, y, margin) in itertools::iproduct!(-2..3, -2..3, -2..2) {
            let area = Bounds::between((x, 0), (1, y)).with_margin(margin);
            let all = itertools::iproduct!(-9..9, -9..9).map(|(y, x)| Point::new(x, y));
            assert_eq!(area.points().count() as u64, area.width() * area.height());
            assert!(area.points().eq(all.filter(|&at| area.contains(at))), "{area:?}");
        }
        let corner = Point::new(i64::MAX, i64::MAX);
        assert_eq!(Bounds::between(corner, corner).with_margin(1).points().last(), Some(corner));
    }
}
