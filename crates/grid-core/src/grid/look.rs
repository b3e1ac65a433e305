//! Looks for a value, and along columns and rays.

use std::iter::StepBy;
use std::slice::Iter;

use super::extent::Extent;
use super::flags::{SetBits, test_pairs};
use super::rectangle::Grid;
use crate::error::Error;
use crate::geometry::{Heading, Point};

impl<T> Grid<T> {
    /// The first point, in reading order, that holds `value`.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let maze = text::chars("..#\n.S#")?;
    /// assert_eq!((maze.find('S'), maze.find('E')), (Some(Point::new(1, 1)), None));
    /// # anyhow::Ok(())
    /// ```
    pub fn find(&self, value: T) -> Option<Point>
    where
        T: PartialEq,
    {
        self.positions(value).next()
    }

    /// Every point that holds `value`, in reading order.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let walls: Vec<Point> = text::chars("..#\n#..")?.positions('#').collect();
    /// assert_eq!(walls, [Point::new(2, 0), Point::new(0, 1)]);
    /// # anyhow::Ok(())
    /// ```
    pub fn positions(&self, value: T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        let extent = Extent::of(self);
        let words = self
            .cells
            .chunks(64)
            .map(move |cells| test_pairs(cells, cells, |cell, _| *cell == value));
        SetBits::new(words).map(move |offset| extent.point(offset))
    }

    /// The one point that holds `symbol`, such as a maze's start. It fails if none or several do.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let maze = text::bytes("E.#\n.SE")?;
    /// assert_eq!(maze.find_one(b'S')?, Point::new(1, 1));
    /// let error = maze.find_one(b'E').unwrap_err().to_string();
    /// assert_eq!(error, "expected one 'E', found one in row 1, column 1 and one in row 2, column 3");
    /// # anyhow::Ok(())
    /// ```
    pub fn find_one(&self, symbol: T) -> Result<Point, Error>
    where
        T: PartialEq + Copy + Into<char>,
    {
        let place = |at: Point| format!("one in row {}, column {}", at.y + 1, at.x + 1);
        let mut points = self.positions(symbol);
        let found = match (points.next(), points.next()) {
            (Some(point), None) => return Ok(point),
            (Some(first), Some(second)) => format!("{} and {}", place(first), place(second)),
            (None, _) => "none".into(),
        };
        Err(Error::Invalid(format!("expected one {:?}, found {found}", symbol.into())))
    }

    /// Each cell along the edge with the heading that leads inwards. A corner comes twice.
    ///
    /// ```
    /// # use grid_core::text;
    /// // The tallest tree that is met first, from any side of a wood.
    /// let wood = text::digits("121\n393\n151")?;
    /// assert_eq!(wood.entrances().map(|(at, _)| wood[at]).max(), Some(5));
    /// assert_eq!(wood.entrances().filter(|&(at, inwards)| wood[at + inwards] == 9).count(), 4);
    /// # anyhow::Ok(())
    /// ```
    #[doc(alias = "border", alias = "edges", alias = "perimeter")]
    pub fn entrances(&self) -> impl Iterator<Item = (Point, Heading)> + use<T> {
        let Point { x: right, y: bottom } = self.bottom_right();
        let column =
            move |x| [(Point::new(x, 0), Heading::South), (Point::new(x, bottom), Heading::North)];
        let row =
            move |y| [(Point::new(0, y), Heading::East), (Point::new(right, y), Heading::West)];
        (0..=right).flat_map(column).chain((0..=bottom).flat_map(row))
    }

    /// The columns from the left, each from the top.
    ///
    /// ```
    /// let table = grid_core::text::digits("12\n34")?;
    /// assert_eq!(table.columns().map(Iterator::sum).collect::<Vec<u8>>(), [4, 6]);
    /// # anyhow::Ok(())
    /// ```
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = StepBy<Iter<'_, T>>> + ExactSizeIterator + Clone {
        (0..self.width).map(|x| self.cells[x..].iter().step_by(self.width))
    }

    /// What is seen from `point` in `direction`, which is a [`Heading`] or any step: the cells
    /// after it, up to the edge.
    ///
    /// `point` may lie just outside, to see a whole line. A direction of (0, 0) sees nothing.
    ///
    /// ```
    /// # use grid_core::{Point, text};
    /// let hall = text::chars("^..#.#")?;
    /// let wall = hall.ray(Point::ORIGIN, Point::RIGHT).find(|&(_, &tile)| tile == '#');
    /// assert_eq!(wall, Some((Point::new(3, 0), &'#')));
    /// # anyhow::Ok(())
    /// ```
    #[inline]
    pub fn ray(
        &self,
        point: Point,
        direction: impl Into<Point>,
    ) -> impl Iterator<Item = (Point, &T)> {
        let direction: Point = direction.into();
        let add = move |at: Point| {
            Point::new(at.x.wrapping_add(direction.x), at.y.wrapping_add(direction.y))
        };
        // Two negative terms lead outside. No other sum can wrap round into the grid.
        let leaves = (point.x & direction.x | point.y & direction.y) < 0;
        let mut next =
            if leaves || direction == Point::ORIGIN { Point::UP_LEFT } else { add(point) };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (at, value) = (next, self.get(next)?);
                next = add(at);
                Some((at, value))
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ray_ends() {
        let grid = Grid::from_vec(3, vec![1, 2, 3, 4, 5, 6]).unwrap();
        let seen = |from, direction| grid.ray(from, direction).map(|(_, &value)| value).collect();
        let rays: [(Point, Point, Vec<i32>); 5] = [
            (Point::new(3, 1), Point::LEFT, vec![6, 5, 4]),
            (Point::new(1, 0), Point::DOWN_RIGHT, vec![6]),
            (Point::new(2, 0), Point::RIGHT, vec![]),
            (Point::new(1, 1), Point::ORIGIN, vec![]),
            (Point::new(i64::MIN, 0), Point::new(i64::MIN, 0), vec![]),
        ];
        for (from, direction, values) in rays {
            let found: Vec<i32> = seen(from, direction);
            assert_eq!(found, values);
        }
        let east = Heading::East;
        assert!(grid.ray(Point::ORIGIN, east).eq(grid.ray(Point::ORIGIN, east.into())));
    }
}
