//! Bfs-first search, for steps that all count 1.

use super::graph::CellGraph;
use super::visitors::{Arrival, Visitor};

/// The buffers of a breadth-first search. They are kept for the next search, which then takes time only for the cells
/// that it reaches, however large the grid is.
#[derive(Default)]
pub struct Bfs {
    seen: Vec<bool>,
    /// The first `reached` are the cells that have been seen, nearest first.
    queue: Vec<u32>,
    reached: usize,
}

impl Bfs {
    /// Takes every step that is allowed as costing 1.
    #[inline(never)]
    pub fn search(
        &mut self,
        graph: impl CellGraph,
        starts: &[u32],
        visitor: &mut impl Visitor,
    ) -> Option<Arrival> {
        self.begin(graph.cell_count(), starts);
        let seen = &mut self.seen[..graph.cell_count()];
        let queue = &mut self.queue[..graph.cell_count()];
        let (mut next, mut end) = (0, self.reached);
        let (mut steps, mut farther) = (0_u64, end);
        let mut arrival = None;
        while next < end {
            if next == farther {
                (steps, farther) = (steps + 1, end);
            }
            let cell = queue[next] as usize;
            next += 1;
            if visitor.settle(cell, steps.into()) {
                arrival = Some((cell, steps.into()));
                break;
            }
            graph.steps_from(
                cell,
                #[inline(always)]
                |to, cost| {
                    if !seen[to] && cost.is_some() {
                        seen[to] = true;
                        queue[end] = to as u32;
                        end += 1;
                        visitor.relax(cell, to);
                    }
                },
            );
        }
        self.reached = end;
        arrival
    }

    /// The cells that the last search saw, nearest first.
    pub fn reached(&self) -> &[u32] {
        &self.queue[..self.reached]
    }

    fn begin(&mut self, cell_count: usize, starts: &[u32]) {
        if self.seen.is_empty() {
            (self.seen, self.queue) = (vec![false; cell_count], vec![0; cell_count]);
        }
        for &cell in &self.queue[..std::mem::take(&mut self.reached)] {
            self.seen[cell as usize] = false;
        }
        for &start in starts {
            if !std::mem::replace(&mut self.seen[start as usize], true) {
                self.queue[self.reached] = start;
                self.reached += 1;
            }
        }
    }
}
