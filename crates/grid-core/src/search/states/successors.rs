//! The sink for the moves of a search without a grid, and the loop that calls its rule.
//!
//! Such a search spends its time on look-ups. While the states are few, each move is looked up and
//! relaxed at once. Once they outgrow the caches, a few moves wait until their slots have been fetched.

use std::hint::cold_path;

use super::batch::{Batch, MoveRule, Relaxation};
use super::graph::{BATCH, Visit, bad_cost};
use super::index_set::hash;
use super::labels::{Keep, Labels, Move, TOO_COSTLY};
use super::numbering::{Numbering, State};
use crate::error::Error;
use crate::geometry::Point;

/// Takes the moves from one state; see [`search::states`](crate::search::states()).
pub struct Successors<'a, S> {
    numbering: &'a mut Numbering<S>,
    labels: &'a mut Labels,
    from: Visit,
    /// Moves whose look-ups wait for memory together: the node, the hash, the state and the total.
    waiting: Option<Vec<(u32, u32, S, u64)>>,
    /// Whether costs are ignored.
    is_free: bool,
    count: usize,
    has_bad_cost: bool,
}

impl<S: State> Successors<'_, S> {
    /// Allows a move to `state`. `cost` is as for [`Moves::to`](crate::Moves::to).
    #[inline(always)]
    pub fn to(&mut self, state: S, cost: impl TryInto<u64>) {
        let cost = if self.is_free { Ok(0) } else { cost.try_into() };
        (self.count, self.has_bad_cost) = (self.count + 1, self.has_bad_cost | cost.is_err());
        let (hash, total) = (hash(&state), self.from.cost + cost.unwrap_or(0).min(TOO_COSTLY));
        match self.waiting {
            None => self.relax(self.from.node, hash, state, total),
            Some(_) => self.defer(hash, state, total),
        }
    }

    #[inline(never)]
    fn defer(&mut self, hash: u32, state: S, total: u64) {
        let waiting = self.waiting.get_or_insert_default();
        self.numbering.layers.prefetch(hash);
        waiting.push((self.from.node, hash, state, total));
        if waiting.len() == BATCH {
            self.relax_waiting();
        }
    }

    #[inline(always)]
    fn relax(&mut self, from: u32, hash: u32, state: S, total: u64) {
        match self.numbering.layers.find_hashed(hash, &state) {
            Ok(to) if self.labels.is_known_below(to, total) => {}
            Ok(to) => self.labels.relax(from, to, total),
            Err(_) if self.numbering.is_full() => cold_path(),
            Err(free) => self.labels.add(from, self.numbering.add_layer(free, state), total),
        }
    }

    #[inline(never)]
    fn relax_waiting(&mut self) {
        if let Some(mut waiting) = self.waiting.take() {
            waiting
                .drain(..)
                .for_each(|(from, hash, state, total)| self.relax(from, hash, state, total));
            self.waiting = Some(waiting);
        }
    }
}

/// A puzzle's closure as a [`MoveRule`].
pub struct SuccessorRule<R>(pub R);

impl<S: State, R: Fn(&S, &mut Successors<S>)> MoveRule<S> for SuccessorRule<R> {
    fn fill(&self, _: Batch<S>, _: &mut [Move<S>]) -> Option<usize> {
        unreachable!("it relaxes its moves, and never lists them")
    }

    fn relax(&self, work: Relaxation<S>) -> Option<Result<(usize, usize), Error>> {
        let Relaxation { numbering, labels, target, visits, goals, go_on_below } = work;
        let (from, mut visits, mut taken) = (Visit::default(), visits.iter(), 0);
        let (waiting, is_free) =
            (numbering.layers.is_large().then(Vec::new), labels.keep == Keep::All);
        let mut moves =
            Successors { numbering, labels, from, waiting, is_free, count: 0, has_bad_cost: false };
        // The rule reads a copy, since the states move as it adds more. One buffer serves for all.
        let (given, mut current) = (visits.len(), moves.numbering.layers.values[0].clone());
        loop {
            // While moves cost 1, the improved nodes are the queue of a breadth-first search.
            moves.from = match (visits.next(), moves.labels.improved.get(taken)) {
                (Some(&visit), _) => visit,
                (None, Some(&node)) if moves.count < 64 * BATCH && goals.is_empty() => {
                    let label = &mut moves.labels.narrow[node as usize];
                    let cost = u64::from(label.cost);
                    if cost >= go_on_below
                        || cost.wrapping_sub(moves.from.cost) > 1
                        || !label.is_marked()
                    {
                        break;
                    }
                    label.unmark();
                    taken += 1;
                    Visit { node, name: node, cost }
                }
                _ => break,
            };
            let state = &moves.numbering.layers.values[moves.from.node as usize];
            match &target.test {
                Some(is_goal) if is_goal(Point::ORIGIN, state) => goals.push(moves.from.node),
                _ => {
                    current.clone_from(state);
                    self.0(&current, &mut moves);
                }
            }
        }
        moves.relax_waiting();
        moves.labels.improved.drain(..taken);
        Some(if moves.has_bad_cost { Err(bad_cost()) } else { Ok((given + taken, moves.count)) })
    }
}

crate::debug::summarise!([S] Successors<'_, S>);
