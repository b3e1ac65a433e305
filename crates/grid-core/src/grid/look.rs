//! Looks for a value, and along columns and rays.

use super::Grid;
use crate::geometry::Point;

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
        let found = self.cells.iter().enumerate().filter(move |(_, cell)| **cell == value);
        found.map(|(offset, _)| self.point_at(offset))
    }

    /// The columns from the left, each from the top.
    ///
    /// ```
    /// let table = grid_core::text::digits("12\n34")?;
    /// assert_eq!(table.columns().map(Iterator::sum).collect::<Vec<u8>>(), [4, 6]);
    /// # anyhow::Ok(())
    /// ```
    pub fn columns(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = &T> + Clone> {
        (0..self.width).map(|x| self.cells[x..].iter().step_by(self.width))
    }

    /// What is seen from `point` in `direction`: the cells after it, up to the edge.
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
    pub fn ray(&self, mut point: Point, direction: Point) -> impl Iterator<Item = (Point, &T)> {
        std::iter::from_fn(move || {
            let x = point.x.saturating_add(direction.x);
            let next = Point::new(x, point.y.saturating_add(direction.y));
            let value = self.get(next).filter(|_| direction != Point::ORIGIN)?;
            point = next;
            Some((next, value))
        })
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
    }
}
