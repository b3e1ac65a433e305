//! What a search knows of each node: its least cost so far, and the node before it.

/// The parent of a start. Every node's number is lower.
pub const NO_PARENT: u32 = u32::MAX >> 1;
/// The most that a best path may cost. With an estimate added, it still fits in a `u64`.
pub const COST_LIMIT: u64 = 1 << 62;
/// Stands for every cost past the limit. Such a path is followed like any other, since it matters
/// only if it turns out to be the best.
pub const TOO_COSTLY: u64 = COST_LIMIT + 1;
const UNREACHED: u64 = u64::MAX;

/// One node's cost and parent. They lie together, so that a search touches one cache line for both.
#[derive(Clone, Copy)]
pub struct Label {
    /// `u32::MAX` stands for a node that is unreached, or whose cost needs more bits.
    pub cost: u32,
    /// The parent, with a mark in the highest bit. A node is marked whenever it improves.
    link: u32,
}

impl Label {
    const MARK: u32 = !NO_PARENT;

    /// A label whose mark is set.
    #[inline]
    pub fn marked(cost: u32, parent: u32) -> Self {
        Self { cost, link: parent | Self::MARK }
    }

    #[inline]
    pub fn parent(self) -> u32 {
        self.link & !Self::MARK
    }

    #[inline]
    pub fn is_marked(self) -> bool {
        self.link & Self::MARK != 0
    }

    #[inline]
    pub fn unmark(&mut self) {
        self.link &= !Self::MARK;
    }
}

/// Which moves a search keeps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Keep {
    /// The last move of one best path to each node.
    #[default]
    OneBest,
    /// The last moves of all the best paths.
    AllBest,
    /// Every move, for which each is taken to cost nothing.
    All,
}

/// A move as the puzzle gave it, from a node. `total` is its cost plus that node's.
#[derive(Clone)]
pub struct Move<S> {
    pub from: u32,
    pub x: u32,
    pub y: u32,
    pub state: S,
    pub total: u64,
}

/// A move that, when it was found, gave a path as good as the best to its node.
#[derive(Clone, Copy)]
pub struct Tie {
    pub from: u32,
    pub to: u32,
    pub total: u64,
}

/// The label of every node, and what the moves so far have changed.
#[derive(Default)]
pub struct Labels {
    pub narrow: Vec<Label>,
    /// The costs past 32 bits, which few searches have.
    wide: Vec<u64>,
    /// The nodes that have got a better path, in order.
    pub improved: Vec<u32>,
    pub ties: Vec<Tie>,
    pub keep: Keep,
}

impl Labels {
    /// Labels for `node_count` nodes, with the `starts` improved to a cost of 0.
    pub fn new(node_count: usize, starts: &[Option<u32>], keep: Keep) -> Self {
        // A small table has room for more layers, so that it need not be copied.
        let narrow = Vec::with_capacity((4 * node_count).clamp(256, 1 << 20));
        let mut labels = Self { narrow, improved: Vec::with_capacity(256), ..Self::default() };
        labels.grow(node_count);
        starts.iter().flatten().for_each(|&start| labels.relax(NO_PARENT, start, 0));
        Self { keep, ..labels }
    }

    #[inline]
    pub fn grow(&mut self, node_count: usize) {
        if node_count > self.narrow.len() {
            self.narrow.resize(node_count, Label { cost: u32::MAX, link: u32::MAX });
        }
    }

    /// The cost of `node`, if it has been reached at no more than `limit`.
    #[inline]
    pub fn within(&self, node: u32, limit: u64) -> Option<u64> {
        Some(self.cost(node)).filter(|&cost| cost <= limit)
    }

    /// The cost of `node`, or `u64::MAX` if it is unreached.
    #[inline]
    pub fn cost(&self, node: u32) -> u64 {
        match self.narrow[node as usize].cost {
            u32::MAX => self.wide.get(node as usize).copied().unwrap_or(UNREACHED),
            cost => cost.into(),
        }
    }

    /// How many nodes have a path. It looks at them all.
    pub fn count_reached(&self) -> usize {
        let narrow = self.narrow.iter().filter(|label| label.cost != u32::MAX).count();
        narrow + self.wide.iter().filter(|&&cost| cost != UNREACHED).count()
    }

    /// Whether the best path to any node costs more than [`COST_LIMIT`].
    pub fn any_too_costly(&self) -> bool {
        (0..self.wide.len() as u32).any(|node| self.cost(node) == TOO_COSTLY)
    }

    /// The memory that is taken beside the narrow labels.
    #[inline]
    pub fn extra_bytes(&self) -> usize {
        let lists = size_of_val(&self.improved[..]) + size_of_val(&self.ties[..]);
        size_of_val(&self.wide[..]) + 2 * lists
    }

    /// Takes a path of cost `total` to the node `to`, if none is cheaper.
    pub fn relax(&mut self, from: u32, to: u32, total: u64) {
        let (known, total) = (self.cost(to), total.min(TOO_COSTLY));
        if total < known {
            if total >= u32::MAX.into() {
                self.wide.resize(self.narrow.len(), UNREACHED);
                self.wide[to as usize] = total;
            }
            self.narrow[to as usize] = Label::marked(total.try_into().unwrap_or(u32::MAX), from);
            self.improved.push(to);
        } else if total == known && self.keep != Keep::OneBest {
            self.ties.push(Tie { from, to, total });
        }
    }

    /// Whether a path of cost `total` to `node` is plainly of no interest.
    #[inline(always)]
    pub fn is_known_below(&self, node: u32, total: u64) -> bool {
        let known = self.narrow[node as usize].cost;
        u64::from(known) + u64::from(self.keep != Keep::OneBest) <= total && known != u32::MAX
    }

    /// Like [`relax`](Self::relax), where `to` is the first node that has no label yet.
    #[inline(always)]
    pub fn add(&mut self, from: u32, to: u32, total: u64) {
        if total < u32::MAX.into() {
            self.narrow.push(Label::marked(total as u32, from));
            self.improved.push(to);
        } else {
            std::hint::cold_path();
            self.grow(to as usize + 1);
            self.relax(from, to, total);
        }
    }

    /// Does what [`relax`](Self::relax) does for each of `moves`, and returns those that are left.
    /// It stops at a total past 32 bits, or where `node` does not know a move's node.
    #[inline(never)]
    pub fn relax_many<'a, S>(
        &mut self,
        mut moves: &'a [Move<S>],
        node: impl Fn(&Move<S>) -> Option<u32>,
    ) -> &'a [Move<S>] {
        let (labels, keep) = (&mut self.narrow[..], self.keep);
        while let [offer, rest @ ..] = moves
            && offer.total < u32::MAX.into()
            && let Some(to) = node(offer)
        {
            let (label, &Move { from, total, .. }) = (&mut labels[to as usize], offer);
            if (total as u32) < label.cost {
                *label = Label::marked(total as u32, from);
                self.improved.push(to);
            } else if keep != Keep::OneBest && total as u32 == label.cost {
                self.ties.push(Tie { from, to, total });
            }
            moves = rest;
        }
        moves
    }
}
