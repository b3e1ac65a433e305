//! Measures the fences around all regions in one pass over the rows.

use super::runs::RowRuns;
use super::union_find::NONE;
use crate::grid::Grid;

/// The fence around a region and its holes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fence {
    pub perimeter: u32,
    pub sides: u32,
}

/// Each region's fence. `labels` has each cell's region.
pub fn measure(runs: &RowRuns, labels: &Grid<u32>) -> Vec<Fence> {
    let (width, mut totals) = (labels.width(), vec![Fence::default(); runs.region_count]);
    // Three rows of labels, with a cell beyond each end.
    let mut rows = [(); 3].map(|()| vec![NONE; width + 2]);
    let (mut fences, mut before) = (vec![0; width], vec![0_u64; width + 1]);
    let mut runs = runs.starts.windows(2).zip(&runs.regions);
    rows[2][1..=width].copy_from_slice(&labels.cells()[..width]);
    for start in (0..labels.cells().len()).step_by(width) {
        rows.rotate_left(1);
        match labels.cells().get(start + width..start + 2 * width) {
            Some(below) => rows[2][1..=width].copy_from_slice(below),
            None => rows[2].fill(NONE),
        }
        count_fences(&rows, &mut fences);
        // The fences in the low half and the sides in the high one, of all cells to the left.
        let mut sum = 0;
        for (before, &counts) in before[1..].iter_mut().zip(&fences) {
            sum += u64::from(counts & 0xFFFF) | u64::from(counts >> 16) << 32;
            *before = sum;
        }
        for (ends, &region) in runs.by_ref() {
            let (from, to) = (ends[0] as usize - start, ends[1] as usize - start);
            if let Some(total) = totals.get_mut(region as usize) {
                let counts = before[to] - before[from];
                total.perimeter += counts as u32;
                total.sides += (counts >> 32) as u32;
            }
            if to == width {
                break;
            }
        }
    }
    totals
}

/// For each cell of the middle row: its fences, plus 2^16 for each that starts a side.
#[inline(never)]
fn count_fences(rows: &[Vec<u32>; 3], counts: &mut [u32]) {
    let length = counts.len() + 2;
    let (above, row, below) = (&rows[0][..length], &rows[1][..length], &rows[2][..length]);
    for x in 0..length - 2 {
        let other = |label: u32| u32::from(label != row[x + 1]);
        let (up_left, up, up_right) = (other(above[x]), other(above[x + 1]), other(above[x + 2]));
        let (left, right) = (other(row[x]), other(row[x + 2]));
        let (down_left, down) = (other(below[x]), other(below[x + 1]));
        // A fence goes on from the cell beside it, unless the region turns a corner there.
        let starts = |fence: u32, beside: u32, diagonal: u32| fence & (beside | diagonal ^ 1);
        let sides = starts(up, left, up_left)
            + starts(left, up, up_left)
            + starts(down, left, down_left)
            + starts(right, up, up_right);
        counts[x] = up + left + down + right + (sides << 16);
    }
}
