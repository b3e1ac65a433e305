//! Which rows or words of the board a patch covers, and which it must load to get them right.

use std::ops::Range;

/// The extent of a patch along one axis: in rows from top to bottom, or in words across.
pub(super) struct PatchSpan {
    /// The part that the patch has to work out.
    pub wanted: Range<usize>,
    /// That part with its margins. It can reach past the board on a torus, and stops at a dead edge.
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
        let (start, end) = dead_edge.map_or((isize::MIN, isize::MAX), |size| (0, size as isize));
        let at_dead_edge = (first <= start, last >= end);
        Self { wanted, loaded: first.max(start)..last.min(end), at_dead_edge }
    }

    /// Where the wanted part starts in the loaded one.
    #[inline]
    pub fn inset(&self) -> usize {
        (self.wanted.start as isize - self.loaded.start) as usize
    }
}
