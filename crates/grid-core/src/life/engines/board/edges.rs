//! The kinds of edge that a bounded board can have.

/// What lies beyond a bounded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that stay dead.
    Dead,
    /// The opposite edge.
    #[doc(alias = "wrap", alias = "periodic")]
    Torus,
}
