//! The follow-up that allows no second board.

/// The columns whose sums are on the stack at once.
const CHUNK: usize = 1024;

/// Advances a board of 0s and 1s by one step, in place and without allocating.
///
/// Bit 0 of a cell holds its state and bit 1 its next state, until the row below has been read.
/// Cells missing from a short row count as dead.
///
/// ```
/// let mut board = vec![vec![1, 1], vec![1, 0]];
/// lc289_life::game_of_life(&mut board);
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// ```
pub fn game_of_life(board: &mut [Vec<i32>]) {
    grid_core::vectorised(
        #[inline(always)]
        || step_rows(board),
    );
}

#[inline(always)]
fn step_rows(board: &mut [Vec<i32>]) {
    let mut rows = board.iter_mut().peekable();
    let mut above: &mut [i32] = &mut [];
    while let Some(row) = rows.next() {
        mark_next_states(above, row, rows.peek().map_or(&[], |below| below));
        adopt_next_states(above);
        above = row;
    }
    adopt_next_states(above);
}

#[inline(always)]
fn mark_next_states(above: &[i32], row: &mut [i32], below: &[i32]) {
    for start in (0..row.len()).step_by(CHUNK) {
        // The live cells in each column of three, from the column before the chunk.
        let mut columns = [0_i32; CHUNK + 2];
        for cells in [above, row, below] {
            let cells = cells.get(start.saturating_sub(1)..).unwrap_or_default();
            for (sum, cell) in columns[usize::from(start == 0)..].iter_mut().zip(cells) {
                *sum = sum.wrapping_add(cell & 1);
            }
        }
        for (cell, block) in row[start..].iter_mut().zip(columns.windows(3)) {
            // Wrapping, because overflow checks would keep the loop from being vectorised.
            let alive = *cell & 1;
            let neighbours =
                block[0].wrapping_add(block[1]).wrapping_add(block[2]).wrapping_sub(alive);
            *cell = alive | i32::from(neighbours | alive == 3) << 1;
        }
    }
}

#[inline(always)]
fn adopt_next_states(row: &mut [i32]) {
    row.iter_mut().for_each(|cell| *cell >>= 1);
}
