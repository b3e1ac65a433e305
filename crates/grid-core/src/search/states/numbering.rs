//! Numbers each pair of a cell and a state, so that a search can keep its data in flat arrays.
//!
//! Each distinct state is a *layer*, numbered as it first appears. The first layers are *flat*:
//! they get a node for every cell, whether or not it is ever reached.
//!
//! ```text
//! nodes:  │ layer 0: every cell │ layer 1: every cell │ … │ one node for each later pair │
//!         0                     cells                     flat_end
//! ```
//!
//! That needs nothing of a state's type but `Hash + Eq`, so a puzzle's own enum is as quick as a
//! `Heading`. Where there are too many states for flat layers, the rest go through a hash table.
//! A search without a grid has one cell, so each of its layers is a node.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use super::index_set::{IndexSet, Vacancy, hash};
use crate::grid::{Divisor, Extent};
use crate::search::engine::NODE_LIMIT;

/// What a search knows besides the cell: any type that is `Clone + Eq + Hash`.
pub trait State: Clone + Eq + Hash {}

impl<S: Clone + Eq + Hash> State for S {}

/// Layers are flat until there are this many, and they have [`FLAT_NODES`] nodes as well.
const FLAT_LAYERS: usize = 64;
const FLAT_NODES: usize = 1 << 22;
/// The bytes that a search keeps for every node, reached or not.
const NODE_BYTES: usize = 8;
/// The bytes of an entry in an [`IndexSet`] beside the value, with its room to grow.
const ENTRY_BYTES: usize = 64;
const CACHE_SLOTS: usize = 512;

/// The numbers of all states and nodes that a search has met.
pub struct Numbering<S> {
    pub extent: Extent,
    cells: Divisor,
    /// The states of flat layers with their first nodes, by a cheap hash. The first keeps a slot.
    cache: Vec<Option<(S, u32)>>,
    pub layers: IndexSet<S>,
    flat_layers: usize,
    flat_end: u32,
    /// The layer and cell of each node from `flat_end` on.
    sparse: Option<IndexSet<(u32, u32)>>,
    bytes: usize,
    memory: usize,
}

impl<S: State> Numbering<S> {
    pub fn new(extent: Extent, memory: usize) -> Self {
        let cells = extent.cell_count();
        let flat_nodes = (memory / (2 * NODE_BYTES)).min(NODE_LIMIT / 2);
        let flat_layers = FLAT_LAYERS.max(FLAT_NODES / cells).min(flat_nodes / cells).max(1);
        Self {
            extent,
            cells: Divisor::new(cells),
            cache: vec![None; if cells == 1 { 0 } else { CACHE_SLOTS }],
            layers: IndexSet::new(),
            flat_layers: if cells == 1 { NODE_LIMIT } else { flat_layers },
            flat_end: if cells == 1 { NODE_LIMIT as u32 } else { 0 },
            sparse: None,
            bytes: 0,
            // Every node beyond the flat ones counts this much, so they never run out of numbers.
            memory: memory.min((NODE_LIMIT / 4).saturating_mul(NODE_BYTES + ENTRY_BYTES)),
        }
    }

    /// The node of `cell` and `state`. It is meaningless once [`bytes`](Self::bytes) pass the limit.
    #[inline(always)]
    pub fn node(&mut self, cell: u32, state: &S) -> u32 {
        // A state of no size has only one value, so its layer is the first.
        if size_of::<S>() == 0 {
            return cell;
        }
        match self.cache.get(CheapHasher::of(state).slot()) {
            Some(Some((cached, first))) if cached == state => first.wrapping_add(cell),
            _ => self.look_up(cell, state),
        }
    }

    /// The node of `cell` and `state`, if they have one.
    pub fn find(&self, cell: u32, state: &S) -> Option<u32> {
        let layer = self.layers.find(hash(state), state).ok()?;
        if (layer as usize) < self.flat_layers {
            return Some(layer * self.cells.value() + cell);
        }
        let sparse = self.sparse.as_ref()?;
        Some(self.flat_end + sparse.find(hash(&(layer, cell)), &(layer, cell)).ok()?)
    }

