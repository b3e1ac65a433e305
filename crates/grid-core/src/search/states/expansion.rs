//! Runs a puzzle's rule on batches of nodes, within the budget and the memory limit.

use super::batch::{Batch, MoveRule, Relaxation};
use super::dijkstra::PathTree;
use super::graph::{BATCH, Expanded, NODE_WORK, StateGraph, Visit, bad_cost};
use super::labels::{COST_LIMIT, Labels, Move, NO_PARENT, Tie};
use super::numbering::{Numbering, State};
use super::preorder::Preorder;
use super::target::{StateFn, Target};
use crate::error::Error;
use crate::geometry::Point;
use crate::grid::Extent;
use crate::run::{Context, Meter};

/// A node with more moves than this counts as several.
const MOVES_PER_NODE: usize = 16;

/// The [`StateGraph`] of one search.
pub struct Expansion<'a, S> {
    pub numbering: Numbering<S>,
    rule: &'a dyn MoveRule<S>,
    target: &'a Target<'a, S>,
    /// The target's estimate, unless the question cannot use it.
    pub estimate: Option<&'a StateFn<'a, S, u64>>,
    context: &'a Context<'a>,
    meter: Meter<'a>,
    moves: Vec<Move<S>>,
    goals: Vec<u32>,
}

impl<'a, S: State> Expansion<'a, S> {
    pub fn new(
        extent: Extent,
        rule: &'a dyn MoveRule<S>,
        target: &'a Target<'a, S>,
        context: &'a Context<'a>,
    ) -> Self {
        let numbering = Numbering::new(extent, context.memory());
        let (estimate, meter) = (target.estimate.as_ref(), context.meter(NODE_WORK));
        let (moves, goals) = Default::default();
        Self { numbering, rule, target, estimate, context, meter, moves, goals }
    }

    /// The node of each of `starts`, or `None` for one outside the grid.
    pub fn nodes(&mut self, starts: &[(Point, S)]) -> Result<Vec<Option<u32>>, Error> {
        let node = |(point, state): &(Point, S)| {
            Some(self.numbering.node(self.numbering.extent.offset(*point)?, state))
        };
        let nodes = starts.iter().map(node).collect();
        self.check_memory(0)?;
        Ok(nodes)
    }

    /// The cell and state of `node`.
    fn place(&self, node: u32) -> (Point, S) {
        let (cell, state) = self.numbering.resolve(node);
        (self.numbering.extent.point(cell), state.clone())
    }

    /// The cells and states of one best path in `tree`, from its start to its goal.
    pub fn path(&self, tree: &PathTree) -> Result<Vec<(Point, S)>, Error> {
        let length = tree.path_back().count();
        self.check_memory(tree.labels.extra_bytes() + length * size_of::<(Point, S)>())?;
        let mut path = Vec::with_capacity(length);
        path.extend(tree.path_back().map(|node| self.place(node)));
        path.reverse();
        Ok(path)
    }

    /// Finds every node and edge that the nodes `starts` lead to.
    pub fn explore(&mut self, starts: &[Option<u32>]) -> Result<Preorder, Error> {
        let mut preorder = Preorder::new(self.numbering.node_count());
        let start = |&node: &u32| {
            let (point, state) = self.place(node);
            Move { from: NO_PARENT, x: point.x as u32, y: point.y as u32, state, total: 0 }
        };
        self.moves = starts.iter().flatten().rev().map(start).collect();
        let (mut count, mut again) = (self.moves.len(), None);
        while count > 0 || again.is_some() {
            let before = (preorder.cells.len(), preorder.joins.len());
            count = self.fill(
                again.take().as_slice(),
                count,
                Some((&mut preorder, before.0 + 8 * BATCH)),
            )?;
            let held_bytes = preorder.bytes() + size_of_val(&self.moves[..]);
            if count > self.moves.len() {
                // The last node's moves did not fit, so it is expanded again.
                let name = preorder.cells.len() as u32 - 1;
                let kept = self.moves.iter().rposition(|earlier| earlier.from != name);
                self.make_room(count, preorder.last_node, held_bytes)?;
                again = Some(Visit { node: preorder.last_node, name, cost: 0 });
                count = kept.map_or(0, |index| index + 1);
            }
            self.charge(
                preorder.cells.len() - before.0,
                preorder.joins.len() - before.1,
                held_bytes,
            )?;
        }
        preorder.goals = std::mem::take(&mut self.goals);
        Ok(preorder)
    }

