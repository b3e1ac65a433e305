//! Sorts the slices of a space into kinds that have the same cells, and numbers the kinds.
//!
//! A slice spans the first two axes, and its place is given along the further ones. Reversing or
//! exchanging those turns a slice into another with the same cells. So a kind is a list of distances
//! from the first slice, largest first. Kinds are numbered in dictionary order, which puts those that
//! a run has reached before all others. With two further axes, the slices have these kinds:
//!
//! ```text
//! 5 4 3 4 5      0 is (0, 0)
//! 4 2 1 2 4      1 is (1, 0)
//! 3 1 0 1 3      2 is (1, 1)
//! 4 2 1 2 4      3 is (2, 0)
//! 5 4 3 4 5      and so on
//! ```

pub(super) const MOST_AXES: usize = 4;

/// The kinds of slice in a space with so many further axes.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    pub axes: usize,
}

/// A class of slices that mirror each other, known by their distances along the further axes. Those
/// are largest first, and 0 for the axes that the space lacks.
type Kind = [usize; MOST_AXES];

impl Kinds {
    /// How many slices touch a slice, itself included.
    #[inline(always)]
    pub fn neighbours(self) -> usize {
        3_usize.pow(self.axes as u32)
    }

    /// The number of kinds with no distance above `reach`.
    pub fn within(self, reach: usize) -> usize {
        lists_below(reach + 1, self.axes)
    }

    /// All kinds, in the order of their numbers.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        std::iter::successors(Some([0; MOST_AXES]), move |&(mut distances): &Kind| {
            // Like an odometer, on which no distance may pass the one before it.
            let mut axis = self.axes.checked_sub(1)?;
            while axis > 0 && distances[axis] == distances[axis - 1] {
                distances[axis] = 0;
                axis -= 1;
            }
            distances[axis] += 1;
            Some(distances)
        })
    }

    /// How many slices are of this `kind`: one for each order of the distances and choice of signs.
    #[inline]
    pub fn copies(self, kind: Kind) -> u32 {
        // Exchanging equal distances gives no new slice, so the orders of each run are divided out.
        let (mut copies, mut repeats, mut run, mut before) = (1, 1, 0, usize::MAX);
        for (count, &distance) in (1..).zip(&kind[..self.axes]) {
            run = if distance == before { run + 1 } else { 1 };
            copies *= count << u32::from(distance > 0);
            (repeats, before) = (repeats * run, distance);
        }
        copies / repeats
    }

    /// The number of the kind of the slice at `place`, if that lies in the space and within `reach`.
    pub fn index_within(self, place: &[i64], reach: usize) -> Option<usize> {
        let is_near = |at: &i64| at.unsigned_abs() <= reach as u64;
        (place.len() <= self.axes && place.iter().all(is_near)).then(|| {
            let distance = |axis| place.get(axis).map_or(0, |at: &i64| at.unsigned_abs() as usize);
            self.index(std::array::from_fn(distance))
        })
    }

    /// For each of the first `count` kinds, the numbers of the [`neighbours`](Self::neighbours).
    #[inline]
    pub fn neighbour_lists(self, count: usize) -> Vec<usize> {
        let mut lists = vec![0; count * self.neighbours()];
        for (list, kind) in lists.chunks_exact_mut(self.neighbours()).zip(self.iter()) {
            for (way, index) in list.iter_mut().enumerate() {
                // The digits of `way` in base 3 say whether to go back, stay or go on along each axis.
                let mut distances = [0; MOST_AXES];
                for (axis, place) in [1, 3, 9, 27].into_iter().enumerate() {
                    if axis < self.axes {
                        distances[axis] = (kind[axis] + way / place % 3).abs_diff(1);
                    }
                }
                *index = self.index(distances);
            }
        }
        lists
    }

    /// Counts the kinds that come before the one with these distances, given in any order.
    #[inline(always)]
    fn index(self, mut distances: [usize; MOST_AXES]) -> usize {
        // Five exchanges sort four numbers, without a branch.
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (distances[a], distances[b]) =
                (distances[a].max(distances[b]), distances[a].min(distances[b]));
        }
        let [a, b, c, d] = distances;
        match self.axes {
            0 | 1 => a,
            2 => lists_below(a, 2) + b,
            3 => lists_below(a, 3) + lists_below(b, 2) + c,
            _ => lists_below(a, 4) + lists_below(b, 3) + lists_below(c, 2) + d,
        }
    }
}

/// The number of sorted lists of `length` distances that are all below `bound`.
#[inline]
fn lists_below(bound: usize, length: usize) -> usize {
    match length {
        0 => 1,
        1 => bound,
        2 => bound * (bound + 1) / 2,
        3 => bound * (bound + 1) * (bound + 2) / 6,
        _ => bound * (bound + 1) * (bound + 2) * (bound + 3) / 24,
    }
}
