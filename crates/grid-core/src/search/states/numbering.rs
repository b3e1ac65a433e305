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
//! `Heading`. Where there are too many states for flat layers, the rest go through a hash map.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::labels::NO_PARENT;
use crate::grid::{Divisor, Extent};

/// What a search knows besides the cell: any type that is `Clone + Eq + Hash`.
pub trait State: Clone + Eq + Hash {}

impl<S: Clone + Eq + Hash> State for S {}

/// Layers are flat until there are this many, and they have [`FLAT_NODES`] nodes as well.
const FLAT_LAYERS: usize = 64;
const FLAT_NODES: usize = 1 << 22;
/// The bytes that a search keeps for every node, reached or not.
const NODE_BYTES: usize = 8;
/// The bytes of an entry in a hash map and in a list beside it, with their room to grow.
const ENTRY_BYTES: usize = 64;
const NODE_LIMIT: usize = NO_PARENT as usize;
const CACHE_SLOTS: usize = 512;

/// The numbers of all states and nodes that a search has met.
pub struct Numbering<S> {
    pub extent: Extent,
    cells: Divisor,
    slots: Box<Slots<S>>,
    states: Vec<S>,
    layers: HashMap<S, u32>,
    flat_layers: usize,
    flat_end: u32,
    /// The layer and cell of each node from `flat_end` on.
    sparse: Vec<(u32, u32)>,
    sparse_nodes: HashMap<(u32, u32), u32>,
    bytes: usize,
    memory: usize,
}

impl<S: State> Numbering<S> {
    pub fn new(extent: Extent, memory: usize) -> Self {
        let slots = vec![None; CACHE_SLOTS].into_boxed_slice();
        let cells = extent.cell_count();
        let flat_nodes = (memory / (2 * NODE_BYTES)).min(NODE_LIMIT / 2);
        Self {
            extent,
            cells: Divisor::new(cells),
            slots: slots.try_into().unwrap_or_else(|_| unreachable!("the length is right")),
            states: Vec::new(),
            layers: HashMap::default(),
            flat_layers: FLAT_LAYERS.max(FLAT_NODES / cells).min(flat_nodes / cells).max(1),
            flat_end: 0,
            sparse: Vec::new(),
            sparse_nodes: HashMap::default(),
            bytes: 0,
            memory,
        }
    }

    /// A quicker way to the nodes of most flat layers, once there is a first.
    #[inline(always)]
    pub fn cache(&self) -> LayerCache<'_, S> {
        LayerCache(&self.slots)
    }

    /// The node of `cell` and `state`, if they have one.
    pub fn find(&self, cell: u32, state: &S) -> Option<u32> {
        let layer = *self.layers.get(state)?;
        if (layer as usize) < self.flat_layers {
            Some(layer * self.cells.value() + cell)
        } else {
            self.sparse_nodes.get(&(layer, cell)).copied()
        }
    }

    /// The cell and the state of `node`.
    #[inline(always)]
    pub fn resolve(&self, node: u32) -> (u32, &S) {
        let (layer, cell) = match node.checked_sub(self.flat_end) {
            _ if size_of::<S>() == 0 => (0, node),
            None => self.cells.divide(node),
            Some(index) => self.sparse[index as usize],
        };
        (cell, &self.states[layer as usize])
    }

    pub fn node_count(&self) -> usize {
        self.flat_end as usize + self.sparse.len()
    }

    pub fn is_flat(&self) -> bool {
        self.sparse.is_empty()
    }

    /// The memory that the states and nodes so far take, with a search's arrays for them.
    pub fn bytes(&self) -> usize {
        if self.node_count() < NODE_LIMIT { self.bytes } else { usize::MAX }
    }

    /// The node of `cell` and `state`. It is meaningless once [`bytes`](Self::bytes) pass the limit.
    pub fn node(&mut self, cell: u32, state: &S) -> u32 {
        if self.bytes() > self.memory {
            return 0;
        }
        let layer =
            self.layers.get(state).copied().unwrap_or_else(|| self.add_layer(state.clone()));
        if (layer as usize) < self.flat_layers {
            return layer * self.cells.value() + cell;
        }
        let next = self.node_count() as u32;
        *self.sparse_nodes.entry((layer, cell)).or_insert_with(|| {
            self.sparse.push((layer, cell));
            self.bytes += NODE_BYTES + ENTRY_BYTES;
            next
        })
    }

    fn add_layer(&mut self, state: S) -> u32 {
        let (layer, hash) = (self.states.len(), CheapHasher::of(&state));
        // The bytes that a state hashes stand in for what it holds on the heap.
        self.bytes += ENTRY_BYTES + 4 * size_of::<S>() + 3 * hash.bytes;
        if layer < self.flat_layers {
            self.slots[hash.slot()].get_or_insert_with(|| (state.clone(), self.flat_end));
            self.flat_end += self.cells.value();
            self.bytes += NODE_BYTES * self.extent.cell_count();
        }
        self.layers.insert(state.clone(), layer as u32);
        self.states.push(state);
        layer as u32
    }
}

/// The states of flat layers with their first nodes, by a cheap hash. The first to come keeps a slot.
pub struct LayerCache<'a, S>(&'a Slots<S>);

type Slots<S> = [Option<(S, u32)>; CACHE_SLOTS];

impl<S: State> LayerCache<'_, S> {
    /// The node of `cell` and `state`, if the cache has the state.
    #[inline(always)]
    pub fn node(&self, cell: u32, state: &S) -> Option<u32> {
        // A state of no size has only one value, so its layer is the first.
        if size_of::<S>() == 0 {
            return Some(cell);
        }
        let (cached, first) = self.0[CheapHasher::of(state).slot()].as_ref()?;
        (cached == state).then(|| first.wrapping_add(cell))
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
