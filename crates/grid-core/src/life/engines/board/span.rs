//! Which rows or words of the board a patch covers, and which it must load to get them right.

use std::ops::Range;

/// A patch's rows or words along one axis.
pub(super) struct PatchSpan {
    pub wanted: Range<usize>,
    /// With the margins. On a torus this can reach past the board, and at a dead edge it stops.
    pub loaded: Range<isize>,
    /// Whether `loaded` starts, and ends, at a dead edge.
    pub at_dead_edge: (bool, bool),
}

impl PatchSpan {
    /// `dead_edge` is the board's size along this axis, or `None` on a torus.
    #[inline]
    pub fn new(wanted: Range<usize>, margin: usize, dead_edge: Option<usize>) -> Self {
        let (first, last) =
            (wanted.start as isize - margin as isize, (wanted.end + margin) as isize);
        let Some(size) = dead_edge.map(|size| size as isize) else {
            return Self { wanted, loaded: first..last, at_dead_edge: (false, false) };
        };
        Self {
            wanted,
            loaded: first.max(0)..last.min(size),
            at_dead_edge: (first <= 0, last >= size),
        }
    }

    /// Where the wanted part starts in the loaded one.
    #[inline]
    pub fn inset(&self) -> usize {
        (self.wanted.start as isize - self.loaded.start) as usize
    }
}
