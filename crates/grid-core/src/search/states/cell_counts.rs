//! Counts the cells that each of many starts reaches.
//!
//! Starts are followed 64 at a time, as the bits of a word that flows from each strongly connected
//! component to its successors. Most of them usually run into one large component, the *hub*. The
//! cells that the hub reaches are therefore counted just once, for every start that reaches it.

use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::digraph::Digraph;
use super::graph::{NODE_WORK, NONE};
use crate::error::Error;
use crate::run::Context;

/// A bit for each of the starts that are followed together.
type StartSet = u64;

/// The cells to count in each component of a graph.
pub struct ComponentCells<'a> {
    graph: &'a Digraph,
    /// The cells of one vertex after another, and where each vertex's begin and end.
    cells: Vec<u32>,
    bounds: Vec<u32>,
}

impl<'a> ComponentCells<'a> {
    /// Keeps those `cells` for which `is_counted` holds.
    pub fn new(
        graph: &'a Digraph,
        cells: &[u32],
        bounds: &[u32],
        is_counted: impl Fn(u32) -> bool,
    ) -> Self {
        let (mut counted, mut before, mut length) =
            (vec![0; cells.len()], vec![0; cells.len() + 1], 0_u32);
        for (&cell, before_next) in cells.iter().zip(&mut before[1..]) {
            counted[length as usize] = cell;
            length += u32::from(is_counted(cell));
            *before_next = length;
        }
        counted.truncate(length as usize);
        let bounds = bounds.iter().map(|&bound| before[bound as usize]).collect();
        Self { graph, cells: counted, bounds }
    }

    /// For each of the vertices `starts`, the number of distinct cells that it reaches.
    pub fn count_per_start(
        &self,
        starts: &[Option<u32>],
        cell_count: usize,
        context: &Context,
    ) -> Result<Vec<usize>, Error> {
        let (hub, mut meter) = (self.hub(cell_count), context.meter(NODE_WORK));
        let mut flow = Flow::new(self.graph.component_count());
        let mut cell_sets: Vec<StartSet> = vec![0; cell_count];
        let (mut touched, mut sets) = (vec![0; self.cells.len().min(cell_count) + 1], Vec::new());
        let mut counts = vec![0; starts.len()];
        let together = StartSet::BITS as usize;
        for (starts, counts) in starts.chunks(together).zip(counts.chunks_mut(together)) {
            for (bit, start) in starts.iter().enumerate() {
                start.inspect(|&start| flow.add(self.graph.components[start as usize], 1 << bit));
            }
            let (mut touched_count, mut hub_set) = (0, 0);
            while let Some((component, set)) = flow.take_highest() {
                let successors = self.graph.component_successors.of(component);
                successors.iter().for_each(|&next| flow.add(next, set));
                let mut work = successors.len() as u64;
                hub_set = if component == hub.component { set } else { hub_set };
                if !(hub.reaches_component[component as usize] && set == hub_set) {
                    for cells in self.cells_of(component) {
                        touched_count +=
                            mark_cells(cells, set, &mut cell_sets, &mut touched[touched_count..]);
                        work += cells.len() as u64;
                    }
                }
                meter.spend(NODE_WORK + 4 * work)?;
            }
            let (cell_sets, is_hubs) =
                (&mut cell_sets[..cell_count], &hub.reaches_cell[..cell_count]);
            sets.extend(touched[..touched_count].iter().map(move |&cell| {
                let counted_by_hub = select_unpredictable(is_hubs[cell as usize], hub_set, 0);
                std::mem::take(&mut cell_sets[cell as usize]) & !counted_by_hub
            }));
            count_bits(&mut sets, counts);
            add_to_each(hub_set, hub.cell_count, counts);
        }
        Ok(counts)
    }

    #[inline(always)]
    fn cells_of(&self, component: u32) -> impl Iterator<Item = &[u32]> {
        self.graph
            .members
            .of(component)
            .iter()
            .map(|&vertex| {
                let (start, end) = (self.bounds[vertex as usize], self.bounds[vertex as usize + 1]);
                &self.cells[start as usize..end as usize]
            })
            .filter(|cells| !cells.is_empty())
    }

