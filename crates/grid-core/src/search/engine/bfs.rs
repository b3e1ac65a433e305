//! Breadth-first search over cells, where every step is known to cost 1.
//!
//! A cell's place in the queue then tells its cost, and a flag can stand in for its label. That is
//! about twice as fast as the general loop.

use std::hint::select_unpredictable;

use super::graph::{CellGraph, Verdict};
use super::trail::BATCH;

/// The buffers of a breadth-first search, and how far it has come.
#[derive(Default)]
pub struct Bfs {
    pub is_running: bool,
    seen: Vec<bool>,
    /// The first `listed` are the cells that have been seen, nearest first.
    queue: Vec<u32>,
    listed: usize,
    /// The cells before this one have been expanded. It begins a level that is `steps` away.
    pub next: usize,
    pub steps: u32,
    /// How many steps have been tried, if the graph has moves of its own, and how many were refused.
    pub moves: usize,
    refused: usize,
    has_met_walls: bool,
}

impl Bfs {
    /// Begins a search, in time that goes by the cells which the last one reached.
    pub fn restart(&mut self, cell_count: usize, starts: &[u32]) {
        let (mut seen, mut queue) =
            (std::mem::take(&mut self.seen), std::mem::take(&mut self.queue));
        if seen.is_empty() {
            (seen, queue) = (vec![false; cell_count], vec![0; cell_count + 1]);
        }
        queue[..self.listed].iter().for_each(|&cell| seen[cell as usize] = false);
        let mut listed = 0;
        for &start in starts {
            queue[listed] = start;
            listed += usize::from(!std::mem::replace(&mut seen[start as usize], true));
        }
        *self = Self { is_running: listed > 0, seen, queue, listed, ..Self::default() };
    }

    /// The cells that have been seen, nearest first.
    pub fn reached(&self) -> &[u32] {
        &self.queue[..self.listed]
    }

    /// Expands some levels before the one at `end` steps, and gives the goal if it meets one.
    pub fn expand<G: CellGraph, const HAS_PATHS: bool>(
        &mut self,
        graph: G,
        parents: &mut [u32],
        end: u128,
        judge: impl FnMut(u32, u128) -> Verdict,
    ) -> Option<u32> {
        let end = end.try_into().unwrap_or(u32::MAX);
        let goal = match self.has_met_walls {
            true => self.spread::<G, HAS_PATHS, true>(graph, parents, end, judge),
            false => self.spread::<G, HAS_PATHS, false>(graph, parents, end, judge),
        };
        self.has_met_walls |= self.refused > 32 + self.next / 3;
        self.is_running = goal.is_none() && self.next < self.listed && self.steps < end;
        goal
    }

    /// Over open ground, the processor foresees which neighbours are new, and branches are quickest.
    /// Among walls, the loop is `BRANCHLESS`: it writes every step, and keeps those that count.
    #[inline(never)]
    fn spread<G: CellGraph, const HAS_PATHS: bool, const BRANCHLESS: bool>(
        &mut self,
        graph: G,
        parents: &mut [u32],
        end: u32,
        mut judge: impl FnMut(u32, u128) -> Verdict,
    ) -> Option<u32> {
        let seen = &mut self.seen[..graph.cell_count()];
        let queue = &mut self.queue[..=graph.cell_count()];
        let (mut next, mut listed, mut level_end) = (self.next, self.listed, self.listed);
        let stop = next + (2 * next).clamp(BATCH / 2, 16 * BATCH);
        let goal = loop {
            if next == level_end {
                (self.steps, level_end) = (self.steps + 1, listed);
                if next == listed || next >= stop || self.steps >= end {
                    break None;
                }
            }
            let cell = queue[next];
            next += 1;
            match judge(cell, self.steps.into()) {
                Verdict::GoOn => {}
                Verdict::DeadEnd => continue,
                Verdict::Goal => break Some(cell),
            }
            graph.steps_from(
                cell as usize,
                #[inline(always)]
                |to, step| {
                    self.moves += usize::from(G::HAS_OWN_MOVES);
                    let was_seen = seen[to];
                    if !BRANCHLESS && was_seen {
                        return;
                    }
                    let is_seen = was_seen | graph.cost(step).is_some();
                    if !BRANCHLESS && !is_seen {
                        return self.refused += 1;
                    }
                    (seen[to], queue[listed]) = (is_seen, to as u32);
                    listed = listed + usize::from(is_seen) - usize::from(was_seen);
                    if HAS_PATHS {
                        set_parent_if(is_seen != was_seen, parents, to, cell);
                    }
                },
            );
        };
        (self.next, self.listed) = (next, listed);
        goal
    }
}

/// Writes to the spare last entry of `parents` unless the move `is_better`, which takes no branch.
#[inline(always)]
pub fn set_parent_if(is_better: bool, parents: &mut [u32], node: usize, parent: u32) {
    if let Some(spare) = parents.len().checked_sub(1) {
        parents[select_unpredictable(is_better, node, spare)] = parent;
    }
}
