//! The way whose dearest step is cheapest, found as rising water would find it.

use super::graph::Graph;
use super::visitors::Goals;
use crate::search::radix_heap::RadixHeap;

/// Floods all that the level allows, in any order, and then raises it to the lowest step beyond.
#[inline(never)]
pub fn search(graph: impl Graph, starts: &[u32], goals: &Goals) -> Option<u128> {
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
                |to, cost| match cost.filter(|_| !wet[to]) {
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
