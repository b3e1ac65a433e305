//! The sink for the moves of a search without a grid, and the loop that calls its rule.
//!
//! Such a search spends its time on look-ups. So it tests for a goal as soon as it finds a state,
//! and then looks up no move that leads farther. Once the states outgrow the caches, a few moves
//! wait until their slots have been fetched.

use super::index_set::hash;
use super::numbering::{Numbering, State};
use super::target::Target;
use crate::geometry::Point;
use crate::search::engine::{BATCH, Frontier, Keep, PathTree, Visit};

/// Takes the moves from one state; see [`search::states`](crate::search::states()).
pub struct Successors<'a, S> {
    frontier: Frontier<'a>,
    numbering: &'a mut Numbering<S>,
    target: &'a Target<'a, S>,
    /// The moves whose look-ups wait for memory together, if any have to.
    waiting: Option<&'a mut Vec<Move<S>>>,
}

/// Where a move comes from, its state with that one's hash, and its cost.
type Move<S> = (Visit, S, u32, u64);

impl<S: State> Successors<'_, S> {
    /// Allows a move to `state`. `cost` is as for [`Moves::to`](crate::Moves::to).
    #[inline(always)]
    pub fn to(&mut self, state: S, cost: impl TryInto<u64>) {
        let cost = self.frontier.price(cost);
        if self.frontier.is_too_far(cost) {
            return;
        }
        let (from, hash) = (self.frontier.from, hash(&state));
        match &mut self.waiting {
            Some(waiting) if waiting.len() < waiting.capacity() => {
                self.numbering.layers.prefetch(hash);
                waiting.push((from, state, hash, cost));
            }
            _ => self.relax((from, state, hash, cost)),
        }
    }

    #[inline(always)]
    fn relax(&mut self, (from, state, hash, cost): Move<S>) {
        let to = match self.numbering.layers.find(hash, &state) {
            Ok(to) => to,
            Err(_) if self.numbering.is_full() => return,
            Err(free) => self.numbering.add_layer(free, state),
        };
        if self.frontier.relax(from, to, cost) && self.target.hash.is_none_or(|goal| goal == hash) {
            self.test(to);
        }
    }

    /// Ends paths at `node` if it is a goal, and returns whether it is.
    #[inline(always)]
    fn test(&mut self, node: u32) -> bool {
        let state = &self.numbering.layers.values[node as usize];
        let is_goal = self.target.test.as_ref().is_some_and(|test| test(Point::ORIGIN, state));
        if is_goal {
            self.frontier.tree.arrive(node);
        }
        is_goal
    }
}

/// Expands a batch. It is the one place that calls `rule`, so the compiler inlines that.
#[inline(always)]
pub fn expand<S: State>(
    rule: &mut impl FnMut(&S, &mut Successors<S>),
    numbering: &mut Numbering<S>,
    tree: &mut PathTree,
    target: &Target<S>,
) {
    // The rule reads a copy, since the states move as it adds more. One buffer serves for all.
    let mut current = numbering.layers.values[0].clone();
    // A node may improve while its moves wait, and its ties would then be counted twice.
    let may_wait = numbering.layers.is_large() && tree.keep != Keep::AllBest;
    let mut list = may_wait.then(|| Vec::with_capacity(32 * BATCH));
    let mut moves =
        Successors { frontier: Frontier::new(tree), numbering, target, waiting: list.as_mut() };
    while let Some(node) = moves.frontier.pop() {
        // No move has led to a start, so each node that may be one is tested here.
        if !(moves.frontier.is_at_start() && moves.test(node)) {
            current.clone_from(&moves.numbering.layers.values[node as usize]);
            rule(&current, &mut moves);
        }
    }
    if let Some(list) = list {
        let mut moves =
            Successors { frontier: Frontier::new(tree), numbering, target, waiting: None };
        list.into_iter().for_each(|waiting| moves.relax(waiting));
        moves.frontier.finish();
    }
}

crate::debug::summarise!([S] Successors<'_, S>);
