//! The kinds of edge that a field's planes can have.

use super::reach::PlaneSet;

/// What lies beyond the edges of a [`Field`](crate::Field).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Beyond {
    /// Cells that are clear in every plane, and stay so.
    Dead,
    /// The opposite edge.
    Torus,
    /// More cells, clear at first, which follow the rule too. The field grows as it needs to.
    Endless,
}

/// The edges of every plane, the planes between a rule's stages included.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::field) struct PlaneEdges {
    /// Whether all planes are endless.
    pub endless: bool,
    /// The planes that are a torus. Unless they are endless, the others have dead edges.
    pub wrapping: PlaneSet,
}

impl PlaneEdges {
    pub fn all(beyond: Beyond) -> Self {
        let wrapping = if beyond == Beyond::Torus { !0 } else { 0 };
        Self { endless: beyond == Beyond::Endless, wrapping }
    }

    pub fn are_dead(self) -> bool {
        self == Self::all(Beyond::Dead)
    }

    pub fn wraps(self, plane: usize) -> bool {
        self.wrapping >> plane & 1 == 1
    }
}
