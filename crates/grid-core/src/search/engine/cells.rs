//! The inner loops for a graph whose nodes are the cells of a grid.

use std::hint::select_unpredictable;

use super::bfs::set_parent_if;
use super::dijkstra::Dijkstra;
use super::frontier::Frontier;
use super::graph::{CellGraph, Verdict};
use super::label::{self, MARK};
use super::tree::{Keep, PathTree};

/// The loop without branches takes only costs below this, and only from labels of at least four
/// times as much. The new label then always fits.
const COSTLY: u64 = 1 << 29;
/// The labels of a larger grid outgrow the processor's caches.
const CACHED_CELLS: usize = 1 << 16;

/// A whole search without limits; see [`expand_cells`].
pub fn search_cells<G: CellGraph, const HAS_PATHS: bool>(
    graph: G,
    tree: &mut PathTree,
    starts: &[u32],
    mut judge: impl FnMut(u32, u128) -> Verdict,
) {
    let keep = if HAS_PATHS { Keep::OneBest } else { Keep::Cost };
    tree.restart(graph.cell_count(), starts, keep, G::COUNTS_STEPS);
    let mut dijkstra = Dijkstra::default();
    while dijkstra.next_batch(tree, None) {
        expand_cells::<G, HAS_PATHS>(graph, tree, &mut judge);
    }
}

/// Expands a batch. `judge(cell, cost)` may hear of a cell again, at the same cost or a better one.
/// Without `HAS_PATHS`, the tree must have no use for parents.
pub fn expand_cells<G: CellGraph, const HAS_PATHS: bool>(
    graph: G,
    tree: &mut PathTree,
    mut judge: impl FnMut(u32, u128) -> Verdict,
) {
    if G::COUNTS_STEPS && tree.bfs.is_running {
        let bfs = &mut tree.bfs;
        if let Some(goal) = bfs.expand::<G, HAS_PATHS>(graph, &mut tree.parents, tree.end, judge) {
            (tree.best, tree.goals) = (Some(bfs.steps.into()), vec![goal]);
        }
        (tree.expanded, tree.moves) = (bfs.next, bfs.moves);
        return;
    }
    if !G::COUNTS_STEPS && tree.level.is_none() && !tree.keeps_ties() {
        expand_branchless::<G, HAS_PATHS>(graph, tree, &mut judge);
    }
    let mut frontier = Frontier::new(tree);
    while let Some(cell) = frontier.pop() {
        match judge(cell, frontier.tree.cost(cell).unwrap_or(0)) {
            Verdict::Goal => frontier.tree.arrive(cell),
            Verdict::DeadEnd => {}
            Verdict::GoOn => graph.steps_from(
                cell as usize,
                #[inline(always)]
                |to, step| {
                    if let Some(cost) = graph.cost(step).map(|cost| frontier.price(cost)) {
                        frontier.relax(frontier.from, to as u32, cost);
                    }
                },
            ),
        }
    }
}

/// Expands a batch from the queue, up to the first cell that needs more than its steps relaxed.
/// Which steps are better is hard to predict, so each is written, and only then counted.
#[inline(never)]
fn expand_branchless<G: CellGraph, const HAS_PATHS: bool>(
    graph: G,
    tree: &mut PathTree,
    mut judge: impl FnMut(u32, u128) -> Verdict,
) {
    let (labels, parents) = (&mut tree.labels[..graph.cell_count()], &mut tree.parents[..]);
    let (batch, free) = tree.trail.nodes.split_at_mut(tree.trail.listed);
    let (batch, least) = (&batch[tree.trail.next..], tree.least_label.max(4 * COSTLY as i64));
    if graph.cell_count() > CACHED_CELLS {
        batch.iter().for_each(|&cell| graph.prefetch_around(cell as usize, labels));
    }
    let (mut done, mut found, mut fits) = (0, 0, true);
    for &cell in batch {
        let label = labels[cell as usize] & !MARK;
        if i64::from(label) < least || judge(cell, label::cost(label).into()) != Verdict::GoOn {
            break;
        }
        graph.steps_from(
            cell as usize,
            #[inline(always)]
            |to, step| {
                tree.moves += usize::from(G::HAS_OWN_MOVES);
                let (cost, known) = (graph.cost(step), labels[to]);
                let Some(slot) = free.get_mut(found).filter(|_| cost < Some(COSTLY)) else {
                    return fits = false;
                };
                let offer = cost.map_or(0, |cost| label - 2 * cost as u32);
                labels[to] = select_unpredictable(offer > known, offer | MARK, known);
                *slot = to as u32;
                found += usize::from(offer > known);
                if HAS_PATHS {
                    set_parent_if(offer > known, parents, to, cell);
                }
            },
        );
        if !fits {
            break;
        }
        labels[cell as usize] = label;
        done += 1;
    }
    tree.trail.next += done;
    tree.trail.listed += found;
    tree.expanded += done;
}
