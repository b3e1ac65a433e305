//! Fills the ghost cells around each strip, before a sweep reads them.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Beyond;
use super::layout::{GHOSTS, LANES, Layout, Line};
use super::sheet::Sheet;
use super::stencil::Reach;
use crate::bits::dispatch;

impl Sheet {
    /// Refreshes only the ghosts that a rule of this reach can see.
    pub fn refresh_ghosts(&mut self, beyond: Beyond, reach: Reach) {
        match beyond {
            Beyond::Dead => {}
            Beyond::Endless => self.fill_ghost_strips(),
            Beyond::Torus if self.layout.folded => self.wrap_folded_row(reach.x),
            Beyond::Torus => {
                self.wrap_columns(reach.x);
                self.wrap_spare_rows(reach.y);
            }
        }
        let lines = if self.layout.folded { reach.x.min(1) } else { reach.y };
        if lines > 0 {
            dispatch!(simd => self.fill_ghost_lines(simd, lines, beyond == Beyond::Torus));
        }
    }

    fn fill_ghost_strips(&mut self) {
        for plane in 0..self.planes {
            let background = Line([self.background_word(plane); LANES]);
            if self.lines[plane].0[0] == background.0[0] {
                continue;
            }
            for band in 0..self.layout.bands {
                let first = self.layout.ghost_strip(band) - GHOSTS;
                for line in first..first + self.layout.strip_length() {
                    self.lines[line * self.planes + plane] = background;
                }
            }
        }
    }

    /// A ghost line is one of the strip's own lines moved by a lane, with a word from the next band.
    #[inline(always)]
    fn fill_ghost_lines<S: Simd>(&mut self, simd: S, reach: usize, torus: bool) {
        let (planes, depth, bands) = (self.planes, self.layout.depth, self.layout.bands);
        let (strip_length, columns) = (self.layout.strip_length(), self.layout.columns);
        let band_length = (columns + 1) * strip_length * planes;
        // Only a torus has anything but background in its ghost strip.
        let first_strip = usize::from(!torus || self.layout.folded);
        for ghost in 0..reach {
            for plane in 0..planes {
                for strip in first_strip..=columns {
                    let [above, below] = match torus {
                        true => self.words_around_torus(plane, strip, ghost),
                        false => [self.background_word(plane); 2],
                    };
                    let start = strip * strip_length + GHOSTS;
                    let mut top = (start + ghost) * planes + plane;
                    let mut bottom = (start + depth - 1 - ghost) * planes + plane;
                    let mut before = u64x8::splat(simd, above);
                    for band in 1..=bands {
                        let last = self.lines[bottom].load(simd);
                        self.lines[bottom - depth * planes].0 = *before.slide::<7>(last);
                        let after = match band < bands {
                            true => self.lines[top + band_length].load(simd),
                            false => u64x8::splat(simd, below),
                        };
                        let first = self.lines[top].load(simd);
                        self.lines[top + depth * planes].0 = *first.slide::<1>(after);
                        (before, top, bottom) = (last, top + band_length, bottom + band_length);
                    }
                }
            }
        }
    }

    /// The words `ghost + 1` rows above the first band and below the last. Strip 0 is the ghost.
    fn words_around_torus(&self, plane: usize, strip: usize, ghost: usize) -> [u64; 2] {
        let Layout { width, height, bands, depth, folded, .. } = *self.layout;
        let rows = bands * depth * LANES;
        if folded {
            let cell = |x| self.cells_from(plane, x % width, 0) & 1;
            let before = cell(2 * width - 1) << 63 | cell(2 * width - 2) << 62;
            return [before, cell(64 * rows) | cell(64 * rows + 1) << 1];
        }
        [2 * height - 1 - ghost, rows + ghost].map(|y| {
            let (line, lane) = self.locate_in_strip(strip, y % height);
            self.lines[line * self.planes + plane].0[lane]
        })
    }

    fn locate_in_strip(&self, strip: usize, y: usize) -> (usize, usize) {
        let (line, lane) = self.layout.locate(0, y);
        (line + strip * self.layout.strip_length() - self.layout.strip_length(), lane)
    }

    /// Copies the first rows to the unused ones after the last.
    fn wrap_spare_rows(&mut self, reach: usize) {
        let Layout { height, bands, depth, columns, .. } = *self.layout;
        let strip_lines = self.layout.strip_length() * self.planes;
        for y in height..(height + reach).min(bands * depth * LANES) {
            let [from, to] = [y % height, y].map(|y| self.locate_in_strip(0, y));
            for strip in 0..=columns {
                for offset in (0..self.planes).map(|plane| strip * strip_lines + plane) {
                    let word = self.lines[from.0 * self.planes + offset].0[from.1];
                    self.lines[to.0 * self.planes + offset].0[to.1] = word;
                }
            }
        }
    }

    /// Copies the first cells of a folded row to the unused ones after the last.
    fn wrap_folded_row(&mut self, reach: usize) {
        let Layout { width, bands, depth, .. } = *self.layout;
        for x in width..(width + reach).min(64 * bands * depth * LANES) {
            for plane in 0..self.planes {
                let cell = self.cells_from(plane, x % width, 0) & 1;
                let word = self.word_mut(plane, x / 64, 0);
                *word = *word & !(1 << (x % 64)) | cell << (x % 64);
            }
        }
    }

    /// Copies the last columns to before the first, and the first to after the last.
    fn wrap_columns(&mut self, reach: usize) {
        let (layout, planes, lines) = (&*self.layout, self.planes, &mut self.lines[..]);
        let (width, ghost_strip) = (layout.width, 64 * layout.columns);
        dispatch!(simd => for ghost in 0..reach {
            let west = ((2 * width - 1 - ghost) % width, ghost_strip + 63 - ghost);
            for (from, to) in [west, (ghost % width, width + ghost)] {
                let (bit, turn) = (1 << (to % 64), (to % 64).abs_diff(from % 64) as u32);
                let (up, down) = if to % 64 > from % 64 { (turn, 0) } else { (0, turn) };
                for band in 0..layout.bands {
                    let source = layout.start(band, from / 64) * planes;
                    let target = match to < ghost_strip {
                        true => layout.start(band, to / 64) * planes,
                        false => layout.ghost_strip(band) * planes,
                    };
                    for line in 0..layout.depth * planes {
                        let cells = lines[source + line].load(simd) << up >> down;
                        let target = &mut lines[target + line];
                        target.0 = *(target.load(simd) & !bit | cells & bit);
                    }
                }
            }
        });
    }
}
