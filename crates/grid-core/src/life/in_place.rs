//! One step on the caller's own rows of integers, with no second board.
//!
//! A cell's old state is needed until the row below it has been worked out. So bit 0 of a cell
//! keeps the old state and bit 1 takes the next, and a row is shifted down by a bit one row later.

use super::rule::Rule;
use crate::bits::{dispatch, outlined};
use crate::geometry::Neighbourhood;

/// The most columns whose counts are on the stack at once.
const CHUNK: usize = 1024;

impl Rule {
    /// Advances rows of 0s and 1s by one step, in place and without allocating. Cells outside the
    /// rows count as dead, and so do cells missing from a short row.
    ///
    /// This suits a board that has to stay in this form. For many steps, a
    /// [`Universe`](crate::Universe) is far faster, since it keeps one bit a cell.
    ///
    /// A majority vote, which takes the specks out of a picture:
    ///
    /// ```
    /// use grid_core::{Rule, rule};
    ///
    /// const VOTE: Rule = rule!(VonNeumann, born: [3, 4], survive: [2, 3, 4]);
    ///
    /// let mut picture = [[1, 1, 1, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 0, 0]];
    /// VOTE.step_in_place(&mut picture);
    /// assert_eq!(picture, [[1, 1, 1, 0, 0]; 3]);
    /// ```
    pub fn step_in_place(self, rows: &mut [impl AsMut<[i32]>]) {
        // Bit `1 + n` is the next state of a dead cell with `n` live neighbours. The bits of a live
        // cell are 17 further up, since it is counted with its neighbours and then adds 16.
        let next_states = |alive| u32::from(self.counts.next_states(alive));
        let table = next_states(false) << 1 | next_states(true) << 18;
        outlined(|| {
            dispatch!(_ => {
                let mut rows = rows.iter_mut().map(AsMut::as_mut).peekable();
                let mut above: &mut [i32] = &mut [];
                while let Some(row) = rows.next() {
                    let below = rows.peek().map_or(&[][..], |below| below);
                    mark_next_states(self.neighbourhood(), table, above, row, below);
                    adopt_next_states(above);
                    above = row;
                }
                adopt_next_states(above);
            })
        });
    }
}

/// Writes the next state of each cell of `row` to its bit 1.
#[inline(always)]
fn mark_next_states(
    near: Neighbourhood,
    table: u32,
    above: &[i32],
    row: &mut [i32],
    below: &[i32],
) {
    let marked = |cell: i32, live: i32| cell & 1 | (table >> (live + 16 * (cell & 1)) & 2) as i32;
    for start in (0..row.len()).step_by(CHUNK) {
        let mut sums = [0_i32; CHUNK + 2];
        if near == Neighbourhood::Moore {
            // A 3×3 block is three columns of three, and each column serves three blocks.
            add_columns(&mut sums, [above, row, below], start as isize - 1);
            for (cell, columns) in row[start..].iter_mut().zip(sums.windows(3)) {
                *cell = marked(*cell, columns[0] + columns[1] + columns[2]);
            }
        } else {
            add_cells(&mut sums, row, start as isize);
            for offset in near.offsets() {
                let cells = [above, row, below][(offset.y + 1) as usize];
                add_cells(&mut sums, cells, start as isize + offset.x as isize);
            }
            for (cell, &live) in row[start..].iter_mut().zip(&sums[..CHUNK]) {
                *cell = marked(*cell, live);
            }
        }
    }
}

/// [`add_cells`] for three rows, in one pass if they are equally long.
#[inline(always)]
fn add_columns(sums: &mut [i32], [above, row, below]: [&[i32]; 3], first: isize) {
    if above.len() != row.len() || below.len() != row.len() {
        for cells in [above, row, below] {
            add_cells(sums, cells, first);
        }
        return;
    }
    let from = first.max(0) as usize;
    let columns = above[from..].iter().zip(&row[from..]).zip(&below[from..]);
    for (sum, ((a, b), c)) in sums[usize::from(first < 0)..].iter_mut().zip(columns) {
        *sum += (a & 1) + (b & 1) + (c & 1);
    }
}

/// Adds the old states of `cells` to `sums`, from column `first` on, which may be -1.
#[inline(always)]
fn add_cells(sums: &mut [i32], cells: &[i32], first: isize) {
    let cells = cells.get(first.max(0) as usize..).unwrap_or_default();
    for (sum, cell) in sums[usize::from(first < 0)..].iter_mut().zip(cells) {
        *sum += cell & 1;
    }
}

#[inline(always)]
fn adopt_next_states(row: &mut [i32]) {
    row.iter_mut().for_each(|cell| *cell >>= 1);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::grid::Grid;
    use crate::life::engines::Edges;
    use crate::life::testing::{any_rule, naive_board, soup};
    use crate::testing::{at_every_level, seeded};

    fn numbers(grid: &Grid<bool>) -> Vec<Vec<i32>> {
        grid.rows().map(|row| row.iter().map(|&alive| alive.into()).collect()).collect()
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn a_step_in_place_matches_the_naive_rule(
            rule in any_rule(true),
            width in prop_oneof![1..40_usize, 1022..1027_usize, 2047..2051_usize],
            height in 1..6_usize,
            seed: u64,
        ) {
            let start = soup(width, height, seed);
            let expected = numbers(&naive_board(&start, Edges::Dead, rule));
            at_every_level(|| {
                let mut rows = numbers(&start);
                rule.step_in_place(&mut rows);
                assert_eq!(rows, expected, "{rule}");
            });
        }
    }
}
