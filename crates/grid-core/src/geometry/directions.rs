//! Directions, which are the points one step from the origin.

use std::ops::Neg;

use super::Point;

impl Point {
    /// One step up, or north.
    pub const UP: Self = Self::new(0, -1);
    /// One step right, or east.
    pub const RIGHT: Self = Self::new(1, 0);
    /// One step down, or south.
    pub const DOWN: Self = Self::new(0, 1);
    /// One step left, or west.
    pub const LEFT: Self = Self::new(-1, 0);
    /// One step up and right.
    pub const UP_RIGHT: Self = Self::new(1, -1);
    /// One step down and right.
    pub const DOWN_RIGHT: Self = Self::new(1, 1);
    /// One step down and left.
    pub const DOWN_LEFT: Self = Self::new(-1, 1);
    /// One step up and left.
    pub const UP_LEFT: Self = Self::new(-1, -1);

    /// The four directions, clockwise from up. [`Heading`](crate::Heading) is their compact form.
    ///
    /// ```
    /// # use grid_core::Point;
    /// let heading = 3;
    /// assert_eq!(Point::DIRECTIONS[heading].turn_right(), Point::DIRECTIONS[(heading + 1) % 4]);
    /// ```
    pub const DIRECTIONS: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// The eight directions, clockwise from up.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::DIRECTIONS_8[1], Point::UP + Point::RIGHT);
    /// ```
    pub const DIRECTIONS_8: [Self; 8] = [
        Self::UP,
        Self::UP_RIGHT,
        Self::RIGHT,
        Self::DOWN_RIGHT,
        Self::DOWN,
        Self::DOWN_LEFT,
        Self::LEFT,
        Self::UP_LEFT,
    ];

    /// The direction that a character or byte of `^>v<`, `URDL` or `NESW` stands for.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::direction('^'), Some(Point::UP));
    /// assert_eq!(Point::direction(b'W'), Point::direction('L'));
    /// assert_eq!(Point::direction('#'), None);
    /// ```
    #[inline]
    pub fn direction(symbol: impl Into<char>) -> Option<Self> {
        match symbol.into() {
            '^' | 'U' | 'N' => Some(Self::UP),
            '>' | 'R' | 'E' => Some(Self::RIGHT),
            'v' | 'D' | 'S' => Some(Self::DOWN),
            '<' | 'L' | 'W' => Some(Self::LEFT),
            _ => None,
        }
    }

    /// This direction, or any point, after a quarter turn clockwise about the origin.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::UP.turn_right(), Point::RIGHT);
    /// assert_eq!(Point::new(10, -4).turn_right(), Point::new(4, 10));
    /// ```
    #[inline]
    #[must_use]
    pub fn turn_right(self) -> Self {
        Self::new(self.y.neg(), self.x)
    }

    /// This direction, or any point, after a quarter turn anticlockwise about the origin.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::UP.turn_left(), Point::LEFT);
    /// ```
    #[inline]
    #[must_use]
    pub fn turn_left(self) -> Self {
        Self::new(self.y, self.x.neg())
    }

    /// The opposite direction, which is also `-self`.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::UP.turn_back(), Point::DOWN);
    /// ```
    #[inline]
    #[must_use]
    pub fn turn_back(self) -> Self {
        -self
    }

    /// The four points that share a side with this one, clockwise from up.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::new(5, 5).neighbours()[1], Point::new(6, 5));
    /// ```
    #[inline(always)]
    pub fn neighbours(self) -> [Self; 4] {
        [self + Self::UP, self + Self::RIGHT, self + Self::DOWN, self + Self::LEFT]
    }

    /// The eight points around this one, clockwise from up.
    ///
    /// ```
    /// # use grid_core::Point;
    /// assert_eq!(Point::new(5, 5).neighbours_8()[1], Point::new(6, 4));
    /// ```
    #[inline(always)]
    pub fn neighbours_8(self) -> [Self; 8] {
        let mut points = Self::DIRECTIONS_8;
        for point in &mut points {
            *point += self;
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_symbols_follow_the_order_of_the_directions() {
        for (index, direction) in Point::DIRECTIONS_8.into_iter().enumerate() {
            let turned = [direction.turn_right(), direction.turn_back(), direction.turn_left()];
            assert_eq!(turned, [2, 4, 6].map(|by| Point::DIRECTIONS_8[(index + by) % 8]));
        }
        for symbols in [b"^>v<", b"URDL", b"NESW"] {
            assert_eq!(symbols.map(Point::direction), Point::ORIGIN.neighbours().map(Some));
        }
    }
}
