//! The nodes and leaves of a quadtree, each held once, and their garbage collection.

use super::interner::{Id, Interned, Interner, mix};
use crate::life::kernels::block::{Block, Leaf};

/// A square of level `n` is 2^n cells wide. At this level an id names a leaf, and above it a node.
/// At every level, id 0 is the empty square.
pub(super) const LEAF_LEVEL: u8 = 5;
pub(super) const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;

/// A square that is larger than a leaf, with the last future that was worked out for it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The ids of the four quarters, in reading order.
    pub quarters: [Id; 4],
    pub level: u8,
    /// `future` is the middle half of this square, 2^`leap` generations on.
    pub leap: Option<u8>,
    pub future: Id,
}

impl Interned for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.quarters.map(u64::from);
        mix(a | b << 32, c | d << 32)
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.quarters == other.quarters && self.level == other.level
    }
}

impl Interned for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut sum = 0_u64;
        for (index, rows) in self.0.iter().enumerate() {
            let [a, b, c, d] = rows.map(u64::from);
            let salt = (index as u64 + 1).wrapping_mul(0xA076_1D64_78BD_642F);
            sum = sum.wrapping_add(mix((a | b << 32) ^ salt, (c | d << 32) ^ salt.rotate_left(29)));
        }
        sum
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let rows = self.0.as_flattened().iter().zip(other.0.as_flattened());
        rows.fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
    }
}

/// All the squares of a tree. Equal squares have one id, so comparing two is comparing their ids.
#[derive(Clone)]
pub(super) struct NodeStore {
    nodes: Interner<Node>,
    leaves: Interner<Leaf>,
}

impl NodeStore {
    #[inline]
    pub fn new() -> Self {
        let empty = Node { quarters: [0; 4], level: 0, leap: None, future: 0 };
        Self { nodes: Interner::new(empty), leaves: Interner::new(Leaf::EMPTY) }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    pub fn node_count(&self) -> usize {
        self.nodes.items.len()
    }

    #[inline(always)]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes.items[id as usize]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.node(id).quarters
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.items[id as usize]
    }

    #[inline(always)]
    pub fn leaves(&self, [a, b, c, d]: [Id; 4]) -> [&Leaf; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    #[inline(always)]
    pub fn remember(&mut self, id: Id, leap: u8, future: Id) {
        let node = &mut self.nodes.items[id as usize];
        (node.leap, node.future) = (Some(leap), future);
    }

    /// The square of `level` with these quarters.
    #[inline(always)]
    pub fn join(&mut self, level: u8, quarters: [Id; 4]) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        self.nodes.intern(&Node { quarters, level, leap: None, future: 0 })
    }

    /// Several joins at once, which is faster than one by one.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, level: u8, squares: [[Id; 4]; N]) -> [Id; N] {
        let nodes = squares.map(|quarters| Node { quarters, level, leap: None, future: 0 });
        self.nodes.intern_all(nodes, |node| node.quarters == [0; 4])
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is(&Leaf::EMPTY) { 0 } else { self.leaves.intern(leaf) }
    }

    #[inline]
    pub fn add_block(&mut self, block: &Block) -> Id {
        let corners = [(0, 0), (32, 0), (0, 32), (32, 32)];
        let quarters = corners.map(|(x, y)| self.add_leaf(&block.leaf(x, y)));
        self.join(BLOCK_LEVEL, quarters)
    }

    #[inline]
    pub fn block(&self, id: Id) -> Block {
        let leaves = self.leaves(self.quarters(id));
        crate::bits::dispatch!(simd => Block::join(simd, leaves))
    }

    /// The square of `level` at the middle of four such squares.
    #[inline(always)]
    pub fn middle(&mut self, level: u8, [nw, ne, sw, se]: [Id; 4]) -> Id {
        if level == LEAF_LEVEL {
            let middle = Leaf::middle(self.leaves([nw, ne, sw, se]));
            return self.add_leaf(&middle);
        }
        let inner = [
            self.quarters(nw)[3],
            self.quarters(ne)[2],
            self.quarters(sw)[1],
            self.quarters(se)[0],
        ];
        self.join(level, inner)
    }

    /// Drops all that the `roots` do not lead to, and renumbers them. With `keep_futures`, a
    /// node's future counts as part of it.
    #[inline]
    pub fn collect(&mut self, roots: &mut [Id], keep_futures: bool) {
        let mut nodes: Vec<Id> = vec![0; self.nodes.items.len()];
        let mut leaves: Vec<Id> = vec![0; self.leaves.items.len()];
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if id == 0 || std::mem::replace(&mut nodes[id as usize], 1) == 1 {
                continue;
            }
            let node = &mut self.nodes.items[id as usize];
            if !keep_futures {
                (node.leap, node.future) = (None, 0);
            }
            let parts = node.quarters.into_iter().chain([node.future]).filter(|&part| part != 0);
            match node.level {
                BLOCK_LEVEL => parts.for_each(|leaf| leaves[leaf as usize] = 1),
                _ => pending.extend(parts),
            }
        }

        self.nodes.compact(&mut nodes);
        self.leaves.compact(&mut leaves);
        for node in &mut self.nodes.items {
            let renumbered = if node.level == BLOCK_LEVEL { &leaves } else { &nodes };
            node.quarters = node.quarters.map(|id| renumbered[id as usize]);
            node.future = renumbered[node.future as usize];
        }
        roots.iter_mut().for_each(|root| *root = nodes[*root as usize]);
        self.nodes.rebuild();
        self.leaves.rebuild();
    }
}
