//! Measures all regions in one pass over the rows.

use super::runs::{NONE, Runs};

/// What is known of a region without looking at its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// The offset of its first cell.
    pub first: u32,
    pub area: u32,
    pub perimeter: u32,
    pub sides: u32,
}

pub fn measure(Runs { starts, regions, labels }: &Runs) -> Vec<Shape> {
    let width = labels.width();
    let count = regions.iter().map(|region| region.wrapping_add(1)).max().unwrap_or(0);
    let mut shapes = vec![Shape { first: u32::MAX, ..Shape::default() }; count as usize];
    // Three rows of labels, with a cell beyond each end.
    let mut rows = [(); 3].map(|()| vec![NONE; width + 2]);
    let (mut fences, mut before) = (vec![0; width], vec![0_u64; width + 1]);
    let mut runs = starts.windows(2).zip(regions);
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
            if let Some(shape) = shapes.get_mut(region as usize) {
                let counts = before[to] - before[from];
                shape.first = shape.first.min(ends[0]);
                shape.area += ends[1] - ends[0];
                shape.perimeter += counts as u32;
                shape.sides += (counts >> 32) as u32;
            }
            if to == width {
                break;
            }
        }
    }
    shapes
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
