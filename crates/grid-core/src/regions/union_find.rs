//! A union-find whose roots are always the lowest numbers of their sets.

/// The parent of an element that is in no set, and the number of its set.
pub const NONE: u32 = u32::MAX;

/// Each element's parent: a lower element of its set, itself, or [`NONE`].
pub struct UnionFind(pub Vec<u32>);

impl UnionFind {
    #[inline(always)]
    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// The number of each element's set, and how many sets there are. They are numbered in the
    /// order of their lowest elements.
    pub fn into_sets(self) -> (Vec<u32>, usize) {
        let (mut sets, mut count) = (self.0, 0);
        for element in 0..sets.len() {
            let parent = sets[element] as usize;
            // A parent is lower, so it holds its set by now. No branch could be predicted here.
            let inherited = sets[parent.min(element)];
            sets[element] = std::hint::select_unpredictable(parent == element, count, inherited);
            count += u32::from(parent == element);
        }
        (sets, count as usize)
    }

    #[inline(always)]
    fn root(&mut self, mut element: u32) -> u32 {
        loop {
            let parent = self.0[element as usize];
            let grandparent = self.0[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.0[element as usize] = grandparent;
            element = grandparent;
        }
    }
}
