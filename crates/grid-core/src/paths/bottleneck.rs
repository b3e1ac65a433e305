//! The way whose dearest step is cheapest, found as rising water would find it.

use super::cheapest::CellHeap;
use super::graph::Graph;
use super::pile::Pile;
use super::watchers::Goals;

/// Floods all that the level allows, in any order, and then raises it to the lowest step beyond.
#[inline(never)]
pub fn search(graph: impl Graph, starts: &[u32], goals: &Goals) -> Option<u64> {
    let mut wet = vec![false; graph.cell_count()];
    let wet = &mut wet[..graph.cell_count()];
    let (mut spreading, mut too_high, mut shore) = (Pile::new(), Pile::new(), CellHeap::default());
    starts.iter().for_each(|&start| shore.push(0, start as usize));
    loop {
        let (level, lowest) = shore.pop()?;
        let level = level as u64;
        spreading.push_if(!std::mem::replace(&mut wet[lowest], true), lowest as u32);
        while let Some(cell) = spreading.pop() {
            if goals.contains(cell as usize) {
                return Some(level);
            }
            graph.steps_from(
                cell as usize,
                #[inline(always)]
                |to, cost| {
                    let Some(cost) = cost.filter(|_| !wet[to]) else { return };
                    if cost <= level {
                        wet[to] = true;
                        spreading.push_if(true, to as u32);
                    } else {
                        too_high.push_if(true, (cost, to as u32));
                    }
                },
            );
        }
        for &(cost, cell) in too_high.drain() {
            shore.push(cost.into(), cell as usize);
        }
    }
}
