//! Logic and shifts on all of a bitmap's cells at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use itertools::iproduct;

use super::Bitmap;
use crate::bits::scalar::low_bits;
use crate::geometry::Point;

impl Bitmap {
    /// Every cell moved by `offset`. Those that leave the rectangle are lost.
    ///
    /// ```
    /// use grid_core::{Point, text};
    ///
    /// assert_eq!(text::picture("#.#\n...")?.shifted(Point::new(1, 1)).to_string(), "...\n.#.\n");
    /// # Ok::<(), text::ParseError>(())
    /// ```
    #[must_use]
    pub fn shifted(&self, offset: impl Into<Point>) -> Self {
        let (mut shifted, offset): (_, Point) = (self.blank_like(), offset.into());
        let (words, bits) = (offset.x.div_euclid(64), offset.x.rem_euclid(64));
        for y in 0..self.height {
            let from = (y as i64).saturating_sub(offset.y);
            if !(0..self.height as i64).contains(&from) {
                continue;
            }
            let row = self.row(from as usize);
            let word = |at: i64| {
                usize::try_from(at)
                    .ok()
                    .and_then(|at| row.get(at))
                    .map_or(0, |&word| u128::from(word))
            };
            for (at, cells) in (-words..).zip(shifted.row_mut(y)) {
                *cells = ((word(at) << 64 | word(at - 1)) << bits >> 64) as u64;
            }
        }
        shifted.clip();
        shifted
    }

    /// Each place, in reading order, at which `pattern` lies inside with its top left cell, and has
    /// all its set cells on set ones. Its other cells may lie on anything.
    ///
    /// ```
    /// use grid_core::{Point, text};
    ///
    /// let (sea, monster) = (text::picture("###\n.##")?, text::picture("#.\n.#")?);
    /// assert!(sea.matches(&monster).eq([Point::new(0, 0), Point::new(1, 0)]));
    /// # Ok::<(), text::ParseError>(())
    /// ```
    #[doc(alias = "find", alias = "pattern")]
    pub fn matches(&self, pattern: &Self) -> impl Iterator<Item = Point> + use<> {
        let (mut found, cells) = (self.blank_like(), Vec::from_iter(pattern.cells()));
        let [across, down] = [(self.width, pattern.width), (self.height, pattern.height)]
            .map(|(outer, inner)| (outer + 1).saturating_sub(inner));
        for (y, x) in iproduct!(0..down, (0..across).step_by(64)) {
            // A word's 64 places are tried together, until none is left.
            let fitting = cells.iter().try_fold(low_bits((across - x).min(64)), |places, cell| {
                let (row, x) = (self.row(y + cell.y as usize), x + cell.x as usize);
                let pair =
                    u128::from(*row.get(x / 64 + 1).unwrap_or(&0)) << 64 | u128::from(row[x / 64]);
                Some(places & (pair >> (x % 64)) as u64).filter(|&places| places != 0)
            });
            found.row_mut(y)[x / 64] = fitting.unwrap_or(0);
        }
        Self::cells_of(found)
    }
}

macro_rules! cellwise {
    ($operator:ident, $method:ident) => {
        impl $operator<&Bitmap> for Bitmap {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, other: &Self) -> Self {
                self.assert_same_size(other);
                self.words.iter_mut().zip(&other.words).for_each(|(a, b)| *a = a.$method(b));
                self
            }
        }

        impl $operator for Bitmap {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                self.$method(&other)
            }
        }
    };
}

cellwise!(BitAnd, bitand);
cellwise!(BitOr, bitor);
cellwise!(BitXor, bitxor);

impl Not for Bitmap {
    type Output = Self;

    fn not(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clip();
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{random_grid, seeded, side};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn shifting_moves_each_cell(
            (width, height, seed) in (side(), 1..6_usize, any::<u64>()),
            x in prop_oneof![-130..=130_i64, Just(i64::MIN), Just(i64::MAX)],
            y in prop_oneof![8 => -3..=3_i64, 1 => Just(i64::MIN)],
        ) {
            let grid = random_grid(width, height, seed, 2);
            let cells = Bitmap::from_grid(&grid, |&cell| cell == 1);
            prop_assert!(cells.cells().eq(grid.points().filter(|&point| grid[point] == 1)));
            let from = |to: Point| Point::new(to.x.saturating_sub(x), to.y.saturating_sub(y));
            let moved = Bitmap::from_fn(width, height, |to| cells.get(from(to))).unwrap();
            prop_assert_eq!(cells.shifted(Point::new(x, y)), moved);
        }

        #[test]
        fn matches_agree_with_trying_each_place(
            (width, height, seed) in (side(), 1..6_usize, any::<u64>()),
            (across, down) in (prop_oneof![1..5_usize, 63..67_usize], 1..4_usize),
        ) {
            let sea = Bitmap::from_grid(&random_grid(width, height, seed, 9), |&cell| cell > 0);
            let pattern = Bitmap::from_grid(&random_grid(across, down, !seed, 4), |&cell| cell == 0);
            let places = itertools::iproduct!(down..=height, across..=width);
            let places = places.map(|(y, x)| Point::from((x - across, y - down)));
            let fitting = places.filter(|&at| pattern.cells().all(|cell| sea.get(at + cell)));
            prop_assert!(sea.matches(&pattern).eq(fitting));
        }
    }
}
