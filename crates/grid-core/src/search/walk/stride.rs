//! What a walker does at each tile, and how its walk ends.

use crate::geometry::{Heading, Point};

/// What a walker does about the tile ahead of it; see [`Grid::walk`](crate::Grid::walk).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// It steps onto the tile, and then faces this way.
    Enter(Heading),
    /// It stays where it is, and faces this way.
    Turn(Heading),
    /// It stays where it is, and the walk ends.
    Stop,
}

/// How a [`Walk`](crate::Walk) ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The walker steps out of the grid from this cell, going this way.
    Leaves(Point, Heading),
    /// The walker stands on this cell and faces this way when its rule says [`Stride::Stop`].
    Stops(Point, Heading),
    /// The walker goes round for ever.
    Loops,
}

/// Where a walker stands, and which way it faces.
pub type Pose = (Point, Heading);

/// The pose after `stride`, which is `None` at the edge of the grid, or else the walk's ending.
#[inline(always)]
pub fn advance((at, heading): Pose, stride: Option<Stride>) -> Result<Pose, Ending> {
    match stride {
        Some(Stride::Enter(onward)) => Ok((at + heading, onward)),
        Some(Stride::Turn(onward)) => Ok((at, onward)),
        Some(Stride::Stop) => Err(Ending::Stops(at, heading)),
        None => Err(Ending::Leaves(at, heading)),
    }
}