    /// The cell and the state of `node`.
    #[inline(always)]
    pub fn resolve(&self, node: u32) -> (u32, &S) {
        let (layer, cell) = match node.checked_sub(self.flat_end) {
            _ if size_of::<S>() == 0 => (0, node),
            None => self.cells.divide(node),
            Some(index) => {
                self.sparse.as_ref().expect("a node past the flat ones is sparse").values
                    [index as usize]
            }
        };
        (cell, &self.layers.values[layer as usize])
    }

    /// Replaces each of `nodes` by its cell.
    pub fn replace_by_cells(&self, nodes: &mut [u32]) {
        match (&self.sparse, self.cells) {
            (None, cells) => nodes.iter_mut().for_each(|node| *node = cells.divide(*node).1),
            _ => nodes.iter_mut().for_each(|node| *node = self.resolve(*node).0),
        }
    }

    pub fn node_count(&self) -> usize {
        let flat = self.layers.values.len().min(self.flat_layers) * self.cells.value() as usize;
        flat + self.sparse.as_ref().map_or(0, |sparse| sparse.values.len())
    }

    /// Whether all nodes so far lie in the flat layers of a grid, and so are bounded.
    pub fn is_flat(&self) -> bool {
        self.sparse.is_none() && self.cells.value() > 1
    }

    /// The memory that the states and nodes so far take, with a search's arrays for them.
    pub fn bytes(&self) -> usize {
        if self.is_full() { usize::MAX } else { self.bytes }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.bytes > self.memory
    }

    /// [`node`](Self::node), for a state that is not in the cache.
    #[inline(never)]
    pub fn look_up(&mut self, cell: u32, state: &S) -> u32 {
        if self.is_full() {
            return 0;
        }
        let layer = self.layers.find(hash(state), state).unwrap_or_else(|free| {
            if !self.cache.is_empty() && self.layers.values.len() < self.flat_layers {
                let cached = &mut self.cache[CheapHasher::of(&state).slot()];
                cached.get_or_insert_with(|| (state.clone(), self.flat_end));
                self.flat_end += self.cells.value();
                self.bytes += NODE_BYTES * self.cells.value() as usize;
            }
            self.add_layer(free, state.clone())
        });
        if (layer as usize) < self.flat_layers {
            return layer * self.cells.value() + cell;
        }
        let (sparse, pair) = (self.sparse.get_or_insert_with(IndexSet::new), (layer, cell));
        let index = sparse.find(hash(&pair), &pair).unwrap_or_else(|free| {
            self.bytes += NODE_BYTES + ENTRY_BYTES;
            sparse.insert(free, pair)
        });
        self.flat_end + index
    }

    /// Gives the next layer to a `state` that `layers` has just missed.
    #[inline(always)]
    pub fn add_layer(&mut self, free: Vacancy, state: S) -> u32 {
        // The bytes that a state hashes stand in for what it holds on the heap.
        let heap =
            if needs_drop::<S>() { ENTRY_BYTES + 2 * CheapHasher::of(&state).bytes } else { 0 };
        self.bytes += NODE_BYTES + ENTRY_BYTES + 3 * size_of::<S>() + heap;
        self.layers.insert(free, state)
    }
}

/// A hash that costs nothing for one small number, and keeps small tuples apart.
#[derive(Default)]
struct CheapHasher {
    hash: u64,
    bytes: usize,
}

impl CheapHasher {
    #[inline(always)]
    fn of(state: &impl Hash) -> Self {
        let mut hasher = Self::default();
        state.hash(&mut hasher);
        hasher
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        self.hash as usize % CACHE_SLOTS
    }
}

impl Hasher for CheapHasher {
    /// Every integer comes here with a constant length, so the loop is compiled away.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.hash = self.hash.wrapping_mul(37).wrapping_add(u64::from_ne_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}
