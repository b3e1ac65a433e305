//! Numbers the kinds of slice.
//!
//! Reversing or exchanging the further axes turns a slice into another with the same cells. So a
//! kind is a list of distances from the first slice, largest first. Kinds are numbered in dictionary
//! order, which puts those that a run has reached before all others: with two axes they are (0, 0),
//! (1, 0), (1, 1), (2, 0) and so on.

pub(super) const MOST_AXES: usize = 4;

/// The kinds of slice in a space with so many further axes.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    axes: usize,
}

/// A class of slices that mirror each other, known by their distances along the further axes.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// Largest first, and 0 for the axes that the space lacks.
    distances: [usize; MOST_AXES],
    axes: usize,
}

impl Kinds {
    pub fn new(axes: usize) -> Self {
        Self { axes }
    }

    pub fn axes(self) -> usize {
        self.axes
    }

    /// How many slices touch a slice, itself included.
    pub fn neighbours(self) -> usize {
        3_usize.pow(self.axes as u32)
    }

    /// The number of kinds with no distance above `reach`.
    pub fn within(self, reach: usize) -> usize {
        lists_below(reach + 1, self.axes)
    }

    /// All kinds, in the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        let first = Kind { distances: [0; MOST_AXES], axes: self.axes };
        std::iter::successors(Some(first), move |&(mut kind)| {
            let distances = &mut kind.distances;
            let may_grow = |&axis: &usize| axis == 0 || distances[axis] < distances[axis - 1];
            let axis = (0..self.axes).rfind(may_grow)?;
            distances[axis] += 1;
            distances[axis + 1..].fill(0);
            Some(kind)
        })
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
        // The digits of `way` in base 3 say whether to go back, stay or go on along each axis.
        let digits = |way: usize| {
            let digit = |axis| if axis < self.axes { way / [1, 3, 9, 27][axis] % 3 } else { 1 };
            std::array::from_fn(digit)
        };
        let ways: Vec<[usize; MOST_AXES]> = (0..self.neighbours()).map(digits).collect();
        let mut lists = Vec::with_capacity(count * ways.len());
        for Kind { distances, .. } in self.iter().take(count) {
            lists.extend(ways.iter().map(|way| {
                self.index(std::array::from_fn(|axis| (distances[axis] + way[axis]).abs_diff(1)))
            }));
        }
        lists
    }

    /// Counts the kinds that come before the one with these distances, given in any order.
    #[inline]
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

impl Kind {
    /// How many slices are of this kind: one for each order of the distances and choice of signs.
    pub fn copies(self) -> u128 {
        let distances = &self.distances[..self.axes];
        let orders = |count: usize| (1..=count as u32).product::<u32>();
        let repeats: u32 = distances.chunk_by(usize::eq).map(|same| orders(same.len())).product();
        let signs = distances.iter().filter(|&&distance| distance > 0).count();
        u128::from(orders(self.axes) / repeats) << signs
    }
}
