//! Draws a universe from afar, as the share of live cells in each pixel of a [`Window`].

use super::cells::cell_at;
use super::universe::{LiveCells, Universe};
use super::window::{PixelCounts, Window, from_centre};
use crate::bits::outlined;
use crate::error::Error;
use crate::grid::Grid;

impl Universe {
    /// The share of live cells, from 0 to 1, in each pixel of `window`. Fails if that is more
    /// pixels than a [`Grid`] holds.
    #[inline]
    pub fn density(&self, window: Window) -> Result<Grid<f64>, Error> {
        outlined(|| {
            let (columns, rows) = window.size();
            let mut pixels = PixelCounts { window, counts: Grid::filled(columns, rows, 0.0)? };
            match self.live_cells() {
                LiveCells::Board(board) => board
                    .words()
                    .for_each(|(start, bits)| pixels.add_word(from_centre(start), bits)),
                LiveCells::Tree(tree) => tree.count_by_pixel(&mut pixels),
                LiveCells::Cells(cells) => {
                    for (place, block) in cells.live_blocks() {
                        let (x, top) = from_centre(cell_at(place, 0, 0));
                        if window.overlaps((x, top), 64) {
                            (0..64)
                                .for_each(|y| pixels.add_word((x, top + y as i128), block.row(y)));
                        }
                    }
                }
            }
            let cells_per_pixel = 4_f64.powi(window.scale().into());
            Ok(pixels.counts.map(|count| count / cells_per_pixel))
        })
    }
}
