//! The nodes of one search over states, and the paths to them.

use super::numbering::{Numbering, State};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::Context;
use crate::search::engine::{Keep, PathTree, Tie};

/// What a search has found so far.
pub struct Found<S> {
    pub numbering: Numbering<S>,
    pub tree: PathTree,
    /// The node of each start, or `None` for one outside the grid.
    pub starts: Vec<Option<u32>>,
}

impl<S: State> Found<S> {
    /// Just the `starts`; see [`PathTree::restart`].
    pub fn new(
        extent: Extent,
        starts: &[(Point, S)],
        keep: Keep,
        counts_steps: bool,
        context: &Context,
    ) -> Result<Self, Error> {
        let mut numbering = Numbering::new(extent, context.memory());
        let node = |(at, state): &(Point, S)| Some(numbering.look_up(extent.offset(*at)?, state));
        let starts = Vec::from_iter(starts.iter().map(node));
        context.check_memory(numbering.bytes())?;
        let (mut tree, inside) = (PathTree::default(), starts.iter().flatten().copied());
        tree.restart(numbering.node_count(), &Vec::from_iter(inside), keep, counts_steps);
        tree.most_ties = context.memory() / size_of::<Tie>();
        Ok(Self { numbering, tree, starts })
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.numbering.bytes().saturating_add(self.tree.extra_bytes())
    }

    /// The cells and states of one best path, from its start to the goal that has been reached.
    pub fn path(&self, context: &Context) -> Result<Vec<(Point, S)>, Error> {
        let back = || self.tree.path_back(self.tree.goals[0]);
        let length = back().count();
        context.check_memory(self.bytes() + length * size_of::<(Point, S)>())?;
        let mut path = Vec::with_capacity(length);
        for (cell, state) in back().map(|node| self.numbering.resolve(node)) {
            path.push((self.numbering.extent.point(cell), state.clone()));
        }
        path.reverse();
        Ok(path)
    }
}
