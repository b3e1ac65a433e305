//! Breadth-first search, for steps that all count 1.

use super::graph::CellGraph;
use super::visitors::{Arrival, Visitor};

/// The buffers of a breadth-first search. They are kept for the next search, which then takes time
/// only for the cells that it reaches, however large the grid is.
#[derive(Default)]
pub struct Bfs {
    seen: Vec<bool>,
    /// The first `reached` are the cells that have been seen, nearest first.
    queue: Vec<u32>,
    reached: usize,
}

/// Where a level begins in the queue, and how many steps its cells are from the starts.
#[derive(Default)]
struct Frontier {
    first: usize,
    steps: u64,
}

impl Bfs {
    /// Takes every step that is allowed as costing 1.
    pub fn search(
        &mut self,
        graph: impl CellGraph,
        starts: &[u32],
        visitor: &mut impl Visitor,
    ) -> Option<Arrival> {
        self.begin(graph.cell_count(), starts);
        let mut frontier = Frontier::default();
        self.spread::<false>(graph, &mut frontier, visitor)
            .or_else(|| self.spread::<true>(graph, &mut frontier, visitor))
    }

    /// Searches level by level. Over open ground, the processor foresees which neighbours are new,
    /// and branches are quickest. So the search starts with them, and stops early if it meets many
    /// walls. It then goes on as `BRANCHLESS`, which tries every step and keeps those that count.
    #[inline(never)]
    fn spread<const BRANCHLESS: bool>(
        &mut self,
        graph: impl CellGraph,
        frontier: &mut Frontier,
        visitor: &mut impl Visitor,
    ) -> Option<Arrival> {
        let seen = &mut self.seen[..graph.cell_count()];
        let queue = &mut self.queue[..=graph.cell_count()];
        let (mut next, mut level_end, mut end) = (frontier.first, self.reached, self.reached);
        let (starts, mut refused, mut arrival) = (end, 0, None);
        loop {
            if next == level_end {
                (frontier.first, frontier.steps, level_end) = (next, frontier.steps + 1, end);
                if next == end || refused > 64 + starts + next / 2 {
                    break;
                }
            }
            let cell = queue[next] as usize;
            next += 1;
            if visitor.settle(cell, frontier.steps.into()) {
                arrival = Some((cell, frontier.steps.into()));
                break;
            }
            if visitor.ends_ways(cell) {
                continue;
            }
            graph.steps_from(
                cell,
                #[inline(always)]
                |to, step| {
                    if BRANCHLESS {
                        let (was_seen, is_allowed) = (seen[to], graph.cost(step).is_some());
                        (seen[to], queue[end]) = (was_seen | is_allowed, to as u32);
                        end = end + usize::from(was_seen | is_allowed) - usize::from(was_seen);
                        visitor.relax(cell, to, is_allowed & !was_seen);
                    } else if !seen[to] {
                        if graph.cost(step).is_some() {
                            (seen[to], queue[end]) = (true, to as u32);
                            end += 1;
                            visitor.relax(cell, to, true);
                        } else {
                            refused += 1;
                        }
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
            (self.seen, self.queue) = (vec![false; cell_count], vec![0; cell_count + 1]);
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
