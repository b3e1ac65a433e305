//! The one search for least costs, which the questions about ways and states all run.
//!
//! It knows only *nodes*, which are numbers for cells or states. A caller runs this loop, into
//! which the compiler inlines the puzzle's rule:
//!
//! ```text
//! while dijkstra.next_batch(tree, estimate) {
//!     let mut frontier = Frontier::new(tree);
//!     while let Some(node) = frontier.pop() {
//!         for each move from the node: frontier.relax(frontier.from, to, cost)
//!     }
//!     check the budget and the memory
//! }
//! ```

mod bfs;
mod cells;
mod dijkstra;
mod frontier;
mod graph;
mod label;
mod queue;
mod radix_heap;
mod trail;
mod tree;

pub use cells::{expand_cells, search_cells};
pub use dijkstra::Dijkstra;
pub use frontier::{Frontier, Visit};
pub use graph::{CellGraph, Verdict};
pub use radix_heap::RadixHeap;
pub use trail::BATCH;
pub use tree::{Keep, NODE_LIMIT, PathTree, Tie};
