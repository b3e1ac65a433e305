//! The minimax path: the one whose costliest step is cheapest.
//!
//! Think of a cost as a height, and of water that rises from the starts until it reaches a goal.

use crate::search::engine::{CellGraph, RadixHeap};
use crate::search::places::CellSet;

/// Floods all that the level allows, in any order, and then raises it to the lowest step beyond.
#[inline(never)]
pub fn search(graph: impl CellGraph, starts: &[u32], goals: &CellSet) -> Option<u128> {
    let mut wet = vec![false; graph.cell_count()];
    let wet = &mut wet[..graph.cell_count()];
    let (mut spreading, mut shore) = (Vec::new(), RadixHeap::new(starts));
    loop {
        let (level, lowest) = shore.pop()?;
        if !std::mem::replace(&mut wet[lowest], true) {
            spreading.push(lowest as u32);
        }
        while let Some(cell) = spreading.pop() {
            if goals.contains(cell as usize) {
                return Some(level);
            }
            graph.steps_from(
                cell as usize,
                #[inline(always)]
                |to, step| match if wet[to] { None } else { graph.cost(step) } {
                    Some(cost) if cost <= level as u64 => {
                        wet[to] = true;
                        spreading.push(to as u32);
                    }
                    Some(cost) => shore.push(cost.into(), to),
                    None => {}
                },
            );
        }
    }
}