    fn hub(&self, cell_count: usize) -> Hub {
        let mut hub = Hub {
            component: self.graph.largest,
            reaches_component: vec![false; self.graph.component_count()],
            reaches_cell: vec![false; cell_count],
            cell_count: 0,
        };
        let mut stack = Vec::from_iter(Some(hub.component).filter(|&component| component != NONE));
        while let Some(component) = stack.pop() {
            if !std::mem::replace(&mut hub.reaches_component[component as usize], true) {
                stack.extend(self.graph.component_successors.of(component));
                self.cells_of(component)
                    .flatten()
                    .for_each(|&cell| hub.reaches_cell[cell as usize] = true);
            }
        }
        hub.cell_count =
            hub.reaches_cell.iter().map(|&is_reached| u32::from(is_reached)).sum::<u32>() as usize;
        hub
    }
}

/// The largest component, and what it reaches.
struct Hub {
    component: u32,
    reaches_component: Vec<bool>,
    reaches_cell: Vec<bool>,
    cell_count: usize,
}

/// The components at which starts have arrived. Edges lead to lower components, so when the highest
/// is taken, all its starts have arrived.
struct Flow {
    sets: Vec<StartSet>,
    /// A bit for each component that waits, and the indices of the words that have any.
    words: Vec<u64>,
    filled_words: BinaryHeap<u32>,
}

impl Flow {
    fn new(component_count: usize) -> Self {
        let words = vec![0; component_count.div_ceil(64)];
        Self { sets: vec![0; component_count], words, filled_words: BinaryHeap::new() }
    }

    #[inline(always)]
    fn add(&mut self, component: u32, set: StartSet) {
        self.sets[component as usize] |= set;
        let word = &mut self.words[component as usize / 64];
        if *word == 0 {
            self.filled_words.push(component / 64);
        }
        *word |= 1 << (component % 64);
    }

    #[inline(always)]
    fn take_highest(&mut self) -> Option<(u32, StartSet)> {
        let index = *self.filled_words.peek()?;
        let word = &mut self.words[index as usize];
        let component = 64 * index + word.ilog2();
        *word ^= 1 << (component % 64);
        if *word == 0 {
            self.filled_words.pop();
        }
        Some((component, std::mem::take(&mut self.sets[component as usize])))
    }
}

/// Adds `set` to that of each of `cells`. Those that had none are listed in `touched`, and counted.
#[inline(never)]
fn mark_cells(
    cells: &[u32],
    set: StartSet,
    cell_sets: &mut [StartSet],
    touched: &mut [u32],
) -> usize {
    let mut count = 0;
    for &cell in cells {
        touched[count] = cell;
        count += usize::from(cell_sets[cell as usize] == 0);
        cell_sets[cell as usize] |= set;
    }
    count
}

/// Adds to each of `counts` the number of `sets` that have its bit, and empties `sets`.
///
/// Each round adds the sets up bit by bit, two at a time (a carry-save adder). The sum is one
/// binary digit of every count, and the carries are the next round's sets.
fn count_bits(sets: &mut Vec<StartSet>, counts: &mut [usize]) {
    let mut weight = 1;
    while !sets.is_empty() {
        let pairs = sets.len() / 2;
        let (low, high) = sets.split_at_mut(pairs);
        let mut sum = high.get(pairs).copied().unwrap_or(0);
        for (a, &b) in low.iter_mut().zip(&*high) {
            let either = *a ^ b;
            (*a, sum) = (*a & b | sum & either, sum ^ either);
        }
        sets.truncate(pairs);
        add_to_each(sum, weight, counts);
        weight *= 2;
    }
}

fn add_to_each(mut set: StartSet, amount: usize, counts: &mut [usize]) {
    while set != 0 {
        counts[set.trailing_zeros() as usize] += amount;
        set &= set - 1;
    }
}