    /// Has the puzzle add to the first `count` of `self.moves`; see [`Batch::fill`].
    fn fill(
        &mut self,
        visits: &[Visit],
        count: usize,
        depth_first: Option<(&mut Preorder, usize)>,
    ) -> Result<usize, Error> {
        let (numbering, target, goals) = (&mut self.numbering, self.target, &mut self.goals);
        let batch = Batch { numbering, target, visits, goals, count, depth_first };
        self.rule.fill(batch, &mut self.moves).ok_or_else(bad_cost)
    }

    /// Makes room for more than `count` moves. The state of `node` fills the empty places.
    fn make_room(&mut self, count: usize, node: u32, held_bytes: usize) -> Result<(), Error> {
        let room = (2 * count).max(BATCH);
        self.charge(0, 0, held_bytes + room * (size_of::<Move<S>>() + size_of::<Tie>()))?;
        let state = self.numbering.resolve(node).1.clone();
        self.moves.resize(room, Move { from: 0, x: 0, y: 0, state, total: 0 });
        Ok(())
    }

    /// Counts work against the budget, and checks the memory.
    #[inline]
    fn charge(&mut self, nodes: usize, moves: usize, held_bytes: usize) -> Result<(), Error> {
        self.check_memory(held_bytes)?;
        self.meter.spend(NODE_WORK * nodes.max(moves / MOVES_PER_NODE) as u64)
    }
}

impl<S: State> StateGraph for Expansion<'_, S> {
    fn expand(
        &mut self,
        visits: &[Visit],
        labels: &mut Labels,
        held_bytes: usize,
        go_on_below: u64,
    ) -> Result<Expanded<'_>, Error> {
        self.goals.clear();
        if let Some(work) = self.rule.relax(Relaxation {
            numbering: &mut self.numbering,
            target: self.target,
            goals: &mut self.goals,
            labels,
            visits,
            go_on_below,
        }) {
            let (nodes, moves) = work?;
            self.charge(nodes, moves, held_bytes + labels.extra_bytes())?;
            return Ok(Expanded { goals: &self.goals, is_flat: false });
        }
        let count = loop {
            self.goals.clear();
            match self.fill(visits, 0, None)? {
                count if count <= self.moves.len() => break count,
                count => self.make_room(count, visits[0].node, held_bytes)?,
            }
        };
        let (numbering, mut moves) = (&mut self.numbering, &self.moves[..count]);
        while let Some(first) = moves.first() {
            let (cache, extent) = (numbering.cache(), numbering.extent);
            let node = move |offer: &Move<S>| cache(extent.cell(offer.x, offer.y), &offer.state);
            if node(first).is_some() {
                moves = labels.relax_many(moves, &node);
            }
            drop(node);
            if let Some(&Move { from, x, y, ref state, total }) = moves.split_off_first() {
                let to = numbering.node(extent.cell(x, y), state);
                labels.grow(numbering.node_count());
                labels.relax(from, to, total);
            }
        }
        self.charge(visits.len(), count, held_bytes + labels.extra_bytes())?;
        Ok(Expanded { goals: &self.goals, is_flat: self.numbering.is_flat() })
    }

    fn check_memory(&self, held_bytes: usize) -> Result<(), Error> {
        self.context.check_memory(self.numbering.bytes().saturating_add(held_bytes))
    }

    fn has_estimate(&self) -> bool {
        self.estimate.is_some()
    }

    fn estimate(&self, node: u32) -> u64 {
        let Some(estimate) = self.estimate else { return 0 };
        let (cell, state) = self.numbering.resolve(node);
        estimate(self.numbering.extent.point(cell), state).min(COST_LIMIT)
    }
}
