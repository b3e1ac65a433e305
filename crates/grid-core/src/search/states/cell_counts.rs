//! Counts the cells that each of many starts reaches.
//!
//! Starts are followed 64 at a time, as the bits of a word that flows from each strongly connected
//! component to its successors. Most of them usually run into one large component, the *hub*. The
//! cells that the hub reaches are therefore counted just once, for every start that reaches it.

use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::digraph::{Digraph, Lists};
use super::limits::NODE_WORK;
use crate::error::Error;
use crate::run::Context;

/// A bit for each of the starts that are followed together.
type StartSet = u64;

/// The cells to count in each component of a graph.
pub struct ComponentCells<'a> {
    graph: &'a Digraph,
    /// Each component's cells, except for the hub's.
    cells: Lists,
    /// Whether the hub reaches each component, and each cell that counts.
    hub_components: Vec<bool>,
    hub_cells: Vec<bool>,
}

impl<'a> ComponentCells<'a> {
    /// From the vertex and the cell of each node. It keeps the cells for which `is_counted` holds.
    pub fn new(
        graph: &'a Digraph,
        vertices: &[u32],
        cells: &[u32],
        cell_count: usize,
        is_counted: impl Fn(u32) -> bool,
    ) -> Self {
        let (mut hub_components, mut hub_cells) =
            (vec![false; graph.component_count()], vec![false; cell_count]);
        // Edges lead to lower components.
        for component in (0..graph.component_count() as u32).rev() {
            if component == graph.largest || hub_components[component as usize] {
                hub_components[component as usize] = true;
                let successors = graph.component_successors.of(component);
                successors.iter().for_each(|&next| hub_components[next as usize] = true);
            }
        }
        let (mut counted, mut length) = (vec![(0, 0); cells.len()], 0);
        for (&vertex, &cell) in vertices.iter().zip(cells) {
            let (component, is_counted) = (graph.components[vertex as usize], is_counted(cell));
            hub_cells[cell as usize] |= is_counted & hub_components[component as usize];
            counted[length] = (component, cell);
            length += usize::from(is_counted & (component != graph.largest));
        }
        let cells = Lists::new(graph.component_count(), &counted[..length]);
        Self { graph, cells, hub_components, hub_cells }
    }

    /// For each of the vertices `starts`, the number of distinct cells that it reaches.
    pub fn count_per_start(
        &self,
        starts: &[Option<u32>],
        context: &Context,
    ) -> Result<Vec<usize>, Error> {
        let (cell_count, mut meter) = (self.hub_cells.len(), context.meter(NODE_WORK));
        let hub_count = self.hub_cells.iter().map(|&is_hubs| u32::from(is_hubs)).sum::<u32>();
        let mut flow = Flow::new(self.graph.component_count());
        let mut cell_sets: Vec<StartSet> = vec![0; cell_count];
        let (mut touched, mut sets) = (vec![0; cell_count + 1], Vec::new());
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
                hub_set = if component == self.graph.largest { set } else { hub_set };
                if !(self.hub_components[component as usize] && set == hub_set) {
                    let (cells, free) = (self.cells.of(component), &mut touched[touched_count..]);
                    touched_count += mark_cells(cells, set, &mut cell_sets, free);
                    work += cells.len() as u64;
                }
                meter.spend(NODE_WORK + 4 * work)?;
            }
            let (cell_sets, is_hubs) =
                (&mut cell_sets[..cell_count], &self.hub_cells[..cell_count]);
            sets.extend(touched[..touched_count].iter().map(move |&cell| {
                let counted_by_hub = select_unpredictable(is_hubs[cell as usize], hub_set, 0);
                std::mem::take(&mut cell_sets[cell as usize]) & !counted_by_hub
            }));
            count_bits(&mut sets, counts);
            add_to_each(hub_set, hub_count as usize, counts);
        }
        Ok(counts)
    }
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
